/* The test stage with a layer of snow on it. Unless a test says otherwise the layer is 0.3 deep, on y = 0. */
#ifndef TESTS_YARD_H
#define TESTS_YARD_H

#include "support/stage.h"

#include <depthfx/gl_ground.h>

#define DEPTH 0.3
#define CELL 0.02

/* Crisp edges and no rim, so that a print can be compared with geometry. */
#define CRISP .compaction = 1, .repose_angle = 90, .softness = 1e-6f, .roughness = 1e-6f

typedef struct yard {
    stage *stage;
    dfx_field *field;
    dfx_gl_ground *ground; /* on OpenGL only */
    double origin[3];      /* of solids, the camera and yard_dent */
} yard;

/* Captures follow the stage's depth convention and handedness. */
yard yard_open(stage_desc desc, dfx_field_settings settings);
void yard_close(yard *y);

/* Draws solids with a capture's camera. */
void yard_draw_from(yard *y, const dfx_capture_camera *camera, const solid *shapes, int count);
/* False: it was refused. */
bool yard_capture(yard *y, uint32_t id, uint32_t flags, const solid *shapes, int count);
void yard_update(yard *y, uint32_t flags);
/* Captures the solids as actor 1, and waits for their print. */
void yard_stamp(yard *y, const solid *shapes, int count);
/* Presses a ball on the CPU, `sunk` into the layer. */
void yard_press_ball(yard *y, double x, double z, float radius, float sunk);

dfx_field_sample yard_sample(const yard *y, double x, double z);
double yard_dent(const yard *y, double x, double z);
dfx_gl_ground_stats yard_stats(const yard *y);

/* Clears the stage, updates, and draws the ready ground. */
picture yard_show(yard *y, dfx_ground_look look);

/* A material of a game's own, on a level grid of `quads` a side that is 4 across. It shows the height of the point that
 * each pixel sees, which yard_height_at reads. `defines` may name DISPLACED and DFX_GROUND_CHEAP. */
GLuint yard_height_program(const char *defines);
/* The same for a mesh of the hard ground: shaders/terrain.*.glsl. */
GLuint yard_terrain_program(const char *defines);
/* A crowd for depthfx/actors.glsl: shaders/tiles.*.glsl. */
GLuint yard_crowd_program(void);
picture yard_show_heights(yard *y, GLuint program, int quads);
/* The same with no update first. */
picture yard_draw_heights(yard *y, GLuint program, int quads);
double yard_height_at(picture shot, int x, int y);

#endif
