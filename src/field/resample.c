/* A new cell is the mean of the old ones under a box as wide as the wider of the two, which for equal or finer cells is
 * bilinear interpolation. The weights sum to one, so each old tile can add its share on its own. */
#include "field/resample.h"

#include "field/storeys.h"

#include <math.h>

enum { SIDE = DFX_TILE_CELLS, MOST_RATIO = 32 };

static int32_t shift_of(int32_t z) {
    return z - dfx_cell_rect_without_storey((dfx_cell_rect){.z = z}).z;
}

bool dfx_scales_agree(const dfx_store *store, dfx_scale from, dfx_scale to) {
    const double unseen_cells = 0.05;
    double drift = fabs(from.cell_size / to.cell_size - 1);
    bool agree = fabs(from.height_step / to.height_step - 1) < 1e-6 && drift < 1e-6;
    for (dfx_unit unit = store->tiles.oldest; unit && agree && drift > 0;
         unit = dfx_table_at(&store->tiles, unit)->newer) {
        const int32_t *key = dfx_table_at(&store->tiles, unit)->key;
        int32_t z = key[1] * SIDE - shift_of(key[1] * SIDE);
        agree = fmax(fabs((double)key[0] * SIDE), fabs((double)z)) * drift < unseen_cells;
    }
    return agree;
}

static int32_t within_grid(double cell) {
    return (int32_t)fmax(fmin(cell, DFX_MAX_CELL), -DFX_MAX_CELL);
}

dfx_cell_rect dfx_rescale_rect(dfx_cell_rect cells, dfx_scale from, dfx_scale to) {
    double ratio = from.cell_size / to.cell_size;
    double blur = ratio > 1 ? (ratio - 1) / 2 : 0;
    int32_t shift = shift_of(cells.z);
    double z = cells.z - shift;
    int32_t first[2] = {within_grid(floor(cells.x * ratio - blur)), within_grid(floor(z * ratio - blur))};
    return (dfx_cell_rect){first[0], shift ? (int32_t)fmin(first[1], DFX_STOREY_REACH) + shift : first[1],
                           within_grid(ceil(((double)cells.x + cells.columns) * ratio + blur)) - first[0],
                           within_grid(ceil((z + cells.rows) * ratio + blur)) - first[1]};
}

/* The part of an old tile under a new cell's box, along one axis, in old cells. */
typedef struct footing {
    double low;
    double high;
    double share; /* of the box, for each old cell */
} footing;

static footing footing_of(int32_t cell, int32_t old_first, double ratio) {
    double width = fmax(ratio, 1);
    double middle = (cell + 0.5) * ratio - old_first;
    return (footing){fmax(middle - width / 2, 0), fmin(middle + width / 2, SIDE), 1 / width};
}

static double weight_of(footing under, int32_t cell) {
    return ((under.high < cell + 1 ? under.high : cell + 1) - (under.low > cell ? under.low : cell)) * under.share;
}

static void add_to_cell(dfx_cells *cells, int32_t i, const dfx_cells *old, footing across, footing down, double gain) {
    double offset = 0;
    double packed = 0;
    double deepest = 0;
    uint8_t mark = 0;
    for (int32_t z = (int32_t)down.low; z < down.high; z++) {
        for (int32_t x = (int32_t)across.low; x < across.high; x++) {
            double weight = weight_of(down, z) * weight_of(across, x);
            double part = old->offsets[z * SIDE + x] * weight;
            offset += part;
            packed += old->packed[z * SIDE + x] * weight;
            mark = part < deepest ? old->marked[z * SIDE + x] : mark;
            deepest = part < deepest ? part : deepest;
        }
    }
    int32_t before = cells->offsets[i];
    double scaled = offset * gain + (offset < 0 ? -0.5 : 0.5);
    int32_t added = (int32_t)(fabs(scaled) < DFX_MAX_OFFSET ? scaled : copysign(DFX_MAX_OFFSET, scaled));
    int32_t sum = dfx_max(dfx_min(before + added, DFX_MAX_OFFSET), -DFX_MAX_OFFSET);
    cells->offsets[i] = (int16_t)sum;
    cells->packed[i] =
        (uint8_t)dfx_min(dfx_min(cells->packed[i] + (int32_t)(packed + 0.5), UINT8_MAX), dfx_max(-sum, 0));
    if (sum >= 0) {
        cells->marked[i] = 0;
    } else if (added < before || before >= 0) {
        cells->marked[i] = dfx_cells_mark(cells, old->marks[mark]);
    }
}

static dfx_result add_tile(dfx_store *store, const dfx_store *old_store, const dfx_stored_tile *tile, dfx_scale from,
                           dfx_scale to) {
    dfx_cells old;
    dfx_store_read(old_store, tile, &old);
    dfx_cell_rect old_rect = dfx_cell_rect_of_tile(tile->entry.key[0], tile->entry.key[1]);
    dfx_cell_rect tracks = dfx_plane_bounds(old.offsets, old_rect);
    int32_t shift = shift_of(old_rect.z);
    double ratio = to.cell_size / from.cell_size;
    double z_cells = fabs((double)old_rect.z - shift) / ratio;
    if (fabs(old_rect.x / ratio) > DFX_MAX_CELL || z_cells > (shift ? DFX_STOREY_REACH : DFX_MAX_CELL)) {
        return DFX_FAIL(store->services, DFX_ERROR_LIMIT,
                        "some tracks lie too far from the origin for a cell_size of %g. Use a larger one.",
                        to.cell_size);
    }
    for (dfx_span span = {.whole = dfx_rescale_rect(tracks, from, to)};
         !dfx_cell_rect_is_empty(tracks) && dfx_span_next(&span);) {
        dfx_cells cells;
        dfx_store_read_at(store, span.x, span.z, &cells);
        for (int32_t z = span.part.z; z < span.part.z + span.part.rows; z++) {
            footing down = footing_of(z - shift, old_rect.z - shift, ratio);
            for (int32_t x = span.part.x; x < span.part.x + span.part.columns && down.low < down.high; x++) {
                footing across = footing_of(x, old_rect.x, ratio);
                if (across.low < across.high) {
                    add_to_cell(&cells, dfx_cell_rect_index(dfx_cell_rect_of_tile(span.x, span.z), x, z), &old, across,
                                down, from.height_step / to.height_step);
                }
            }
        }
        DFX_TRY(dfx_store_put_newest(store, span.x, span.z, &cells, tile->pressed));
    }
    return DFX_OK;
}

static dfx_result add_tiles(dfx_store *store, const dfx_store *old, dfx_scale from, dfx_scale to, uint64_t most_bytes) {
    for (dfx_unit unit = old->tiles.oldest; unit; unit = dfx_table_at(&old->tiles, unit)->newer) {
        DFX_TRY(add_tile(store, old, dfx_store_tile(old, unit), from, to));
        if (dfx_store_track_bytes(store) > most_bytes) {
            return DFX_FAIL(store->services, DFX_ERROR_LIMIT,
                            "the tracks do not fit at a cell_size of %g. Raise the field's memory_budget.",
                            to.cell_size);
        }
    }
    for (const dfx_busy_tile *busy = old->busy; busy && busy < old->busy + old->busy_count; busy++) {
        if (!dfx_cell_rect_is_empty(busy->unsettled)) {
            DFX_TRY(dfx_store_unsettle_all(store, dfx_rescale_rect(busy->unsettled, from, to)));
        }
    }
    return DFX_OK;
}

dfx_result dfx_resample(const dfx_store *store, dfx_scale from, dfx_scale to, uint64_t most_bytes, dfx_store **made) {
    if (from.cell_size > to.cell_size * MOST_RATIO) {
        return DFX_FAIL(store->services, DFX_ERROR_LIMIT,
                        "the tracks have a cell_size of %g, over %d times the new %g. Use a larger one.",
                        from.cell_size, MOST_RATIO, to.cell_size);
    }
    *made = dfx_store_create(store->services);
    if (!*made) {
        return DFX_ERROR_MEMORY;
    }
    (*made)->time = store->time;
    (*made)->snowfall = (uint64_t)fmin((double)store->snowfall * (from.height_step / to.height_step) + 0.5, 0x1p62);
    dfx_result result = add_tiles(*made, store, from, to, most_bytes);
    if (result != DFX_OK) {
        dfx_store_destroy(*made);
        *made = NULL;
    }
    return result;
}
