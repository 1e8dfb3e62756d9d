/* An image file that is no part of a model. A map lies on the ground with its top towards -Z. */
#ifndef VIEWER_PICTURE_H
#define VIEWER_PICTURE_H

#include "base/geometry.h"

typedef struct scene_picture {
    const char *file;
    const uint16_t *pixels; /* RGBA, top row first; NULL until the scene's maps are imported */
    int width, height;
} scene_picture;

/* Each channel from 0 to 1, blended bilinearly. `across` and `down` are 0 at the first pixel and 1 at the last. */
vec4s picture_sample(const scene_picture *picture, float across, float down);

static inline float picture_gray(vec4s pixel) {
    return (pixel.x + pixel.y + pixel.z) / 3;
}

#endif
