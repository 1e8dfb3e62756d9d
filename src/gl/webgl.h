/* What only WebGL needs. Elsewhere these do nothing. */
#ifndef DFX_GL_WEBGL_H
#define DFX_GL_WEBGL_H

#include "gl/functions.h"

/* Switches off the flags that flip and premultiply uploads, and returns those that were on. Browsers keep them on the
 * page's side, so asking costs nothing. */
uint32_t dfx_webgl_begin_upload(const dfx_gl_functions *gl);
void dfx_webgl_end_upload(const dfx_gl_functions *gl, uint32_t flags);

/* WebGL lists an extension that is not enabled, but refuses its queries. */
void dfx_webgl_enable_clip_control(void);

#endif
