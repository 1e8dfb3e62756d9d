/* Draws a square whose left half is behind a wall, and checks the highlight's pixels. */
#include "headless.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <depthfx/depthfx.h>
#include <stdio.h>

#include "squares.h"

enum { SIDE = 64 };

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
    GLuint program = make_square_program("#version 330 core\n", "", "vec4(0, 0, 1, 1)");
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_square(program, 0, -0.5f, 0.5f);
    draw_square(program, -1, 0.5f, 1);

    dfx_gl *fx = NULL;
    dfx_gl_create(&(dfx_gl_desc){sizeof(dfx_gl_desc), .loader = window.loader}, &fx);
    dfx_gl_frame frame = square_frame(SIDE);
    const dfx_style style = {sizeof style, .fill_color = {1, 0, 0, 1}, .outline_color = {0, 1, 0, 1},
                             .outline_width = 4};
    dfx_gl_copy_depth(fx, 0, &frame);
    dfx_gl_begin_frame(fx, &frame);
    if (dfx_gl_begin_subject(fx, &style, NULL)) {
        draw_square(program, 0, -0.5f, 0.5f);
        dfx_gl_end_subject(fx);
    }
    bool right = dfx_gl_end_frame(fx) == DFX_OK && pixel_is(8, 0x0000ff, "wall") &&
                 pixel_is(24, 0xff0000, "hidden half") && pixel_is(40, 0x0000ff, "visible half") &&
                 pixel_is(49, 0x00ff00, "outline") && pixel_is(56, 0x000000, "sky");
    dfx_gl_destroy(fx);
    headless_close(&window);
    return right ? 0 : 1;
}
