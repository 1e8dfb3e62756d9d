/* Overlap on OpenGL: a snapshot of the scene's depth, and two ways to draw a surface with it.
 *
 *     draw_scene();
 *     dfx_gl_snapshot_depth(fx, &frame);
 *     draw_fish();                                         what is drawn after the snapshot is left out
 *
 *     dfx_gl_set_overlap(fx, water_program, &water);       your own shader, which calls dfx_overlap(color)
 *     draw_water();
 *
 *     if (dfx_gl_begin_surface(fx, &shield, &surface)) {   or the ready material
 *         draw_sphere();
 *         dfx_gl_end_surface(fx);
 *     }
 *
 * None of this needs dfx_gl_begin_frame. The shader's side is in the GLSL include depthfx/overlap.glsl. */
#ifndef DEPTHFX_GL_OVERLAP_H
#define DEPTHFX_GL_OVERLAP_H

#include "gl.h"
#include "overlap.h"

/* In either state mode, overlap leaves its textures bound to this unit and the next two, with no samplers. Every
 * context has 32 units, and few games count past 15. */
#define DFX_GL_OVERLAP_UNIT 29

#ifdef __cplusplus
extern "C" {
#endif

/* What the ready material needs to know of a mesh. Its positions are vertex attribute 0. It draws the product of the
 * overlap's base_color, the texture and the vertex colour; the last two are read in the frame's color_space. */
typedef struct dfx_gl_surface {
    uint32_t size;
    float model[16];           /* mesh to world; all zero selects the identity */
    uint32_t normal_attribute; /* up to 15; 0: none, and each triangle is flat */
    uint32_t uv_attribute;     /* up to 15; 0: none */
    uint32_t color_attribute;  /* up to 15; 0: none */
    uint32_t texture;          /* a 2D texture, sampled with its own filters; 0: none */
    dfx_light light;           /* a to_sun of all zero: the surface is unlit */
} dfx_gl_surface;

/* Copies the scene's depth and keeps the frame's camera, for every surface up to the next snapshot. Call it once the
 * things that count are drawn; later ones are left out. */
DFX_API dfx_result dfx_gl_snapshot_depth(dfx_gl *fx, const dfx_gl_frame *frame);

/* Optional, after the things left out are drawn: copies the same depth buffer again, for DFX_LOOK_WATER's thickness
 * alone. A fish then makes no foam and still shows clearly; without it, it is as dim as the bed behind it. */
DFX_API dfx_result dfx_gl_snapshot_left_out(dfx_gl *fx);

/* Sets the inputs of a program whose fragment shader includes depthfx/overlap.glsl. Call it after each snapshot, before
 * the draw, which should blend and must not write depth. If it fails, the program draws as with DFX_OVERLAP_OFF.
 * With DFX_GL_STATE_LEAVE it changes only this: the program is in use, and texture unit 0 is active. */
DFX_API dfx_result dfx_gl_set_overlap(dfx_gl *fx, uint32_t program, const dfx_overlap *overlap);

/* The same inputs, for a renderer that binds them itself. They last until the next call of this or the next snapshot.
 * If it fails for the overlap or the snapshot, they are those of DFX_OVERLAP_OFF. */
DFX_API dfx_result dfx_gl_get_overlap_inputs(dfx_gl *fx, const dfx_overlap *overlap, dfx_gl_shader_inputs *inputs);

/* What is drawn between these two gets the ready material: its program, blending, and a depth test that writes
 * nothing. The framebuffer, vertex array and culling stay the game's. False: refused, or inside a subject or an
 * actor, where it would leave no mark; draw nothing and skip the end.
 * With DFX_GL_STATE_LEAVE the end leaves no program in use, blending off, and the depth test and depth writes on. */
DFX_API bool dfx_gl_begin_surface(dfx_gl *fx, const dfx_overlap *overlap, const dfx_gl_surface *surface);
DFX_API void dfx_gl_end_surface(dfx_gl *fx);

#ifdef __cplusplus
}
#endif
#endif
