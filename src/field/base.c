#include "field/base.h"

#include "core/arguments.h"

#include <math.h>
#include <string.h>

enum { MAX_MAP_SIDE = 16385 };

static const float MAX_HEIGHT = 1e15f;

/* In samples: rounding must not open a crack between two maps that share an edge. */
static const double EDGE_SLACK = 1e-6;

dfx_area dfx_area_join(dfx_area a, dfx_area b) {
    for (int axis = 0; axis < 2; axis++) {
        a.low[axis] = b.low[axis] < a.low[axis] ? b.low[axis] : a.low[axis];
        a.high[axis] = b.high[axis] > a.high[axis] ? b.high[axis] : a.high[axis];
    }
    return a;
}

bool dfx_areas_meet(dfx_area a, dfx_area b) {
    return a.low[0] <= b.high[0] && b.low[0] <= a.high[0] && a.low[1] <= b.high[1] && b.low[1] <= a.high[1];
}

dfx_area dfx_probe_area(const dfx_probe *probe) {
    return (dfx_area){{probe->first[0], probe->first[2]},
                      {probe->first[0] + probe->spacing * (probe->columns - 1),
                       probe->first[2] + probe->spacing * (probe->rows - 1)}};
}

dfx_probe dfx_probe_part(const dfx_probe *probe, dfx_cell_rect points) {
    const double *first = probe->first;
    return (dfx_probe){{first[0] + probe->spacing * points.x, first[1], first[2] + probe->spacing * points.z},
                       probe->spacing,
                       points.columns,
                       points.rows};
}

void dfx_stack_add(const dfx_stack *stack, int32_t point, float height, bool faces_up) {
    float *heights = stack->heights + point * stack->depth;
    heights[0] = dfx_maxf(heights[0], height);
    for (int32_t i = 1; faces_up && i < stack->depth && height > -DFX_LEAST_NO_HEIGHT; i++) {
        float lower = dfx_minf(heights[i], height);
        heights[i] = dfx_maxf(heights[i], height);
        height = heights[i] - lower > stack->same ? lower : -DFX_NO_HEIGHT;
    }
}

dfx_result dfx_base_from_plane(dfx_base *base, dfx_services *services, const dfx_space *space, const float normal[3]) {
    DFX_TRY(dfx_check_finite(services, "normal", normal, 3));
    double own[3];
    dfx_space_upright(space, (const double[]){normal[0], normal[1], normal[2]}, own);
    if (!(own[1] * 1000 > fabs(own[0]) + fabs(own[2]))) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "normal is (%g, %g, %g). Pass one that points up, or say which way that is in "
                        "dfx_field_settings.up.",
                        (double)normal[0], (double)normal[1], (double)normal[2]);
    }
    *base = (dfx_base){DFX_BASE_PLANE, .area = DFX_EVERYWHERE, .slope = {-own[0] / own[1], -own[2] / own[1]}};
    return DFX_OK;
}

dfx_result dfx_base_lay_out_map(dfx_base *base, dfx_services *services, uint32_t columns, uint32_t rows,
                                const double spacing[2]) {
    DFX_TRY(dfx_check_range(services, "columns", columns, 2, MAX_MAP_SIDE));
    DFX_TRY(dfx_check_range(services, "rows", rows, 2, MAX_MAP_SIDE));
    DFX_TRY(dfx_check_range(services, "spacing[0]", spacing[0], 1e-9, 1e15));
    DFX_TRY(dfx_check_range(services, "spacing[1]", spacing[1], 1e-9, 1e15));
    *base = (dfx_base){.area = {{-EDGE_SLACK * spacing[0], -EDGE_SLACK * spacing[1]},
                                {(columns - 1 + EDGE_SLACK) * spacing[0], (rows - 1 + EDGE_SLACK) * spacing[1]}},
                       .spacing = {spacing[0], spacing[1]},
                       .columns = (int32_t)columns,
                       .rows = (int32_t)rows};
    return DFX_OK;
}

static const char *row_of(const dfx_height_edit *edit, size_t row) {
    return (const char *)edit->heights + row * (edit->stride ? edit->stride : edit->columns * sizeof(float));
}

static dfx_result check_heights(dfx_services *services, const dfx_height_edit *edit) {
    if (edit->stride != 0) {
        DFX_TRY(dfx_check_range(services, "stride", edit->stride, edit->columns * 4.0, UINT32_MAX));
    }
    if (!edit->heights) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "heights is NULL. Pass columns * rows floats.");
    }
    for (size_t row = 0; row < edit->rows; row++) {
        const char *given = row_of(edit, row);
        for (size_t column = 0; column < edit->columns; column++) {
            float height = 0;
            memcpy(&height, given + column * sizeof height, sizeof height);
            if (!(fabsf(height) <= MAX_HEIGHT) && !(edit->holes && edit->holes[row * edit->columns + column])) {
                return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                                "the height in column %u of row %u is %g. Pass a height, or mark it in holes.",
                                (unsigned)column, (unsigned)row, (double)height);
            }
        }
    }
    return DFX_OK;
}

static void copy_heights(dfx_base *base, const dfx_height_edit *edit) {
    for (size_t row = 0; row < edit->rows; row++) {
        float *heights = (float *)base->memory + (edit->first_row + row) * (size_t)base->columns + edit->first_column;
        memcpy(heights, row_of(edit, row), edit->columns * sizeof *heights);
        for (size_t column = 0; edit->holes && column < edit->columns; column++) {
            heights[column] = edit->holes[row * edit->columns + column] ? DFX_NO_HEIGHT : heights[column];
        }
    }
}

dfx_result dfx_base_from_height_map(dfx_base *base, dfx_services *services, const dfx_height_map *map) {
    const dfx_height_edit all = {.stride = map->stride,
                                 .columns = map->columns,
                                 .rows = map->rows,
                                 .heights = map->heights,
                                 .holes = map->holes};
    DFX_TRY(dfx_base_lay_out_map(base, services, map->columns, map->rows, map->spacing));
    DFX_TRY(check_heights(services, &all));
    base->kind = DFX_BASE_HEIGHT_MAP;
    base->bytes = (size_t)map->columns * map->rows * sizeof(float);
    base->memory = dfx_allocate(services, base->bytes, 1);
    if (!base->memory) {
        return DFX_ERROR_MEMORY;
    }
    copy_heights(base, &all);
    return DFX_OK;
}

dfx_result dfx_base_edit(dfx_base *base, dfx_services *services, const dfx_height_edit *edit) {
    DFX_TRY(dfx_check_range(services, "first_column", edit->first_column, 0, base->columns - 1));
    DFX_TRY(dfx_check_range(services, "first_row", edit->first_row, 0, base->rows - 1));
    DFX_TRY(dfx_check_range(services, "columns", edit->columns, 1, (double)base->columns - edit->first_column));
    DFX_TRY(dfx_check_range(services, "rows", edit->rows, 1, (double)base->rows - edit->first_row));
    DFX_TRY(check_heights(services, edit));
    copy_heights(base, edit);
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
    if (!(x >= -EDGE_SLACK && z >= -EDGE_SLACK && x <= base->columns - 1 + EDGE_SLACK &&
          z <= base->rows - 1 + EDGE_SLACK)) {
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

/* The callback is asked only about points in its area, and answers into the start of `heights`. */
static void probe_source(const dfx_base *base, const double origin[3], const dfx_probe *probe, float *heights) {
    const int32_t counts[2] = {probe->columns, probe->rows};
    int32_t first[2];
    int32_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        double zero = probe->first[2 * axis] - base->position[2 * axis];
        double low = ceil((base->area.low[axis] - zero) / probe->spacing - EDGE_SLACK);
        double high = floor((base->area.high[axis] - zero) / probe->spacing + EDGE_SLACK) + 1;
        first[axis] = (int32_t)fmin(fmax(low, 0), counts[axis]);
        end[axis] = (int32_t)fmin(fmax(high, first[axis]), counts[axis]);
    }
    const dfx_cell_rect asked = {first[0], first[1], end[0] - first[0], end[1] - first[1]};
    const dfx_probe part = dfx_probe_part(probe, asked);
    const dfx_terrain_grid grid = {.size = sizeof grid,
                                   .columns = (uint32_t)asked.columns,
                                   .rows = (uint32_t)asked.rows,
                                   .first = {part.first[0] - origin[0], part.first[2] - origin[2]},
                                   .spacing = part.spacing};
    for (int32_t i = 0; i < dfx_cell_rect_area(asked); i++) {
        heights[i] = DFX_NO_HEIGHT;
    }
    if (!dfx_cell_rect_is_empty(asked)) {
        base->callback(base->user, &grid, heights);
    }
    /* Backwards, so that no answer is overwritten before it has moved. */
    for (int32_t z = probe->rows - 1; z >= 0; z--) {
        for (int32_t x = probe->columns - 1; x >= 0; x--) {
            bool is_inside = x >= first[0] && x < end[0] && z >= first[1] && z < end[1];
            float height = is_inside ? heights[dfx_cell_rect_index(asked, x, z)] : DFX_NO_HEIGHT;
            heights[z * probe->columns + x] =
                fabsf(height) <= MAX_HEIGHT ? (float)(height + (origin[1] - probe->first[1])) : DFX_NO_HEIGHT;
        }
    }
}

static void probe_mesh(const dfx_base *base, const dfx_probe *probe, float *heights) {
    int32_t count = probe->columns * probe->rows;
    for (int32_t i = 0; i < count; i++) {
        heights[i] = -DFX_NO_HEIGHT;
    }
    dfx_base_stack_mesh(base, probe, &(dfx_stack){.heights = heights, .depth = 1});
    for (int32_t i = 0; i < count; i++) {
        heights[i] = heights[i] > -DFX_LEAST_NO_HEIGHT ? heights[i] : DFX_NO_HEIGHT;
    }
}

void dfx_base_probe(const dfx_base *base, const double origin[3], const dfx_probe *probe, float *heights) {
    dfx_probe local = *probe;
    for (int axis = 0; axis < 3; axis++) {
        local.first[axis] -= base->position[axis];
    }
    if (base->kind == DFX_BASE_PLANE) {
        probe_plane(base, &local, heights);
    } else if (base->kind == DFX_BASE_HEIGHT_MAP) {
        probe_height_map(base, &local, heights);
    } else if (base->kind == DFX_BASE_MESH) {
        probe_mesh(base, probe, heights);
    } else {
        probe_source(base, origin, probe, heights);
    }
}
