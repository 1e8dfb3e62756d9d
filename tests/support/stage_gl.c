/* The stage's target and draws on OpenGL. */
#include "support/stage.h"

static _Thread_local headless context;

bool stage_is_vulkan(void) {
    return false;
}

static int open_context(int samples) {
    const char *why = headless_open(&context, &(headless_desc){stage_is_es(), STAGE_WIDTH, STAGE_HEIGHT, samples});
    if (why) {
        print_error("%s\n", why);
    }
    return why ? -1 : 0;
}

int stage_set_up(void **state) {
    (void)state;
    return open_context(0);
}

int stage_set_up_with_msaa(void **state) {
    (void)state;
    return open_context(4);
}

int stage_tear_down(void **state) {
    (void)state;
    picture_free_all();
    headless_close(&context);
    return 0;
}

const headless *stage_context(void) {
    return &context;
}

GLuint stage_program(const char *defines, const char *vertex, const char *fragment) {
    const char *version =
        stage_is_es() ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n";
    GLuint program = glCreateProgram();
    char log[2048] = "";
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 3, (const char *[]){version, defines, i ? fragment : vertex}, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log / 2, NULL, log + strlen(log));
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        fail_msg("%s", log);
    }
    return program;
}

void stage_delete_program(GLuint name) {
    glUseProgram(0);
    glDeleteProgram(name);
}

static bool has_clip_control(void) {
    return !stage_is_es() && epoxy_gl_version() >= 45;
}

static void release_target(stage *s) {
    glDeleteFramebuffers(2, (GLuint[]){s->scene, s->target});
    glDeleteTextures(2, (GLuint[]){s->color, s->depth});
    glDeleteRenderbuffers(2, s->renderbuffers);
}

void stage_resize(stage *s) {
    const stage_desc *desc = &s->desc;
    bool stencil = desc->depth_format == GL_DEPTH24_STENCIL8 || desc->depth_format == GL_DEPTH32F_STENCIL8;
    const GLenum formats[2] = {desc->color_format, desc->depth_format};
    const GLenum attachments[2] = {GL_COLOR_ATTACHMENT0, stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT};
    GLuint *textures[2] = {&s->color, &s->depth};
    release_target(s);
    glGenFramebuffers(1, &s->target);
    glBindFramebuffer(GL_FRAMEBUFFER, s->target);
    for (int i = 0; i < 2; i++) {
        glGenTextures(1, textures[i]);
        glBindTexture(GL_TEXTURE_2D, *textures[i]);
        glTexStorage2D(GL_TEXTURE_2D, 1, formats[i], desc->width, desc->height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[i], GL_TEXTURE_2D, *textures[i], 0);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    s->scene = s->target;
    if (desc->samples > 1) {
        glGenFramebuffers(1, &s->scene);
        glBindFramebuffer(GL_FRAMEBUFFER, s->scene);
        glGenRenderbuffers(2, s->renderbuffers);
        for (int i = 0; i < 2; i++) {
            glBindRenderbuffer(GL_RENDERBUFFER, s->renderbuffers[i]);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples, formats[i], desc->width, desc->height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, s->renderbuffers[i]);
        }
    }
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    s->frame.target = s->target;
    s->frame.scene_depth = s->depth;
    memcpy(s->frame.viewport, (int32_t[]){0, 0, desc->width, desc->height}, sizeof s->frame.viewport);
}

void stage_open_api(stage *s) {
    if (s->desc.depth == DEPTH_REVERSED_ZERO_TO_ONE && !has_clip_control()) {
        s->desc.depth = DEPTH_REVERSED;
    }
    const dfx_gl_desc desc = {sizeof desc, s->desc.state_mode, context.loader, &s->host.host};
    assert_ok(dfx_gl_create(&desc, &s->fx));
    glGenVertexArrays(1, &s->vertex_array);
}

void stage_close_api(stage *s) {
    dfx_gl_destroy(s->fx);
    release_target(s);
    glDeleteVertexArrays(1, &s->vertex_array);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void stage_clear(stage *s) {
    const int32_t *box = s->frame.viewport;
    lens_describe(&s->desc.camera, s->desc.depth, &s->frame);
    if (has_clip_control()) {
        glClipControl(GL_LOWER_LEFT, s->frame.clip_depth ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, s->scene);
    glViewport(box[0], box[1], box[2], box[3]);
    glDepthRangef(s->desc.depth_range[0], stage_far_depth(s));
    glDisable(GL_DITHER);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(stage_is_reversed(s) ? GL_GREATER : GL_LESS);
    glDepthMask(GL_TRUE);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box[0], box[1], box[2], box[3]);
    const float *color = s->desc.background;
    glClearColor(color[0], color[1], color[2], color[3]);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearBufferfv(GL_DEPTH, 0, &(float){stage_is_reversed(s) ? 0 : 1});
    glDisable(GL_SCISSOR_TEST);
}

void stage_set_depth_test(stage *s, GLenum function) {
    (void)s;
    (function ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDepthFunc(function ? function : GL_ALWAYS);
}

void stage_set_culling(stage *s, GLenum faces) {
    (void)s;
    (faces ? glEnable : glDisable)(GL_CULL_FACE);
    glCullFace(faces ? faces : GL_BACK);
}

void stage_fill_stencil(stage *s, const int32_t box[4], int value) {
    glBindFramebuffer(GL_FRAMEBUFFER, s->scene);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box[0], box[1], box[2], box[3]);
    glClearBufferiv(GL_STENCIL, 0, &value);
    glDisable(GL_SCISSOR_TEST);
}

void stage_set_floats(stage *s, const char *name, const float *values, int count) {
    glUseProgram(s->program);
    GLint location = glGetUniformLocation(s->program, name);
    if (count == 16) {
        glUniformMatrix4fv(location, 1, GL_FALSE, values);
    } else {
        (PFNGLUNIFORM1FVPROC[]){glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}[count - 1](location, 1, values);
    }
}

void stage_set_ints(stage *s, const char *name, const int *values, int count) {
    glUseProgram(s->program);
    GLint location = glGetUniformLocation(s->program, name);
    (PFNGLUNIFORM1IVPROC[]){glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}[count - 1](location, 1, values);
}

void stage_draw_vertices(stage *s, GLenum topology, int vertices, int instances, bool blended) {
    glUseProgram(s->program);
    glBindVertexArray(s->vertex_array);
    if (blended) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glDepthMask(GL_FALSE);
    }
    glDrawArraysInstanced(topology, 0, vertices, instances);
    if (blended) {
        glDisable(GL_BLEND);
        glDepthMask(GL_TRUE);
    }
}

GLuint stage_texture(stage *s, int width, int height, const void *texels) {
    (void)s;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void stage_delete_texture(stage *s, GLuint texture) {
    (void)s;
    glDeleteTextures(1, &texture);
}

void stage_resolve(stage *s) {
    if (s->scene == s->target) {
        return;
    }
    int width = s->desc.width;
    int height = s->desc.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, s->scene);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, s->target);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    assert_ok(dfx_gl_copy_depth(s->fx, s->scene, &s->frame));
}

picture stage_read(const stage *s) {
    picture shot = picture_make(s->desc.width, s->desc.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, s->frame.target);
    glReadPixels(0, 0, shot.width, shot.height, GL_RGBA, GL_UNSIGNED_BYTE, shot.bytes);
    return shot;
}

void stage_read_floats(const stage *s, int x, int y, float pixel[4]) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, s->frame.target);
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, pixel);
}
