/* The hard ground under the layer, and where the layer lies on it. */
#include "ground.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FACE_NUMBERS = 9 };

static void place_vertex(const engine_bytes *vertices, size_t index, const double *matrix, float *placed) {
    float vertex[3];
    memcpy(vertex, vertices->data + index * sizeof vertex, sizeof vertex);
    for (int axis = 0; axis < 3; axis++) {
        placed[axis] = (float)(matrix[axis] * vertex[0] + matrix[3 + axis] * vertex[1] + matrix[6 + axis] * vertex[2] +
                               matrix[9 + axis]);
    }
}

/* Godot's front faces run clockwise. */
bool ground_looks_up(const float *face, double handedness) {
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

size_t ground_count_faces(const engine_call *call) {
    const size_t index_bytes = call->bytes[1].count;
    return (index_bytes ? index_bytes / sizeof(uint32_t) : call->bytes[0].count / sizeof(float[3])) / 3;
}

bool ground_read_face(const engine_call *call, size_t index, const double *matrix, uint32_t vertices[3],
                      float face[9]) {
    for (size_t corner = 0; corner < 3; corner++) {
        vertices[corner] = (uint32_t)(3 * index + corner);
        if (call->bytes[1].count) {
            memcpy(&vertices[corner], call->bytes[1].data + (3 * index + corner) * sizeof *vertices, sizeof *vertices);
        }
        if (vertices[corner] >= call->bytes[0].count / sizeof(float[3])) {
            return false;
        }
        place_vertex(&call->bytes[0], vertices[corner], matrix, face + 3 * corner);
    }
    return true;
}

static bool make_room(float **faces, size_t count) {
    float *larger = realloc(*faces, (count + 1) * sizeof(float[FACE_NUMBERS]));
    if (!larger) {
        engine_log_error("depthfx: there is no memory for a ground's mesh.");
        return false;
    }
    *faces = larger;
    return true;
}

static float share_of(const engine_bytes *colors, size_t vertex, size_t channel) {
    float share = 1;
    if ((vertex + 1) * sizeof(float[4]) <= colors->count) {
        memcpy(&share, colors->data + (4 * vertex + channel) * sizeof share, sizeof share);
    }
    return fminf(fmaxf(share, 0), 1);
}

static void add_face(ground *self, const engine_call *call, size_t index) {
    float *face = self->faces + self->face_count * FACE_NUMBERS;
    float *raised = self->raised_faces + self->face_count * FACE_NUMBERS;
    const size_t channel = (size_t)ground_whole(call->numbers[3], 0, 3);
    uint32_t vertices[3];
    if (!ground_read_face(call, index, call->numbers + 4, vertices, face) || !ground_looks_up(face, call->numbers[2])) {
        return;
    }
    memcpy(raised, face, sizeof(float[FACE_NUMBERS]));
    for (size_t corner = 0; corner < 3; corner++) {
        raised[3 * corner + 1] += GROUND_SHARE_RISE * share_of(&call->bytes[2], vertices[corner], channel);
    }
    self->face_count++;
}

void ground_add_faces(void *instance, engine_call *call) {
    ground *self = instance;
    const size_t face_count = ground_count_faces(call);
    const size_t first = (size_t)ground_whole(call->numbers[0], 0, (double)face_count);
    const size_t count = (size_t)ground_whole(call->numbers[1], 0, (double)(face_count - first));
    if (!make_room(&self->faces, self->face_count + count) ||
        !make_room(&self->raised_faces, self->face_count + count)) {
        return;
    }
    self->has_colors = call->numbers[3] >= 0;
    for (size_t i = first; i < first + count; i++) {
        add_face(self, call, i);
    }
}

static void start_raised(ground *self) {
    dfx_field_info info = {.size = sizeof info};
    dfx_field_get_info(self->field, &info);
    const dfx_field_settings settings = {
        .size = sizeof settings, .cell_size = info.cell_size, .depth = (float)info.depth, .storeys = info.storeys};
    if (dfx_field_create(&settings, NULL, &self->raised) == DFX_OK) {
        ground_apply_rules(self);
    }
}

/* With no faces, the part goes. */
static void replace_part(dfx_field *field, uint64_t part, const float *faces, size_t count) {
    const dfx_ground_mesh mesh = {
        .size = sizeof mesh, .vertex_count = (uint32_t)(3 * count), .vertices = faces, .part = part};
    if (count > 0) {
        dfx_field_set_mesh(field, &mesh);
    } else {
        dfx_field_remove_part(field, part);
    }
}

void ground_set_part(void *instance, engine_call *call) {
    ground *self = instance;
    const uint64_t part = (uint64_t)ground_whole(call->numbers[0], 0, 0x1p53);
    if (self->has_colors && self->face_count > 0 && !self->raised) {
        start_raised(self);
    }
    if (self->raised) {
        replace_part(self->raised, part, self->raised_faces, self->has_colors ? self->face_count : 0);
    }
    replace_part(self->field, part, self->faces, self->face_count);
    engine_return_number(call, (double)self->face_count);
    self->face_count = 0;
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
