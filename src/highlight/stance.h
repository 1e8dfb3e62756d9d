/* How a subject stands in the scene, for shaders/highlight/occlusion.glsl. */
#ifndef DFX_HIGHLIGHT_STANCE_H
#define DFX_HIGHLIGHT_STANCE_H

#include "core/camera.h"
#include "core/layer.h"

/* Two texels of the slot table, in eye space. */
typedef struct dfx_stance {
    float top;   /* the height of its box's top */
    float front; /* no part of it has more nearness */
    float up_y, up_z;
    float wading[4]; /* a plane, negative inside the layer that it stands in */
} dfx_stance;

/* `min` and `max` are NULL for a subject with no box, and `layers` for none. */
dfx_stance dfx_stance_of(const dfx_camera *camera, const float *min, const float *max, const dfx_layer *layers);

#endif
