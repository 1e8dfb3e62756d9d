#include "field/records.h"

#include "field/storeys.h"

#include <stdlib.h>

enum {
    MARGIN_TILES = 4096, /* for rims, and for sweeps that end at the edge */
    REACH = DFX_MAX_CELL / DFX_TILE_CELLS + MARGIN_TILES
};

void dfx_put_scale(dfx_writer *out, dfx_scale scale) {
    dfx_put_double(out, scale.cell_size);
    dfx_put_double(out, scale.height_step);
}

dfx_scale dfx_get_scale(dfx_reader *in) {
    double cell_size = dfx_get_double(in, 1e-6, 1e6);
    return (dfx_scale){cell_size, dfx_get_double(in, cell_size / 1e4, cell_size)};
}

void dfx_put_tile_rect(dfx_writer *out, dfx_cell_rect tiles) {
    dfx_put_signed(out, tiles.x);
    dfx_put_signed(out, tiles.z);
    dfx_put_varying(out, (uint64_t)tiles.columns);
    dfx_put_varying(out, (uint64_t)tiles.rows);
}

dfx_cell_rect dfx_get_tile_rect(dfx_reader *in) {
    dfx_cell_rect tiles = {.x = dfx_get_signed(in)};
    tiles.z = dfx_get_signed(in);
    in->failed = in->failed || llabs(tiles.x) > REACH || llabs(tiles.z) > REACH;
    tiles.columns = (int32_t)dfx_get_varying(in, (uint64_t)((int64_t)REACH - tiles.x));
    tiles.rows = (int32_t)dfx_get_varying(in, (uint64_t)((int64_t)REACH - tiles.z));
    return in->failed ? (dfx_cell_rect){0} : tiles;
}

bool dfx_tile_is_in_reach(int32_t x, int32_t z) {
    const int32_t last_band = (dfx_storey_shift(DFX_MAX_STOREYS - 1) + DFX_STOREY_REACH) / DFX_TILE_CELLS;
    return llabs(x) <= REACH && z >= -REACH && z <= last_band + MARGIN_TILES;
}

void dfx_put_tile(dfx_writer *out, const dfx_store *store, const dfx_stored_tile *tile) {
    if (!out->bytes && tile->code_length > 0) {
        out->length += dfx_record_bytes(tile, tile->code_length);
        return;
    }
    dfx_code code;
    dfx_store_code(store, tile, &code);
    dfx_put_signed(out, tile->entry.key[0]);
    dfx_put_signed(out, tile->entry.key[1]);
    dfx_put_varying(out, tile->pressed);
    dfx_put_varying(out, (uint64_t)-tile->range.lowest);
    dfx_put_varying(out, (uint64_t)tile->range.highest);
    dfx_put_integer(out, (uint64_t)dfx_store_lag(store, tile->snowfall), 2);
    dfx_put_varying(out, code.length);
    dfx_put_bytes(out, code.bytes, code.length);
}

dfx_result dfx_get_tile(dfx_reader *in, dfx_tile_record *record) {
    record->x = dfx_get_signed(in);
    record->z = dfx_get_signed(in);
    record->pressed = (uint32_t)dfx_get_varying(in, UINT32_MAX);
    record->range.lowest = (int16_t) - (int32_t)dfx_get_varying(in, DFX_MAX_OFFSET);
    record->range.highest = (int16_t)dfx_get_varying(in, DFX_MAX_OFFSET);
    uint64_t lag = dfx_get_integer(in, 2);
    record->length = (size_t)dfx_get_varying(in, DFX_MAX_CODE_BYTES);
    record->code = dfx_get_bytes(in, record->length);
    if (in->failed || record->length == 0 || lag > DFX_MAX_OFFSET) {
        return dfx_damaged(in, "a tile cannot be read");
    }
    record->lag = (int16_t)lag;
    return dfx_tile_is_in_reach(record->x, record->z) ? DFX_OK : dfx_damaged(in, "a tile is out of place");
}
