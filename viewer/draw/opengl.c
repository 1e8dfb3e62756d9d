#include "draw/opengl.h"

#include <string.h>

bool opengl_is_es(void) {
    return strncmp((const char *)glGetString(GL_VERSION), "OpenGL ES", 9) == 0;
}

void opengl_switch(GLenum capability, bool on) {
    if (on) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

#ifdef __EMSCRIPTEN__
void opengl_encode_srgb(bool on) {
    (void)on;
}

bool opengl_has_clip_control(void) {
    return false;
}

void opengl_clip_zero_to_one(bool on) {
    (void)on;
}
#else
void opengl_encode_srgb(bool on) {
    if (!opengl_is_es()) {
        opengl_switch(GL_FRAMEBUFFER_SRGB, on);
    }
}

bool opengl_has_clip_control(void) {
    return !opengl_is_es() && (epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control"));
}

void opengl_clip_zero_to_one(bool on) {
    if (opengl_has_clip_control()) {
        glClipControl(GL_LOWER_LEFT, on ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    }
}
#endif

GLuint opengl_texture(GLenum internal_format, int width, int height) {
    const bool floats = internal_format == GL_DEPTH_COMPONENT32F;
    const bool depth = floats || internal_format == GL_DEPTH_COMPONENT24;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)internal_format, width, height, 0, depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                 floats  ? GL_FLOAT
                 : depth ? GL_UNSIGNED_INT
                         : GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void opengl_filter_linearly(void) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

GLuint opengl_framebuffer(GLuint color_texture, GLuint depth_texture) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_texture, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_texture, 0);
    if (depth_texture && !color_texture) {
        glDrawBuffers(1, (const GLenum[]){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    return framebuffer;
}
