/* Brings pixels back from the GPU without waiting for it. */
#ifndef DFX_GL_READBACK_H
#define DFX_GL_READBACK_H

#include "gl/texture.h"

/* Stands between dfx_state_enter and dfx_state_leave. */
dfx_result dfx_pixel_buffer_read(dfx_device *device, const dfx_read *read);

/* As dfx_backend_calls has them. They need no saved state. */
dfx_result dfx_pixel_buffer_collect(dfx_device *device, dfx_readback *readback, bool wait, void *pixels);
void dfx_pixel_buffer_release(dfx_device *device, dfx_readback *readback);

#endif
