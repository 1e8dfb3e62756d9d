/* The light of sun and sky, and the sun's shadow map. */
#ifndef VIEWER_SUNLIGHT_H
#define VIEWER_SUNLIGHT_H

#include "draw/painter.h"

typedef struct sunlight {
    GLuint shadow_map, framebuffer;
    int size; /* of the map, in texels; 1 if nothing in the scene is lit */
} sunlight;

void sunlight_init(sunlight *light, const scene *world);
void sunlight_free(sunlight *light);

/* Draws the shadows round what the camera looks at, and leaves the light ready for shaders that include light.glsl. */
void sunlight_prepare(sunlight *light, painter *brush, const scene_camera *camera, float aspect);

#endif
