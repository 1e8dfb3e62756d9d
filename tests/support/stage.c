#include "support/stage.h"

#include <stdio.h>
#include <stdlib.h>

#include "stage_shaders.h"

enum { WIDTH = 160, HEIGHT = 120 };

static _Thread_local headless context;

bool stage_is_es(void) {
    const char *api = getenv("DFX_TEST_API");
    return api && strcmp(api, "gles") == 0;
}

static int open_context(int samples) {
    const char *why = headless_open(&context, &(headless_desc){stage_is_es(), WIDTH, HEIGHT, samples});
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

static bool has_clip_control(void) {
    return !stage_is_es() && epoxy_gl_version() >= 45;
}

static bool is_reversed(const stage *s) {
    return s->desc.depth == DEPTH_REVERSED || s->desc.depth == DEPTH_REVERSED_ZERO_TO_ONE;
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

stage *stage_open(const stage_desc *desc) {
    stage *s = calloc(1, sizeof *s);
    s->desc = *desc;
    s->desc.width = desc->width ? desc->width : WIDTH;
    s->desc.height = desc->height ? desc->height : HEIGHT;
    s->desc.color_format = desc->color_format ? desc->color_format : GL_RGBA8;
    if (!desc->depth_format) {
        s->desc.depth_format = is_reversed(s) ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
    }
    if (desc->depth == DEPTH_REVERSED_ZERO_TO_ONE && !has_clip_control()) {
        s->desc.depth = DEPTH_REVERSED;
    }
    s->frame.size = sizeof s->frame;
    s->frame.color_space = s->desc.color_format == GL_RGBA8 ? DFX_COLOR_SRGB : DFX_COLOR_LINEAR;
    test_host_init(&s->host);
    assert_ok(
        dfx_gl_create(&(dfx_gl_desc){sizeof(dfx_gl_desc), desc->state_mode, context.loader, &s->host.host}, &s->fx));
    /* The files are in the order of their names. */
    s->program = stage_program(desc->depth == DEPTH_LOG ? "#define LOG_DEPTH\n" : "", stage_shaders[1].text,
                               stage_shaders[0].text);
    glGenVertexArrays(1, &s->vertex_array);
    stage_resize(s);
    stage_clear(s);
    return s;
}

void stage_close(stage *s) {
    dfx_gl_destroy(s->fx);
    release_target(s);
    glUseProgram(0);
    glDeleteProgram(s->program);
    glDeleteVertexArrays(1, &s->vertex_array);
    long live = s->host.live;
    free(s);
    assert_int_equal(live, 0);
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
    glDisable(GL_DITHER);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(is_reversed(s) ? GL_GREATER : GL_LESS);
    glDepthMask(GL_TRUE);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box[0], box[1], box[2], box[3]);
    const float *color = s->desc.background;
    glClearColor(color[0], color[1], color[2], color[3]);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearBufferfv(GL_DEPTH, 0, &(float){is_reversed(s) ? 0 : 1});
    glDisable(GL_SCISSOR_TEST);
}

static void draw_solid(GLuint program, const solid *shape) {
    const float *color = shape->color;
    bool transparent = color[3] > 0 && color[3] < 1;
    bool round = shape->kind == SOLID_BALL || shape->kind == SOLID_TORUS;
    int cells = round ? 48 : shape->bend ? 8 : 1;
    mat4 model;
    solid_matrix(shape, model);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_model"), 1, GL_FALSE, model[0]);
    glUniform2i(glGetUniformLocation(program, "u_shape"), shape->kind, cells);
    glUniform2f(glGetUniformLocation(program, "u_deform"), shape->bend, shape->morph);
    glUniform4f(glGetUniformLocation(program, "u_color"), color[0], color[1], color[2], transparent ? color[3] : 1);
    if (transparent) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glDepthMask(GL_FALSE);
    }
    int faces = shape->kind == SOLID_BOX ? 6 : 1;
    glDrawArraysInstanced(GL_TRIANGLES, 0, faces * cells * cells * 6, shape->instances ? shape->instances : 1);
    if (transparent) {
        glDisable(GL_BLEND);
        glDepthMask(GL_TRUE);
    }
}

void stage_draw(stage *s, const solid *shapes, int count) {
    mat4 view;
    mat4 world_to_clip;
    memcpy(view, s->frame.view, sizeof view);
    memcpy(world_to_clip, s->frame.projection, sizeof world_to_clip);
    glm_mat4_mul(world_to_clip, view, world_to_clip);
    glUseProgram(s->program);
    glBindVertexArray(s->vertex_array);
    glUniformMatrix4fv(glGetUniformLocation(s->program, "u_world_to_clip"), 1, GL_FALSE, world_to_clip[0]);
    glUniform1f(glGetUniformLocation(s->program, "u_far"), s->frame.log_depth_far);
    for (int i = 0; i < count; i++) {
        draw_solid(s->program, &shapes[i]);
    }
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

void stage_begin_frame(stage *s) {
    stage_resolve(s);
    if (dfx_gl_begin_frame(s->fx, &s->frame) != DFX_OK) {
        fail_msg("%s", dfx_gl_message(s->fx));
    }
}

bool stage_mark(stage *s, const dfx_style *style, const solid *shapes, int count, uint32_t id) {
    dfx_subject subject = {.size = sizeof subject, .id = id};
    for (int i = 0; i < count; i++) {
        solid_bound(&shapes[i], &subject);
    }
    if (!dfx_gl_begin_subject(s->fx, style, &subject)) {
        return false;
    }
    stage_draw(s, shapes, count);
    dfx_gl_end_subject(s->fx);
    return true;
}

picture stage_read(const stage *s) {
    picture shot = picture_make(s->desc.width, s->desc.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, s->frame.target);
    glReadPixels(0, 0, shot.width, shot.height, GL_RGBA, GL_UNSIGNED_BYTE, shot.bytes);
    return shot;
}

double stage_cast(const stage *s, const solid *shapes, int count, int x, int y) {
    const int32_t *box = s->frame.viewport;
    return solid_cast(shapes, count, lens_ray(&s->desc.camera, box[2], box[3], x + 0.5, y + 0.5));
}
