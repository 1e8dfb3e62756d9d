/* Links two of the library's shaders by name, as OpenGL would.
 *
 * The build compiles each stage alone (cmake/embed_spirv.cmake), so its bindings and locations mean nothing. Linking
 * writes the real ones into a copy: all in set 0, the blocks from binding 0 and the samplers from DFX_VK_SET_BLOCKS,
 * and each input of the fragment shader where the vertex shader has the output of that name. */
#ifndef DFX_VULKAN_SPIRV_H
#define DFX_VULKAN_SPIRV_H

#include "plan/plan.h"
#include "vulkan/scratch.h"

enum { DFX_VK_BINDINGS = DFX_VK_SET_BLOCKS + DFX_VK_SET_SAMPLERS };

typedef enum dfx_vk_texel { DFX_VK_TEXEL_FLOAT, DFX_VK_TEXEL_UINT, DFX_VK_TEXEL_INT, DFX_VK_TEXELS } dfx_vk_texel;

typedef struct dfx_vk_binding {
    const char *name; /* of a block's array or a sampler; NULL if nothing is bound here */
    dfx_vk_texel texel;
} dfx_vk_binding;

/* Makes the two modules, vertex first, and fills in `bindings`. Destroy the modules even if it fails. */
dfx_result dfx_vk_link(dfx_vk_device *device, const dfx_shader *shader, VkShaderModule modules[2],
                       dfx_vk_binding bindings[DFX_VK_BINDINGS]);

#endif
