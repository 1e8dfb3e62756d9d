#include "draw/targets.h"

#include "base/memory.h"

static GLuint attach_renderbuffer(const targets *frame, GLenum attachment, GLenum format) {
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, frame->samples > 1 ? frame->samples : 0, format, frame->width,
                                     frame->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

bool targets_resize(targets *frame, int width, int height, int samples, bool float_depth, bool filtered, problem *why) {
    if (frame->width == width && frame->height == height && frame->samples == samples &&
        frame->float_depth == float_depth && frame->filtered == filtered) {
        return true;
    }
    targets_free(frame);
    *frame = (targets){
        .width = width, .height = height, .samples = samples, .float_depth = float_depth, .filtered = filtered};
    const GLenum depth_format = float_depth ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
    glActiveTexture(GL_TEXTURE0);
    frame->color_texture = opengl_texture(GL_SRGB8_ALPHA8, width, height);
    frame->depth_texture = opengl_texture(depth_format, width, height);
    if (filtered) {
        frame->rough_texture = opengl_texture(GL_SRGB8_ALPHA8, width, height);
        opengl_filter_linearly();
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    frame->picture = opengl_framebuffer(frame->color_texture, 0);
    frame->depth_copy = opengl_framebuffer(0, frame->depth_texture);
    frame->scene = opengl_framebuffer(samples > 1 ? 0 : filtered ? frame->rough_texture : frame->color_texture, 0);
    if (samples > 1) {
        frame->color_samples = attach_renderbuffer(frame, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
    }
    frame->depth_samples = attach_renderbuffer(frame, GL_DEPTH_ATTACHMENT, depth_format);
    if (glGetError() != GL_NO_ERROR || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        targets_free(frame);
        return fail(why, "the GPU cannot make a picture of %dx%d with %d samples a pixel. Lower --size or --msaa.",
                    width, height, samples);
    }
    return true;
}

void targets_free(targets *frame) {
    glDeleteFramebuffers(3, (const GLuint[]){frame->scene, frame->picture, frame->depth_copy});
    glDeleteTextures(3, (const GLuint[]){frame->color_texture, frame->depth_texture, frame->rough_texture});
    glDeleteRenderbuffers(2, (const GLuint[]){frame->color_samples, frame->depth_samples});
    *frame = (targets){0};
}

static void copy_scene(const targets *frame, GLuint to, GLbitfield buffer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->scene);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, frame->width, frame->height, 0, 0, frame->width, frame->height, buffer, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->scene);
}

void targets_resolve_depth(const targets *frame) {
    copy_scene(frame, frame->depth_copy, GL_DEPTH_BUFFER_BIT);
}

void targets_resolve_color(const targets *frame) {
    if (frame->samples > 1) {
        copy_scene(frame, frame->picture, GL_COLOR_BUFFER_BIT);
    }
}

uint8_t *targets_read(const targets *frame) {
    uint8_t *pixels = allocate(frame->width * frame->height, 4);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->picture);
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}
