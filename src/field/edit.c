/* Clearing, and brushes. */
#include "field/budget.h"
#include "field/cover.h"
#include "field/districts.h"
#include "field/history.h"

#include <depthfx/field_edit.h>

#include <math.h>

static dfx_result clear_part(dfx_store *store, const dfx_stored_tile *tile, dfx_cell_rect whole, dfx_cell_rect part) {
    static const int16_t level[DFX_TILE_AREA];
    dfx_cells cells;
    dfx_store_read(store, tile, &cells);
    bool changed = false;
    for (int32_t z = part.z; z < part.z + part.rows; z++) {
        changed = dfx_cells_reshape(&cells, level, dfx_cell_rect_index(whole, part.x, z), part.columns) || changed;
    }
    return changed ? dfx_store_put(store, tile->entry.key[0], tile->entry.key[1], &cells, tile->pressed) : DFX_OK;
}

static dfx_result clear_cells(dfx_store *store, dfx_cell_rect cells) {
    for (dfx_search search = {.tiles = dfx_tiles_under(cells)}; dfx_search_next(store, &search);) {
        const dfx_stored_tile *tile = dfx_store_tile(store, search.found);
        dfx_cell_rect whole = dfx_cell_rect_of_tile(tile->entry.key[0], tile->entry.key[1]);
        dfx_cell_rect part = dfx_cell_rect_intersect(whole, cells);
        if (dfx_cell_rect_area(part) == DFX_TILE_AREA) {
            dfx_store_remove(store, search.found);
        } else {
            DFX_TRY(clear_part(store, tile, whole, part));
        }
    }
    return DFX_OK;
}

dfx_result dfx_field_clear(dfx_field *field, const double area[4]) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!area) {
        return dfx_history_restart(field);
    }
    dfx_cell_rect cells;
    DFX_TRY(dfx_field_locate_area(field, area, &cells));
    for (int32_t storey = 0; storey < field->terrain.storeys; storey++) {
        dfx_cell_rect band = dfx_cell_rect_on_storey(cells, storey);
        DFX_TRY(dfx_cell_rect_is_empty(band) ? DFX_OK : clear_cells(field->store, band));
    }
    return dfx_budget_keep(field);
}

/* ---- Brushes */

typedef enum tool { DIG, HEAP, SMOOTH } tool;

/* Lengths are in cells. */
typedef struct edit {
    tool kind;
    uint32_t actor;
    dfx_cell_rect rect;
    float center[2]; /* from the corner of `rect` */
    float along[2];
    float half_size[2];
    float radius;
    double level;  /* in field space */
    double amount; /* height steps to dig, or cells times steps to heap */
    int64_t gained;
    bool is_too_high;
} edit;

typedef struct planes {
    int16_t *before;
    int16_t *after;
    int16_t *floor; /* the offset of the base */
    int16_t *noise;
    float *weights;
} planes;

/* How far a place lies inside the brush; negative outside. */
static float depth_inside(const edit *work, float x, float z) {
    float ahead = fabsf(x * work->along[0] + z * work->along[1]) - work->half_size[0];
    float aside = fabsf(z * work->along[0] - x * work->along[1]) - work->half_size[1];
    float beyond[2] = {dfx_maxf(ahead, 0), dfx_maxf(aside, 0)};
    return work->radius - sqrtf(beyond[0] * beyond[0] + beyond[1] * beyond[1]) - dfx_minf(dfx_maxf(ahead, aside), 0);
}

static float eased(float share) {
    share = dfx_minf(dfx_maxf(share, 0), 1);
    return share * share * (3 - 2 * share);
}

/* A heap's weights make a lumpy mound. The others' fall from 1 to 0 across three cells of a ragged edge. */
static void weigh(const dfx_field *field, const dfx_material *material, const edit *work, const planes *cells) {
    dfx_cell_rect rect = work->rect;
    float middle = depth_inside(work, 0, 0);
    dfx_imprint_probe(field, rect, work->level, cells->weights);
    dfx_material_noise(material, rect, cells->noise);
    for (int32_t z = 0, i = 0; z < rect.rows; z++) {
        for (int32_t x = 0; x < rect.columns; x++, i++) {
            float inside = depth_inside(work, (float)x + 0.5f - work->center[0], (float)z + 0.5f - work->center[1]);
            float lump = (float)cells->noise[i] * (material->roughness / DFX_NOISE_PEAK);
            float mound = eased(inside / middle);
            float weight = work->kind == HEAP ? mound + 0.2f * lump * dfx_minf(2 * mound, 0.7f)
                                              : eased(0.5f + (inside + 0.5f * lump) / 3);
            cells->weights[i] = cells->weights[i] < DFX_LEAST_NO_HEIGHT ? weight : 0;
        }
    }
}

/* A heap's running total is rounded, not each cell's share, so that its volume is exact. */
static void reshape(edit *work, const planes *cells) {
    int32_t count = dfx_cell_rect_area(work->rect);
    double total = 0;
    for (int32_t i = 0; i < count; i++) {
        total += cells->weights[i];
    }
    double so_far = 0;
    double heaped = 0;
    for (int32_t i = 0; i < count; i++) {
        double weight = cells->weights[i];
        cells->after[i] = cells->before[i];
        if (weight == 0) {
            continue;
        }
        /* A layer that has melted may be thinner than its dents are deep. */
        int16_t surface = dfx_max16(cells->before[i], cells->floor[i]);
        so_far += weight;
        double rise = work->kind == HEAP  ? floor(work->amount * (so_far / total) + 0.5) - heaped
                      : work->kind == DIG ? -floor(weight * fmin(work->amount, surface - cells->floor[i]) + 0.5)
                                          : -floor(weight * surface + 0.5);
        heaped += rise;
        if (surface + rise > DFX_MAX_OFFSET) {
            work->is_too_high = true;
            return;
        }
        cells->after[i] = (int16_t)(surface + rise);
        work->gained += (int64_t)rise;
    }
}

static dfx_result run_edit(const dfx_field *field, dfx_patch *patch, void *data) {
    edit *work = data;
    dfx_cell_rect rect = work->rect;
    int32_t count = dfx_cell_rect_area(rect);
    const dfx_material *material = dfx_cover_material(field, rect);
    int16_t *memory = dfx_patch_scratch(patch, 4 * (size_t)count * sizeof *memory);
    const planes cells = {memory, memory + count, memory + 2 * count, memory + 3 * count,
                          dfx_patch_scratch(patch, (size_t)count * sizeof(float))};
    DFX_TRY(dfx_patch_read(patch, rect, cells.before, NULL));
    dfx_plane_fill(cells.floor, count, (int16_t)-field->material.depth_steps);
    dfx_cover_thin(field, &(dfx_imprint){rect, 1, cells.floor});
    weigh(field, material, work, &cells);
    reshape(work, &cells);
    if (work->is_too_high) {
        return DFX_OK;
    }
    int16_t *contact = cells.before;
    for (int32_t i = 0; i < count; i++) {
        contact[i] = (int16_t)(cells.after[i] != cells.before[i]);
    }
    dfx_cell_rect changed = dfx_plane_bounds(contact, rect);
    DFX_TRY(dfx_patch_open(patch, changed));
    dfx_patch_write(patch, rect, cells.after, changed, true);
    if (work->kind == DIG) {
        dfx_patch_touch(patch, rect, contact, changed, (dfx_mark){work->actor, dfx_moment(field->store->time)});
    }
    if (material->slumps) {
        dfx_patch_unsettle(patch, changed, 0);
    }
    return DFX_OK;
}

static dfx_result read_outline(dfx_field *field, const dfx_brush *brush, edit *work) {
    dfx_services *services = &field->services;
    double cell = field->material.cell_size;
    DFX_TRY(dfx_check_finite(services, "direction", brush->direction, 3));
    DFX_TRY(dfx_check_range(services, "radius", brush->radius, 0, 1e30));
    for (int i = 0; i < 2; i++) {
        DFX_TRY(dfx_check_range(services, "half_size", brush->half_size[i], 0, 1e30));
        double across = 2 * ((double)brush->radius + brush->half_size[i]);
        if (across < 1.999 * cell || across > DFX_MAX_PRESS_CELLS * cell) {
            return DFX_FAIL(services, across < 1.999 * cell ? DFX_ERROR_ARGUMENT : DFX_ERROR_LIMIT,
                            "the brush is %g across. Give it a radius or half_size that makes it %g to %g.", across,
                            2 * cell, DFX_MAX_PRESS_CELLS * cell);
        }
        work->half_size[i] = (float)(brush->half_size[i] / cell);
    }
    work->radius = (float)(brush->radius / cell);
    double way[3];
    dfx_space_direction(&field->space, (double[]){brush->direction[0], brush->direction[1], brush->direction[2]}, way);
    double length = sqrt(way[0] * way[0] + way[2] * way[2]);
    work->along[0] = length > 0 ? (float)(way[0] / length) : 1;
    work->along[1] = length > 0 ? (float)(way[2] / length) : 0;
    return DFX_OK;
}

static dfx_result apply_brush(dfx_field *field, const dfx_brush *given, edit *work) {
    enum { EDGE_CELLS = 3 };
    dfx_brush brush;
    double place[3];
    DFX_TRY(DFX_READ_STRUCT(&field->services, &brush, given, dfx_brush, half_size));
    DFX_TRY(dfx_field_locate(field, "position", brush.position, place));
    DFX_TRY(read_outline(field, &brush, work));
    int32_t first[2];
    int32_t size[2];
    for (int i = 0; i < 2; i++) {
        double middle = place[2 * i] / field->material.cell_size;
        double extent = work->half_size[0] * fabsf(work->along[i]) + work->half_size[1] * fabsf(work->along[1 - i]) +
                        work->radius + EDGE_CELLS;
        first[i] = (int32_t)floor(middle - extent);
        size[i] = (int32_t)floor(middle + extent) - first[i] + 1;
        work->center[i] = (float)(middle - first[i]);
    }
    dfx_spot spot;
    dfx_terrain_find_spot(field, place, &spot);
    work->rect = (dfx_cell_rect){first[0], first[1] + dfx_storey_shift(spot.storey), size[0], size[1]};
    work->level = place[1];
    work->actor = brush.actor;
    size_t bytes = (size_t)dfx_cell_rect_area(work->rect) * (4 * sizeof(int16_t) + sizeof(float)) + 32;
    return dfx_jobs_run(field, &(dfx_job){.run = run_edit, .reach = work->rect, .scratch_bytes = bytes}, work);
}

dfx_result dfx_field_dig(dfx_field *field, const dfx_brush *brush, float depth, double *volume) {
    if (volume) {
        *volume = 0;
    }
    DFX_TRY(dfx_field_enter(field, __func__));
    DFX_TRY(dfx_check_range(&field->services, "depth", depth, 0, INFINITY));
    edit work = {.kind = DIG, .amount = depth / field->material.height_step};
    DFX_TRY(apply_brush(field, brush, &work));
    if (volume) {
        *volume = (double)-work.gained * dfx_material_step_volume(&field->material);
    }
    return DFX_OK;
}

dfx_result dfx_field_heap(dfx_field *field, const dfx_brush *brush, double volume) {
    DFX_TRY(dfx_field_enter(field, __func__));
    DFX_TRY(dfx_check_range(&field->services, "volume", volume, 0, 1e30));
    edit work = {.kind = HEAP, .amount = volume / dfx_material_step_volume(&field->material)};
    DFX_TRY(apply_brush(field, brush, &work));
    if (work.is_too_high) {
        return DFX_FAIL(&field->services, DFX_ERROR_LIMIT,
                        "the heap would stand over %g above the layer. Use a wider brush, or less volume.",
                        DFX_MAX_OFFSET * field->material.height_step);
    }
    return DFX_OK;
}

dfx_result dfx_field_smooth(dfx_field *field, const dfx_brush *brush) {
    DFX_TRY(dfx_field_enter(field, __func__));
    return apply_brush(field, brush, &(edit){.kind = SMOOTH});
}
