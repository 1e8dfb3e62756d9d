#include "underside.h"

#include <depthfx/field.h>
#include <math.h>

/* X and Z of the corners count samples. */
static void draw_triangle(float *image, float corners[3][3]) {
    const float *a = corners[0];
    const float *b = corners[1];
    const float *c = corners[2];
    float area = (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]);
    int last_x = (int)fminf(fmaxf(a[0], fmaxf(b[0], c[0])), CAPTURE_SIDE - 1);
    int last_z = (int)fminf(fmaxf(a[2], fmaxf(b[2], c[2])), CAPTURE_SIDE - 1);
    for (int z = (int)fmaxf(fminf(a[2], fminf(b[2], c[2])), 0); z <= last_z; z++) {
        for (int x = (int)fmaxf(fminf(a[0], fminf(b[0], c[0])), 0); x <= last_x; x++) {
            float u = (((float)x - a[0]) * (c[2] - a[2]) - ((float)z - a[2]) * (c[0] - a[0])) / area;
            float v = (((float)z - a[2]) * (b[0] - a[0]) - ((float)x - a[0]) * (b[2] - a[2])) / area;
            if (u >= 0 && v >= 0 && u + v <= 1) {
                float *lowest = &image[z * CAPTURE_SIDE + x];
                *lowest = fminf(*lowest, a[1] + u * (b[1] - a[1]) + v * (c[1] - a[1]));
            }
        }
    }
}

static float skinned(const figure_vertex *vertex, float joints[FIGURE_JOINTS][16], int axis) {
    const float *rest = vertex->position;
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        const float *row = joints[vertex->joints[i]] + axis;
        sum += vertex->weights[i] * (row[0] * rest[0] + row[4] * rest[1] + row[8] * rest[2] + row[12]);
    }
    return sum;
}

void underside_draw(float *image, const figure_mesh *mesh, double distance) {
    double past_cell = distance / CAPTURE_CELL_SIZE - floor(distance / CAPTURE_CELL_SIZE + 1e-6);
    float joints[FIGURE_JOINTS][16];
    figure_pose((float)distance, 1, 0, joints);
    for (int i = 0; i < CAPTURE_SIDE * CAPTURE_SIDE; i++) {
        image[i] = DFX_NO_HEIGHT;
    }
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        float corners[3][3];
        for (uint32_t i = 0; i < 3; i++) {
            const figure_vertex *vertex = &mesh->vertices[mesh->indices[first + i]];
            corners[i][0] =
                (float)((skinned(vertex, joints, 0) / CAPTURE_CELL_SIZE + CAPTURE_CELLS / 2.0) * CAPTURE_SAMPLES);
            corners[i][1] = skinned(vertex, joints, 1);
            corners[i][2] = (float)((skinned(vertex, joints, 2) / CAPTURE_CELL_SIZE + CAPTURE_CELLS / 2.0 + past_cell) *
                                    CAPTURE_SAMPLES);
        }
        draw_triangle(image, corners);
    }
}
