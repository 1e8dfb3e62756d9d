/* Overlap on Vulkan: a snapshot of the scene's depth, and two ways to draw a surface with it.
 *
 *     draw_scene(commands);
 *     dfx_vk_snapshot_depth(fx, commands, &frame);                 between two render passes
 *
 *     dfx_vk_bind_overlap(fx, commands, water_layout, 1, &water);  your own shader, which calls dfx_overlap(color)
 *     draw_water(commands);
 *
 *     if (dfx_vk_bind_surface(fx, commands, &pass, &shield, &surface)) {      or the ready material
 *         draw_sphere(commands);
 *     }
 *
 * The shader's side is in the GLSL include depthfx/overlap.glsl. */
#ifndef DEPTHFX_VULKAN_OVERLAP_H
#define DEPTHFX_VULKAN_OVERLAP_H

#include "overlap.h"
#include "vulkan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dfx_vk_attribute {
    VkFormat format; /* one that is read as floats; VK_FORMAT_UNDEFINED: the mesh has no such attribute */
    uint32_t offset;
    uint32_t stride;
    uint32_t binding; /* of its vertex buffer */
} dfx_vk_attribute;

/* What the ready material needs to know of a mesh. It draws the product of the overlap's base_color, the texture and
 * the vertex colour; the last two are read in the frame's color_space. */
typedef struct dfx_vk_surface {
    uint32_t size;
    VkPrimitiveTopology topology;  /* a list or a strip of triangles; 0 selects the list */
    VkDescriptorImageInfo texture; /* all zero: none */
    float model[16];               /* mesh to world; all zero selects the identity */
    dfx_vk_attribute position;
    dfx_vk_attribute normal; /* with none, each triangle is flat */
    dfx_vk_attribute uv;
    dfx_vk_attribute color;
    VkCullModeFlags cull_mode;
    VkFrontFace front_face;
    VkBool32 primitive_restart; /* for a strip with indices */
    dfx_light light;            /* a to_sun of all zero: the surface is unlit */
} dfx_vk_surface;

/* Copies the scene's depth and keeps the frame's camera, for every surface up to the next snapshot. Call it once the
 * things that count are drawn; later ones are left out. Of the frame's target it reads only the format. */
DFX_API dfx_result dfx_vk_snapshot_depth(dfx_vk *fx, VkCommandBuffer commands, const dfx_vk_frame *frame);

/* Optional, after the things left out are drawn: copies the same depth image, in the same layout, again, for
 * DFX_LOOK_WATER's thickness alone. A fish then makes no foam and still shows clearly. */
DFX_API dfx_result dfx_vk_snapshot_left_out(dfx_vk *fx, VkCommandBuffer commands);

/* Inside or outside a render pass: binds the inputs of depthfx/overlap.glsl, and changes nothing else. `layout` has
 * dfx_vk_descriptor_layout as set number `set`, which is the shader's DFX_OVERLAP_SET. The draw should blend and must
 * not write depth. If the overlap or the snapshot is refused, the inputs are those of DFX_OVERLAP_OFF. */
DFX_API dfx_result dfx_vk_bind_overlap(dfx_vk *fx, VkCommandBuffer commands, VkPipelineLayout layout, uint32_t set,
                                       const dfx_overlap *overlap);

/* The same inputs, for a set of the game's. Ask again after each snapshot. */
DFX_API dfx_result dfx_vk_get_overlap_inputs(dfx_vk *fx, const dfx_overlap *overlap, dfx_vk_shader_inputs *inputs);

/* Inside a render pass of the game's with the scene's depth attached: binds the ready material, which blends, and tests
 * depth without writing it, in the snapshot's viewport. The game then binds its vertex buffers and draws. False:
 * refused, or inside a subject or an actor, where it would leave no mark; draw nothing. */
DFX_API bool dfx_vk_bind_surface(dfx_vk *fx, VkCommandBuffer commands, const dfx_vk_pass *pass,
                                 const dfx_overlap *overlap, const dfx_vk_surface *surface);

#ifdef __cplusplus
}
#endif
#endif
