/* Finds out what the game's depth buffer is. */
#ifndef DFX_GL_SCENE_DEPTH_H
#define DFX_GL_SCENE_DEPTH_H

#include "gl/texture.h"

typedef struct dfx_depth_layout {
    dfx_format format;
    uint32_t bits;
    int width, height; /* of a texture, where GL tells; otherwise 0 */
    bool multisampled;
} dfx_depth_layout;

/* These two ask GL, and change no state. */
dfx_result dfx_inspect_depth_texture(dfx_device *device, uint32_t texture, dfx_depth_layout *layout);
bool dfx_is_depth_attachment(dfx_device *device, uint32_t framebuffer, uint32_t texture);

/* This too. */
dfx_result dfx_inspect_framebuffer_depth(dfx_device *device, uint32_t framebuffer, dfx_depth_layout *layout);

/* Binds the probe for drawing and reading, with `texture` (or nothing, for 0) as its only attachment. */
void dfx_attach_to_probe(const dfx_device *device, uint32_t texture);

#endif
