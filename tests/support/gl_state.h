/* The GL state that a game would miss if the library changed it. */
#ifndef TESTS_GL_STATE_H
#define TESTS_GL_STATE_H

#include <epoxy/gl.h>

typedef struct gl_state {
    GLint values[64][4];
} gl_state;

/* The first value of glGetIntegerv. */
GLint gl_asked(GLenum name);

gl_state gl_state_take(void);
/* Fails the test, naming what has changed. */
void gl_state_expect(const gl_state *before);

#endif
