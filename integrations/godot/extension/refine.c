/* Cuts a coarse mesh finer, so that the layer on it can stand up in the middle and come down at a brink. Whether an
 * edge is halved depends on that edge alone, so faces that share one stay joined. */
#include "ground.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WIDTH = 4, MOST_CORNERS = 1 << 18 };

typedef struct corner {
    float place[3]; /* turned and scaled as in the field */
    float values[MOST_WIDTH];
    size_t index; /* among the corners that are kept */
} corner;

typedef struct refinement {
    size_t width;
    float longest;
    float *values; /* NULL while it only counts */
    size_t count;
} refinement;

static float squared_distance(const corner *first, const corner *second) {
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        sum += (first->place[axis] - second->place[axis]) * (first->place[axis] - second->place[axis]);
    }
    return sum;
}

static corner middle_of(const corner *first, const corner *second) {
    corner middle = {0};
    for (int axis = 0; axis < 3; axis++) {
        middle.place[axis] = 0.5f * (first->place[axis] + second->place[axis]);
    }
    for (int i = 0; i < MOST_WIDTH; i++) {
        middle.values[i] = 0.5f * (first->values[i] + second->values[i]);
    }
    return middle;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level halves an edge. */
static void split(refinement *made, const corner face[3]) {
    int edge = -1;
    float longest = made->longest * made->longest;
    for (int i = 0; i < 3; i++) {
        const float length = squared_distance(&face[i], &face[(i + 1) % 3]);
        edge = length > longest ? i : edge;
        longest = length > longest ? length : longest;
    }
    if (edge >= 0 && made->count < MOST_CORNERS) {
        const corner middle = middle_of(&face[edge], &face[(edge + 1) % 3]);
        split(made, (const corner[]){face[edge], middle, face[(edge + 2) % 3]});
        split(made, (const corner[]){middle, face[(edge + 1) % 3], face[(edge + 2) % 3]});
        return;
    }
    for (size_t i = 0; i < 3 && made->values; i++) {
        memcpy(made->values + (made->count + i) * made->width, face[i].values, made->width * sizeof(float));
    }
    made->count += 3;
}

static int compare_places(const void *first, const void *second) {
    return memcmp(first, second, sizeof(float[3]));
}

static size_t root_of(size_t *parents, size_t face) {
    while (parents[face] != face) {
        face = parents[face] = parents[parents[face]];
    }
    return face;
}

/* Sets the first value of each corner: DFX_PINNED on an island of faces that reaches less than `least` from one of its
 * corners, and 0 elsewhere. Raised, such an island would float. */
static void pin_islands(corner *corners, size_t count, float least) {
    corner *sorted = malloc(count * sizeof *sorted);
    size_t *parents = malloc(count * sizeof *parents);
    bool *is_wide = calloc(count, sizeof *is_wide);
    if (sorted && parents && is_wide) {
        qsort(memcpy(sorted, corners, count * sizeof *sorted), count, sizeof *sorted, compare_places);
        for (size_t i = 0; i < count; i++) {
            parents[i] = i - i % 3;
        }
        for (size_t i = 1; i < count; i++) {
            if (compare_places(&sorted[i - 1], &sorted[i]) == 0) {
                parents[root_of(parents, sorted[i].index)] = root_of(parents, sorted[i - 1].index);
            }
        }
        for (size_t i = 0; i < count; i++) {
            const corner *root = &corners[root_of(parents, i)];
            const float across = corners[i].place[0] - root->place[0];
            const float along = corners[i].place[2] - root->place[2];
            is_wide[root->index] |= sqrtf(across * across + along * along) >= least;
        }
        for (size_t i = 0; i < count; i++) {
            corners[i].values[0] = is_wide[root_of(parents, i)] ? 0 : DFX_PINNED;
        }
    }
    free(sorted);
    free(parents);
    free(is_wide);
}

/* Returns how many corners it kept. */
static size_t read_faces(const engine_call *call, size_t width, corner *corners) {
    const engine_bytes *attribute = &call->bytes[2];
    const double handedness = call->numbers[3];
    size_t count = 0;
    for (size_t i = 0; i < ground_count_faces(call); i++) {
        uint32_t vertices[3];
        float face[9];
        if (!ground_read_face(call, i, call->numbers + 4, vertices, face) ||
            (handedness != 0 && !ground_looks_up(face, handedness))) {
            continue;
        }
        for (size_t j = 0; j < 3; j++, count++) {
            const size_t size = width * sizeof(float);
            corners[count].index = count;
            memcpy(corners[count].place, face + 3 * j, sizeof(float[3]));
            if (size > 0 && ((size_t)vertices[j] + 1) * size <= attribute->count) {
                memcpy(corners[count].values, attribute->data + vertices[j] * size, size);
            }
        }
    }
    return count;
}

void ground_refine(void *instance, engine_call *call) {
    (void)instance;
    const size_t width = (size_t)ground_whole(call->numbers[0], 0, MOST_WIDTH);
    corner *corners = calloc(3 * ground_count_faces(call) + 1, sizeof *corners);
    const size_t count = corners ? read_faces(call, width, corners) : 0;
    if (width == 0 && count > 0) {
        pin_islands(corners, count, (float)call->numbers[2]);
    }
    refinement made = {.width = width > 0 ? width : 1, .longest = fmaxf((float)call->numbers[1], 1e-3f)};
    for (size_t i = 0; i < count; i += 3) {
        split(&made, corners + i);
    }
    made.values = engine_return_bytes(call, made.count * made.width * sizeof(float));
    made.count = 0;
    for (size_t i = 0; made.values && i < count; i += 3) {
        split(&made, corners + i);
    }
    free(corners);
}
