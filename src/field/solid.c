/* Only arithmetic and square roots are used, which IEEE 754 rounds alike everywhere. */
#include "field/solid.h"

#include <math.h>

enum { SAMPLES = DFX_SOLID_SAMPLES, MAX_SLABS = 6 };

static const float NEGLIGIBLE = 1e-3f; /* cells */

typedef struct canvas {
    float *heights;
    int32_t columns; /* in samples */
    int32_t rows;
    float cell_size;
} canvas;

/* A cell's four samples form a turned square, so that an edge along the grid passes them one at a time. */
static inline float sample_x(int32_t column, int32_t row) {
    return (float)column * 0.5f + (0.125f + (float)(row & 1) * 0.25f);
}

static inline float sample_z(int32_t column, int32_t row) {
    return ((float)row * 0.5f + 0.375f) - (float)(column & 1) * 0.25f;
}

float dfx_solid_extent(const dfx_solid *solid, int axis) {
    float extent = solid->radius;
    for (int i = 0; i < solid->axis_count; i++) {
        extent += fabsf(solid->axes[i][axis]);
    }
    return extent;
}

static dfx_cell_rect samples_under(const canvas *image, const dfx_solid *solid) {
    int32_t first[2];
    int32_t end[2];
    for (int i = 0; i < 2; i++) {
        float extent = dfx_solid_extent(solid, 2 * i);
        first[i] = (int32_t)((solid->center[2 * i] - extent) * SAMPLES) - 1;
        end[i] = (int32_t)((solid->center[2 * i] + extent) * SAMPLES) + 2;
    }
    return dfx_cell_rect_intersect(
        (dfx_cell_rect){first[0], first[1], dfx_whole_vectors(end[0] - first[0]), end[1] - first[1]},
        (dfx_cell_rect){0, 0, image->columns, image->rows});
}

static float length_of(const float v[3]) {
    return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* The upward unit normal of the plane of two axes; false if they span none. */
static bool normal_of(const float a[3], const float b[3], float normal[3]) {
    const float cross[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    float length = length_of(cross);
    if (length <= 1e-4f * length_of(a) * length_of(b)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        normal[i] = cross[i] / (cross[1] < 0 ? -length : length);
    }
    return true;
}

/* The vertical plane through a sample, along the rod, cuts the rod's spheres in circles of one radius. The lowest
 * over the sample is the one that touches it with the rod's own slope, or else the one at an end. */
static void draw_rod(const canvas *image, const float center[3], const float axis[3], float radius) {
    dfx_solid rod = {{center[0], center[1], center[2]}, {{axis[0], axis[1], axis[2]}}, 1, radius};
    dfx_cell_rect area = samples_under(image, &rod);
    float run = sqrtf(axis[0] * axis[0] + axis[2] * axis[2]);
    bool upright = run < NEGLIGIBLE;
    float along_x = upright ? 1 : axis[0] / run;
    float along_z = upright ? 0 : axis[2] / run;
    float slope = upright ? 0 : axis[1] / run;
    float sine = upright ? 0 : axis[1] / length_of(axis);
    float level = upright ? center[1] - fabsf(axis[1]) : center[1];
    float cell_size = image->cell_size;
    for (int32_t row = area.z; row < area.z + area.rows; row++) {
        float *heights = &image->heights[row * image->columns];
        for (int32_t column = area.x; column < area.x + area.columns; column++) {
            float x = sample_x(column, row) - rod.center[0];
            float z = sample_z(column, row) - rod.center[2];
            float along = x * along_x + z * along_z;
            float across = x * along_z - z * along_x;
            float circle = radius * radius - across * across;
            float place = dfx_maxf(dfx_minf(along - sqrtf(dfx_maxf(circle, 0)) * sine, run), -run);
            float drop = circle - (along - place) * (along - place);
            float height = (level + place * slope - sqrtf(dfx_maxf(drop, 0))) * cell_size;
            heights[column] = dfx_minf(heights[column], drop > -NEGLIGIBLE ? height : DFX_NO_HEIGHT);
        }
    }
}

/* The flat part of a moving capsule's underside. */
static void draw_face(const canvas *image, const dfx_solid *solid) {
    const float *a = solid->axes[0];
    const float *b = solid->axes[1];
    float normal[3];
    if (!normal_of(a, b, normal) || normal[1] < NEGLIGIBLE) {
        return;
    }
    dfx_solid face = *solid;
    face.radius = 0;
    for (int i = 0; i < 3; i++) {
        face.center[i] -= normal[i] * solid->radius;
    }
    float per_area = 1 / (a[0] * b[2] - a[2] * b[0]);
    a = face.axes[0];
    b = face.axes[1];
    float cell_size = image->cell_size;
    dfx_cell_rect area = samples_under(image, &face);
    for (int32_t row = area.z; row < area.z + area.rows; row++) {
        float *heights = &image->heights[row * image->columns];
        for (int32_t column = area.x; column < area.x + area.columns; column++) {
            float x = sample_x(column, row) - face.center[0];
            float z = sample_z(column, row) - face.center[2];
            float u = (x * b[2] - z * b[0]) * per_area;
            float v = (z * a[0] - x * a[2]) * per_area;
            float height = (face.center[1] + u * a[1] + v * b[1]) * cell_size;
            heights[column] = dfx_minf(heights[column], dfx_maxf(fabsf(u), fabsf(v)) <= 1 ? height : DFX_NO_HEIGHT);
        }
    }
}

static void draw_rounded(const canvas *image, const dfx_solid *solid) {
    if (solid->axis_count < 2) {
        draw_rod(image, solid->center, solid->axis_count ? solid->axes[0] : (float[]){0, 0, 0}, solid->radius);
        return;
    }
    draw_face(image, solid);
    for (int edge = 0; edge < 4; edge++) {
        const float *offset = solid->axes[1 - edge / 2];
        float center[3];
        for (int i = 0; i < 3; i++) {
            center[i] = solid->center[i] + (edge % 2 ? offset[i] : -offset[i]);
        }
        draw_rod(image, center, solid->axes[edge / 2], solid->radius);
    }
}

/* The space between two parallel planes, as the heights of its middle and its vertical half thickness. */
typedef struct slab {
    float slope_x;
    float slope_z;
    float half;
} slab;

static bool has_slab(const slab *slabs, int count, slab wanted) {
    for (int i = 0; i < count; i++) {
        if (slabs[i].slope_x == wanted.slope_x && slabs[i].slope_z == wanted.slope_z) {
            return true;
        }
    }
    return false;
}

/* A moving box is the intersection of one slab for each pair of its axes. Returns how many differ. */
static int find_slabs(const dfx_solid *solid, slab slabs[MAX_SLABS]) {
    int count = 0;
    for (int a = 0; a < solid->axis_count; a++) {
        for (int b = a + 1; b < solid->axis_count; b++) {
            float normal[3];
            if (!normal_of(solid->axes[a], solid->axes[b], normal)) {
                continue;
            }
            /* A vertical side is tilted by too little to see. */
            normal[1] = dfx_maxf(normal[1], 1e-4f);
            slab found = {-normal[0] / normal[1], -normal[2] / normal[1], 0};
            for (int i = 0; i < solid->axis_count; i++) {
                found.half += fabsf(dot(normal, solid->axes[i])) / normal[1];
            }
            if (!has_slab(slabs, count, found)) {
                slabs[count++] = found;
            }
        }
    }
    for (int i = count; i < MAX_SLABS; i++) {
        slabs[i] = slabs[0];
    }
    return count;
}

static inline void draw_slabs(const canvas *image, const dfx_solid *solid, const slab *slabs, int count) {
    const float center[3] = {solid->center[0], solid->center[1], solid->center[2]};
    float cell_size = image->cell_size;
    dfx_cell_rect area = samples_under(image, solid);
    for (int32_t row = area.z; row < area.z + area.rows; row++) {
        float *heights = &image->heights[row * image->columns];
        for (int32_t column = area.x; column < area.x + area.columns; column++) {
            float x = sample_x(column, row) - center[0];
            float z = sample_z(column, row) - center[2];
            float bottom = -DFX_NO_HEIGHT;
            float top = DFX_NO_HEIGHT;
            for (int i = 0; i < count; i++) {
                float middle = slabs[i].slope_x * x + slabs[i].slope_z * z;
                bottom = dfx_maxf(bottom, middle - slabs[i].half);
                top = dfx_minf(top, middle + slabs[i].half);
            }
            heights[column] = bottom <= top ? (center[1] + bottom) * cell_size : DFX_NO_HEIGHT;
        }
    }
}

/* The counts are spelt out so that the loops are vectorised. */
static void draw_box(const canvas *image, const dfx_solid *solid) {
    slab slabs[MAX_SLABS] = {0};
    int count = find_slabs(solid, slabs);
    if (count <= 3) {
        draw_slabs(image, solid, slabs, 3);
    } else if (count == 4) {
        draw_slabs(image, solid, slabs, 4);
    } else {
        draw_slabs(image, solid, slabs, MAX_SLABS);
    }
}

void dfx_solid_draw(const dfx_solid *solid, float *image, int32_t columns, int32_t rows, float cell_size) {
    canvas target = {image, columns * SAMPLES, rows * SAMPLES, cell_size};
    for (int32_t i = 0; i < target.columns * target.rows; i++) {
        image[i] = DFX_NO_HEIGHT;
    }
    if (solid->radius > 0) {
        draw_rounded(&target, solid);
    } else {
        draw_box(&target, solid);
    }
}
