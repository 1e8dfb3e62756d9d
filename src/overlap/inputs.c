#include "overlap/inputs.h"

#include "overlap/settings.h"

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
        inputs->forward[i] = camera->forward[i];
        inputs->camera[i] = (float)camera->position[i];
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
                                   .first_pixel = {(float)viewport.x0, (float)viewport.y0},
                                   .last_pixel = {(float)(viewport.x1 - 1), (float)(viewport.y1 - 1)}};
    memcpy(inputs->color, overlap->color, sizeof inputs->color);
    memcpy(inputs->shallow_color, overlap->shallow_color, sizeof inputs->shallow_color);
    memcpy(inputs->base_color, overlap->base_color, sizeof inputs->base_color);
    memcpy(inputs->up, overlap->up, sizeof inputs->up);
    set_side(inputs->side, overlap->up);
    set_camera(inputs, camera, viewport);
}
