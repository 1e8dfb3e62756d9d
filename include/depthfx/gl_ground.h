/* Tracks on OpenGL: presses a field with the shapes that the game draws, and shows the field on the game's ground.
 *
 *     dfx_gl_create_ground(fx, snow, NULL, &ground);
 *     ...each frame:
 *     dfx_field_advance(snow, seconds);
 *     if (dfx_gl_begin_actor(ground, &hero, &camera)) {
 *         draw_hero(camera.view, camera.projection);        as for a shadow map
 *         dfx_gl_end_actor(ground);
 *     }
 *     dfx_gl_update_ground(ground, &view);
 *     dfx_gl_draw_ground(ground, &frame, NULL);             or dfx_gl_set_ground, for a material of the game's
 *
 * Messages go to the instance's log and dfx_gl_message. With DFX_GL_STATE_LEAVE, a call that takes no frame counts
 * framebuffer 0 as the target, and leaves the viewport changed. */
#ifndef DEPTHFX_GL_GROUND_H
#define DEPTHFX_GL_GROUND_H

#include "gl.h"
#include "ground.h"

/* In either state mode, dfx_gl_set_ground leaves textures bound to this unit and the next, with no samplers. */
#define DFX_GL_GROUND_UNIT 27

#ifdef __cplusplus
extern "C" {
#endif

/* Shows one field round one place. Split-screen players who may be far apart each need their own, of the same field. */
typedef struct dfx_gl_ground dfx_gl_ground;

/* The conventions that the game's draws follow in a capture. */
typedef struct dfx_gl_ground_desc {
    uint32_t size;
    uint32_t depth_mode; /* DFX_DEPTH_STANDARD or DFX_DEPTH_REVERSED; an orthographic camera has no logarithmic depth */
    uint32_t clip_depth; /* a dfx_clip_depth; 0 asks GL */
    uint32_t left_handed; /* not 0: the world is left-handed, which matters to draws that cull faces */
} dfx_gl_ground_desc;

/* `desc` may be NULL. Destroy the ground before its instance and its field. */
DFX_API dfx_result dfx_gl_create_ground(dfx_gl *fx, dfx_field *field, const dfx_gl_ground_desc *desc,
                                        dfx_gl_ground **ground);
DFX_API void dfx_gl_destroy_ground(dfx_gl_ground *ground);

/* ---- Captures */

/* Fills in a camera below the actor. What is drawn with it, up to the end, presses the field a few frames later. The
 * draws must write depth, and leave the framebuffer, viewport and scissor alone. A shadow pass's culling of front
 * faces, its depth bias, a partial depth range and an upper-left origin are off until then; the draws must not set
 * them. False: refused, or the GPU is eight updates behind; draw nothing and skip the end. */
DFX_API bool dfx_gl_begin_actor(dfx_gl_ground *ground, const dfx_actor *actor, dfx_capture_camera *camera);
DFX_API void dfx_gl_end_actor(dfx_gl_ground *ground);

/* Optional, after dfx_gl_end_actor: fills in a camera that looks down from that actor's top. Draw the hard ground,
 * without its layer; it takes the place of the field's base for that actor's press. False as above. */
DFX_API bool dfx_gl_begin_base(dfx_gl_ground *ground, dfx_capture_camera *camera);
DFX_API void dfx_gl_end_base(dfx_gl_ground *ground);

/* ---- Crowds */

/* Captures many actors, at any distance from each other, in draws whose vertex shader uses depthfx/actors.glsl. List
 * and draw them in every frame, in any order. Near the view's centre they press a few frames later, and in a large
 * crowd the farthest up to half a second later; nothing in between is lost. An actor that makes no sense is reported
 * and left out. False: refused, or none can touch the layer, or the GPU is eight updates behind; draw nothing and skip
 * the end. */
DFX_API bool dfx_gl_begin_actors(dfx_gl_ground *ground, const dfx_actor *actors, uint32_t count);
/* Between the two, for each program: as dfx_gl_set_ground and dfx_gl_get_ground_inputs, with DFX_GL_GROUND_UNIT. */
DFX_API dfx_result dfx_gl_set_actors(dfx_gl_ground *ground, uint32_t program);
DFX_API dfx_result dfx_gl_get_actors_inputs(dfx_gl_ground *ground, dfx_gl_shader_inputs *inputs);
DFX_API void dfx_gl_end_actors(dfx_gl_ground *ground);

/* ---- Showing */

/* Once a frame, after its captures and presses and before the ground is drawn: presses the captures that have come
 * back, and uploads the tiles that changed. */
DFX_API dfx_result dfx_gl_update_ground(dfx_gl_ground *ground, const dfx_ground_view *view);

/* Sets the inputs of a program that includes depthfx/ground.glsl or depthfx/ground_vertex.glsl. Call it after each
 * update, before the draw. With DFX_GL_STATE_LEAVE it changes only this: the program is in use, and unit 0 active. */
DFX_API dfx_result dfx_gl_set_ground(dfx_gl_ground *ground, uint32_t program);

/* The same inputs, for a renderer that binds them itself. They last until the next update. */
DFX_API dfx_result dfx_gl_get_ground_inputs(dfx_gl_ground *ground, dfx_gl_shader_inputs *inputs);

/* Draws the layer on the field's base, as 256 by 256 quads over the area, with the depth of its dents. It goes into
 * frame->target like any opaque object; scene_depth is not read, and the matrices take positions from the
 * view's origin. `look` may be NULL. With DFX_GROUND_CASTER the target needs no colour. */
DFX_API dfx_result dfx_gl_draw_ground(dfx_gl_ground *ground, const dfx_gl_frame *frame, const dfx_ground_look *look);

/* Draws three panels along the top of the frame's viewport: the latest captures from below, those from above, and
 * the height field round the view's centre. */
DFX_API dfx_result dfx_gl_draw_ground_debug(dfx_gl_ground *ground, const dfx_gl_frame *frame);

/* Counts are totals since the ground was made. */
typedef struct dfx_gl_ground_stats {
    uint32_t size;
    uint32_t tiles;    /* on the GPU now, at all levels of detail */
    uint64_t captures; /* that have pressed the field */
    uint64_t passes;   /* draws of the library's own, to bring captures back */
    uint64_t tile_uploads;
    uint64_t uploaded_bytes; /* of tiles and page table */
    uint64_t read_bytes;     /* of captures */
} dfx_gl_ground_stats;

DFX_API dfx_result dfx_gl_get_ground_stats(dfx_gl_ground *ground, dfx_gl_ground_stats *stats);

#ifdef __cplusplus
}
#endif
#endif
