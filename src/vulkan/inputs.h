/* A draw's bindings as descriptors. */
#ifndef DFX_VULKAN_INPUTS_H
#define DFX_VULKAN_INPUTS_H

#include "vulkan/pipeline.h"
#include "vulkan/texture.h"

typedef struct dfx_vk_inputs {
    dfx_vk_scratch scratch;
    VkSampler nearest, linear;
    /* Of one texel. A sampler that a shader names must have an image of its kind, even if it is never read. */
    dfx_image blanks[DFX_VK_TEXELS];
} dfx_vk_inputs;

/* Sweep them even if this fails. The blanks join `textures`. */
dfx_result dfx_vk_inputs_open(dfx_vk_device *device, dfx_vk_inputs *inputs, dfx_vk_texture **textures);
/* Records the clearing of the blanks, if they are new. */
void dfx_vk_inputs_start(dfx_vk_device *device, dfx_vk_inputs *inputs);
/* Once a frame, or with `all` at the end. */
void dfx_vk_inputs_sweep(dfx_vk_device *device, dfx_vk_inputs *inputs, bool all);

/* A set for one of the library's pipelines. The images have been readied for their use. */
dfx_result dfx_vk_inputs_make_set(dfx_vk_device *device, dfx_vk_inputs *inputs, VkDescriptorSetLayout layout,
                                  const dfx_vk_pipeline *pipeline, const dfx_bindings *bindings, VkDescriptorSet *set);

/* These two are for a game's shader with a public include, whose bindings these are. */
dfx_result dfx_vk_inputs_describe(dfx_vk_device *device, dfx_vk_inputs *inputs, const dfx_bindings *bindings,
                                  dfx_vk_shader_inputs *described);
dfx_result dfx_vk_inputs_make_games_set(dfx_vk_device *device, dfx_vk_inputs *inputs, VkDescriptorSetLayout layout,
                                        const dfx_bindings *bindings, VkDescriptorSet *set);

#endif
