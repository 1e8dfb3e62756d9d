/* Tracks on Vulkan: presses a field with the shapes that the game draws, and shows the field on the game's ground.
 *
 *     dfx_vk_create_ground(fx, snow, NULL, &ground);
 *     ...each frame, before the scene's render pass:
 *     dfx_field_advance(snow, seconds);
 *     if (dfx_vk_begin_actor(ground, commands, &hero, &camera)) {
 *         draw_hero(commands, camera.view, camera.projection);      as for a shadow map
 *         dfx_vk_end_actor(ground);
 *     }
 *     dfx_vk_update_ground(ground, commands, &view);
 *     dfx_vk_prepare_ground(ground, commands, NULL);
 *     ...and inside it:
 *     dfx_vk_draw_ground(ground, commands, &pass, &frame, NULL, NULL);    or dfx_vk_bind_ground, for your material
 *
 * Messages go to the instance's log and dfx_vk_message. */
#ifndef DEPTHFX_VULKAN_GROUND_H
#define DEPTHFX_VULKAN_GROUND_H

#include "ground.h"
#include "vulkan.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Shows one field round one place. Split-screen players who may be far apart each need their own, of the same field. */
typedef struct dfx_vk_ground dfx_vk_ground;

/* The conventions of the game's own view. With them a capture culls the faces that the game's camera would. */
typedef struct dfx_vk_ground_desc {
    uint32_t size;
    uint32_t depth_mode;  /* DFX_DEPTH_STANDARD or DFX_DEPTH_REVERSED */
    uint32_t y_axis;      /* a dfx_vk_y_axis */
    uint32_t left_handed; /* not 0: the world is left-handed */
} dfx_vk_ground_desc;

/* `desc` may be NULL. Destroy the ground before its instance and its field; frames that use it may be in flight. */
DFX_API dfx_result dfx_vk_create_ground(dfx_vk *fx, dfx_field *field, const dfx_vk_ground_desc *desc,
                                        dfx_vk_ground **ground);
DFX_API void dfx_vk_destroy_ground(dfx_vk_ground *ground);

/* ---- Captures */

/* Begins a pass, and fills in a camera below the actor. What is drawn with it, up to the end, presses the field once
 * the GPU has finished this frame. Draw with a pipeline from dfx_vk_fill_pipeline, leave the viewport and scissor
 * alone, and take the matrices as they are, with no flip. False: refused, or eight updates are in flight; draw nothing
 * and skip the end. */
DFX_API bool dfx_vk_begin_actor(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_actor *actor,
                                dfx_capture_camera *camera);
DFX_API void dfx_vk_end_actor(dfx_vk_ground *ground);

/* Optional, after dfx_vk_end_actor: the same with a camera that looks down from that actor's top. Draw the hard ground,
 * without its layer; it takes the place of the field's base for that actor's press. */
DFX_API bool dfx_vk_begin_base(dfx_vk_ground *ground, VkCommandBuffer commands, dfx_capture_camera *camera);
DFX_API void dfx_vk_end_base(dfx_vk_ground *ground);

/* ---- Crowds */

/* Begins a pass that captures many actors, at any distance from each other, in draws whose vertex shader uses
 * depthfx/actors.glsl. Their pipeline is as for one actor, with depthfx/actors.frag.glsl. List and draw them in every
 * frame, in any order. Near the view's centre they press a few frames later, and in a large crowd the farthest up to
 * half a second later; nothing in between is lost. An actor that makes no sense is reported and left out. False:
 * refused, or none can touch the layer, or eight updates are in flight; draw nothing and skip the end. */
DFX_API bool dfx_vk_begin_actors(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_actor *actors,
                                 uint32_t count);
/* Between the two: as dfx_vk_bind_ground and dfx_vk_get_ground_inputs, with the shaders' DFX_ACTORS_SET. */
DFX_API dfx_result dfx_vk_bind_actors(dfx_vk_ground *ground, VkCommandBuffer commands, VkPipelineLayout layout,
                                      uint32_t set);
DFX_API dfx_result dfx_vk_get_actors_inputs(dfx_vk_ground *ground, dfx_vk_shader_inputs *inputs);
DFX_API void dfx_vk_end_actors(dfx_vk_ground *ground);

/* ---- Showing */

/* Once a frame, after its captures and presses and before the ground is drawn: presses the captures that have come
 * back, and uploads the tiles that changed. With DFX_GROUND_WAIT it returns DFX_NOT_READY in place of waiting: submit,
 * wait, call dfx_vk_idle, and update again. */
DFX_API dfx_result dfx_vk_update_ground(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_ground_view *view);

/* Inside or outside a render pass, after each update: binds the inputs of depthfx/ground.glsl and
 * depthfx/ground_vertex.glsl, and changes nothing else. `layout` has dfx_vk_descriptor_layout as set number `set`,
 * which is the shaders' DFX_GROUND_SET. */
DFX_API dfx_result dfx_vk_bind_ground(dfx_vk_ground *ground, VkCommandBuffer commands, VkPipelineLayout layout,
                                      uint32_t set);

/* The same inputs, for a set of the game's. Ask again after each update. */
DFX_API dfx_result dfx_vk_get_ground_inputs(dfx_vk_ground *ground, dfx_vk_shader_inputs *inputs);

/* After each update: keeps the ready ground's look, and uploads its mesh if that has changed. `look` may be NULL, and
 * its `texture` and `shadow_map` are 0. To cast a shadow, prepare and draw it with DFX_GROUND_CASTER first. */
DFX_API dfx_result dfx_vk_prepare_ground(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_ground_look *look);

/* Inside the scene's render pass: draws the ready ground like any opaque object, with the depth of its dents. Of the
 * frame's images it reads only the target's format, and the matrices take positions from the view's origin. `texture`
 * is in the frame's color_space. It and `shadow_map` may be NULL. */
DFX_API dfx_result dfx_vk_draw_ground(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_vk_pass *pass,
                                      const dfx_vk_frame *frame, const VkDescriptorImageInfo *texture,
                                      const VkDescriptorImageInfo *shadow_map);

/* Draws three panels along the top of the frame's viewport: the latest captures from below, those from above, and
 * the height field round the view's centre. */
DFX_API dfx_result dfx_vk_draw_ground_debug(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_vk_frame *frame);

/* Counts are totals since the ground was made. */
typedef struct dfx_vk_ground_stats {
    uint32_t size;
    uint32_t tiles;    /* on the GPU now, at all levels of detail */
    uint64_t captures; /* that have pressed the field */
    uint64_t passes;   /* draws of the library's own, to bring captures back */
    uint64_t tile_uploads;
    uint64_t uploaded_bytes; /* of tiles and page table */
    uint64_t read_bytes;     /* of captures */
} dfx_vk_ground_stats;

DFX_API dfx_result dfx_vk_get_ground_stats(dfx_vk_ground *ground, dfx_vk_ground_stats *stats);

#ifdef __cplusplus
}
#endif
#endif
