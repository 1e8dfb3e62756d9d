/* Cut-outs on Vulkan.
 *
 *     dfx_vk_update_cutouts(fx, commands, &frame, &cutouts);       before the scene's render pass
 *     dfx_vk_bind_cutouts(fx, commands, wall_layout, 1, 0);        your own shader, which calls dfx_cut_solid
 *     draw_walls(commands);
 *
 * The shader's side is in the GLSL include depthfx/cutout.glsl. */
#ifndef DEPTHFX_VULKAN_CUTOUT_H
#define DEPTHFX_VULKAN_CUTOUT_H

#include "cutout.h"
#include "vulkan.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Once a frame for each view: measures what hides the subjects, and moves their holes. Of the frame's images it reads
 * only the target's format. The game's functions record into `commands`, inside a pass of the library's, with pipelines
 * for DFX_VK_CAPTURE_SUBJECT. */
DFX_API dfx_result dfx_vk_update_cutouts(dfx_vk *fx, VkCommandBuffer commands, const dfx_vk_frame *frame,
                                         const dfx_cutouts *cutouts);

/* Inside or outside a render pass: binds the inputs of depthfx/cutout.glsl, and changes nothing else. `layout` has
 * dfx_vk_descriptor_layout as set number `set`, which is the shader's DFX_CUTOUT_SET. */
DFX_API dfx_result dfx_vk_bind_cutouts(dfx_vk *fx, VkCommandBuffer commands, VkPipelineLayout layout, uint32_t set,
                                       uint32_t view);

/* The same inputs, for a set of the game's. The shader has only the buffer. Ask again after each update. */
DFX_API dfx_result dfx_vk_get_cutout_inputs(dfx_vk *fx, uint32_t view, dfx_vk_shader_inputs *inputs);

/* These two use no GPU, and answer for the view's last update. How many holes are open, even a little? With none,
 * cuttable things may be drawn with their plain pipelines. */
DFX_API uint32_t dfx_vk_count_holes(const dfx_vk *fx, uint32_t view);
/* Is a cuttable surface at this point of the world cut away, so that a click should pass through it? */
DFX_API bool dfx_vk_is_cut(const dfx_vk *fx, uint32_t view, const float point[3]);

#ifdef __cplusplus
}
#endif
#endif
