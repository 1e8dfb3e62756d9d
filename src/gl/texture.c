#include "gl/texture.h"

#include "gl/webgl.h"

static const dfx_gl_format formats[] = {
    [DFX_FORMAT_RG8] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2, GL_COLOR_ATTACHMENT0},
    [DFX_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, GL_COLOR_ATTACHMENT0},
    [DFX_FORMAT_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, GL_COLOR_ATTACHMENT0},
    [DFX_FORMAT_RGBA16I] = {GL_RGBA16I, GL_RGBA_INTEGER, GL_SHORT, 8, GL_COLOR_ATTACHMENT0},
    [DFX_FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, GL_COLOR_ATTACHMENT0},
    [DFX_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8, GL_NONE},
    [DFX_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, GL_NONE},
    [DFX_FORMAT_DEPTH16] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2, GL_DEPTH_ATTACHMENT},
    [DFX_FORMAT_DEPTH24] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4, GL_DEPTH_ATTACHMENT},
    [DFX_FORMAT_DEPTH32] = {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4, GL_DEPTH_ATTACHMENT},
    [DFX_FORMAT_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4, GL_DEPTH_ATTACHMENT},
    [DFX_FORMAT_OWN_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4, GL_DEPTH_ATTACHMENT},
    [DFX_FORMAT_DEPTH24_STENCIL8] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4,
                                     GL_DEPTH_STENCIL_ATTACHMENT},
    [DFX_FORMAT_DEPTH32F_STENCIL8] = {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8,
                                      GL_DEPTH_STENCIL_ATTACHMENT},
};

const dfx_gl_format *dfx_gl_format_of(dfx_format format) {
    return &formats[format];
}

static uint64_t bytes_of(const dfx_image *image) {
    const dfx_texture *texture = image->object;
    return texture->name ? (uint64_t)image->desc.width * (uint64_t)image->desc.height * formats[texture->format].bytes
                         : 0;
}

int dfx_attachment_value(const dfx_gl_functions *gl, uint32_t attachment, uint32_t name) {
    int value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

bool dfx_is_attached(const dfx_gl_functions *gl, uint32_t attachment) {
    return dfx_attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

uint32_t dfx_texture_name(const dfx_image *image) {
    return image && image->object ? ((const dfx_texture *)image->object)->name : 0;
}

/* For the bound texture. glGetError would tell of a failure too, but would take an error of the game's. */
static bool allocate_storage(const dfx_device *device, dfx_image_desc desc) {
    const dfx_gl_functions *gl = &device->gl;
    const dfx_gl_format *layout = &formats[desc.format];
    int made = 0;
    if (dfx_is_es(device)) {
        gl->TexStorage2D(GL_TEXTURE_2D, 1, layout->internal, desc.width, desc.height);
        gl->GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_IMMUTABLE_FORMAT, &made);
    } else {
        gl->TexImage2D(GL_TEXTURE_2D, 0, (int)layout->internal, desc.width, desc.height, 0, layout->channels,
                       layout->type, NULL);
        gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &made);
    }
    return made != 0;
}

static bool attach(const dfx_gl_functions *gl, dfx_texture *texture, uint32_t attachment) {
    gl->GenFramebuffers(1, &texture->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, texture->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture->name, 0);
    if (attachment != GL_COLOR_ATTACHMENT0) {
        gl->DrawBuffers(1, (const uint32_t[]){GL_NONE});
        gl->ReadBuffer(GL_NONE);
    }
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void delete_objects(dfx_device *device, const dfx_image *image) {
    dfx_texture *texture = image->object;
    device->backend.bytes -= bytes_of(image);
    device->gl.DeleteFramebuffers(1, &texture->framebuffer);
    device->gl.DeleteTextures(1, &texture->name);
    device->deleted_textures++;
    *texture = (dfx_texture){.unfit_sources = texture->unfit_sources};
}

static dfx_result make_objects(dfx_device *device, const dfx_image *image, dfx_format format) {
    const dfx_gl_functions *gl = &device->gl;
    dfx_texture *texture = image->object;
    dfx_image_desc desc = image->desc;
    desc.format = texture->format = format;
    const int filter = desc.filter == DFX_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST;
    const uint32_t attachment = formats[desc.format].attachment;
    texture->serial = ++device->made_textures;
    gl->GenTextures(1, &texture->name);
    device->backend.bytes += bytes_of(image);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (!allocate_storage(device, desc) || (attachment != GL_NONE && !attach(gl, texture, attachment))) {
        delete_objects(device, image);
        return DFX_FAIL(device->services, DFX_ERROR_GPU,
                        "could not make a %dx%d texture. Free GPU memory; if the context was lost, create a new "
                        "instance.",
                        (int)desc.width, (int)desc.height);
    }
    return DFX_OK;
}

dfx_result dfx_texture_make(dfx_device *device, dfx_image *image) {
    image->object = dfx_allocate(device->services, 1, sizeof(dfx_texture));
    return image->object ? make_objects(device, image, image->desc.format) : DFX_ERROR_MEMORY;
}

dfx_result dfx_texture_change_format(dfx_device *device, const dfx_image *image, dfx_format format) {
    const dfx_texture *texture = image->object;
    if (texture->name && texture->format == format) {
        return DFX_OK;
    }
    delete_objects(device, image);
    return make_objects(device, image, format);
}

void dfx_texture_upload(dfx_device *device, const dfx_upload *upload) {
    const dfx_gl_format *layout = &formats[upload->image->desc.format];
    const dfx_rect region = upload->region;
    device->gl.BindTexture(GL_TEXTURE_2D, dfx_texture_name(upload->image));
    const uint32_t games_flags = dfx_webgl_begin_upload(&device->gl);
    device->gl.TexSubImage2D(GL_TEXTURE_2D, 0, region.x0, region.y0, region.x1 - region.x0, region.y1 - region.y0,
                             layout->channels, layout->type, upload->pixels);
    dfx_webgl_end_upload(&device->gl, games_flags);
}

const dfx_texture *dfx_texture_bind_output(dfx_device *device, dfx_attachments output) {
    dfx_texture *texture = (output.color ? output.color : output.depth)->object;
    const dfx_texture *depth = output.color && output.depth ? output.depth->object : NULL;
    device->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, texture->framebuffer);
    if (depth && texture->depth_serial != depth->serial) {
        device->gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, formats[output.depth->desc.format].attachment,
                                        GL_TEXTURE_2D, depth->name, 0);
        texture->depth_serial = depth->serial;
    }
    return texture;
}

void dfx_texture_release(dfx_device *device, dfx_image *image) {
    delete_objects(device, image);
    dfx_release(device->services, image->object);
}
