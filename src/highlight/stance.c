#include "highlight/stance.h"

#include "core/numbers.h"

#include <math.h>

static const float BEYOND_ALL = 1e30f;

/* The box is grown by a tenth, since a pose may stray from it towards the camera with no other harm. Nearness is a
 * ratio of two affine functions, so its slope at one corner points to a better one, which is the best unless the near
 * plane is oblique. */
static float front_of(const dfx_camera *camera, const float min[3], const float max[3]) {
    const double(*to_clip)[4] = camera->world_to_clip.m;
    const double margin = 0.1 * dfx_maxf(dfx_maxf(max[0] - min[0], max[1] - min[1]), max[2] - min[2]);
    double half[3];
    double middle[2] = {to_clip[3][2], to_clip[3][3]};
    double w_reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double at = ((double)min[axis] + max[axis]) / 2;
        half[axis] = max[axis] - at + margin;
        middle[0] += to_clip[axis][2] * at;
        middle[1] += to_clip[axis][3] * at;
        w_reach += fabs(to_clip[axis][3]) * half[axis];
    }
    if (!(middle[1] > w_reach)) {
        return BEYOND_ALL;
    }
    double front = middle[0] / middle[1];
    for (int round = 0; round < 2; round++) {
        double corner[2] = {middle[0], middle[1]};
        for (int axis = 0; axis < 3; axis++) {
            const double step = to_clip[axis][2] > front * to_clip[axis][3] ? half[axis] : -half[axis];
            corner[0] += to_clip[axis][2] * step;
            corner[1] += to_clip[axis][3] * step;
        }
        front = corner[0] / corner[1];
    }
    return fabs(front) < BEYOND_ALL ? (float)front : BEYOND_ALL;
}

dfx_stance dfx_stance_of(const dfx_camera *camera, const float *min, const float *max, const dfx_layer *layers) {
    int up = camera->is_z_up ? 2 : 1;
    dfx_stance stance = {.top = BEYOND_ALL, .front = BEYOND_ALL, .up_y = up == 1, .up_z = up == 2, .wading[3] = 1};
    if (min) {
        stance.top = (float)(max[up] - camera->position[up]);
        stance.front = front_of(camera, min, max);
    }
    double plane[4];
    while (layers && !layers->find_level(layers, min, max, plane)) {
        layers = layers->next;
    }
    if (layers) {
        for (int axis = 0; axis < 3; axis++) {
            stance.wading[axis] = (float)plane[axis];
            plane[3] += plane[axis] * camera->position[axis];
        }
        stance.wading[3] = (float)plane[3];
    }
    return stance;
}
