#include "ground/top_mesh.h"

#include "core/arguments.h"

#include <depthfx/terrain.h>

#include <math.h>
#include <string.h>

enum { DEFAULT_QUAD_CELLS = 40, QUADS_A_MOVE = 32, BLOCK_QUADS = 16 };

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

static const dfx_rect WHOLE_GRID = {0, 0, DFX_TOP_SIDE, DFX_TOP_SIDE};

static double quad_size(const dfx_top_mesh *grid, int axis) {
    return (grid->area[axis + 2] - grid->area[axis]) / DFX_TOP_QUADS;
}

/* An area that is exactly the base's must not lose its border to rounding. */
static double place_of(const dfx_top_mesh *grid, int axis, int32_t index, double cell_size) {
    double inset = cell_size / 100;
    return grid->area[axis] + inset + (quad_size(grid, axis) - 2 * inset / DFX_TOP_QUADS) * index;
}

static dfx_top_vertex *vertex_at(const dfx_top_mesh *grid, int32_t storey, int32_t x, int32_t z) {
    return &grid->vertices[(storey * DFX_TOP_SIDE + z) * DFX_TOP_SIDE + x];
}

/* Quads need not be square, so it goes a row at a time. A level of NaN is taken from the first ground. */
static dfx_result sample_row(dfx_top_mesh *grid, dfx_field *field, const dfx_field_info *info, int32_t storey,
                             dfx_rect row) {
    double cell = info->cell_size;
    const dfx_terrain_grid points = {sizeof points,
                                     (uint32_t)storey,
                                     (uint32_t)(row.x1 - row.x0),
                                     1,
                                     {place_of(grid, 0, row.x0, cell), place_of(grid, 1, row.y0, cell)},
                                     place_of(grid, 0, 1, cell) - place_of(grid, 0, 0, cell)};
    float heights[DFX_TOP_SIDE];
    if (isnan(grid->level)) {
        DFX_TRY(dfx_field_read_heights(field, &points, 0, heights));
        for (uint32_t i = points.columns; i-- > 0;) {
            grid->level = heights[i] < DFX_NO_HEIGHT ? heights[i] : grid->level;
        }
    }
    DFX_TRY(dfx_field_read_heights(field, &points, isnan(grid->level) ? 0 : grid->level, heights));
    for (int32_t x = row.x0; x < row.x1; x++) {
        bool is_covered = heights[x - row.x0] < DFX_NO_HEIGHT;
        *vertex_at(grid, storey, x, row.y0) =
            (dfx_top_vertex){.height = is_covered ? heights[x - row.x0] : 0, .covered = is_covered};
    }
    return DFX_OK;
}

/* Beyond the edge a vertex takes a neighbour's height, so that the quads that are cut off there stay level. */
static void shape_vertex(const dfx_top_mesh *grid, dfx_top_vertex *vertex, const int32_t index[2]) {
    for (int axis = 0; axis < 2; axis++) {
        int stride = axis == 0 ? 1 : DFX_TOP_SIDE;
        int before = index[axis] > 0 && vertex[-stride].covered > 0;
        int after = index[axis] < DFX_TOP_QUADS && vertex[stride].covered > 0;
        if (vertex->covered > 0 && before + after > 0) {
            double rise = vertex[after * stride].height - vertex[-before * stride].height;
            vertex->slope[axis] = (float)(rise / (quad_size(grid, axis) * (before + after)));
        } else {
            vertex->slope[axis] = 0;
            vertex->height = before + after > 0 ? vertex[after ? stride : -stride].height : vertex->height;
        }
    }
}

static dfx_result sample_part(dfx_top_mesh *grid, dfx_field *field, const dfx_field_info *info, dfx_rect part) {
    const dfx_rect shaped = dfx_rect_intersect(dfx_rect_grow(part, 1), WHOLE_GRID);
    for (int32_t storey = 0; storey < grid->storeys; storey++) {
        for (int32_t z = part.y0; z < part.y1; z++) {
            DFX_TRY(sample_row(grid, field, info, storey, (dfx_rect){part.x0, z, part.x1, z + 1}));
        }
        for (int32_t z = shaped.y0; z < shaped.y1; z++) {
            for (int32_t x = shaped.x0; x < shaped.x1; x++) {
                shape_vertex(grid, vertex_at(grid, storey, x, z), (const int32_t[]){x, z});
            }
        }
        const dfx_rect rows = {0, storey * DFX_TOP_SIDE + shaped.y0, DFX_TOP_SIDE, storey * DFX_TOP_SIDE + shaped.y1};
        grid->changed = dfx_rect_unite(grid->changed, rows);
    }
    return DFX_OK;
}

static dfx_result sample_changes(dfx_top_mesh *grid, dfx_field *field, const dfx_field_info *info) {
    double cell = info->cell_size;
    for (int32_t z = 0; z < DFX_TOP_QUADS; z += BLOCK_QUADS) {
        for (int32_t x = 0; x < DFX_TOP_QUADS; x += BLOCK_QUADS) {
            const double area[4] = {place_of(grid, 0, x, cell), place_of(grid, 1, z, cell),
                                    place_of(grid, 0, x + BLOCK_QUADS, cell), place_of(grid, 1, z + BLOCK_QUADS, cell)};
            if (dfx_field_terrain_changed(field, grid->base_revision, area)) {
                DFX_TRY(sample_part(grid, field, info, (dfx_rect){x, z, x + BLOCK_QUADS + 1, z + BLOCK_QUADS + 1}));
            }
        }
    }
    return DFX_OK;
}

static bool is_plane(const dfx_top_mesh *grid, double tolerance) {
    const dfx_top_vertex *first = grid->vertices;
    bool is_flat = grid->storeys == 1;
    for (const dfx_top_vertex *vertex = first; is_flat && vertex < first + DFX_TOP_SIDE * DFX_TOP_SIDE; vertex++) {
        for (int axis = 0; axis < 2; axis++) {
            double bend = fabsf(vertex->slope[axis] - first->slope[axis]) * quad_size(grid, axis);
            is_flat = is_flat && vertex->covered > 0 && bend * DFX_TOP_QUADS < tolerance;
        }
    }
    return is_flat;
}

static bool lies_as_it_did(const dfx_top_mesh *grid, const dfx_field_info *info, const double area[4]) {
    bool is_same = grid->cell_size == info->cell_size;
    for (int i = 0; i < 4; i++) {
        is_same = is_same && grid->area[i] == area[i] && grid->origin[i % 3] == info->origin[i % 3];
    }
    return is_same;
}

dfx_result dfx_top_mesh_sample(dfx_services *services, dfx_top_mesh *grid, dfx_field *field, const double area[4]) {
    dfx_field_info info = {.size = sizeof info};
    DFX_TRY(dfx_field_get_info(field, &info));
    if (!grid->vertices) {
        grid->storeys = (int32_t)info.storeys;
        grid->vertices =
            dfx_allocate(services, (size_t)info.storeys * DFX_TOP_SIDE * DFX_TOP_SIDE, sizeof *grid->vertices);
    }
    if (!grid->vertices) {
        return DFX_ERROR_MEMORY;
    }
    grid->changed = (dfx_rect){0};
    if (!lies_as_it_did(grid, &info, area)) {
        memcpy(grid->area, area, sizeof grid->area);
        memcpy(grid->origin, info.origin, sizeof grid->origin);
        grid->cell_size = info.cell_size;
        grid->level = NAN;
        DFX_TRY(sample_part(grid, field, &info, WHOLE_GRID));
        grid->level = isnan(grid->level) ? 0 : grid->level;
    } else if (grid->base_revision != info.base_revision) {
        DFX_TRY(sample_changes(grid, field, &info));
    }
    grid->base_revision = info.base_revision;
    if (dfx_rect_is_empty(grid->changed)) {
        return DFX_NOT_READY;
    }
    grid->is_plane = is_plane(grid, info.cell_size / 4);
    return DFX_OK;
}
