/* For store.c: a tile's code, in a chain of pool units. */
#ifndef DFX_FIELD_STORE_CODE_H
#define DFX_FIELD_STORE_CODE_H

#include "field/store.h"

size_t dfx_code_units(size_t length);
/* The units must have been reserved. */
void dfx_store_keep_code(dfx_store *store, dfx_stored_tile *tile, const uint8_t *code, size_t length);
void dfx_store_drop_code(dfx_store *store, dfx_stored_tile *tile);

#endif
