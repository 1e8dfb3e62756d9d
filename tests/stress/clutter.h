/* Sets the context's state to something ordinary or something random. */
#ifndef TESTS_CLUTTER_H
#define TESTS_CLUTTER_H

#include "support/gl_state.h"

enum {
    STATE_TARGET = 1,   /* the framebuffer drawn to, viewport, scissor and rasterizer discard */
    STATE_DEPTH = 2,    /* test, function and writes */
    STATE_MATERIAL = 4, /* program and blending */
    STATE_REST = 8,
    STATE_ALL = 15
};

/* A game's objects, to be left bound. */
typedef struct clutter {
    const stage *stage;
    GLuint texture, sampler, buffer, vertex_array, framebuffer;
} clutter;

clutter clutter_make(const stage *s);
void clutter_delete(clutter *things);

/* Seed 0 sets what the stage's draws need. Any other sets the same random state each time. */
void clutter_set(const clutter *things, unsigned groups, uint32_t seed);

#endif
