/* An OpenGL context with no window or display. EGL is loaded at run time, so programs do not link against it. */
#ifndef SUPPORT_HEADLESS_H
#define SUPPORT_HEADLESS_H

#include <depthfx/gl.h>

typedef struct headless {
    void *display;
    void *context;
    void *surface;
    dfx_gl_loader loader;
} headless;

typedef struct headless_desc {
    bool es;          /* OpenGL ES 3.0 instead of OpenGL 3.3 core */
    int window_width; /* not 0: framebuffer 0 exists, with this size, 24-bit depth and 8-bit stencil */
    int window_height;
    int window_samples; /* 0 for no MSAA */
} headless_desc;

/* Makes a context current on this thread: on a GPU if there is one, else on Mesa's software driver.
 * Returns NULL, or why there is none. */
const char *headless_open(headless *gl, const headless_desc *desc);
void headless_close(headless *gl);

#endif
