/* Triangles are sorted along a Morton curve under a complete binary tree of boxes, so memory follows their number
 * whatever their sizes. */
#include "core/arguments.h"
#include "core/matrix.h"
#include "core/sort.h"
#include "field/base.h"

#include <math.h>
#include <string.h>

enum { LEAF_TRIANGLES = 4, MAX_INDICES = 3 << 24, MAX_TREE_DEPTH = 32 };

static const double MAX_COORDINATE = 1e15;
/* In barycentric units: rounding must not open a crack between two triangles. */
static const double EDGE_SLACK = 1e-7;

typedef struct triangle {
    double corners[3][3];
} triangle;

static dfx_area area_of(const triangle *face) {
    dfx_area bounds = DFX_NOWHERE;
    for (int i = 0; i < 3; i++) {
        const double *corner = face->corners[i];
        bounds = dfx_area_join(bounds, (dfx_area){{corner[0], corner[2]}, {corner[0], corner[2]}});
    }
    return bounds;
}

static dfx_result read_triangle(dfx_services *services, const dfx_space *space, const dfx_ground_mesh *mesh,
                                size_t index, triangle *face) {
    const float *matrix = mesh->transform;
    for (size_t i = 0; i < 3; i++) {
        size_t vertex = mesh->indices ? mesh->indices[index * 3 + i] : index * 3 + i;
        if (vertex >= mesh->vertex_count) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "indices[%u] is %u. Pass indices below vertex_count (%u).",
                            (unsigned)(index * 3 + i), (unsigned)vertex, (unsigned)mesh->vertex_count);
        }
        float given[3];
        memcpy(given, (const char *)mesh->vertices + vertex * mesh->stride, sizeof given);
        for (int axis = 0; axis < 3; axis++) {
            double value = (double)matrix[axis] * given[0] + (double)matrix[4 + axis] * given[1] +
                           (double)matrix[8 + axis] * given[2] + matrix[12 + axis];
            if (!(fabs(value) <= MAX_COORDINATE)) {
                return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "vertex %u has the coordinate %g. Pass finite positions.",
                                (unsigned)vertex, value);
            }
            face->corners[i][axis] = value;
        }
        dfx_space_upright(space, face->corners[i], face->corners[i]);
    }
    return DFX_OK;
}

static uint64_t morton_code(dfx_area part, dfx_area whole) {
    double side = fmax(whole.high[0] - whole.low[0], whole.high[1] - whole.low[1]);
    uint64_t code = 0;
    for (int axis = 0; axis < 2 && side > 0; axis++) {
        uint64_t place = (uint64_t)(((part.low[axis] + part.high[axis]) / 2 - whole.low[axis]) / side * 0xffffff);
        for (int bit = 0; bit < 24; bit++) {
            code |= (place >> bit & 1) << (2 * bit + axis);
        }
    }
    return code;
}

/* Node 1 is the root, and the children of node n are 2n and 2n + 1. */
static dfx_area *tree_of(const dfx_base *base) {
    return (dfx_area *)((triangle *)base->memory + base->triangle_count);
}

/* Games wind triangles either way. An open mesh faces up with most of its area, and a closed one with its top. The
 * result is 0 if no triangle has any area seen from above. */
static double find_winding(const triangle *faces, size_t count) {
    double net = 0;
    double total = 0;
    double volume = 0;
    double upright = 0;
    for (size_t i = 0; i < count; i++) {
        const double *a = faces[i].corners[0];
        const double *b = faces[i].corners[1];
        const double *c = faces[i].corners[2];
        double area = (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]);
        net += area;
        total += fabs(area);
        volume += area * (a[1] + b[1] + c[1] - 3 * faces[0].corners[0][1]);
        for (int axis = 0; axis < 3; axis += 2) {
            upright += fabs((b[axis] - a[axis]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[axis] - a[axis]));
        }
    }
    return total < 1e-6 * upright ? 0 : copysign(1, fabs(net) > 1e-3 * total ? net : volume);
}

static dfx_result build(dfx_base *base, dfx_services *services, const dfx_space *space, const dfx_ground_mesh *mesh,
                        dfx_ranked *order) {
    triangle *faces = base->memory;
    dfx_area whole = DFX_NOWHERE;
    for (size_t i = 0; i < base->triangle_count; i++) {
        DFX_TRY(read_triangle(services, space, mesh, i, &faces[i]));
        whole = dfx_area_join(whole, area_of(&faces[i]));
    }
    base->winding = find_winding(faces, base->triangle_count);
    for (int axis = 0; axis < 2; axis++) {
        double slack = EDGE_SLACK * (whole.high[axis] - whole.low[axis]);
        base->area.low[axis] = whole.low[axis] - slack;
        base->area.high[axis] = whole.high[axis] + slack;
    }
    for (size_t i = 0; i < base->triangle_count; i++) {
        order[i] = (dfx_ranked){.key = morton_code(area_of(&faces[i]), whole), .index = (uint32_t)i};
    }
    dfx_sort(order, base->triangle_count);

    dfx_area *tree = tree_of(base);
    dfx_area *leaves = tree + base->leaf_count;
    for (size_t i = 0; i < base->leaf_count; i++) {
        leaves[i] = DFX_NOWHERE;
    }
    for (size_t i = 0; i < base->triangle_count; i++) {
        DFX_TRY(read_triangle(services, space, mesh, order[i].index, &faces[i]));
        leaves[i / LEAF_TRIANGLES] = dfx_area_join(leaves[i / LEAF_TRIANGLES], area_of(&faces[i]));
    }
    for (size_t node = base->leaf_count - 1; node > 0; node--) {
        tree[node] = dfx_area_join(tree[2 * node], tree[2 * node + 1]);
    }
    return DFX_OK;
}

/* Checks the mesh and replaces its zeros with what they select. */
static dfx_result complete_mesh(dfx_services *services, dfx_ground_mesh *mesh) {
    const char *counted = mesh->indices ? "index_count" : "vertex_count";
    mesh->index_count = mesh->indices ? mesh->index_count : mesh->vertex_count;
    mesh->stride = mesh->stride ? mesh->stride : 3 * sizeof(float);
    DFX_TRY(dfx_check_range(services, counted, mesh->index_count, 3, MAX_INDICES));
    DFX_TRY(dfx_check_range(services, "stride", mesh->stride, 3 * sizeof(float), UINT32_MAX));
    DFX_TRY(dfx_check_finite(services, "transform", mesh->transform, 16));
    if (mesh->index_count % 3 != 0) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s is %u. Pass three for each triangle.", counted,
                        (unsigned)mesh->index_count);
    }
    if (!mesh->vertices) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "vertices is NULL. Pass vertex_count positions.");
    }
    dfx_identity_if_zero(mesh->transform);
    return DFX_OK;
}

dfx_result dfx_base_from_mesh(dfx_base *base, dfx_services *services, const dfx_space *space,
                              const dfx_ground_mesh *mesh) {
    dfx_ground_mesh complete = *mesh;
    DFX_TRY(complete_mesh(services, &complete));
    *base = (dfx_base){DFX_BASE_MESH, .triangle_count = complete.index_count / 3, .leaf_count = 1};
    while (base->leaf_count * LEAF_TRIANGLES < base->triangle_count) {
        base->leaf_count *= 2;
    }
    base->bytes = base->triangle_count * sizeof(triangle) + 2 * base->leaf_count * sizeof(dfx_area);
    base->memory = dfx_allocate(services, base->bytes, 1);
    dfx_ranked *order = base->memory ? dfx_allocate(services, base->triangle_count, sizeof *order) : NULL;
    dfx_result result = order ? build(base, services, space, &complete, order) : DFX_ERROR_MEMORY;
    dfx_release(services, order);
    if (result != DFX_OK) {
        dfx_release(services, base->memory);
    }
    return result;
}

/* The points of the probe that may lie in `bounds`. */
static dfx_cell_rect points_in(const dfx_probe *probe, dfx_area bounds) {
    const int32_t counts[2] = {probe->columns, probe->rows};
    int32_t first[2];
    int32_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        double low = (bounds.low[axis] - probe->first[2 * axis]) / probe->spacing;
        double high = (bounds.high[axis] - probe->first[2 * axis]) / probe->spacing + 1;
        if (low >= counts[axis] || high <= 0) {
            return (dfx_cell_rect){0};
        }
        first[axis] = low > 0 ? (int32_t)low : 0;
        end[axis] = high < counts[axis] ? (int32_t)high + 1 : counts[axis];
    }
    return (dfx_cell_rect){first[0], first[1], end[0] - first[0], end[1] - first[1]};
}

static void draw_triangle(const triangle *face, double winding, const dfx_probe *probe, const dfx_stack *stack) {
    const double *a = face->corners[0];
    const double ab[3] = {face->corners[1][0] - a[0], face->corners[1][1] - a[1], face->corners[1][2] - a[2]};
    const double ac[3] = {face->corners[2][0] - a[0], face->corners[2][1] - a[1], face->corners[2][2] - a[2]};
    double area = ab[0] * ac[2] - ab[2] * ac[0];
    if (area == 0) {
        return;
    }
    double per_area = 1 / area;
    dfx_cell_rect points = points_in(probe, area_of(face));
    for (int32_t row = points.z; row < points.z + points.rows; row++) {
        double z = probe->first[2] + probe->spacing * row - a[2];
        for (int32_t column = points.x; column < points.x + points.columns; column++) {
            double x = probe->first[0] + probe->spacing * column - a[0];
            double u = (x * ac[2] - z * ac[0]) * per_area;
            double v = (z * ab[0] - x * ab[2]) * per_area;
            if (u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK) {
                float height = (float)(a[1] - probe->first[1] + u * ab[1] + v * ac[1]);
                int32_t point = row * probe->columns + column;
                if (stack->depth == 1) {
                    stack->heights[point] = dfx_maxf(stack->heights[point], height);
                } else {
                    dfx_stack_add(stack, point, height, area * winding > 0);
                }
            }
        }
    }
}

void dfx_base_stack_mesh(const dfx_base *base, const dfx_probe *probe, const dfx_stack *stack) {
    dfx_probe local = *probe;
    for (int axis = 0; axis < 3; axis++) {
        local.first[axis] -= base->position[axis];
    }
    const triangle *faces = base->memory;
    const dfx_area *tree = tree_of(base);
    size_t pending[MAX_TREE_DEPTH] = {1};
    for (int count = 1; count > 0;) {
        size_t node = pending[--count];
        if (dfx_cell_rect_is_empty(points_in(&local, tree[node]))) {
            continue;
        }
        if (node < base->leaf_count) {
            pending[count++] = 2 * node;
            pending[count++] = 2 * node + 1;
            continue;
        }
        size_t first = (node - base->leaf_count) * LEAF_TRIANGLES;
        for (size_t i = first; i < first + LEAF_TRIANGLES && i < base->triangle_count; i++) {
            draw_triangle(&faces[i], base->winding, &local, stack);
        }
    }
}
