/* The least renderer: squares that face an orthographic camera, which sees -1 to 1 each way from +Z. Include
 * OpenGL's header first. */
#ifndef TESTS_SQUARES_H
#define TESTS_SQUARES_H

#include <depthfx/gl.h>

static void attach_shader(GLuint program, GLenum stage, const char *const *parts, int count) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

/* `color` is an expression, which may use what `include` declares. */
static GLuint make_square_program(const char *version, const char *include, const char *color) {
    const char *vertex[] = {version, "uniform vec4 square;\n"
                                     "void main() {\n"
                                     "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
                                     "    gl_Position = vec4(square.xy + corner * square.w, -square.z, 1.0);\n"
                                     "}\n"};
    const char *fragment[] = {version, include, "out highp vec4 color;\nvoid main() { color = ", color, "; }\n"};
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex, 2);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment, 5);
    glLinkProgram(program);
    return program;
}

static void draw_square(GLuint program, float x, float z, float half_side) {
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "square"), x, 0, z, half_side);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDeleteVertexArrays(1, &vertex_array);
}

static dfx_gl_frame square_frame(int side) {
    return (dfx_gl_frame){sizeof(dfx_gl_frame), .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                          .projection = {[0] = 1, [5] = 1, [10] = -1, [15] = 1}, .viewport = {0, 0, side, side}};
}

#endif
