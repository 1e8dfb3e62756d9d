/* The hard ground under the layer, and where the layer lies on it. */
#include "ground.h"

#include <depthfx/terrain.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FACE_NUMBERS = 9 };

/* `matrix` has the basis's three columns, then the origin. */
static void place_vertex(const engine_bytes *vertices, size_t index, const double *matrix, float *placed) {
    float vertex[3];
    memcpy(vertex, vertices->data + index * sizeof vertex, sizeof vertex);
    for (int axis = 0; axis < 3; axis++) {
        placed[axis] = (float)(matrix[axis] * vertex[0] + matrix[3 + axis] * vertex[1] + matrix[6 + axis] * vertex[2] +
                               matrix[9 + axis]);
    }
}

/* Godot's front faces run clockwise. */
static bool looks_up(const float *face, double handedness) {
    double first[3];
    double second[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = (double)face[6 + axis] - face[axis];
        second[axis] = (double)face[3 + axis] - face[axis];
    }
    const double x = first[1] * second[2] - first[2] * second[1];
    const double y = first[2] * second[0] - first[0] * second[2];
    const double z = first[0] * second[1] - first[1] * second[0];
    return y * handedness > DFX_LEAST_UPNESS * sqrt(x * x + y * y + z * z);
}

void ground_add_faces(void *instance, engine_call *call) {
    ground *self = instance;
    const engine_bytes *indices = &call->bytes[1];
    const size_t vertex_count = call->bytes[0].count / sizeof(float[3]);
    const size_t face_count = (indices->count ? indices->count / sizeof(uint32_t) : vertex_count) / 3;
    const size_t first = (size_t)ground_whole(call->numbers[0], 0, (double)face_count);
    const size_t count = (size_t)ground_whole(call->numbers[1], 0, (double)(face_count - first));
    float *faces = realloc(self->faces, (self->face_count + count + 1) * sizeof(float[FACE_NUMBERS]));
    if (!faces) {
        engine_log_error("depthfx: there is no memory for a ground's mesh.");
        return;
    }
    self->faces = faces;
    for (size_t i = first; i < first + count; i++) {
        float *face = faces + self->face_count * FACE_NUMBERS;
        uint32_t corners[3] = {(uint32_t)(3 * i), (uint32_t)(3 * i + 1), (uint32_t)(3 * i + 2)};
        if (indices->count) {
            memcpy(corners, indices->data + i * sizeof corners, sizeof corners);
        }
        if (corners[0] < vertex_count && corners[1] < vertex_count && corners[2] < vertex_count) {
            for (size_t corner = 0; corner < 3; corner++) {
                place_vertex(&call->bytes[0], corners[corner], call->numbers + 3, face + 3 * corner);
            }
            self->face_count += looks_up(face, call->numbers[2]);
        }
    }
}

void ground_set_part(void *instance, engine_call *call) {
    ground *self = instance;
    const dfx_ground_mesh mesh = {.size = sizeof mesh,
                                  .vertex_count = (uint32_t)(3 * self->face_count),
                                  .vertices = self->faces,
                                  .part = (uint64_t)ground_whole(call->numbers[0], 0, 0x1p53)};
    if (self->face_count > 0) {
        dfx_field_set_mesh(self->field, &mesh);
    } else {
        dfx_field_remove_part(self->field, mesh.part);
    }
    engine_return_number(call, (double)self->face_count);
    self->face_count = 0;
}

void ground_set_cover(void *instance, engine_call *call) {
    const ground *self = instance;
    const dfx_cover_rules rules = {
        .size = sizeof rules, .steepest = (float)call->numbers[0], .edge_width = (float)call->numbers[1]};
    dfx_field_set_cover(self->field, &rules);
}

void ground_set_pose(void *instance, engine_call *call) {
    const ground *self = instance;
    const double *turn = call->numbers + 3;
    dfx_field_set_pose(self->field, call->numbers,
                       (const float[]){(float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]});
}

/* The height of the untouched top, or NAN where there is no layer. */
static double top_at(dfx_field *field, const double point[3], int axis, double aside) {
    double moved[3] = {point[0], point[1], point[2]};
    moved[axis] += aside;
    dfx_field_sample at = {.size = sizeof at};
    const bool found = dfx_field_query_at(field, moved, &at) == DFX_OK && at.covered && at.thickness > 0;
    return found ? at.position[1] + at.dent : NAN;
}

/* From the gentler side, since the other may lie beyond a ledge or on a step. */
static double slope_at(dfx_field *field, const double point[3], int axis, double spacing, double top) {
    const double behind = top - top_at(field, point, axis, -spacing);
    const double ahead = top_at(field, point, axis, spacing) - top;
    const double rise = isnan(behind) || fabs(ahead) < fabs(behind) ? ahead : behind;
    return fabs(rise) < 1.5 * spacing ? rise / spacing : 0;
}

void ground_find_level(void *instance, engine_call *call) {
    const ground *self = instance;
    const dfx_cache *cache = self->caches[0];
    const double *point = call->numbers;
    const double top = cache ? top_at(self->field, point, 0, 0) : NAN;
    if (cache && !isnan(top)) {
        const double cell_size = cache->info.cell_size;
        const double rims = fmin(cache->constants[4][1] * cell_size, cache->info.depth) + 2 * cell_size;
        const double values[] = {top, rims, slope_at(self->field, point, 0, 15 * cell_size, top),
                                 slope_at(self->field, point, 2, 15 * cell_size, top)};
        engine_return_copy(call, values, sizeof values);
    }
}
