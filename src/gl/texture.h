/* What stands behind a dfx_image: a 2D texture of the library's, or an object of the game's. */
#ifndef DFX_GL_TEXTURE_H
#define DFX_GL_TEXTURE_H

#include "gl/device.h"

typedef struct dfx_texture {
    uint32_t name;
    uint32_t framebuffer;  /* with the texture attached; 0 for a format that cannot be drawn to */
    uint32_t serial;       /* never used again, as names are; 0 for the game's */
    uint32_t depth_serial; /* of the depth texture that its framebuffer has too */
    bool is_linear;        /* the game's target takes linear light, which GL may have to encode */
    dfx_clipping clipping; /* of the game's target */
    dfx_format format;     /* of its storage: the image's, unless a copy of depth needed another */
    /* A bit for each source of depth, by its name, that a copy has worked from, or has failed from in every format. */
    uint64_t fitting_sources, unfit_sources;
} dfx_texture;

typedef struct dfx_gl_format {
    uint32_t internal, channels, type;
    uint32_t bytes; /* a pixel */
    uint32_t attachment;
} dfx_gl_format;

const dfx_gl_format *dfx_gl_format_of(dfx_format format);

/* These two ask about the framebuffer bound for drawing. */
int dfx_attachment_value(const dfx_gl_functions *gl, uint32_t attachment, uint32_t name);
bool dfx_is_attached(const dfx_gl_functions *gl, uint32_t attachment);

/* Takes NULL, and an image that is not made: 0. */
uint32_t dfx_texture_name(const dfx_image *image);

/* These four stand between dfx_state_enter and dfx_state_leave, and may change the framebuffers and the active unit's
 * texture. The last does so for drawing only, and returns the texture that has the framebuffer. */
dfx_result dfx_texture_make(dfx_device *device, dfx_image *image);
dfx_result dfx_texture_change_format(dfx_device *device, const dfx_image *image, dfx_format format);
void dfx_texture_upload(dfx_device *device, const dfx_upload *upload);
const dfx_texture *dfx_texture_bind_output(dfx_device *device, dfx_attachments output);

void dfx_texture_release(dfx_device *device, dfx_image *image);

#endif
