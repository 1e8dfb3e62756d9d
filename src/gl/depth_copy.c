/* A blit of depth needs the same format at both ends, and no query gives the format of a window or of an unsized
 * buffer: the bits that a driver reports leave out padding and a stencil that nobody asked for. So they are only the
 * first guess, and the blit itself is the test. */
#include "gl/depth_copy.h"

#include "gl/scene_depth.h"

static void blit(dfx_device *device, const dfx_depth_copy *copy) {
    const dfx_gl_functions *gl = &device->gl;
    const dfx_texture *source = copy->source->object;
    const dfx_rect box = copy->region;
    if (source->name) {
        dfx_attach_to_probe(device, source->name);
    } else {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
    }
    dfx_texture_bind_output(device, (dfx_attachments){.depth = copy->copy});
    gl->BlitFramebuffer(box.x0, box.y0, box.x1, box.y1, box.x0, box.y0, box.x1, box.y1, GL_DEPTH_BUFFER_BIT,
                        GL_NEAREST);
    if (source->name) {
        dfx_attach_to_probe(device, 0);
    }
}

/* Makes an error of the game's pending again, by a call that changes nothing. */
static void raise_again(dfx_device *device, uint32_t error) {
    const dfx_gl_functions *gl = &device->gl;
    if (error == GL_NO_ERROR) {
        return;
    }
    dfx_attach_to_probe(device, 0);
    if (error == GL_INVALID_ENUM) {
        gl->DepthFunc(GL_NONE);
    } else if (error == GL_INVALID_VALUE) {
        gl->Scissor(0, 0, -1, -1);
    } else if (error == GL_INVALID_FRAMEBUFFER_OPERATION) {
        gl->ClearBufferfv(GL_DEPTH, 0, &(const float){0});
    } else {
        gl->ReadBuffer(GL_BACK); /* GL_INVALID_OPERATION, which also stands in for those that no call can raise */
    }
}

/* DFX_NOT_READY: no format fits. */
static dfx_result try_formats(dfx_device *device, const dfx_depth_copy *copy) {
    dfx_format *last_fit = &device->copy_formats[copy->copy->desc.format];
    const dfx_format formats[] = {*last_fit ? *last_fit : copy->copy->desc.format,
                                  DFX_FORMAT_DEPTH24_STENCIL8,
                                  DFX_FORMAT_DEPTH24,
                                  DFX_FORMAT_DEPTH32F,
                                  DFX_FORMAT_DEPTH32F_STENCIL8,
                                  DFX_FORMAT_DEPTH16,
                                  DFX_FORMAT_DEPTH32};
    /* The last is no texture format of OpenGL ES. */
    const size_t count = sizeof formats / sizeof *formats - dfx_is_es(device);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || formats[i] != formats[0]) {
            DFX_TRY(dfx_texture_change_format(device, copy->copy, formats[i]));
            blit(device, copy);
            const uint32_t error = device->gl.GetError();
            if (error == GL_NO_ERROR) {
                *last_fit = formats[i];
                return DFX_OK;
            }
            if (error != GL_INVALID_OPERATION) {
                return DFX_FAIL(device->services, DFX_ERROR_GPU,
                                "a copy of depth failed with error 0x%X. Free GPU memory; if the context was lost, "
                                "create a new instance.",
                                (unsigned)error);
            }
        }
    }
    return DFX_NOT_READY;
}

dfx_result dfx_copy_depth(dfx_device *device, const dfx_depth_copy *copy) {
    const dfx_texture *source = copy->source->object;
    dfx_texture *texture = copy->copy->object;
    const uint64_t bit = (uint64_t)1 << (source->name ? 32 + source->name % 32 : source->framebuffer % 32);
    if (texture->fitting_sources & bit) {
        blit(device, copy);
        return DFX_OK;
    }
    dfx_result result = DFX_NOT_READY;
    if (!(texture->unfit_sources & bit)) {
        const uint32_t games_error = device->gl.GetError();
        result = try_formats(device, copy);
        raise_again(device, games_error);
    }
    texture->fitting_sources |= result == DFX_OK ? bit : 0;
    if (result != DFX_NOT_READY) {
        return result;
    }
    texture->unfit_sources |= bit;
    if (source->name || source->framebuffer) {
        return DFX_FAIL(device->services, DFX_ERROR_GPU,
                        "the driver copies the scene's depth to no texture format. Give it GL_DEPTH_COMPONENT24, "
                        "GL_DEPTH24_STENCIL8 or GL_DEPTH_COMPONENT32F.");
    }
    return DFX_FAIL(device->services, DFX_ERROR_GPU,
                    "the driver copies the window's depth to no texture format. Create it with 24 bits of depth and 8 "
                    "of stencil (stencil: true for a canvas), or draw the scene to a framebuffer.");
}
