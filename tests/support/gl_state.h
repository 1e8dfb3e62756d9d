/* Reads the GL state that a game would miss, and checks what a call made of it. */
#ifndef TESTS_GL_STATE_H
#define TESTS_GL_STATE_H

#include "support/stage.h"

enum { LIBRARY_UNITS = 10 };

/* What DFX_GL_STATE_LEAVE makes of a value, if not a number. */
enum { LEFT_ALONE = -1, LEFT_CHANGED = -2 };

typedef struct gl_setting {
    const char *name;
    GLenum key;
    float left;
    bool desktop;
    int more; /* values after the first */
} gl_setting;

/* Each list ends at its first setting that does not exist in this context. */
extern const gl_setting gl_switches[], gl_pixel_store[];
bool gl_setting_exists(const gl_setting *item);

/* The first value of glGetIntegerv. */
GLint gl_asked(GLenum name);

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
