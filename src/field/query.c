/* Everything that reads the field. None of it allocates, or changes what later presses do. */
#include "field/districts.h"
#include "field/state.h"

#include <math.h>
#include <string.h>

enum { MAX_REGION_TILES = 2048 };

/* The four by four cells round a point. */
typedef struct surroundings {
    float offsets[4][4]; /* by Z, then X */
    float packed[4][4];
    dfx_mark mark; /* of the cell that holds the point */
    float share_x; /* how far the point is from the second cell to the third */
    float share_z;
} surroundings;

static void read_surroundings(dfx_store *store, double x, double z, surroundings *near) {
    dfx_cell_rect rect = {(int32_t)floor(x - 0.5) - 1, (int32_t)floor(z - 0.5) - 1, 4, 4};
    *near = (surroundings){.share_x = (float)(x - 1.5 - rect.x), .share_z = (float)(z - 1.5 - rect.z)};
    int32_t own_x = (int32_t)floor(x);
    int32_t own_z = (int32_t)floor(z);
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        dfx_unit unit = dfx_store_find(store, span.x, span.z);
        if (!unit) {
            continue;
        }
        const dfx_stored_tile *tile = dfx_store_tile(store, unit);
        int32_t first_row = span.part.z - span.z * DFX_TILE_CELLS;
        const dfx_cells *cells = dfx_store_peek(store, tile, (dfx_rows){first_row, first_row + span.part.rows});
        int16_t fallen = dfx_store_lag(store, tile->snowfall);
        for (int32_t row = span.part.z; row < span.part.z + span.part.rows; row++) {
            for (int32_t column = span.part.x; column < span.part.x + span.part.columns; column++) {
                int32_t i = dfx_cell_rect_index(dfx_cell_rect_of_tile(span.x, span.z), column, row);
                int16_t offset = dfx_refilled(cells->offsets[i], fallen);
                near->offsets[row - rect.z][column - rect.x] = offset;
                near->packed[row - rect.z][column - rect.x] = dfx_refilled(cells->packed[i], fallen);
                if (column == own_x && row == own_z && offset < 0) {
                    near->mark = cells->marks[cells->marked[i]];
                }
            }
        }
    }
}

/* Between the cell at (x, z) and the next three. */
static float blend(const surroundings *near, const float values[4][4], int x, int z) {
    float first = values[z][x] + (values[z][x + 1] - values[z][x]) * near->share_x;
    float second = values[z + 1][x] + (values[z + 1][x + 1] - values[z + 1][x]) * near->share_x;
    return first + (second - first) * near->share_z;
}

static void describe(const dfx_material *material, const surroundings *near, double slope[2], dfx_field_sample *found) {
    double dent = 0 - blend(near, near->offsets, 1, 1) * material->height_step;
    slope[0] += (blend(near, near->offsets, 2, 1) - blend(near, near->offsets, 0, 1)) / (2 * material->cell_steps);
    slope[1] += (blend(near, near->offsets, 1, 2) - blend(near, near->offsets, 1, 0)) / (2 * material->cell_steps);
    double length = sqrt(1 + slope[0] * slope[0] + slope[1] * slope[1]);
    found->normal[0] = (float)(0 - slope[0] / length);
    found->normal[1] = (float)(1 / length);
    found->normal[2] = (float)(0 - slope[1] / length);
    found->height = 0 - dent;
    found->dent = (float)dent;
    found->packing = blend(near, near->packed, 1, 1) / UINT8_MAX;
    found->actor = near->mark.actor;
    found->time = (double)near->mark.moment / DFX_MARKS_A_SECOND;
}

static dfx_result query(dfx_field *field, const double place[3], dfx_field_sample *sample) {
    dfx_spot spot;
    surroundings near = {0};
    dfx_field_sample found = {.covered = dfx_terrain_find_spot(field, place, &spot)};
    if (found.covered) {
        double cell = field->material.cell_size;
        read_surroundings(field->store, place[0] / cell, place[2] / cell + dfx_storey_shift(spot.storey), &near);
    }
    describe(&field->material, &near, spot.slope, &found);
    dfx_terrain_complete_sample(field, place, &spot, &found);
    return DFX_WRITE_STRUCT(&field->services, sample, &found, dfx_field_sample, actor);
}

dfx_result dfx_field_query(dfx_field *field, double x, double z, dfx_field_sample *sample) {
    DFX_TRY(dfx_field_enter(field, __func__));
    double place[3];
    DFX_TRY(dfx_field_locate_own(field, "the place", (double[]){x, 0, z}, place));
    place[1] = DFX_NO_HEIGHT;
    return query(field, place, sample);
}

dfx_result dfx_field_query_at(dfx_field *field, const double point[3], dfx_field_sample *sample) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!point) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "point is NULL. Pass three numbers.");
    }
    double place[3];
    DFX_TRY(dfx_field_locate(field, "point", point, place));
    return query(field, place, sample);
}

dfx_result dfx_field_get_info(dfx_field *field, dfx_field_info *info) {
    DFX_TRY(dfx_field_enter(field, __func__));
    const dfx_material *material = &field->material;
    const dfx_store *store = field->store;
    dfx_field_info found = {
        .preset = material->preset,
        .cell_size = material->cell_size,
        .depth = material->depth,
        .height_step = material->height_step,
        .origin = {field->origin[0], field->origin[1], field->origin[2]},
        .time = store->time,
        .compacted_volume = field->compacted * dfx_material_step_volume(material),
        .snowfall = store->snowfall,
        .revision = store->revision,
        .packet_revision = store->edition,
        .base_revision = field->base_revision,
        .memory = sizeof *field + dfx_store_bytes(store) + dfx_table_bytes(&field->sweeps.table) +
                  dfx_jobs_bytes(&field->jobs) + dfx_link_bytes(&field->link),
        .tiles = store->tiles.count,
        .unsettled_tiles = (uint32_t)store->unsettled_count,
        .lost_tiles = field->lost_tiles,
        .generation = field->generation,
    };
    for (int stage = 0; stage < DFX_SCRATCH_COUNT; stage++) {
        found.memory += field->scratch[stage].bytes;
    }
    for (int storey = 0; storey < DFX_MAX_STOREYS; storey++) {
        found.storey_tiles[storey] = dfx_storey_shift(storey) / DFX_TILE_CELLS;
    }
    dfx_terrain_describe(field, &found);
    return DFX_WRITE_STRUCT(&field->services, info, &found, dfx_field_info, unsettled_tiles);
}

/* It is filled in place, since renderers read tiles by the thousand. */
dfx_result dfx_field_read_tile(dfx_field *field, int32_t x, int32_t z, dfx_tile *tile) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!tile) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "tile is NULL. Pass the address of a dfx_tile.");
    }
    if (tile->size != sizeof *tile) {
        DFX_TRY(DFX_WRITE_STRUCT(&field->services, tile, &(dfx_tile){0}, dfx_tile, packing));
    }
    dfx_unit unit = dfx_store_find(field->store, x, z);
    dfx_cells cells;
    if (unit) {
        dfx_store_read(field->store, dfx_store_tile(field->store, unit), &cells);
    } else {
        dfx_cells_clear(&cells);
    }
    tile->peak = unit ? (uint32_t)dfx_store_peak(field->store, dfx_store_tile(field->store, unit)) : 0;
    tile->snowfall = field->store->snowfall;
    memcpy(tile->offsets, cells.offsets, sizeof tile->offsets);
    memcpy(tile->packing, cells.packed, sizeof tile->packing);
    return DFX_OK;
}

typedef struct visit {
    const int32_t *region;
    dfx_tile_visitor visitor;
    void *user;
} visit;

static bool is_inside(const visit *tour, const int32_t place[2]) {
    const int32_t *region = tour->region;
    return place[0] >= region[0] && place[1] >= region[1] && place[0] <= region[2] && place[1] <= region[3];
}

static void visit_region(const visit *tour) {
    for (int64_t z = tour->region[1]; z <= tour->region[3]; z++) {
        for (int64_t x = tour->region[0]; x <= tour->region[2]; x++) {
            tour->visitor(tour->user, (int32_t)x, (int32_t)z);
        }
    }
}

static void visit_tracks(const dfx_store *store, const visit *tour) {
    const int32_t *region = tour->region;
    const int32_t most = INT32_MAX / DFX_TILE_CELLS;
    if (region[0] > most || region[1] > most) {
        return;
    }
    dfx_cell_rect tiles = {region[0], region[1], region[2] - region[0] + 1, region[3] - region[1] + 1};
    for (dfx_search search = {.tiles = tiles}; dfx_search_next(store, &search);) {
        const dfx_stored_tile *tile = dfx_store_tile(store, search.found);
        if (dfx_store_peak(store, tile) > 0) {
            dfx_pool_prefetch(&store->tiles.units, tile->code); /* the visitor is likely to read it */
            tour->visitor(tour->user, tile->entry.key[0], tile->entry.key[1]);
        }
    }
}

static void visit_changes(const dfx_store *store, const visit *tour, uint64_t since) {
    for (uint64_t revision = since + 1; revision <= store->revision; revision++) {
        const int32_t *place = store->changes[revision % DFX_CHANGE_LOG_LENGTH];
        dfx_unit unit = is_inside(tour, place) ? dfx_store_find(store, place[0], place[1]) : 0;
        if (is_inside(tour, place) &&
            (!unit || dfx_store_tile(store, unit)->logged == revision % DFX_CHANGE_LOG_LENGTH)) {
            tour->visitor(tour->user, place[0], place[1]);
        }
    }
}

dfx_result dfx_field_visit_tiles(dfx_field *field, const int32_t region[4], uint64_t since, dfx_tile_visitor visitor,
                                 void *user) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_services *services = &field->services;
    const dfx_store *store = field->store;
    if (!region || !visitor) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "region or visitor is NULL. Pass both.");
    }
    double columns = (double)region[2] - region[0] + 1;
    double rows = (double)region[3] - region[1] + 1;
    DFX_TRY(dfx_check_range(services, "the region's width", columns, 1, MAX_REGION_TILES));
    DFX_TRY(dfx_check_range(services, "the region's length", rows, 1, MAX_REGION_TILES));
    DFX_TRY(dfx_check_range(services, "since", (double)since, 0, (double)store->revision));
    visit tour = {region, visitor, user};
    if (since == 0) {
        visit_tracks(store, &tour);
    } else if (since < store->first_logged || store->revision - since > DFX_CHANGE_LOG_LENGTH) {
        visit_region(&tour);
    } else {
        visit_changes(store, &tour, since);
    }
    return DFX_OK;
}
