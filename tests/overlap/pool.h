/* Surfaces with overlap on a stage, drawn as a game with its own shader draws them. */
#ifndef TESTS_POOL_H
#define TESTS_POOL_H

#include "support/stage.h"

#include <depthfx/gl_overlap.h>

/* A level square of this width. */
solid level(float y, float width);

/* From opaque white at a gap of 0. On a black surface, a pixel's red is then 255 * (1 - gap / distance). */
dfx_overlap white_within(float distance, dfx_measure measure);

dfx_overlap preset(dfx_overlap_preset which);

/* A program for stage_draw that writes `result`, a GLSL expression that may use u_color. */
GLuint pool_program(const stage *s, const char *result);

/* Clears, draws the scene, and takes the snapshot. */
void pool_begin(stage *s, const solid *scene, int count);

/* Draws a surface whose shader writes `result`, resolves, and reads the picture. */
picture pool_draw_as(stage *s, const char *result, solid surface, const dfx_overlap *overlap);
picture pool_draw(stage *s, solid surface, const dfx_overlap *overlap);

int red_at(picture shot, int x, int y);

/* The pixel in which a point of the world is seen. */
const uint8_t *seen_at(const stage *s, picture shot, float x, float y, float z);

#endif
