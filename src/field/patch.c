#include "field/patch.h"

#include <string.h>

/* Long enough to bridge presses that come less often than advances. */
enum { HOLD_BEATS = 9 };

/* Whole rows of a tile, which make for longer loops than the columns of a span would. */
typedef struct tile_rows {
    dfx_cell_rect tile;
    int32_t first; /* cell */
    int32_t count;
} tile_rows;

static tile_rows rows_of(const dfx_span *span) {
    dfx_cell_rect tile = dfx_cell_rect_of_tile(span->x, span->z);
    return (tile_rows){tile, (span->part.z - tile.z) * DFX_TILE_CELLS, span->part.rows * DFX_TILE_CELLS};
}

dfx_result dfx_patch_read(dfx_store *store, dfx_cell_rect rect, int16_t *offsets, int16_t *packed) {
    dfx_plane_fill(offsets, dfx_cell_rect_area(rect), 0);
    if (packed) {
        dfx_plane_fill(packed, dfx_cell_rect_area(rect), 0);
    }
    store->operation++;
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        dfx_stored_tile *tile = dfx_store_find(store, span.x, span.z);
        if (!tile) {
            continue;
        }
        DFX_TRY(dfx_store_open_tile(store, tile));
        const dfx_cells *cells = &tile->open->cells;
        tile_rows rows = rows_of(&span);
        dfx_plane_copy(offsets, rect, cells->offsets, rows.tile, span.part);
        if (packed) {
            int16_t values[DFX_TILE_AREA];
            for (int32_t i = rows.first; i < rows.first + rows.count; i++) {
                values[i] = cells->packed[i];
            }
            dfx_plane_copy(packed, rect, values, rows.tile, span.part);
        }
    }
    return DFX_OK;
}

bool dfx_patch_read_held(const dfx_store *store, dfx_cell_rect rect, int16_t *held) {
    uint8_t any = 0;
    dfx_plane_fill(held, dfx_cell_rect_area(rect), 0);
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        const dfx_stored_tile *tile = dfx_store_find(store, span.x, span.z);
        if (tile && tile->open->most_held > 0) {
            tile_rows rows = rows_of(&span);
            int16_t values[DFX_TILE_AREA];
            for (int32_t i = rows.first; i < rows.first + rows.count; i++) {
                values[i] = tile->open->held[i];
                any |= tile->open->held[i];
            }
            dfx_plane_copy(held, rect, values, rows.tile, span.part);
        }
    }
    return any != 0;
}

int32_t dfx_patch_crest(const dfx_store *store, dfx_cell_rect rect) {
    int32_t crest = 0;
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        const dfx_stored_tile *tile = dfx_store_find(store, span.x, span.z);
        if (tile) {
            crest = dfx_max(crest, tile->highest - dfx_store_fallen(store, tile));
        }
    }
    return crest;
}

void dfx_patch_write(dfx_store *store, dfx_cell_rect rect, const int16_t *offsets, dfx_cell_rect part) {
    for (dfx_span span = {.whole = part}; dfx_span_next(&span);) {
        dfx_stored_tile *tile = dfx_store_find(store, span.x, span.z);
        dfx_cells *cells = &tile->open->cells;
        tile_rows rows = rows_of(&span);
        int16_t values[DFX_TILE_AREA];
        memcpy(values + rows.first, cells->offsets + rows.first, (size_t)rows.count * sizeof *values);
        dfx_plane_copy(values, rows.tile, offsets, rect, span.part);
        if (dfx_cells_reshape(cells, values, rows.first, rows.count)) {
            dfx_store_changed(store, tile);
        }
    }
}

/* True if any cell became more packed. */
static bool touch_rows(dfx_open_tile *restrict open, const int16_t *restrict contact, tile_rows rows, uint8_t mark) {
    dfx_cells *cells = &open->cells;
    uint8_t changed = 0;
    for (int32_t i = rows.first; i < rows.first + rows.count; i++) {
        int16_t packing = dfx_min16((int16_t)(contact[i] - 1), (int16_t)-cells->offsets[i]);
        uint8_t packed = (uint8_t)dfx_max16(packing, cells->packed[i]);
        uint8_t touched = contact[i] != 0 ? UINT8_MAX : 0;
        uint8_t marked = cells->offsets[i] < 0 ? touched : 0;
        changed |= packed ^ cells->packed[i];
        cells->packed[i] = packed;
        cells->marked[i] = (uint8_t)((cells->marked[i] & ~marked) | (mark & marked));
        open->held[i] = (uint8_t)((open->held[i] & ~touched) | (HOLD_BEATS & touched));
    }
    return changed != 0;
}

void dfx_patch_touch(dfx_store *store, dfx_cell_rect rect, const int16_t *contact, dfx_cell_rect part, dfx_mark mark) {
    for (dfx_span span = {.whole = part}; dfx_span_next(&span);) {
        dfx_stored_tile *tile = dfx_store_find(store, span.x, span.z);
        tile_rows rows = rows_of(&span);
        int16_t values[DFX_TILE_AREA];
        dfx_plane_fill(values + rows.first, rows.count, 0);
        dfx_plane_copy(values, rows.tile, contact, rect, span.part);
        if (touch_rows(tile->open, values, rows, dfx_cells_mark(&tile->open->cells, mark))) {
            dfx_store_changed(store, tile);
        }
        tile->open->most_held = HOLD_BEATS;
        dfx_list_renew(&store->by_age, &tile->by_age);
    }
}
