/* Sets the context's state to something ordinary or something random, and checks what a call made of it. */
#ifndef TESTS_GL_STATE_H
#define TESTS_GL_STATE_H

#include "support/stage.h"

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
void gl_state_set(const clutter *things, unsigned groups, uint32_t seed);

/* What DFX_GL_STATE_LEAVE makes of a value, if not a number. */
enum { LEFT_ALONE = -1, LEFT_CHANGED = -2 };

typedef struct state_value {
    const char *name;
    int index;
    float value;
    float left; /* by a call that draws, as depthfx/gl.h states it */
} state_value;

typedef struct gl_state {
    int count;
    state_value values[200];
} gl_state;

void gl_state_read(gl_state *state, const stage *s);
/* Makes an exception to depthfx/gl.h, for every value of this name. */
void gl_state_expect(gl_state *state, const char *name, float left);

typedef enum state_promise { STATE_RESTORED, STATE_LEFT, STATE_RESTORED_OR_LEFT } state_promise;

/* Fails the test, naming `call`, unless the context has gone from `before` to what was promised. */
void gl_state_check(const gl_state *before, const stage *s, state_promise promise, const char *call);

#endif
