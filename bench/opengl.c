#include "opengl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench_shaders.h"
#include "portable_shaders.h"

#define DEFINE(type, name) type name;
BENCH_GL_FUNCTIONS(DEFINE)

static GLuint empty_vertex_array;

void bench_need_gl(bench *run) {
    if (run->gl.context) {
        return;
    }
    const char *why = headless_open(&run->gl, &(headless_desc){0});
    bench_require(!why, why);
#define LOAD(type, name) name = (type)run->gl.loader(#name);
    BENCH_GL_FUNCTIONS(LOAD)
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    run->software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "SwiftShader");
    fprintf(stderr, "depthfx %s on %s, OpenGL %s\n", dfx_version(), renderer, (const char *)glGetString(GL_VERSION));
    glGenVertexArrays(1, &empty_vertex_array);
}

static void attach_shader(GLuint program, GLenum stage, const char *file, const char *defines, char *log, int size) {
    const char *text = NULL;
    for (size_t i = 0; i < sizeof bench_shaders / sizeof *bench_shaders; i++) {
        text = strcmp(bench_shaders[i].name, file) == 0 ? bench_shaders[i].text : text;
    }
    for (size_t i = 0; i < sizeof portable_shaders / sizeof *portable_shaders; i++) {
        text = strcmp(portable_shaders[i].name, file) == 0 ? portable_shaders[i].text : text;
    }
    bench_require(text, file);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", defines ? defines : "", text}, NULL);
    glCompileShader(shader);
    size_t used = strlen(log);
    glGetShaderInfoLog(shader, size - (int)used, NULL, log + used);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint bench_program(const char *vertex, const char *fragment, const char *defines) {
    char log[2048];
    snprintf(log, sizeof log, "the driver refused %s with %s. ", vertex, fragment);
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex, defines, log, sizeof log);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment, defines, log, sizeof log);
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    bench_require(linked, log);
    glUseProgram(program);
    return program;
}

void bench_draw_screen(void) {
    glBindVertexArray(empty_vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static GLuint attach_texture(const bench_target *target, GLenum attachment, GLenum format, GLenum channels,
                             GLenum type) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, target->width, target->height, 0, channels, type, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bench_target bench_target_make(int width, int height, GLenum color_format, GLenum depth_format) {
    bench_target target = {.width = width, .height = height};
    glGenFramebuffers(1, &target.framebuffer);
    bench_target_bind(&target);
    if (color_format) {
        GLenum channels = color_format == GL_R32UI ? GL_RED_INTEGER : GL_RGBA;
        target.color = attach_texture(&target, GL_COLOR_ATTACHMENT0, color_format, channels, GL_UNSIGNED_BYTE);
    } else {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    if (depth_format == GL_DEPTH24_STENCIL8) {
        target.depth =
            attach_texture(&target, GL_DEPTH_STENCIL_ATTACHMENT, depth_format, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
    } else if (depth_format) {
        target.depth = attach_texture(&target, GL_DEPTH_ATTACHMENT, depth_format, GL_DEPTH_COMPONENT, GL_FLOAT);
    }
    bench_require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE, "could not make a target.");
    return target;
}

void bench_target_bind(const bench_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void bench_target_free(bench_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(2, (GLuint[]){target->color, target->depth});
    *target = (bench_target){0};
}

uint8_t *bench_target_read(const bench_target *target) {
    uint8_t *pixels = malloc((size_t)target->width * (size_t)target->height * 4);
    bench_require(pixels, "out of memory.");
    bench_target_bind(target);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}

dfx_gl *bench_instance(const bench *run, dfx_gl_state_mode state_mode) {
    const dfx_gl_desc desc = {.size = sizeof desc, .state_mode = state_mode, .loader = run->gl.loader};
    dfx_gl *fx = NULL;
    bench_require(dfx_gl_create(&desc, &fx) == DFX_OK, "the library refused this context.");
    return fx;
}
