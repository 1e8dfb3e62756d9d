/* Cut-outs on OpenGL.
 *
 *     dfx_gl_update_cutouts(fx, &frame, &cutouts);         before the scene is drawn
 *     dfx_gl_set_cutouts(fx, wall_program, 0);             your own shader, which calls dfx_cut_solid(color, position)
 *     draw_scene();
 *
 * The shader's side is in the GLSL include depthfx/cutout.glsl. */
#ifndef DEPTHFX_GL_CUTOUT_H
#define DEPTHFX_GL_CUTOUT_H

#include "cutout.h"
#include "gl.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Once a frame for each view: measures what hides the subjects, and moves their holes. It reads the frame's camera,
 * viewports and color_space, and neither its depth nor its picture. It never waits, so a hole answers a few frames
 * after its subject is hidden; offline, call it, then dfx_gl_wait, then it again. */
DFX_API dfx_result dfx_gl_update_cutouts(dfx_gl *fx, const dfx_gl_frame *frame, const dfx_cutouts *cutouts);

/* Sets the inputs of a program whose fragment shader includes depthfx/cutout.glsl, after each update. With
 * DFX_GL_STATE_LEAVE it changes only this: the program is in use. */
DFX_API dfx_result dfx_gl_set_cutouts(dfx_gl *fx, uint32_t program, uint32_t view);

/* The same inputs, for a renderer that binds them itself. They have no texture, and last until the next update. */
DFX_API dfx_result dfx_gl_get_cutout_inputs(dfx_gl *fx, uint32_t view, dfx_gl_shader_inputs *inputs);

/* These two use no GPU and need no context, and answer for the view's last update. How many holes are open, even a
 * little? With none, cuttable things may be drawn with their plain shaders and with culling. */
DFX_API uint32_t dfx_gl_count_holes(const dfx_gl *fx, uint32_t view);
/* Is a cuttable surface at this point of the world cut away, so that a click should pass through it? */
DFX_API bool dfx_gl_is_cut(const dfx_gl *fx, uint32_t view, const float point[3]);

#ifdef __cplusplus
}
#endif
#endif
