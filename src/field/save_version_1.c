/* Reads saves of version 1, as docs/field-formats.md describes them. */
#include "field/history.h"

static int32_t get_coordinate(dfx_reader *in) {
    int64_t value = (int64_t)dfx_get_integer(in, 4);
    return (int32_t)(value > INT32_MAX ? value - (INT64_C(1) << 32) : value);
}

static dfx_result get_tile(dfx_reader *in, uint64_t budget, dfx_history *history) {
    dfx_tile_record record = {.x = get_coordinate(in)};
    record.z = get_coordinate(in);
    dfx_code code;
    code.length = (size_t)dfx_get_integer(in, 2);
    const uint8_t *bytes = dfx_get_bytes(in, code.length);
    if (!bytes || code.length > DFX_MAX_CODE_BYTES) {
        return dfx_damaged(in, "a tile cannot be read");
    }
    memcpy(code.bytes, bytes, code.length);
    dfx_cells cells;
    if (!dfx_decode_version_1(&cells, &code) || !dfx_tile_is_in_reach(record.x, record.z)) {
        return dfx_damaged(in, "a tile makes no sense");
    }
    for (uint32_t i = 1; i <= cells.mark_count; i++) {
        record.pressed = cells.marks[i].moment > record.pressed ? cells.marks[i].moment : record.pressed;
    }
    record.range = dfx_cells_measure(&cells);
    dfx_encode_cells(&cells, &code);
    record.code = code.bytes;
    record.length = code.length;
    return dfx_range_peak(record.range) > 0 ? dfx_history_add_tile(in, history, &record, budget) : DFX_OK;
}

static dfx_result get_slump(dfx_reader *in, dfx_store *store) {
    dfx_cell_rect cells = {.x = get_coordinate(in)};
    cells.z = get_coordinate(in);
    cells.columns = (int32_t)dfx_get_integer(in, 1);
    cells.rows = (int32_t)dfx_get_integer(in, 1);
    int32_t x = dfx_floor_divide(cells.x, DFX_TILE_CELLS);
    int32_t z = dfx_floor_divide(cells.z, DFX_TILE_CELLS);
    if (in->failed || !dfx_store_find(store, x, z) || dfx_cell_rect_is_empty(cells)) {
        return dfx_damaged(in, "it has a slump without a tile");
    }
    return dfx_store_unsettle_all(store, dfx_cell_rect_intersect(cells, dfx_cell_rect_of_tile(x, z)));
}

dfx_result dfx_read_save_version_1(dfx_reader *in, uint64_t budget, dfx_history *history) {
    double cell_size = dfx_get_double(in, 1e-6, 1e6);
    double depth = dfx_get_double(in, cell_size / 11, cell_size * 1001);
    history->store->time = dfx_get_double(in, 0, DFX_MAX_CLOCK);
    history->partial_snowfall = dfx_get_double(in, 0, DFX_UNDER_ONE);
    history->compacted = dfx_get_double(in, -1e30, 1e30);
    if (in->failed) {
        return dfx_damaged(in, "its header makes no sense");
    }
    history->scale = (dfx_scale){cell_size, depth / dfx_steps_in_layer(cell_size, depth)};
    history->watch.count = 0;
    for (uint64_t count = dfx_get_integer(in, 4); count > 0; count--) {
        DFX_TRY(get_tile(in, budget, history));
    }
    for (int list = 0; list < 2; list++) {
        for (uint64_t count = dfx_get_integer(in, 4); count > 0; count--) {
            DFX_TRY(get_slump(in, history->store));
        }
    }
    return DFX_OK;
}
