#include "overlap/inputs.h"

#include <math.h>
#include <string.h>

/* The world's X axis, or Z if X is too near to `up`, leant until it is level. */
static void set_side(float side[3], const float up[3]) {
    int axis = fabsf(up[0]) < 0.9f ? 0 : 2;
    for (int i = 0; i < 3; i++) {
        side[i] = (i == axis ? 1.0f : 0.0f) - up[i] * up[axis];
    }
    dfx_normalize(side);
}

static void set_camera(dfx_overlap_inputs *inputs, const dfx_camera *camera, dfx_rect viewport) {
    memcpy(inputs->unproject, camera->unproject, sizeof inputs->unproject);
    for (int row = 0; row < 4; row++) {
        double corner = (double)camera->unproject[row] * viewport.x0 + (double)camera->unproject[4 + row] * viewport.y0;
        inputs->unproject[12 + row] = (float)(camera->unproject[12 + row] - corner);
    }
    memcpy(inputs->encoding, camera->encoding, sizeof inputs->encoding);
    for (int i = 0; i < 3; i++) {
        inputs->camera[i] = (float)camera->position[i];
    }
}

/* Two points of one pixel's ray are (p + n * c) / w for two nearnesses n, where p is affine in the pixel and c is the
 * third column of unproject. They lie (c * p.w - p * c.w) * (n1 - n2) / (w1 * w2) apart, and that first factor is
 * affine in the pixel too. So is its part along an axis. */
static void set_span(dfx_overlap_inputs *inputs, const float *axis) {
    const float *c = &inputs->unproject[8];
    for (int term = 0; term < 3; term++) {
        const float *p = &inputs->unproject[term < 2 ? 4 * term : 12];
        double along = 0;
        for (int i = 0; i < 3; i++) {
            double part = (double)c[i] * p[3] - (double)p[i] * c[3];
            along += axis ? part * axis[i] : 0;
            inputs->span[term][i] = axis ? 0 : (float)part;
        }
        inputs->span[term][0] += (float)along;
    }
}

void dfx_overlap_inputs_fill(dfx_overlap_inputs *inputs, const dfx_overlap *overlap, const dfx_camera *camera,
                             dfx_rect viewport, bool offset_depth) {
    *inputs = (dfx_overlap_inputs){.distance = overlap->flags & DFX_OVERLAP_OFF ? 0 : overlap->distance,
                                   .measure = (float)overlap->measure,
                                   .curve = (float)overlap->curve,
                                   .look = (float)overlap->look,
                                   .offset_depth = offset_depth ? 1.0f : 0.0f,
                                   .time = overlap->time,
                                   .pattern_size = overlap->pattern_size,
                                   .clarity = overlap->clarity,
                                   .first_pixel = {(float)viewport.x0 + 0.5f, (float)viewport.y0 + 0.5f},
                                   .last_pixel = {(float)viewport.x1 - 0.5f, (float)viewport.y1 - 0.5f}};
    memcpy(inputs->color, overlap->color, sizeof inputs->color);
    memcpy(inputs->shallow_color, overlap->shallow_color, sizeof inputs->shallow_color);
    memcpy(inputs->base_color, overlap->base_color, sizeof inputs->base_color);
    memcpy(inputs->up, overlap->up, sizeof inputs->up);
    set_side(inputs->side, overlap->up);
    set_camera(inputs, camera, viewport);
    const float *axes[] = {
        [DFX_MEASURE_VIEW] = camera->forward, [DFX_MEASURE_RAY] = NULL, [DFX_MEASURE_VERTICAL] = overlap->up};
    set_span(inputs, axes[overlap->measure]);
}
