#include "draw/programs.h"

#include "base/memory.h"
#include "viewer_shaders.h"

#include <assert.h>
#include <string.h>

void programs_init(programs *all) {
    *all = (programs){.linked = allocate(2 * COUNT_OF(viewer_shaders), sizeof *all->linked)};
}

void programs_free(programs *all) {
    for (int i = 0; all->linked && i < 2 * COUNT_OF(viewer_shaders); i++) {
        glDeleteProgram(all->linked[i]);
    }
    free(all->linked);
    all->linked = NULL;
}

static void attach_stage(GLuint program, GLenum stage, const char *text, bool log_depth, problem *log) {
    const char *const parts[] = {
        opengl_is_es() ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX_STAGE\n" : "", log_depth ? "#define LOG_DEPTH\n" : "", text};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, sizeof log->text, NULL, log->text);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void connect(GLuint program) {
    static const char *const blocks[BLOCK_COUNT] = {"View", "Light", "Part", "Joints"};
    for (GLuint block = 0; block < BLOCK_COUNT; block++) {
        const GLuint index = glGetUniformBlockIndex(program, blocks[block]);
        if (index != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, index, block);
        }
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "base_image"), UNIT_IMAGE);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW);
}

static GLuint link_program(programs *all, int shader, bool log_depth) {
    problem logs[3] = {{""}};
    const GLuint program = glCreateProgram();
    attach_stage(program, GL_VERTEX_SHADER, viewer_shaders[shader].text, log_depth, &logs[0]);
    attach_stage(program, GL_FRAGMENT_SHADER, viewer_shaders[shader].text, log_depth, &logs[1]);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        connect(program);
    } else {
        glGetProgramInfoLog(program, sizeof logs[2].text, NULL, logs[2].text);
        fail(&all->why, "this GPU's driver refused %s: %s %s %s", viewer_shaders[shader].name, logs[0].text,
             logs[1].text, logs[2].text);
        all->failed = true;
    }
    return program;
}

GLuint programs_use(programs *all, const char *file, bool log_depth) {
    int shader = 0;
    while (shader + 1 < COUNT_OF(viewer_shaders) && strcmp(viewer_shaders[shader].name, file) != 0) {
        shader++;
    }
    assert(strcmp(viewer_shaders[shader].name, file) == 0);
    GLuint *program = &all->linked[2 * shader + log_depth];
    if (!*program) {
        *program = link_program(all, shader, log_depth);
    }
    glUseProgram(*program);
    return *program;
}
