/* Draws a square whose left half is behind a wall, and checks the highlight's pixels. */
#include "headless.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <depthfx/depthfx.h>
#include <stdio.h>

enum { SIDE = 64 };

static GLuint program;

static void attach(GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void set_up(void) {
    program = glCreateProgram();
    attach(GL_VERTEX_SHADER, "#version 330 core\n"
                             "uniform vec4 square;\n"
                             "void main() {\n"
                             "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
                             "    gl_Position = vec4(square.xy + corner * square.w, -square.z, 1.0);\n"
                             "}\n");
    attach(GL_FRAGMENT_SHADER, "#version 330 core\nout vec4 color;\nvoid main() { color = vec4(0, 0, 1, 1); }\n");
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_square(float x, float z, float half_side) {
    glUniform4f(glGetUniformLocation(program, "square"), x, 0, z, half_side);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static bool pixel_is(int x, unsigned expected, const char *what) {
    unsigned char pixel[4];
    glReadPixels(x, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    unsigned found = (unsigned)pixel[0] << 16 | (unsigned)pixel[1] << 8 | pixel[2];
    printf("%s: %06x, expected %06x\n", what, found, expected);
    return found == expected;
}

int main(void) {
    headless window;
    const char *problem = headless_open(&window, &(headless_desc){.window_width = SIDE, .window_height = SIDE});
    if (problem) {
        puts(problem);
        return 1;
    }
    set_up();
    draw_square(0, -0.5f, 0.5f);
    draw_square(-1, 0.5f, 1);

    dfx_gl *fx = NULL;
    dfx_gl_create(&(dfx_gl_desc){sizeof(dfx_gl_desc), .loader = window.loader}, &fx);
    dfx_gl_frame frame = {sizeof frame, .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                          .projection = {[0] = 1, [5] = 1, [10] = -1, [15] = 1}, .viewport = {0, 0, SIDE, SIDE}};
    const dfx_style style = {sizeof style, .fill_color = {1, 0, 0, 1}, .outline_color = {0, 1, 0, 1},
                             .outline_width = 4};
    dfx_gl_copy_depth(fx, 0, &frame);
    dfx_gl_begin_frame(fx, &frame);
    if (dfx_gl_begin_subject(fx, &style, NULL)) {
        draw_square(0, -0.5f, 0.5f);
        dfx_gl_end_subject(fx);
    }
    bool right = dfx_gl_end_frame(fx) == DFX_OK && pixel_is(8, 0x0000ff, "wall") &&
                 pixel_is(24, 0xff0000, "hidden half") && pixel_is(40, 0x0000ff, "visible half") &&
                 pixel_is(49, 0x00ff00, "outline") && pixel_is(56, 0x000000, "sky");
    dfx_gl_destroy(fx);
    headless_close(&window);
    return right ? 0 : 1;
}
