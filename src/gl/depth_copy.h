/* Copies the game's depth buffer into a texture of the library's. */
#ifndef DFX_GL_DEPTH_COPY_H
#define DFX_GL_DEPTH_COPY_H

#include "gl/texture.h"

/* From the source's texture, or from its framebuffer if it has none. The first copy from each source is checked, and
 * may give the copy another texture. Stands between dfx_state_enter and dfx_state_leave. */
dfx_result dfx_copy_depth(dfx_device *device, const dfx_depth_copy *copy);

#endif
