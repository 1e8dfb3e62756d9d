#include "field/patch.h"

#include <string.h>

enum { OPENED = 1, PRESSED = 2, CHANGED = 4, MARKED = 8 };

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

static dfx_visit *visit_at(const dfx_patch *patch, const dfx_span *span) {
    return &patch->visits[dfx_cell_rect_index(patch->tiles, span->x, span->z)];
}

static void look_up(const dfx_store *store, dfx_plot *plot) {
    if (!plot->looked_up) {
        plot->looked_up = true;
        plot->tile = dfx_store_find(store, plot->x, plot->z);
        plot->open = plot->tile ? dfx_store_open_tile(store, dfx_store_tile(store, plot->tile)) : NULL;
    }
}

static dfx_result open_plot(dfx_store *store, dfx_visit *visit, bool make) {
    dfx_plot *plot = visit->plot;
    look_up(store, plot);
    if (!plot->open && (plot->tile || make)) {
        plot->open = plot->spare ? plot->spare : dfx_store_take_spare(store);
        plot->spare = NULL;
        if (!plot->open) {
            return DFX_ERROR_MEMORY;
        }
        dfx_store_unpack(store, plot->tile ? dfx_store_tile(store, plot->tile) : NULL, plot->open);
    }
    if (plot->open && !visit->effects) {
        visit->effects = OPENED;
        dfx_store_catch_up(store, plot->open);
    }
    return DFX_OK;
}

dfx_result dfx_patch_open(dfx_patch *patch, dfx_cell_rect rect) {
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        DFX_TRY(open_plot(patch->store, visit_at(patch, &span), true));
    }
    return DFX_OK;
}

dfx_result dfx_patch_read(dfx_patch *patch, dfx_cell_rect rect, int16_t *offsets, int16_t *packed) {
    dfx_plane_fill(offsets, dfx_cell_rect_area(rect), 0);
    if (packed) {
        dfx_plane_fill(packed, dfx_cell_rect_area(rect), 0);
    }
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        dfx_visit *visit = visit_at(patch, &span);
        DFX_TRY(open_plot(patch->store, visit, false));
        const dfx_open_tile *open = visit->plot->open;
        if (!open) {
            continue;
        }
        tile_rows rows = rows_of(&span);
        dfx_plane_copy(offsets, rect, open->cells.offsets, rows.tile, span.part);
        if (packed && open->range.lowest < 0) {
            int16_t values[DFX_TILE_AREA];
            for (int32_t i = rows.first; i < rows.first + rows.count; i++) {
                values[i] = open->cells.packed[i];
            }
            dfx_plane_copy(packed, rect, values, rows.tile, span.part);
        }
    }
    return DFX_OK;
}

uint8_t dfx_patch_read_held(const dfx_patch *patch, dfx_cell_rect rect, int16_t *held) {
    uint8_t most = 0;
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        const dfx_open_tile *open = visit_at(patch, &span)->plot->open;
        if (!open || dfx_store_beats_passed(patch->store, open) == open->most_held) {
            continue;
        }
        tile_rows rows = rows_of(&span);
        int16_t values[DFX_TILE_AREA];
        uint8_t beats[DFX_TILE_AREA];
        uint8_t here = dfx_store_read_held(patch->store, open, rows.first, rows.count, beats);
        for (int32_t i = rows.first; i < rows.first + rows.count; i++) {
            values[i] = beats[i];
        }
        if (here > 0 && most == 0) {
            dfx_plane_fill(held, dfx_cell_rect_area(rect), 0);
        }
        if (here > 0) {
            dfx_plane_copy(held, rect, values, rows.tile, span.part);
        }
        most = here > most ? here : most;
    }
    return most;
}

int32_t dfx_patch_crest(dfx_patch *patch, dfx_cell_rect rect) {
    const dfx_store *store = patch->store;
    int32_t crest = 0;
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        dfx_plot *plot = visit_at(patch, &span)->plot;
        look_up(store, plot);
        if (plot->open) {
            crest = dfx_max(crest, plot->open->range.highest - dfx_store_lag(store, plot->open->snowfall));
        } else if (plot->tile) {
            const dfx_stored_tile *tile = dfx_store_tile(store, plot->tile);
            crest = dfx_max(crest, tile->range.highest - dfx_store_lag(store, tile->snowfall));
        }
    }
    return crest;
}

void dfx_patch_write(dfx_patch *patch, dfx_cell_rect rect, const int16_t *offsets, dfx_cell_rect part, bool is_press) {
    for (dfx_span span = {.whole = part}; dfx_span_next(&span);) {
        dfx_visit *visit = visit_at(patch, &span);
        dfx_open_tile *open = visit->plot->open;
        tile_rows rows = rows_of(&span);
        int16_t values[DFX_TILE_AREA];
        memcpy(values + rows.first, open->cells.offsets + rows.first, (size_t)rows.count * sizeof *values);
        dfx_plane_copy(values, rows.tile, offsets, rect, span.part);
        if (dfx_cells_reshape(&open->cells, values, rows.first, rows.count)) {
            open->range = dfx_cells_measure(&open->cells);
            visit->effects |= is_press ? CHANGED | PRESSED : CHANGED;
        }
    }
}

/* Makes `most_held` stand for a hold that starts now. */
static void start_hold(const dfx_store *store, dfx_open_tile *open) {
    uint8_t passed = dfx_store_beats_passed(store, open);
    if (passed == open->most_held) {
        memset(open->held, 0, sizeof open->held);
        open->beat = store->beat;
    } else if (passed > UINT8_MAX - DFX_HOLD_BEATS) {
        dfx_store_read_held(store, open, 0, DFX_TILE_AREA, open->held);
        open->beat = store->beat;
    }
    open->most_held = (uint8_t)(store->beat - open->beat + DFX_HOLD_BEATS);
}

static uint8_t touch_rows(dfx_open_tile *restrict open, const int16_t *restrict contact, tile_rows rows, uint8_t mark) {
    dfx_cells *cells = &open->cells;
    uint8_t hold = open->most_held;
    uint8_t repacked = 0;
    uint8_t remarked = 0;
    for (int32_t i = rows.first; i < rows.first + rows.count; i++) {
        int16_t packing = dfx_min16((int16_t)(contact[i] - 1), (int16_t)-cells->offsets[i]);
        uint8_t packed = (uint8_t)dfx_max16(packing, cells->packed[i]);
        uint8_t touched = contact[i] != 0 ? UINT8_MAX : 0;
        uint8_t marking = (cells->offsets[i] < 0 ? touched : 0) & (cells->marked[i] ^ mark);
        repacked |= packed ^ cells->packed[i];
        remarked |= marking;
        cells->packed[i] = packed;
        cells->marked[i] ^= marking;
        open->held[i] = (uint8_t)((open->held[i] & ~touched) | (hold & touched));
    }
    return (repacked ? CHANGED : 0) | (remarked ? MARKED : 0);
}

void dfx_patch_touch(dfx_patch *patch, dfx_cell_rect rect, const int16_t *contact, dfx_cell_rect part, dfx_mark mark) {
    for (dfx_span span = {.whole = part}; dfx_span_next(&span);) {
        dfx_visit *visit = visit_at(patch, &span);
        dfx_open_tile *open = visit->plot->open;
        tile_rows rows = rows_of(&span);
        int16_t values[DFX_TILE_AREA];
        dfx_plane_fill(values + rows.first, rows.count, 0);
        dfx_plane_copy(values, rows.tile, contact, rect, span.part);
        start_hold(patch->store, open);
        visit->effects |= touch_rows(open, values, rows, dfx_cells_mark(&open->cells, mark)) | PRESSED;
    }
}

void dfx_patch_unsettle(dfx_patch *patch, dfx_cell_rect cells, uint8_t wait) {
    for (dfx_span span = {.whole = cells}; dfx_span_next(&span);) {
        dfx_visit *visit = visit_at(patch, &span);
        visit->wait = wait > visit->wait ? wait : visit->wait;
        visit->unsettled = dfx_cell_rect_unite(visit->unsettled, span.part);
    }
}

void dfx_patch_commit(const dfx_patch *patch) {
    dfx_store *store = patch->store;
    for (int32_t i = 0; i < dfx_cell_rect_area(patch->tiles); i++) {
        const dfx_visit *visit = &patch->visits[i];
        dfx_plot *plot = visit->plot;
        if (!visit->effects) {
            continue;
        }
        plot->tile = dfx_store_adopt(store, plot->tile, plot->x, plot->z, plot->open);
        dfx_stored_tile *tile = dfx_store_tile(store, plot->tile);
        if (visit->effects & CHANGED) {
            dfx_store_changed(store, tile);
        } else if (visit->effects & MARKED) {
            dfx_store_marked(store, tile);
        }
        if (visit->effects & PRESSED) {
            dfx_store_renew(store, plot->tile, dfx_moment(store->time));
            dfx_store_busy(store, tile)->touched = store->beat;
        }
        if (!dfx_cell_rect_is_empty(visit->unsettled)) {
            dfx_store_unsettle(store, plot->tile, visit->unsettled, visit->wait);
        }
    }
}
