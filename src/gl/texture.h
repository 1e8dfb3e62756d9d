/* The library's own 2D textures. All but dfx_texture_release stand between dfx_state_enter and dfx_state_leave. */
#ifndef DFX_GL_TEXTURE_H
#define DFX_GL_TEXTURE_H

#include "core/format.h"
#include "core/rect.h"
#include "gl/device.h"

/* All zero: not made yet. */
typedef struct dfx_texture {
    uint32_t name;
    uint32_t framebuffer; /* with the texture attached; 0 for a format that cannot be drawn to */
    int32_t width, height;
    dfx_format format;
} dfx_texture;

typedef struct dfx_gl_format {
    uint32_t internal, channels, type;
    uint32_t bytes; /* a pixel */
    uint32_t attachment;
} dfx_gl_format;

const dfx_gl_format *dfx_gl_format_of(dfx_format format);

static inline bool dfx_texture_is(const dfx_texture *texture, dfx_format format, int32_t width, int32_t height) {
    return texture->name && texture->format == format && texture->width == width && texture->height == height;
}

/* Does nothing if it already has this format and size. Otherwise its contents are undefined afterwards, its filter
 * is nearest, and the framebuffers and the active unit's texture have changed. */
dfx_result dfx_texture_ensure(dfx_device *device, dfx_texture *texture, dfx_format format, int32_t width,
                              int32_t height);

/* Binds it to the active unit. */
void dfx_texture_upload(dfx_device *device, const dfx_texture *texture, dfx_rect region, const void *pixels);

void dfx_texture_release(dfx_device *device, dfx_texture *texture);

#endif
