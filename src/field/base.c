#include "field/base.h"

#include "core/arguments.h"

#include <math.h>
#include <string.h>

enum { MAX_MAP_SIDE = 16385 };

static const float MAX_HEIGHT = 1e15f;

dfx_result dfx_base_from_plane(dfx_base *base, dfx_services *services, const float normal[3]) {
    DFX_TRY(dfx_check_finite(services, "normal", normal, 3));
    if (!(normal[1] * 1000.0 > fabs((double)normal[0]) + fabs((double)normal[2]))) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "normal is (%g, %g, %g). Pass one that points up, along +Y.",
                        (double)normal[0], (double)normal[1], (double)normal[2]);
    }
    *base = (dfx_base){DFX_BASE_PLANE, .slope = {-(double)normal[0] / normal[1], -(double)normal[2] / normal[1]}};
    return DFX_OK;
}

static dfx_result check_height_map(dfx_services *services, const dfx_height_map *map) {
    DFX_TRY(dfx_check_range(services, "columns", map->columns, 2, MAX_MAP_SIDE));
    DFX_TRY(dfx_check_range(services, "rows", map->rows, 2, MAX_MAP_SIDE));
    DFX_TRY(dfx_check_range(services, "spacing[0]", map->spacing[0], 1e-9, 1e15));
    DFX_TRY(dfx_check_range(services, "spacing[1]", map->spacing[1], 1e-9, 1e15));
    if (map->stride != 0) {
        DFX_TRY(dfx_check_range(services, "stride", map->stride, map->columns * 4.0, UINT32_MAX));
    }
    if (!map->heights) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "heights is NULL. Pass columns * rows floats.");
    }
    return DFX_OK;
}

dfx_result dfx_base_from_height_map(dfx_base *base, dfx_services *services, const dfx_height_map *map) {
    DFX_TRY(check_height_map(services, map));
    size_t count = (size_t)map->columns * map->rows;
    size_t row_bytes = map->columns * sizeof(float);
    float *heights = dfx_allocate(services, count, sizeof(float));
    if (!heights) {
        return DFX_ERROR_MEMORY;
    }
    for (size_t row = 0; row < map->rows; row++) {
        const char *given = (const char *)map->heights + row * (map->stride ? map->stride : row_bytes);
        memcpy(heights + row * map->columns, given, row_bytes);
    }
    for (size_t i = 0; i < count; i++) {
        float height = heights[i];
        if (map->holes && map->holes[i]) {
            heights[i] = DFX_NO_HEIGHT;
        } else if (!(fabsf(height) <= MAX_HEIGHT)) {
            dfx_release(services, heights);
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                            "the height in column %u of row %u is %g. Pass a height, or mark it in holes.",
                            (unsigned)(i % map->columns), (unsigned)(i / map->columns), (double)height);
        }
    }
    *base = (dfx_base){DFX_BASE_HEIGHT_MAP,
                       .spacing = {map->spacing[0], map->spacing[1]},
                       .columns = (int32_t)map->columns,
                       .rows = (int32_t)map->rows,
                       .memory = heights,
                       .bytes = count * sizeof(float)};
    return DFX_OK;
}

static void probe_plane(const dfx_base *base, const dfx_probe *probe, float *heights) {
    double first = base->slope[0] * probe->first[0] + base->slope[1] * probe->first[2] - probe->first[1];
    float rise = (float)(base->slope[0] * probe->spacing);
    for (int32_t row = 0; row < probe->rows; row++) {
        float start = (float)(first + base->slope[1] * probe->spacing * row);
        for (int32_t column = 0; column < probe->columns; column++) {
            heights[row * probe->columns + column] = start + rise * (float)column;
        }
    }
}

/* `x` and `z` count samples. */
static float map_height(const dfx_base *base, double x, double z, double level) {
    if (!(x >= 0 && z >= 0 && x <= base->columns - 1 && z <= base->rows - 1)) {
        return DFX_NO_HEIGHT;
    }
    int32_t column = dfx_min((int32_t)x, base->columns - 2);
    int32_t row = dfx_min((int32_t)z, base->rows - 2);
    const float *before = (const float *)base->memory + (size_t)row * (size_t)base->columns + column;
    const float *after = before + base->columns;
    if (dfx_maxf(dfx_maxf(before[0], before[1]), dfx_maxf(after[0], after[1])) >= DFX_LEAST_NO_HEIGHT) {
        return DFX_NO_HEIGHT;
    }
    double first = before[0] + ((double)before[1] - before[0]) * (x - column);
    double second = after[0] + ((double)after[1] - after[0]) * (x - column);
    return (float)(first + (second - first) * (z - row) - level);
}

static void probe_height_map(const dfx_base *base, const dfx_probe *probe, float *heights) {
    double first_x = probe->first[0] / base->spacing[0];
    double step_x = probe->spacing / base->spacing[0];
    for (int32_t row = 0; row < probe->rows; row++) {
        double z = (probe->first[2] + probe->spacing * row) / base->spacing[1];
        for (int32_t column = 0; column < probe->columns; column++) {
            heights[row * probe->columns + column] = map_height(base, first_x + step_x * column, z, probe->first[1]);
        }
    }
}

void dfx_base_probe(const dfx_base *base, const dfx_probe *probe, float *heights) {
    dfx_probe local = *probe;
    for (int axis = 0; axis < 3; axis++) {
        local.first[axis] -= base->position[axis];
    }
    switch (base->kind) {
    case DFX_BASE_PLANE:
        probe_plane(base, &local, heights);
        break;
    case DFX_BASE_HEIGHT_MAP:
        probe_height_map(base, &local, heights);
        break;
    case DFX_BASE_MESH:
        dfx_base_probe_mesh(base, &local, heights);
        break;
    }
}
