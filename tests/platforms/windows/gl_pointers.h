/* What the tests use of libepoxy, which Debian does not build for Windows. */
#ifndef TESTS_GL_POINTERS_H
#define TESTS_GL_POINTERS_H

#include <depthfx/gl.h>

/* Once a context is current. */
void load_gl_pointers(dfx_gl_loader loader);

#endif
