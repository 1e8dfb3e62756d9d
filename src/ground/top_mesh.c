#include "ground/top_mesh.h"

#include "core/arguments.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_QUAD_CELLS = 40, QUADS_A_MOVE = 32 };

dfx_result dfx_top_mesh_choose_area(dfx_services *services, double area[4], const double center[2], double cell_size) {
    bool is_given = area[0] != 0 || area[1] != 0 || area[2] != 0 || area[3] != 0;
    for (int axis = 0; axis < 2; axis++) {
        if (!is_given) {
            double quad = DEFAULT_QUAD_CELLS * cell_size;
            area[axis] = (round(center[axis] / quad / QUADS_A_MOVE) * QUADS_A_MOVE - DFX_TOP_QUADS / 2.0) * quad;
            area[axis + 2] = area[axis] + DFX_TOP_QUADS * quad;
        }
        DFX_TRY(dfx_check_range(services, "area's corner", area[axis], -1e9 * cell_size, 1e9 * cell_size));
        DFX_TRY(dfx_check_range(services, "area's most X or Z, less its least,", area[axis + 2] - area[axis], cell_size,
                                1e7 * cell_size));
    }
    return DFX_OK;
}

static dfx_result sample_heights(dfx_top_mesh *grid, dfx_field *field, const dfx_field_info *info) {
    /* An area that is exactly the base's must not lose its border to rounding. */
    double inset = info->cell_size / 100;
    bool has_level = false;
    for (int i = 0; i < DFX_TOP_SIDE * DFX_TOP_SIDE; i++) {
        const int index[2] = {i % DFX_TOP_SIDE, i / DFX_TOP_SIDE};
        double place[2];
        for (int axis = 0; axis < 2; axis++) {
            double extent = grid->area[axis + 2] - grid->area[axis] - 2 * inset;
            place[axis] = grid->area[axis] + inset + extent * index[axis] / DFX_TOP_QUADS;
        }
        dfx_field_sample sample = {.size = sizeof sample};
        DFX_TRY(dfx_field_query(field, place[0], place[1], &sample));
        if (sample.covered && !has_level) {
            grid->level = sample.ground_height + info->depth;
            has_level = true;
        }
        float height = sample.covered ? (float)(sample.ground_height + info->depth - grid->level) : 0;
        grid->vertices[i] = (dfx_top_vertex){.height = height, .covered = sample.covered ? 1.0f : 0.0f};
    }
    return DFX_OK;
}

static void find_slopes(dfx_top_mesh *grid, int axis, double tolerance) {
    int stride = axis == 0 ? 1 : DFX_TOP_SIDE;
    double spacing = (grid->area[axis + 2] - grid->area[axis]) / DFX_TOP_QUADS;
    for (int i = 0; i < DFX_TOP_SIDE * DFX_TOP_SIDE; i++) {
        dfx_top_vertex *vertex = &grid->vertices[i];
        int index = i / stride % DFX_TOP_SIDE;
        int before = index > 0 && vertex[-stride].covered > 0;
        int after = index < DFX_TOP_QUADS && vertex[stride].covered > 0;
        double rise = vertex[after * stride].height - vertex[-before * stride].height;
        vertex->slope[axis] = before + after > 0 ? (float)(rise / (spacing * (before + after))) : 0;
        double bend = fabsf(vertex->slope[axis] - grid->vertices[0].slope[axis]) * spacing;
        grid->is_plane = grid->is_plane && vertex->covered > 0 && bend * DFX_TOP_QUADS < tolerance;
    }
}

dfx_result dfx_top_mesh_sample(dfx_services *services, dfx_top_mesh *grid, dfx_field *field, const double area[4]) {
    dfx_field_info info = {.size = sizeof info};
    DFX_TRY(dfx_field_get_info(field, &info));
    bool is_current = grid->vertices && grid->base_revision == info.base_revision;
    for (int i = 0; i < 4; i++) {
        is_current = is_current && grid->area[i] == area[i];
    }
    if (is_current) {
        return DFX_NOT_READY;
    }
    if (!grid->vertices) {
        grid->vertices = dfx_allocate(services, (size_t)DFX_TOP_SIDE * DFX_TOP_SIDE, sizeof *grid->vertices);
    }
    if (!grid->vertices) {
        return DFX_ERROR_MEMORY;
    }
    memcpy(grid->area, area, sizeof grid->area);
    grid->base_revision = info.base_revision;
    grid->is_plane = true;
    DFX_TRY(sample_heights(grid, field, &info));
    find_slopes(grid, 0, info.cell_size / 4);
    find_slopes(grid, 1, info.cell_size / 4);
    return DFX_OK;
}
