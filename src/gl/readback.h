/* Brings pixels back from the GPU without waiting for it. */
#ifndef DFX_GL_READBACK_H
#define DFX_GL_READBACK_H

#include "gl/texture.h"

/* All zero: idle. An owner that reads every frame keeps a ring of them. */
typedef struct dfx_readback {
    uint32_t buffer;
    size_t capacity, bytes;
    void *fence; /* not NULL while a read is on its way */
} dfx_readback;

/* Starts reading a region of an RGBA8 or RGBA32UI texture, the two that every context can read. A read that is still on
 * its way is dropped. Stands between dfx_state_enter and dfx_state_leave. */
dfx_result dfx_readback_start(dfx_device *device, dfx_readback *readback, const dfx_texture *texture, dfx_rect region);

/* DFX_OK with the pixels copied, or DFX_NOT_READY; after anything but the latter the readback is idle again. `wait`
 * blocks until they come. Needs no saved state. */
dfx_result dfx_readback_collect(dfx_device *device, dfx_readback *readback, bool wait, void *pixels);

void dfx_readback_release(dfx_device *device, dfx_readback *readback);

#endif
