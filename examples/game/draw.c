/* Programs and meshes. */
#include "game.h"

#include <cglm/cglm.h>
#include <figure.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "example_shaders.h"

typedef struct mesh {
    GLuint vertex_array;
    GLsizei indices;
} mesh;

static void attach(GLuint program, GLenum stage, const char *file, const char *include) {
    const char *parts[] = {"#version 330 core\n", include ? include : "", ""};
    for (size_t i = 0; i < sizeof example_shaders / sizeof *example_shaders; i++) {
        parts[2] = strcmp(example_shaders[i].name, file) == 0 ? example_shaders[i].text : parts[2];
    }
    GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "%s: %s\n", file, log);
        exit(1);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint game_program(const char *vertex, const char *fragment, const char *include) {
    return game_program_with(vertex, NULL, fragment, include);
}

GLuint game_program_with(const char *vertex, const char *vertex_include, const char *fragment, const char *include) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex, vertex_include);
    attach(program, GL_FRAGMENT_SHADER, fragment, include);
    glLinkProgram(program);
    return program;
}

static mesh upload(const figure_mesh *source) {
    const size_t offsets[] = {offsetof(figure_vertex, position), offsetof(figure_vertex, normal),
                              offsetof(figure_vertex, color), offsetof(figure_vertex, joints),
                              offsetof(figure_vertex, weights)};
    const GLsizei stride = sizeof(figure_vertex);
    mesh made = {.indices = (GLsizei)source->index_count};
    GLuint buffers[2];
    glGenVertexArrays(1, &made.vertex_array);
    glBindVertexArray(made.vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)source->vertex_count * stride, source->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)source->index_count * 4, source->indices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 5; i++) {
        const void *offset = (const void *)offsets[i]; // NOLINT(performance-no-int-to-ptr): as OpenGL wants it
        glVertexAttribPointer(i, i < 2 ? 3 : 4, i == 3 ? GL_UNSIGNED_BYTE : GL_FLOAT, GL_FALSE, stride, offset);
        glEnableVertexAttribArray(i);
    }
    return made;
}

static mesh make_box(void) {
    figure_vertex vertices[FIGURE_CUBE_VERTICES];
    uint32_t indices[FIGURE_CUBE_INDICES];
    const figure_mesh cube = figure_cube(vertices, indices);
    return upload(&cube);
}

static mesh make_hero(void) {
    figure_mesh source;
    if (!figure_build(&source)) {
        exit(1);
    }
    mesh made = upload(&source);
    figure_free(&source);
    return made;
}

static void draw(mesh shape) {
    glBindVertexArray(shape.vertex_array);
    glDrawElements(GL_TRIANGLES, shape.indices, GL_UNSIGNED_INT, NULL);
}

static void set_uniforms(const game *g, mat4 model, const float *joints, int joint_count, const float color[3]) {
    GLint current = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    GLuint program = (GLuint)current;
    glUniformMatrix4fv(glGetUniformLocation(program, "u_view"), 1, GL_FALSE, g->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_projection"), 1, GL_FALSE, g->projection);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_model"), 1, GL_FALSE, model[0]);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_joints"), joint_count, GL_FALSE, joints);
    glUniform3fv(glGetUniformLocation(program, "u_color"), 1, color);
}

void game_draw_square(void) {
    static mesh square;
    if (!square.indices) {
        figure_vertex corners[] = {{.position = {-0.5f, 0, -0.5f}},
                                   {.position = {-0.5f, 0, 0.5f}},
                                   {.position = {0.5f, 0, -0.5f}},
                                   {.position = {0.5f, 0, 0.5f}}};
        square = upload(&(figure_mesh){corners, (uint32_t[]){0, 1, 2, 2, 1, 3}, 4, 6});
    }
    draw(square);
}

void game_draw_box(const game *g, const float center[3], const float size[3], const float color[3]) {
    static mesh box;
    box = box.indices ? box : make_box();
    mat4 model = {{size[0]}, {0, size[1]}, {0, 0, size[2]}, {center[0], center[1], center[2], 1}};
    set_uniforms(g, model, GLM_MAT4_IDENTITY[0], 1, color);
    draw(box);
}

void game_draw_hero(const game *g) {
    static mesh hero;
    hero = hero.indices ? hero : make_hero();
    float joints[FIGURE_JOINTS][16];
    figure_pose(g->walked, g->walking, g->time, joints);
    mat4 model;
    glm_translate_make(model, (vec3){g->hero[0], g->hero[1], g->hero[2]});
    glm_rotate_y(model, g->heading, model);
    set_uniforms(g, model, joints[0], FIGURE_JOINTS, (const float[]){0.05f, 0.2f, 0.7f});
    draw(hero);
}

void game_draw_hero_from(const game *g, const float view[16], const float projection[16]) {
    game seen = *g;
    memcpy(seen.view, view, sizeof seen.view);
    memcpy(seen.projection, projection, sizeof seen.projection);
    game_draw_hero(&seen);
}

void game_draw_instances(const game *g, int count) {
    static mesh unit;
    unit = unit.indices ? unit : make_hero();
    set_uniforms(g, GLM_MAT4_IDENTITY, GLM_MAT4_IDENTITY[0], 1, GLM_VEC3_ONE);
    glBindVertexArray(unit.vertex_array);
    glDrawElementsInstanced(GL_TRIANGLES, unit.indices, GL_UNSIGNED_INT, NULL, count);
}

void game_draw_props(const game *g) {
    const float stone[] = {0.42f, 0.4f, 0.37f};
    const float wood[] = {0.4f, 0.22f, 0.09f};
    game_draw_box(g, (const float[]){0.9f, 0.85f, 0}, (const float[]){2.6f, 1.7f, 0.35f}, stone);
    game_draw_box(g, (const float[]){-1.9f, 0.35f, 0}, (const float[]){0.7f, 0.7f, 0.7f}, wood);
    game_draw_box(g, (const float[]){2.6f, 0.3f, 2.2f}, (const float[]){0.6f, 0.6f, 0.6f}, wood);
}

void game_draw_floor(const game *g) {
    game_draw_box(g, (const float[]){0, -0.5f, 0}, (const float[]){14, 1, 9}, (const float[]){0.17f, 0.28f, 0.12f});
}

void game_draw_screen(void) {
    static GLuint empty;
    if (!empty) {
        glGenVertexArrays(1, &empty);
    }
    glBindVertexArray(empty);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
