#include "field/budget.h"

#include <string.h>

/* Fading dies away over this many cells beyond a tile's tracks, so a groove that leaves the tile ends in a ramp. */
enum { RAMP_CELLS = 24 };

static dfx_stored_tile *oldest_tile(const dfx_store *store) {
    return DFX_ITEM(store->by_age.oldest, dfx_stored_tile, by_age);
}

static int32_t distance_outside(int32_t value, int32_t first, int32_t count) {
    return dfx_max(dfx_max(first - value, value - (first + count - 1)), 0);
}

/* Refills the cells of `span` by `steps` inside `tracks`, and by less with their distance from it. */
static dfx_result fade_span(dfx_store *store, const dfx_span *span, dfx_cell_rect tracks, int32_t steps) {
    dfx_stored_tile *tile = dfx_store_find(store, span->x, span->z);
    if (!tile) {
        return DFX_OK;
    }
    DFX_TRY(dfx_store_open(store, span->part));
    dfx_cell_rect rect = dfx_cell_rect_of_tile(span->x, span->z);
    dfx_cells *cells = &tile->open->cells;
    int16_t by_column[DFX_TILE_CELLS];
    for (int x = 0; x < DFX_TILE_CELLS; x++) {
        int32_t distance = distance_outside(rect.x + x, tracks.x, tracks.columns);
        by_column[x] = (int16_t)(steps * dfx_max(RAMP_CELLS - distance, 0) / RAMP_CELLS);
    }
    int16_t offsets[DFX_TILE_AREA];
    for (int z = 0; z < DFX_TILE_CELLS; z++) {
        int32_t distance = distance_outside(rect.z + z, tracks.z, tracks.rows);
        int16_t by_row = (int16_t)(steps * dfx_max(RAMP_CELLS - distance, 0) / RAMP_CELLS);
        for (int x = 0; x < DFX_TILE_CELLS; x++) {
            int i = z * DFX_TILE_CELLS + x;
            offsets[i] = dfx_refilled(cells->offsets[i], dfx_min16(by_row, by_column[x]));
        }
    }
    if (dfx_cells_reshape(cells, offsets, 0, DFX_TILE_AREA)) {
        dfx_store_changed(store, tile);
    }
    return DFX_OK;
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

static dfx_result fade_oldest(dfx_store *store, int32_t steps) {
    dfx_stored_tile *tile = oldest_tile(store);
    dfx_cell_rect rect = dfx_cell_rect_of_tile(tile->x, tile->z);
    dfx_cells cells;
    dfx_store_read(store, tile, &cells);
    dfx_cell_rect tracks = dfx_plane_bounds(cells.offsets, rect);
    int32_t at_edge = dfx_min(edge_peak(&cells), steps);
    for (dfx_span span = {.whole = dfx_cell_rect_grow(tracks, RAMP_CELLS - 1)}; at_edge > 0 && dfx_span_next(&span);) {
        if (span.x != tile->x || span.z != tile->z) {
            DFX_TRY(fade_span(store, &span, tracks, at_edge));
        }
    }
    if (dfx_store_peak(store, tile) > steps) {
        return fade_span(store, &(dfx_span){rect, rect, tile->x, tile->z}, rect, steps);
    }
    dfx_store_remove(store, tile);
    return DFX_OK;
}

dfx_result dfx_budget_keep(dfx_store *store) {
    for (;;) {
        if (store->units.used > store->max_units) {
            DFX_TRY(fade_oldest(store, DFX_MAX_OFFSET));
        } else if (store->open.count + store->spare.count > store->max_open) {
            DFX_TRY(dfx_store_shed(store));
        } else {
            return DFX_OK;
        }
    }
}

dfx_result dfx_budget_tick(dfx_store *store, int32_t fade) {
    while (store->by_age.count > 0 && dfx_store_peak(store, oldest_tile(store)) == 0) {
        dfx_store_remove(store, oldest_tile(store));
    }
    if (fade > 0 && store->units.used > store->max_units / 16 * 15) {
        DFX_TRY(fade_oldest(store, fade));
    }
    return dfx_budget_keep(store);
}
