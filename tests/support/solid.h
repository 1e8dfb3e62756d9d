/* The shapes that tests draw, and where rays meet them. No OpenGL here. */
#ifndef TESTS_SOLID_H
#define TESTS_SOLID_H

#include "support/lens.h"

typedef enum solid_kind {
    SOLID_BOX,
    SOLID_BALL,
    SOLID_QUAD, /* in XY */
    SOLID_DISC, /* cut out of that quad by alpha */
    SOLID_TORUS /* round Z; rays do not meet it */
} solid_kind;

typedef struct solid {
    solid_kind kind;
    vec3 position;
    vec3 size;     /* full extents; a negative one mirrors */
    vec3 rotation; /* degrees about X, then Y, then Z */
    vec4 color;    /* written as it is. Alpha 0 counts as 1; below 1 it is blended, and writes no depth */
    /* Done in the vertex shader, as a game's skinning, morphs and instancing are. Rays know nothing of them. */
    float bend;    /* radians by which the upper half turns about Z */
    float morph;   /* 0 to 1: the top narrows to a point */
    int instances; /* copies, in rows of three, two sizes apart */
} solid;

void solid_matrix(const solid *shape, mat4 matrix);

/* Grows the subject's box, which may be all zero, to hold the shape. */
void solid_bound(const solid *shape, dfx_subject *subject);

/* The view depth at which the ray first meets one of the shapes, or INFINITY. */
double solid_cast(const solid *shapes, int count, ray line);

#endif
