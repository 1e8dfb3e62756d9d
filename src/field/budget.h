/* Keeps a field within its memory budget. Every choice follows from sizes that are the same on all platforms. */
#ifndef DFX_FIELD_BUDGET_H
#define DFX_FIELD_BUDGET_H

#include "field/state.h"

/* Once a tick: closes the tiles that are no longer in use, frees some that refill has flattened, and keeps the budget.
 */
dfx_result dfx_budget_tick(dfx_field *field);

/* Brings the field within its budget at once. Any tile may be closed or removed. */
dfx_result dfx_budget_keep(dfx_field *field);

/* How many more tiles may be opened before the budget must be kept again: 1 to DFX_BATCH_TILES. */
int64_t dfx_budget_room(const dfx_field *field);

/* What dfx_store_track_bytes may come to. */
uint64_t dfx_budget_for_tracks(uint64_t budget);
/* How many tiles may stay open. */
size_t dfx_budget_most_open(uint64_t budget, const dfx_store *store);

/* The tile that the budget would take next, or 0 if there is no need or none may go. */
dfx_unit dfx_budget_victim(uint64_t budget, dfx_store *store, const dfx_watch *watch);

#endif
