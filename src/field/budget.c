#include "field/budget.h"

#include "field/parcels.h"
#include "field/storeys.h"

#include <string.h>

enum {
    OPEN_TILE_BYTES = 7300,  /* at least sizeof(dfx_open_tile) with its dfx_busy_tile */
    FIXED_BYTES = 560 << 10, /* for the field itself, and for the working memory of an ordinary press */
    LEAST_FOR_OPEN_TILES = 128 << 10,
    REAPED_A_TICK = 2048,
    FRESH_MOMENTS = 10 * DFX_MARKS_A_SECOND, /* tracks this young never go in place of older ones that are watched */
    RAMP_CELLS = 24,                         /* over which a groove tapers towards a tile that is lost */
    CLOSED_TOGETHER = 1024,
    USUAL_CODE_BYTES = 2046
};

_Static_assert(sizeof(dfx_open_tile) + 2 * sizeof(dfx_busy_tile) <= OPEN_TILE_BYTES, "open tiles are counted whole");

static uint64_t kept_for_open_tiles(uint64_t budget) {
    return budget / 32 > LEAST_FOR_OPEN_TILES ? budget / 32 : LEAST_FOR_OPEN_TILES;
}

uint64_t dfx_budget_for_tracks(uint64_t budget) {
    return budget - FIXED_BYTES - budget / 512 - kept_for_open_tiles(budget);
}

/* Open tiles may have all that tracks have not yet needed. */
static size_t open_capacity(uint64_t budget, const dfx_store *store) {
    return (size_t)((dfx_budget_for_tracks(budget) - store->most_bytes + kept_for_open_tiles(budget)) /
                    OPEN_TILE_BYTES);
}

size_t dfx_budget_most_open(uint64_t budget, const dfx_store *store) {
    size_t margin = (size_t)(kept_for_open_tiles(budget) / OPEN_TILE_BYTES / 3);
    return open_capacity(budget, store) - (margin < DFX_BATCH_TILES ? margin : DFX_BATCH_TILES);
}

int64_t dfx_budget_room(const dfx_field *field) {
    int64_t room = (int64_t)open_capacity(field->budget, field->store) - (int64_t)field->store->open_count;
    return room < 1 ? 1 : room < DFX_BATCH_TILES ? room : DFX_BATCH_TILES;
}

/* ---- Closing */

typedef struct closing {
    const dfx_store *store;
    uint32_t count;
    dfx_unit tiles[CLOSED_TOGETHER];
    struct short_code {
        uint16_t length; /* 0 if it did not fit */
        uint8_t bytes[USUAL_CODE_BYTES];
    } * codes;
} closing;

static void encode_tiles(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    closing *work = context;
    for (uint32_t i = first; i < end; i++) {
        dfx_code code;
        dfx_store_code(work->store, dfx_store_tile(work->store, work->tiles[i]), &code);
        work->codes[i].length = code.length <= USUAL_CODE_BYTES ? (uint16_t)code.length : 0;
        memcpy(work->codes[i].bytes, code.bytes, work->codes[i].length);
    }
}

static dfx_result close_tile(dfx_store *store, const dfx_stored_tile *tile, const struct short_code *ready) {
    dfx_busy_tile *busy = dfx_store_busy(store, tile);
    if (busy->open && ready && ready->length > 0) {
        DFX_TRY(dfx_store_close(store, busy, ready->bytes, ready->length));
    } else if (busy->open) {
        dfx_code code;
        dfx_store_code(store, tile, &code);
        DFX_TRY(dfx_store_close(store, busy, code.bytes, code.length));
    }
    if (dfx_cell_rect_is_empty(busy->unsettled)) {
        dfx_store_rest(store, busy);
    }
    return DFX_OK;
}

static dfx_result close_tiles(dfx_field *field, closing *work) {
    work->codes = NULL;
    if (field->jobs.workers.count > 0 && work->count > 0) {
        work->codes = dfx_buffer_fit(&field->jobs.shared, &field->services, CLOSED_TOGETHER * sizeof *work->codes);
        if (!work->codes) {
            return DFX_ERROR_MEMORY;
        }
        dfx_jobs_spread(&field->jobs, encode_tiles, work->count, 32, work);
    }
    for (uint32_t i = 0; i < work->count; i++) {
        DFX_TRY(close_tile(field->store, dfx_store_tile(field->store, work->tiles[i]),
                           work->codes ? &work->codes[i] : NULL));
    }
    work->count = 0;
    return DFX_OK;
}

/* Closes the tiles that are idle or, unless `forced` is 0, that many of those that are open. It goes backwards, since
 * the last busy tile takes the place of one that comes to rest. */
static dfx_result close_some(dfx_field *field, size_t forced, uint32_t least_idle) {
    dfx_store *store = field->store;
    closing work;
    work.store = store;
    work.count = 0;
    size_t left = forced ? forced : SIZE_MAX;
    for (size_t i = store->busy_count; i-- > 0 && left > 0;) {
        const dfx_busy_tile *busy = &store->busy[i];
        if (store->beat - busy->touched >= least_idle &&
            (forced ? busy->open != NULL : dfx_cell_rect_is_empty(busy->unsettled))) {
            work.tiles[work.count++] = busy->tile;
            left--;
        }
        if (work.count == CLOSED_TOGETHER) {
            DFX_TRY(close_tiles(field, &work));
        }
    }
    return close_tiles(field, &work);
}

/* ---- Giving tracks up */

static bool is_watched(const dfx_watch *watch, const dfx_stored_tile *tile) {
    dfx_cell_rect cells = dfx_cell_rect_without_storey(dfx_cell_rect_of_tile(tile->entry.key[0], tile->entry.key[1]));
    for (uint32_t i = 0; i < watch->count; i++) {
        if (dfx_cell_rect_holds(watch->areas[i], cells.x, cells.z)) {
            return true;
        }
    }
    return false;
}

static uint32_t age_of(const dfx_store *store, const dfx_stored_tile *tile) {
    uint32_t now = dfx_moment(store->time);
    return now > tile->pressed ? now - tile->pressed : 0;
}

dfx_unit dfx_budget_victim(uint64_t budget, dfx_store *store, const dfx_watch *watch) {
    if (dfx_store_track_bytes(store) <= dfx_budget_for_tracks(budget)) {
        return 0;
    }
    dfx_unit unit = store->last_watched ? dfx_table_at(&store->tiles, store->last_watched)->newer : store->tiles.oldest;
    for (; unit && is_watched(watch, dfx_store_tile(store, unit)); unit = dfx_table_at(&store->tiles, unit)->newer) {
        store->last_watched = unit;
    }
    return unit && store->last_watched && age_of(store, dfx_store_tile(store, unit)) < FRESH_MOMENTS ? 0 : unit;
}

static int16_t ramp(int32_t steps, int32_t cell, int32_t first, int32_t count) {
    int32_t distance = dfx_max(dfx_max(first - cell, cell - (first + count - 1)), 0);
    return (int16_t)(steps * dfx_max(RAMP_CELLS - distance, 0) / RAMP_CELLS);
}

/* Refills a tile by `steps` beside `tracks`, and by less with its cells' distance from them. */
static dfx_result taper(dfx_store *store, const dfx_stored_tile *tile, dfx_cell_rect tracks, int32_t steps) {
    dfx_cell_rect rect = dfx_cell_rect_of_tile(tile->entry.key[0], tile->entry.key[1]);
    dfx_cells cells;
    dfx_store_read(store, tile, &cells);
    int16_t by_column[DFX_TILE_CELLS];
    for (int x = 0; x < DFX_TILE_CELLS; x++) {
        by_column[x] = ramp(steps, rect.x + x, tracks.x, tracks.columns);
    }
    int16_t offsets[DFX_TILE_AREA];
    for (int z = 0; z < DFX_TILE_CELLS; z++) {
        int16_t by_row = ramp(steps, rect.z + z, tracks.z, tracks.rows);
        for (int x = 0; x < DFX_TILE_CELLS; x++) {
            int i = z * DFX_TILE_CELLS + x;
            offsets[i] = dfx_refilled(cells.offsets[i], dfx_min16(by_row, by_column[x]));
        }
    }
    return dfx_cells_reshape(&cells, offsets, 0, DFX_TILE_AREA)
               ? dfx_store_put(store, tile->entry.key[0], tile->entry.key[1], &cells, tile->pressed)
               : DFX_OK;
}

/* The largest abs(offset) along the tile's edges: the height of the cliff that removing it would leave. */
static int32_t edge_peak(const dfx_cells *cells) {
    enum { LAST = DFX_TILE_CELLS - 1 };
    int32_t peak = 0;
    for (int i = 0; i < DFX_TILE_CELLS; i++) {
        const int edges[] = {i, LAST * DFX_TILE_CELLS + i, i * DFX_TILE_CELLS, i * DFX_TILE_CELLS + LAST};
        for (int edge = 0; edge < 4; edge++) {
            peak = dfx_max(peak, dfx_max(cells->offsets[edges[edge]], -cells->offsets[edges[edge]]));
        }
    }
    return peak;
}

/* Only neighbours that are nearly as old, and would soon go too. */
static dfx_result taper_neighbours(dfx_field *field, const dfx_stored_tile *lost) {
    dfx_store *store = field->store;
    dfx_cells cells;
    dfx_store_read(store, lost, &cells);
    dfx_cell_rect tracks =
        dfx_plane_bounds(cells.offsets, dfx_cell_rect_of_tile(lost->entry.key[0], lost->entry.key[1]));
    int32_t cliff = edge_peak(&cells);
    uint32_t age = age_of(store, lost);
    for (dfx_span span = {.whole = dfx_cell_rect_grow(tracks, RAMP_CELLS - 1)}; cliff > 0 && dfx_span_next(&span);) {
        dfx_unit unit = dfx_store_find(store, span.x, span.z);
        const dfx_stored_tile *tile = unit ? dfx_store_tile(store, unit) : lost;
        if (tile != lost && age_of(store, tile) >= age - age / 8 && !is_watched(&field->watch, tile)) {
            DFX_TRY(taper(store, tile, tracks, cliff));
        }
    }
    return DFX_OK;
}

static dfx_result give_up(dfx_field *field, dfx_unit unit) {
    const dfx_stored_tile *tile = dfx_store_tile(field->store, unit);
    if (dfx_store_peak(field->store, tile) > 0 && !dfx_parcel_offer(field, tile)) {
        DFX_TRY(taper_neighbours(field, tile));
        if (field->lost_tiles++ == 0) {
            dfx_report(&field->services, DFX_ERROR_LIMIT,
                       "tracks have filled the memory_budget of %.0f bytes, and from now on the oldest are lost. Raise "
                       "it, set a refill, or see depthfx/field_memory.h.",
                       (double)field->budget);
        }
    }
    dfx_store_remove(field->store, unit);
    return DFX_OK;
}

static dfx_result keep_tracks_within_budget(dfx_field *field) {
    dfx_store *store = field->store;
    uint64_t most = dfx_budget_for_tracks(field->budget);
    /* Flat tiles go before they can count, so it does not matter how many have been freed already. */
    bool any_flat = true;
    while (any_flat && dfx_store_track_bytes(store) > store->most_bytes) {
        any_flat = dfx_store_reap(store, 64);
    }
    uint64_t bytes = dfx_store_track_bytes(store);
    store->most_bytes = bytes > most ? most : bytes > store->most_bytes ? bytes : store->most_bytes;
    for (dfx_unit unit; (unit = dfx_budget_victim(field->budget, store, &field->watch)) != 0;) {
        DFX_TRY(give_up(field, unit));
    }
    if (dfx_store_track_bytes(store) > most && !field->watch.has_overrun) {
        field->watch.has_overrun = true;
        dfx_report(&field->services, DFX_ERROR_LIMIT,
                   "watched and fresh tracks have outgrown the memory_budget of %.0f bytes, and the field grows past "
                   "it. Raise it, or watch less.",
                   (double)field->budget);
    }
    return DFX_OK;
}

dfx_result dfx_budget_keep(dfx_field *field) {
    dfx_store *store = field->store;
    DFX_TRY(keep_tracks_within_budget(field));
    /* A closed tile forgets what rests on it, so those that nothing does are tried first. */
    for (uint32_t idle = DFX_HOLD_BEATS; store->open_count > dfx_budget_most_open(field->budget, store); idle = 0) {
        DFX_TRY(close_some(field, store->open_count - dfx_budget_most_open(field->budget, store), idle));
        DFX_TRY(keep_tracks_within_budget(field));
    }
    size_t for_workers = field->jobs.batch ? 2 * DFX_BATCH_TILES : 0;
    dfx_store_trim_spares(store, open_capacity(field->budget, store) - store->open_count + for_workers);
    return DFX_OK;
}

dfx_result dfx_budget_tick(dfx_field *field) {
    DFX_TRY(close_some(field, 0, DFX_HOLD_BEATS));
    dfx_store_reap(field->store, REAPED_A_TICK);
    return dfx_budget_keep(field);
}

dfx_result dfx_field_watch(dfx_field *field, const double *areas, uint32_t count) {
    DFX_TRY(dfx_field_enter(field, __func__));
    DFX_TRY(dfx_check_range(&field->services, "count", count, 0, DFX_MAX_WATCHED));
    dfx_cell_rect rects[DFX_MAX_WATCHED];
    for (uint32_t i = 0; i < count; i++) {
        DFX_TRY(dfx_field_locate_area(field, areas ? areas + 4 * i : NULL, &rects[i]));
        rects[i] = dfx_whole_tiles(rects[i]);
    }
    dfx_watch *watch = &field->watch;
    if (count != watch->count || memcmp(watch->areas, rects, count * sizeof *rects) != 0) {
        watch->count = count;
        memcpy(watch->areas, rects, count * sizeof *rects);
        field->store->last_watched = 0;
    }
    return dfx_budget_keep(field);
}
