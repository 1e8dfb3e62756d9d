/* A tile, and the grid that it lies on, as saves, parcels and packets hold them. */
#ifndef DFX_FIELD_RECORDS_H
#define DFX_FIELD_RECORDS_H

#include "field/bytes.h"
#include "field/material.h"
#include "field/store.h"

void dfx_put_scale(dfx_writer *out, dfx_scale scale);
dfx_scale dfx_get_scale(dfx_reader *in);

/* A rectangle of the lowest storey, counted in tiles. */
void dfx_put_tile_rect(dfx_writer *out, dfx_cell_rect tiles);
dfx_cell_rect dfx_get_tile_rect(dfx_reader *in);

/* Whether a field could have tracks in this tile. */
bool dfx_tile_is_in_reach(int32_t x, int32_t z);

/* The length of a tile's record, if its code has this one. Refill does not change it. */
static inline size_t dfx_record_bytes(const dfx_stored_tile *tile, size_t length) {
    return dfx_varying_bytes(dfx_fold_sign(tile->entry.key[0])) + dfx_varying_bytes(dfx_fold_sign(tile->entry.key[1])) +
           dfx_varying_bytes(tile->pressed) + dfx_varying_bytes((uint32_t)-tile->range.lowest) +
           dfx_varying_bytes((uint32_t)tile->range.highest) + 2 + dfx_varying_bytes((uint32_t)length) + length;
}

void dfx_put_tile(dfx_writer *out, const dfx_store *store, const dfx_stored_tile *tile);
/* The record's code lies in the reader's bytes. */
dfx_result dfx_get_tile(dfx_reader *in, dfx_tile_record *record);

#endif
