/* Finds out what the game's depth buffer is, and copies it. */
#ifndef DFX_GL_SCENE_DEPTH_H
#define DFX_GL_SCENE_DEPTH_H

#include "gl/texture.h"

typedef struct dfx_depth_layout {
    dfx_format format;
    uint32_t bits;
    bool multisampled;
} dfx_depth_layout;

/* A single-sample texture with the game's depth at the same pixels. All zero: none yet. */
typedef struct dfx_depth_copy {
    dfx_texture texture;
    dfx_depth_layout source;
    uint32_t source_framebuffer;
    int32_t width, height; /* that hold every viewport so far */
} dfx_depth_copy;

/* These two ask GL, and change no state. */
dfx_result dfx_inspect_depth_texture(dfx_device *device, uint32_t texture, dfx_rect viewport, dfx_depth_layout *layout);
bool dfx_is_depth_attachment(dfx_device *device, uint32_t framebuffer, uint32_t texture);

/* Sets copy->source, and changes no state. With DFX_GL_STATE_LEAVE it asks GL only when the framebuffer changes or the
 * viewport grows. */
dfx_result dfx_inspect_framebuffer_depth(dfx_device *device, dfx_depth_copy *copy, uint32_t framebuffer,
                                         dfx_rect viewport);

/* These two stand between dfx_state_enter and dfx_state_leave. */
dfx_result dfx_copy_framebuffer_depth(dfx_device *device, dfx_depth_copy *copy, uint32_t framebuffer,
                                      dfx_rect viewport);
dfx_result dfx_copy_texture_depth(dfx_device *device, dfx_depth_copy *copy, uint32_t texture, dfx_rect viewport);

#endif
