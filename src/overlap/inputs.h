/* The uniforms of overlap's shaders, as plain vectors that any back end can upload. */
#ifndef DFX_OVERLAP_INPUTS_H
#define DFX_OVERLAP_INPUTS_H

#include "core/camera.h"

#include <depthfx/overlap.h>

/* dfx_overlap_inputs of shaders/include/depthfx/overlap.glsl. All zero: off. */
typedef struct dfx_overlap_inputs {
    float unproject[16]; /* takes pixels counted from the target's corner */
    float encoding[4];
    float color[4];
    float distance, measure, curve, look;
    float offset_depth, unused[3];
    float up[3], time;
    float side[3], pattern_size; /* at right angles to `up` */
    float camera[3], clarity;
    float shallow_color[4];
    float base_color[4];
    float first_pixel[2], last_pixel[2]; /* their centres */
    /* The part of a ray that the measure counts is x * span[0] + y * span[1] + span[2]. */
    float span[3][4];
} dfx_overlap_inputs;

/* `overlap` has been through dfx_overlap_read. */
void dfx_overlap_inputs_fill(dfx_overlap_inputs *inputs, const dfx_overlap *overlap, const dfx_camera *camera,
                             dfx_rect viewport, bool offset_depth);

#endif
