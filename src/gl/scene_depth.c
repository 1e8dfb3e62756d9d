#include "gl/scene_depth.h"

/* Of the framebuffer bound for drawing. The format is a guess: see gl/depth_copy.c. */
static bool read_layout(const dfx_device *device, bool window, dfx_depth_layout *layout) {
    const dfx_gl_functions *gl = &device->gl;
    uint32_t depth = window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    uint32_t stencil = window ? GL_STENCIL : GL_DEPTH_ATTACHMENT;
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE || !dfx_is_attached(gl, depth)) {
        return false;
    }
    int bits = dfx_attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    bool floats = dfx_attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    bool has_stencil =
        dfx_is_attached(gl, stencil) && dfx_attachment_value(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
#ifdef __EMSCRIPTEN__
    /* Browsers give a canvas a stencil buffer with its depth, and hide it if none was asked for. */
    has_stencil = has_stencil || window;
#endif
    if (has_stencil) {
        layout->format = floats ? DFX_FORMAT_DEPTH32F_STENCIL8 : DFX_FORMAT_DEPTH24_STENCIL8;
    } else if (bits == 32 && (floats || !dfx_is_es(device))) {
        layout->format = floats ? DFX_FORMAT_DEPTH32F : DFX_FORMAT_DEPTH32;
    } else {
        layout->format = bits == 16 ? DFX_FORMAT_DEPTH16 : DFX_FORMAT_DEPTH24;
    }
    int samples = 0;
    gl->GetIntegerv(GL_SAMPLES, &samples);
    layout->bits = floats ? 32 : bits == 16 ? 16 : 24;
    layout->multisampled = samples > 0;
    return bits > 0;
}

void dfx_attach_to_probe(const dfx_device *device, uint32_t texture) {
    const dfx_gl_functions *gl = &device->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, device->probe);
    gl->DrawBuffers(1, (const uint32_t[]){GL_NONE});
    gl->ReadBuffer(GL_NONE);
    if (!dfx_is_es(device)) {
        /* This one takes any kind of texture without raising an error. */
        gl->FramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0);
        return;
    }
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    if (texture && dfx_restores_state(device) && !dfx_is_attached(gl, GL_DEPTH_ATTACHMENT)) {
        gl->GetError(); /* the texture is not 2D: take back the error that was just raised */
    }
}

static void read_size(const dfx_gl_functions *gl, uint32_t texture, dfx_depth_layout *layout) {
    int games = 0;
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &games);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &layout->width);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &layout->height);
    gl->BindTexture(GL_TEXTURE_2D, (uint32_t)games);
}

dfx_result dfx_inspect_depth_texture(dfx_device *device, uint32_t texture, dfx_depth_layout *layout) {
    const dfx_gl_functions *gl = &device->gl;
    if (!gl->IsTexture(texture)) {
        return DFX_REFUSE_OBJECT(
            device,
            "scene_depth (%u) is not a texture. A depth renderbuffer cannot be sampled: attach a depth "
            "texture, or pass 0 to have the target's depth copied.",
            (unsigned)texture);
    }
    int games_draw = 0;
    int games_read = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &games_draw);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &games_read);
    dfx_attach_to_probe(device, texture);
    bool usable =
        read_layout(device, false, layout) &&
        (dfx_is_es(device) || !dfx_attachment_value(gl, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_LAYERED));
    dfx_attach_to_probe(device, 0);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (uint32_t)games_draw);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (uint32_t)games_read);
    if (!usable) {
        return DFX_REFUSE_OBJECT(
            device,
            "scene_depth (%u) is not a 2D depth texture. Pass the scene's depth attachment, or 0 to "
            "have the target's depth copied.",
            (unsigned)texture);
    }
    if (gl->GetTexLevelParameteriv && !layout->multisampled) {
        read_size(gl, texture, layout);
    }
    return DFX_OK;
}

bool dfx_is_depth_attachment(dfx_device *device, uint32_t framebuffer, uint32_t texture) {
    const dfx_gl_functions *gl = &device->gl;
    int games = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &games);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    bool attached =
        dfx_attachment_value(gl, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
        dfx_attachment_value(gl, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) == (int)texture;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (uint32_t)games);
    return attached;
}

/* Of the multisampled framebuffer bound for drawing. WebGL has no other way to multisample a texture. */
static bool has_passing_samples(const dfx_device *device) {
    const dfx_gl_functions *gl = &device->gl;
    if (dfx_attachment_value(gl, GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_TEXTURE) {
        return false;
    }
#ifdef __EMSCRIPTEN__
    return true;
#else
    return device->has_passing_samples &&
           dfx_attachment_value(gl, GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_SAMPLES_EXT) > 0;
#endif
}

dfx_result dfx_inspect_framebuffer_depth(dfx_device *device, uint32_t framebuffer, dfx_depth_layout *layout) {
    const dfx_gl_functions *gl = &device->gl;
    bool usable = framebuffer == 0 || gl->IsFramebuffer(framebuffer);
    bool is_passing = false;
    if (usable) {
        int games = 0;
        gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &games);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        usable = read_layout(device, framebuffer == 0, layout);
        is_passing = usable && framebuffer && layout->multisampled && has_passing_samples(device);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (uint32_t)games);
    }
    if (!usable) {
        return DFX_REFUSE_OBJECT(
            device,
            "framebuffer (%u) is not a complete framebuffer with depth. Pass the one that the scene was "
            "drawn to, or set scene_depth to the scene's depth texture.",
            (unsigned)framebuffer);
    }
    if (is_passing) {
        return DFX_FAIL(device->services, DFX_ERROR_ARGUMENT,
                        "framebuffer (%u) has the MSAA of EXT_multisampled_render_to_texture, which discards its depth "
                        "when that is read. Multisample it with ordinary renderbuffers, or draw depth to a texture "
                        "first and pass that as scene_depth.",
                        (unsigned)framebuffer);
    }
    return DFX_OK;
}
