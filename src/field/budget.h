/* Keeps a store within its memory budget by fading the oldest tracks. */
#ifndef DFX_FIELD_BUDGET_H
#define DFX_FIELD_BUDGET_H

#include "field/store.h"

/* Once a tick: frees the tiles that refill has flattened and, near the budget, fades the oldest by `fade` steps. */
dfx_result dfx_budget_tick(dfx_store *store, int32_t fade);

/* Brings the store within its budget at once. Any tile may be closed or removed. */
dfx_result dfx_budget_keep(dfx_store *store);

#endif
