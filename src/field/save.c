/* Saves, as docs/field-formats.md describes them. One holds all that bears on later tracks, down to which tiles are
 * open. Tiles at rest go in and out as the code that they are held in. */
#include "field/budget.h"
#include "field/history.h"

const dfx_frame_kind dfx_save_frame = {"DFXFIELD", 2, "save", "dfx_field_save wrote"};

static uint32_t at_most(uint32_t value, uint32_t most) {
    return value < most ? value : most;
}

static void put_held(dfx_writer *out, const dfx_store *store, const dfx_open_tile *open) {
    uint8_t held[DFX_TILE_AREA];
    bool any = dfx_store_beats_passed(store, open) < open->most_held &&
               dfx_store_read_held(store, open, 0, DFX_TILE_AREA, held) > 0;
    dfx_put_varying(out, any);
    for (int32_t first = 0, end; any && first < DFX_TILE_AREA; first = end) {
        uint8_t value = held[first];
        end = first;
        while (end + 8 <= DFX_TILE_AREA && dfx_load_word(held + end) == value * UINT64_C(0x0101010101010101)) {
            end += 8;
        }
        while (end < DFX_TILE_AREA && held[end] == value) {
            end++;
        }
        dfx_put_varying(out, (uint64_t)(end - first - 1) << 4 | value);
    }
}

static void put_busy(dfx_writer *out, const dfx_store *store, const dfx_busy_tile *busy) {
    const int32_t *key = dfx_store_tile(store, busy->tile)->entry.key;
    dfx_put_signed(out, key[0]);
    dfx_put_signed(out, key[1]);
    dfx_put_varying(out, at_most(store->beat - busy->touched, INT8_MAX));
    dfx_put_varying(out, (uint64_t)busy->unsettled.columns);
    if (busy->unsettled.columns > 0) {
        dfx_put_varying(out, (uint64_t)busy->unsettled.rows - 1);
        dfx_put_varying(out, (uint32_t)busy->unsettled.x % DFX_TILE_CELLS);
        dfx_put_varying(out, (uint32_t)busy->unsettled.z % DFX_TILE_CELLS);
        dfx_put_varying(out, dfx_beats_until(store, busy->due));
    }
    dfx_put_varying(out, busy->open != NULL);
    if (busy->open) {
        put_held(out, store, busy->open);
    }
}

static void put_tiles(dfx_writer *out, const dfx_store *store) {
    dfx_put_integer(out, store->tiles.count, 4);
    if (out->bytes) {
        for (dfx_unit unit = store->tiles.oldest; unit; unit = dfx_table_at(&store->tiles, unit)->newer) {
            dfx_put_tile(out, store, dfx_store_tile(store, unit));
        }
        return;
    }
    out->length += (size_t)store->saved_bytes;
    for (size_t i = 0; i < store->busy_count; i++) {
        if (store->busy[i].open) {
            dfx_put_tile(out, store, dfx_store_tile(store, store->busy[i].tile));
        }
    }
}

dfx_result dfx_field_save(dfx_field *field, void *buffer, size_t capacity, size_t *size) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!size) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "size is NULL. Pass the address of a size_t.");
    }
    dfx_store *store = field->store;
    dfx_store_reap(store, UINT32_MAX);
    dfx_writer out = {buffer, capacity, 0};
    dfx_begin_frame(&out, &dfx_save_frame);
    dfx_put_scale(&out, dfx_material_scale(&field->material));
    const double numbers[] = {
        store->time,      field->partial_snowfall, field->compacted, dfx_material_built_up(&field->material),
        field->origin[0], field->origin[1],        field->origin[2]};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        dfx_put_double(&out, numbers[i]);
    }
    dfx_put_integer(&out, store->snowfall, 8);
    dfx_put_integer(&out, store->most_bytes, 8);
    dfx_put_varying(&out, field->watch.count);
    for (uint32_t i = 0; i < field->watch.count; i++) {
        dfx_put_tile_rect(&out, dfx_tiles_under(field->watch.areas[i]));
    }
    put_tiles(&out, store);
    dfx_put_varying(&out, store->busy_count);
    for (size_t i = 0; i < store->busy_count; i++) {
        put_busy(&out, store, &store->busy[i]);
    }
    dfx_put_sweeps(&out, &field->sweeps);
    return dfx_end_frame(&out, &dfx_save_frame, &field->services, size);
}

/* ---- Reading */

static void get_held(dfx_reader *in, const dfx_store *store, dfx_open_tile *open) {
    open->beat = store->beat;
    open->most_held = dfx_get_varying(in, 1) ? DFX_HOLD_BEATS : 0;
    for (size_t first = 0, count; open->most_held > 0 && first < DFX_TILE_AREA && !in->failed; first += count) {
        uint64_t run = dfx_get_varying(in, (DFX_TILE_AREA - first - 1) << 4 | 15);
        count = (size_t)(run >> 4) + 1;
        memset(open->held + first, (int)at_most(run & 15, open->most_held), count);
    }
}

/* A budget smaller than the save's may have no room to open the tile, which then only forgets what rests on it. */
static dfx_result get_open_tile(dfx_reader *in, dfx_store *store, dfx_unit unit, uint64_t budget) {
    dfx_open_tile *open = dfx_store_take_spare(store);
    if (!open) {
        return DFX_ERROR_MEMORY;
    }
    dfx_store_unpack(store, dfx_store_tile(store, unit), open);
    get_held(in, store, open);
    if (store->open_count < dfx_budget_most_open(budget, store)) {
        dfx_store_adopt(store, unit, 0, 0, open);
    } else {
        dfx_store_give_spare(store, open);
    }
    return DFX_OK;
}

/* Takes one off `flat_count` if the tile is flat. */
static dfx_result get_busy(dfx_reader *in, dfx_store *store, uint64_t budget, uint32_t *flat_count) {
    int32_t x = dfx_get_signed(in);
    int32_t z = dfx_get_signed(in);
    dfx_unit unit = dfx_table_find(&store->tiles, x, z);
    if (in->failed || !unit || dfx_store_busy(store, dfx_store_tile(store, unit))) {
        return dfx_damaged(in, "it has a slump without a tile");
    }
    *flat_count -= dfx_store_peak(store, dfx_store_tile(store, unit)) == 0;
    DFX_TRY(dfx_store_reserve(store, 1));
    dfx_store_make_busy(store, unit)->touched = store->beat - (uint32_t)dfx_get_varying(in, INT8_MAX);
    dfx_cell_rect cells = {.columns = (int32_t)dfx_get_varying(in, DFX_TILE_CELLS)};
    if (cells.columns > 0) {
        cells.rows = (int32_t)dfx_get_varying(in, DFX_TILE_CELLS - 1) + 1;
        cells.x = x * DFX_TILE_CELLS + (int32_t)dfx_get_varying(in, (uint64_t)(DFX_TILE_CELLS - cells.columns));
        cells.z = z * DFX_TILE_CELLS + (int32_t)dfx_get_varying(in, (uint64_t)(DFX_TILE_CELLS - cells.rows));
        dfx_store_unsettle(store, unit, cells, (uint32_t)dfx_get_varying(in, DFX_HOLD_BEATS));
    }
    return dfx_get_varying(in, 1) ? get_open_tile(in, store, unit, budget) : DFX_OK;
}

static void get_header(dfx_reader *in, uint64_t budget, dfx_history *history) {
    dfx_store *store = history->store;
    history->scale = dfx_get_scale(in);
    store->time = dfx_get_double(in, 0, DFX_MAX_CLOCK);
    history->partial_snowfall = dfx_get_double(in, 0, DFX_UNDER_ONE);
    history->compacted = dfx_get_double(in, -1e30, 1e30);
    history->built_up = dfx_get_double(in, -1e15, 1e15);
    for (int axis = 0; axis < 3; axis++) {
        history->origin[axis] = dfx_get_double(in, -1e15, 1e15);
    }
    store->snowfall = dfx_get_integer(in, 8);
    in->failed = in->failed || store->snowfall > DFX_MAX_SNOWFALL;
    uint64_t most_bytes = dfx_get_integer(in, 8);
    store->most_bytes = most_bytes < dfx_budget_for_tracks(budget) ? most_bytes : dfx_budget_for_tracks(budget);
    history->watch.count = (uint32_t)dfx_get_varying(in, DFX_MAX_WATCHED);
    for (uint32_t i = 0; i < history->watch.count; i++) {
        history->watch.areas[i] = dfx_cells_of_tiles(dfx_get_tile_rect(in));
    }
}

dfx_result dfx_read_save(dfx_reader *in, uint64_t budget, dfx_history *history) {
    get_header(in, budget, history);
    if (in->failed) {
        return dfx_damaged(in, "its header makes no sense");
    }
    uint32_t flat_count = 0;
    for (uint64_t count = dfx_get_integer(in, 4); count > 0; count--) {
        dfx_tile_record record;
        DFX_TRY(dfx_get_tile(in, &record));
        DFX_TRY(dfx_history_add_tile(in, history, &record, budget));
        flat_count += dfx_range_peak(record.range) <= record.lag;
    }
    for (uint64_t count = dfx_get_varying(in, UINT32_MAX); count > 0; count--) {
        DFX_TRY(get_busy(in, history->store, budget, &flat_count));
    }
    if (flat_count > 0) {
        return dfx_damaged(in, "a tile at rest has no tracks");
    }
    return dfx_get_sweeps(in, &history->sweeps, history->scale.cell_size, history->store->time);
}
