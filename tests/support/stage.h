/* The smallest game that a test can ask for: a target, a camera, flat-coloured solids and a depthfx instance.
 *
 *     stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 0, 5}}});
 *     stage_draw(s, solids, count);
 *     stage_begin_frame(s);  ...  dfx_gl_end_frame(s->fx);
 *     picture shot = stage_read(s);
 *
 * Run the tests with cmocka_run_group_tests(tests, stage_set_up, stage_tear_down). DFX_TEST_API=gles selects
 * OpenGL ES. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "support/picture.h"
#include "support/solid.h"
#include "support/testing.h"

#include <epoxy/gl.h>
#include <headless.h>

typedef struct stage_desc {
    int width, height; /* 0 selects 160 by 120 */
    lens camera;
    depth_kind depth;
    GLenum depth_format; /* 0 selects GL_DEPTH_COMPONENT24, or floats for reversed depth */
    GLenum color_format; /* 0 selects GL_RGBA8 */
    int samples;         /* above 1: the scene is drawn with MSAA, and resolved by stage_begin_frame */
    uint32_t state_mode;
    vec4 background;
} stage_desc;

typedef struct stage {
    stage_desc desc; /* may be changed before stage_clear, its size and formats before stage_resize */
    test_host host;
    dfx_gl *fx;
    dfx_gl_frame frame; /* ready to pass, except that with MSAA stage_resolve has to set scene_depth */
    GLuint target;      /* has `color` and `depth` attached */
    GLuint scene;       /* what stage_draw draws to: the target, or a multisample framebuffer */
    GLuint color, depth, renderbuffers[2];
    GLuint program, vertex_array;
} stage;

/* Open and close this thread's context. Its window is 160 by 120. */
int stage_set_up(void **state);
int stage_set_up_with_msaa(void **state);
int stage_tear_down(void **state);
const headless *stage_context(void);
bool stage_is_es(void);

/* Comes cleared. */
stage *stage_open(const stage_desc *desc);
/* Fails the test if GL has an error or the library kept memory. */
void stage_close(stage *s);
void stage_resize(stage *s);

/* Takes the camera from desc, sets ordinary state for drawing the scene, and clears frame.viewport. */
void stage_clear(stage *s);
/* Draws to whatever is bound, as a game's own draw calls would. */
void stage_draw(stage *s, const solid *shapes, int count);
/* With MSAA: resolves colour into the target and copies depth. */
void stage_resolve(stage *s);
/* stage_resolve, then dfx_gl_begin_frame, which must succeed. */
void stage_begin_frame(stage *s);
/* Marks the shapes as one subject. False: it was off screen or refused. */
bool stage_mark(stage *s, const dfx_style *style, const solid *shapes, int count, uint32_t id);

/* The whole target. It lasts until the group of tests ends. */
picture stage_read(const stage *s);
/* The view depth at which the ray through the centre of this pixel of the viewport meets the shapes, or INFINITY. */
double stage_cast(const stage *s, const solid *shapes, int count, int x, int y);

/* Links two texts after this API's #version line, its precision statements and `defines`. */
GLuint stage_program(const char *defines, const char *vertex, const char *fragment);

#endif
