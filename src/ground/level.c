#include "ground/level.h"

#include "core/numbers.h"
#include "ground/space.h"

#include <depthfx/terrain.h>
#include <math.h>
#include <string.h>

enum {
    FINEST_SPACING = 24, /* cells */
    DRIFT = 4,           /* points from a map's middle to the view's centre, before the map follows */
    SIDE = 3,            /* of the points that a plane is fitted to */
    MIDDLE = 4,
    SAMPLES = SIDE * SIDE
};

static void own_point(const dfx_ground_level *level, const double from_origin[3], double own[3]) {
    const double *origin = level->view.origin;
    dfx_own_point(&level->cache->info,
                  (const double[]){origin[0] + from_origin[0], origin[1] + from_origin[1], origin[2] + from_origin[2]},
                  own);
}

static dfx_result read_map(const dfx_cache *cache, dfx_level_map *map, const double center[3], double spacing) {
    dfx_terrain_grid grid = {.size = sizeof grid, .columns = DFX_LEVEL_SIDE, .rows = DFX_LEVEL_SIDE};
    dfx_cover covers[DFX_LEVEL_SIDE * DFX_LEVEL_SIDE];
    map->is_read = false;
    map->spacing = grid.spacing = spacing;
    map->revision = cache->info.base_revision;
    memcpy(map->origin, cache->info.origin, sizeof map->origin);
    for (int axis = 0; axis < 2; axis++) {
        map->first[axis] = grid.first[axis] = (round(center[2 * axis] / spacing) - DFX_LEVEL_SIDE / 2.0) * spacing;
    }
    for (; grid.storey < cache->info.storeys; grid.storey++) {
        DFX_TRY(dfx_field_read_cover(cache->field, &grid, covers));
        for (int i = 0; i < DFX_LEVEL_SIDE * DFX_LEVEL_SIDE; i++) {
            map->points[grid.storey][i].ground = covers[i].ground;
            map->points[grid.storey][i].thickness = covers[i].thickness;
        }
    }
    map->is_read = true;
    return DFX_OK;
}

static bool is_in_place(const dfx_field_info *info, const dfx_level_map *map, const double center[3], double spacing) {
    bool is_so = map->is_read && map->spacing == spacing;
    for (int axis = 0; is_so && axis < 3; axis++) {
        is_so = map->origin[axis] == info->origin[axis] &&
                (axis == 1 || fabs((center[axis] - map->first[axis / 2]) / spacing - DFX_LEVEL_SIDE / 2.0) < DRIFT);
    }
    return is_so;
}

static bool is_stale(const dfx_cache *cache, dfx_level_map *map) {
    const double side = DFX_LEVEL_SIDE * map->spacing;
    const double area[4] = {map->first[0], map->first[1], map->first[0] + side, map->first[1] + side};
    const uint64_t since = map->revision;
    map->revision = cache->info.base_revision;
    return since != map->revision && dfx_field_terrain_changed(cache->field, since, area);
}

dfx_result dfx_ground_level_update(dfx_ground_level *level, const dfx_ground_view *view) {
    const dfx_cache *cache = level->cache;
    double center[3];
    level->view = *view;
    level->turn = (level->turn + 1) % DFX_LEVEL_MAPS;
    own_point(level, (const double[]){view->center[0], view->center[1], view->center[2]}, center);
    for (int32_t i = 0; i < DFX_LEVEL_MAPS; i++) {
        dfx_level_map *map = &level->maps[i];
        const double spacing = (FINEST_SPACING << i) * cache->info.cell_size;
        const bool is_checked = i == level->turn || (view->flags & DFX_GROUND_WAIT);
        if (!is_in_place(&cache->info, map, center, spacing) || (is_checked && is_stale(cache, map))) {
            DFX_TRY(read_map(cache, map, center, spacing));
        }
    }
    return DFX_OK;
}

/* A subject's box in the field's own coordinates. */
typedef struct standing {
    double middle[3];
    double half_height;
} standing;

static standing stand(const dfx_ground_level *level, const float *min, const float *max) {
    standing box = {.half_height = min ? 0 : INFINITY};
    double middle[3];
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = min ? ((double)min[axis] + max[axis]) / 2 : level->view.center[axis];
        box.half_height += min ? fabs(level->cache->info.axes[1][axis]) * (max[axis] - middle[axis]) : 0;
    }
    own_point(level, middle, box.middle);
    return box;
}

/* Of the untouched layer, round the nearest point of a map. */
typedef struct patch {
    double centre[2], spacing;
    double tops[SAMPLES]; /* NAN beyond a ledge or a step, where other ground lies */
} patch;

/* On the highest storey that is below the box's middle. False: that is bare, or there is none. */
static bool read_patch(const dfx_field_info *info, const dfx_level_map *map, int32_t point, const standing *box,
                       patch *found) {
    uint32_t storey = info->storeys - 1;
    while (storey > 0 && !(map->points[storey][point].ground <= box->middle[1] + info->depth)) {
        storey--;
    }
    const float ground = map->points[storey][point].ground;
    float thickest = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        const int32_t beside = point + (i / SIDE - 1) * DFX_LEVEL_SIDE + i % SIDE - 1;
        const double there = map->points[storey][beside].ground;
        const bool is_joined = fabs(there - ground) < 1.5 * map->spacing;
        found->tops[i] = is_joined ? there + map->points[storey][beside].thickness * info->depth : NAN;
        thickest = is_joined ? dfx_maxf(thickest, map->points[storey][beside].thickness) : thickest;
    }
    return thickest > 0 && ground < DFX_NO_HEIGHT / 10;
}

static bool find_patch(const dfx_ground_level *level, const standing *box, patch *found) {
    for (const dfx_level_map *map = level->maps; map < level->maps + DFX_LEVEL_MAPS && map->is_read; map++) {
        const double column = (box->middle[0] - map->first[0]) / map->spacing + 0.5;
        const double row = (box->middle[2] - map->first[1]) / map->spacing + 0.5;
        if (column >= 1 && row >= 1 && column < DFX_LEVEL_SIDE - 1 && row < DFX_LEVEL_SIDE - 1) {
            found->spacing = map->spacing;
            found->centre[0] = map->first[0] + (int32_t)column * map->spacing;
            found->centre[1] = map->first[1] + (int32_t)row * map->spacing;
            return read_patch(&level->cache->info, map, (int32_t)row * DFX_LEVEL_SIDE + (int32_t)column, box, found);
        }
    }
    return false;
}

/* For each point. */
static double rise_of(const double tops[SAMPLES], int stride) {
    const double behind = tops[MIDDLE] - tops[MIDDLE - stride];
    const double ahead = tops[MIDDLE + stride] - tops[MIDDLE];
    if (isnan(behind) || isnan(ahead)) {
        return isnan(behind) && isnan(ahead) ? 0 : fmax(behind, ahead);
    }
    return (behind + ahead) / 2;
}

static bool find_level(const dfx_layer *layer, const float *min, const float *max, double plane[4]) {
    const dfx_ground_level *level = (const dfx_ground_level *)layer;
    const dfx_field_info *info = &level->cache->info;
    const standing box = stand(level, min, max);
    patch found;
    if (!find_patch(level, &box, &found)) {
        return false;
    }
    const double rises[2] = {rise_of(found.tops, 1), rise_of(found.tops, SIDE)};
    double height = found.tops[MIDDLE];
    for (int i = 0; i < SAMPLES; i++) {
        const int row = i / SIDE;
        const double here = found.tops[i] - rises[0] * (i % SIDE - 1) - rises[1] * (row - 1);
        height = here > height ? here : height;
    }
    const double normal[3] = {-rises[0] / found.spacing, 1, -rises[1] / found.spacing};
    height -= normal[0] * (box.middle[0] - found.centre[0]) + normal[2] * (box.middle[2] - found.centre[1]);
    /* What is wholly under the layer is hidden by it, and what is well clear of it may stand in another. */
    if (box.middle[1] + box.half_height <= height || box.middle[1] - box.half_height > height + info->depth) {
        return false;
    }
    const double rim_cells = level->cache->constants[4][1]; /* of the highest */
    height += fmin(rim_cells * info->cell_size, info->depth) + 2 * info->cell_size;

    double zero[3];
    own_point(level, (const double[3]){0}, zero);
    const double scale = 1 / sqrt(normal[0] * normal[0] + 1 + normal[2] * normal[2]);
    for (int axis = 0; axis < 3; axis++) {
        plane[axis] = (normal[0] * info->axes[0][axis] + info->axes[1][axis] + normal[2] * info->axes[2][axis]) * scale;
    }
    plane[3] = normal[0] * (zero[0] - box.middle[0]) + zero[1] - height + normal[2] * (zero[2] - box.middle[2]);
    plane[3] *= scale;
    return true;
}

void dfx_ground_level_join(dfx_ground_level *level, dfx_layer **layers, const dfx_cache *cache) {
    level->layer = (dfx_layer){*layers, find_level};
    level->cache = cache;
    *layers = &level->layer;
}

void dfx_ground_level_leave(dfx_ground_level *level, dfx_layer **layers) {
    while (*layers && *layers != &level->layer) {
        layers = &(*layers)->next;
    }
    if (*layers) {
        *layers = level->layer.next;
    }
}
