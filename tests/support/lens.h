/* A test's camera: its matrices under every depth convention, and its rays. */
#ifndef TESTS_LENS_H
#define TESTS_LENS_H

#include <cglm/cglm.h>
#include <depthfx/gl.h>

typedef enum depth_kind {
    DEPTH_STANDARD,
    DEPTH_REVERSED,
    DEPTH_INFINITE,
    DEPTH_LOG,
    DEPTH_REVERSED_ZERO_TO_ONE, /* infinite too; needs glClipControl, and is DEPTH_REVERSED without it */
    DEPTH_KINDS
} depth_kind;

/* All zero: 45 degrees, from 0.1 to 1000. Y is up, or -Z when looking straight down. */
typedef struct lens {
    vec3 position, target;
    float fov;          /* vertical, in degrees */
    float ortho_height; /* not 0: orthographic */
    float near, far;
    float shift[2]; /* moves the picture by this many pixels: an off-axis camera, or jitter */
    float oblique;  /* tilts the near plane of a perspective camera; 0.3 is plenty */
    bool left_handed;
} lens;

typedef struct ray {
    double origin[3], direction[3]; /* one unit along the direction is one unit of view depth */
} ray;

/* Fills in the matrices and depth convention of a frame whose viewport is set. */
void lens_describe(const lens *given, depth_kind depth, dfx_gl_frame *frame);

/* Through a point of a viewport of this size. Pixel centres are at halves, and y counts from the bottom. */
ray lens_ray(const lens *given, int width, int height, double x, double y);

#endif
