/* The smallest game that a test can ask for: a target, a camera, flat-coloured solids and a depthfx instance.
 *
 *     stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 0, 5}}});
 *     stage_draw(s, solids, count);
 *     stage_begin_frame(s);  ...  stage_end_frame(s);
 *     picture shot = stage_read(s);
 *
 * Run the tests with cmocka_run_group_tests(tests, stage_set_up, stage_tear_down). DFX_TEST_API=gles selects
 * OpenGL ES. A test that calls only the stage runs on Vulkan too, linked with support/vulkan/ in place of stage_gl*.c.
 * It still speaks in OpenGL's formats, rows and clip space, which that stage translates. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "support/picture.h"
#include "support/solid.h"
#include "support/testing.h"

#include <depthfx/gl_cutout.h>
#include <depthfx/gl_ground.h>
#include <depthfx/gl_overlap.h>
#include <epoxy/gl.h>
#include <headless.h>

/* The first line of a test that calls OpenGL or dfx_gl_* itself, in a file whose other tests run on Vulkan too. */
#define ONLY_ON_GL()                                                                                                   \
    if (stage_is_vulkan()) {                                                                                           \
        skip();                                                                                                        \
    }

enum { STAGE_WIDTH = 160, STAGE_HEIGHT = 120 };

typedef struct stage_desc {
    int width, height; /* 0 selects 160 by 120 */
    lens camera;
    depth_kind depth;
    GLenum depth_format; /* 0 selects GL_DEPTH_COMPONENT24, or floats for reversed depth */
    GLenum color_format; /* 0 selects GL_RGBA8 */
    int samples;         /* above 1: the scene is drawn with MSAA, and resolved by stage_begin_frame */
    uint32_t state_mode; /* on Vulkan, DFX_GL_STATE_LEAVE selects dynamic rendering */
    float background[4];
    float depth_range[2]; /* of the stage's own draws, which the frame is not told; both 0: 0 to 1 */
    uint32_t y_axis;      /* on Vulkan: a dfx_vk_y_axis, unless DFX_TEST_Y_AXIS gives one for every stage */
} stage_desc;

typedef struct stage {
    stage_desc desc; /* may be changed before stage_clear, its size and formats before stage_resize */
    test_host host;
    dfx_gl_frame frame; /* ready to pass, except that with MSAA stage_resolve has to set scene_depth */
    GLuint program;     /* what stage_draw draws with */

    /* On OpenGL only. */
    dfx_gl *fx;
    dfx_gl_ground *ground;
    GLuint target; /* has `color` and `depth` attached */
    GLuint scene;  /* what stage_draw draws to: the target, or a multisample framebuffer */
    GLuint color, depth, renderbuffers[2];
    GLuint vertex_array;

    struct vulkan_stage *vulkan;
} stage;

/* Open and close this thread's context. Its window is 160 by 120. */
int stage_set_up(void **state);
int stage_set_up_with_msaa(void **state);
int stage_tear_down(void **state);
const headless *stage_context(void);
bool stage_is_es(void);
bool stage_is_vulkan(void);

/* Comes cleared. */
stage *stage_open(const stage_desc *desc);
/* Fails the test if the API has reported an error or the library kept memory. */
void stage_close(stage *s);
void stage_resize(stage *s);
const char *stage_message(const stage *s);
dfx_gl_stats stage_stats(const stage *s);

/* ---- Drawing */

/* Takes the camera from desc, sets ordinary state for drawing the scene, and clears frame.viewport. */
void stage_clear(stage *s);
/* GL_LEQUAL, say, or GL_NONE for no test, until the next stage_clear. */
void stage_set_depth_test(stage *s, GLenum function);
/* GL_BACK, GL_FRONT or GL_NONE. */
void stage_set_culling(stage *s, GLenum faces);
/* Of the scene, in a box of x, y, width and height. */
void stage_fill_stencil(stage *s, const int32_t box[4], int value);
/* Draws to the scene or into an open capture, as a game's own draw calls would. */
void stage_draw(stage *s, const solid *shapes, int count);
/* With MSAA: resolves colour into the target and copies depth. */
void stage_resolve(stage *s);

/* The whole target. It lasts until the group of tests ends. */
picture stage_read(const stage *s);
/* One pixel of a GL_RGBA16F target. */
void stage_read_floats(const stage *s, int x, int y, float pixel[4]);
/* The view depth at which the ray through the centre of this pixel of the viewport meets the shapes, or INFINITY. */
double stage_cast(const stage *s, const solid *shapes, int count, int x, int y);

/* Links two texts after this API's #version line, its precision statements and `defines`. For Vulkan's sake each of
 * their own uniforms, inputs and outputs has a line to itself, and a name that starts with u_, v_ or o_. */
GLuint stage_program(const char *defines, const char *vertex, const char *fragment);
void stage_delete_program(GLuint name);
/* These three use s->program. A uniform is a scalar, a vector or a mat4. */
void stage_set_floats(stage *s, const char *name, const float *values, int count);
void stage_set_ints(stage *s, const char *name, const int *values, int count);
void stage_draw_vertices(stage *s, GLenum topology, int vertices, int instances, bool blended);

/* RGBA8, repeating, with the nearest texel. */
GLuint stage_texture(stage *s, int width, int height, const void *texels);
void stage_delete_texture(stage *s, GLuint texture);

/* ---- Highlights. On Vulkan the marks are kept, and declared by stage_end_frame. */

/* stage_resolve, then dfx_gl_begin_frame, which must succeed. */
void stage_begin_frame(stage *s);
void stage_block(stage *s, const solid *shapes, int count);
/* Marks the shapes as one subject. False: OpenGL found it off screen or refused it. */
bool stage_mark(stage *s, const dfx_style *style, const solid *shapes, int count, uint32_t id);
/* The same with the test's own box and id; `subject` may be NULL. */
bool stage_mark_as(stage *s, const dfx_style *style, const solid *shapes, int count, const dfx_subject *subject);
dfx_result stage_end_frame(stage *s);
/* In place of all those: stage_resolve, then the declared call. Its functions call stage_draw. */
dfx_result stage_highlight(stage *s, const dfx_highlights *highlights);

dfx_result stage_prepare(stage *s);
/* Grows with each program or pipeline that the library builds. */
int stage_count_programs(void);

/* Waits for the GPU first. */
dfx_result stage_measure(stage *s, uint32_t id, dfx_visibility *visibility);
/* Of no size if there are none. */
picture stage_read_masks(const stage *s);

/* ---- Cut-outs */

/* After stage_clear. Waits for what the GPU is doing first. The functions call stage_draw. */
dfx_result stage_update_cutouts(stage *s, const dfx_cutouts *cutouts);
/* For s->program. */
dfx_result stage_set_cutouts(stage *s, uint32_t view);
uint32_t stage_count_holes(const stage *s, uint32_t view);
bool stage_is_cut(const stage *s, uint32_t view, const float point[3]);

/* ---- Overlap */

/* Of the scene's own depth, before any resolve. */
dfx_result stage_snapshot(stage *s);
dfx_result stage_snapshot_left_out(stage *s);
/* For s->program. */
dfx_result stage_set_overlap(stage *s, const dfx_overlap *overlap);

typedef struct stage_vertex {
    float position[3], normal[3], uv[2], color[4];
} stage_vertex;

enum { STAGE_NORMAL = 5, STAGE_UV = 1, STAGE_COLOR = 2 };

/* A strip with the ready material. The surface's attributes are those three, or 0. False: it was refused. */
bool stage_draw_surface(stage *s, const dfx_overlap *overlap, const dfx_gl_surface *surface, const stage_vertex *strip,
                        int count);

/* ---- Ground: one to a stage, with its depth convention and handedness. */

void stage_open_ground(stage *s, dfx_field *field);
void stage_close_ground(stage *s);
/* With no actor, it captures the base of the last. */
bool stage_begin_capture(stage *s, const dfx_actor *actor, dfx_capture_camera *camera);
void stage_end_capture(stage *s, bool is_base);
/* It sets the inputs of s->program too. */
bool stage_begin_actors(stage *s, const dfx_actor *actors, uint32_t count);
void stage_end_actors(stage *s);
dfx_result stage_update_ground(stage *s, const dfx_ground_view *view);
/* For s->program. */
dfx_result stage_set_ground(stage *s);
dfx_result stage_draw_ground(stage *s, const dfx_ground_look *look);
dfx_result stage_draw_ground_debug(stage *s);
dfx_gl_ground_stats stage_ground_stats(const stage *s);

/* ---- For stage.c, from the API's half. */

void stage_open_api(stage *s);
void stage_close_api(stage *s);
bool stage_is_reversed(const stage *s);
float stage_far_depth(const stage *s);

#endif
