/* The pipelines of gpu.h on Vulkan, and their descriptors. */
#ifndef BENCH_VULKAN_PIPELINES_H
#define BENCH_VULKAN_PIPELINES_H

#include "device.h"
#include "gpu.h"

enum { VK_VIEW_BYTES = GPU_VIEW_VECTORS * 16, VK_DRAW_BYTES = GPU_DRAW_NUMBERS * 4 };
enum { VK_BOTH_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT };

/* What a kind of shader is given: a figure's matrices, or a screen pass's inputs. */
typedef struct vk_layout {
    VkDescriptorSetLayout set;
    VkPipelineLayout pipeline;
} vk_layout;

vk_layout vk_layout_make(VkDescriptorType type, VkShaderStageFlags stage, uint32_t count);
void vk_layout_free(const vk_layout *layout);
VkDescriptorSet vk_layout_allocate(const vk_layout *layout, VkDescriptorPool pool);

/* VK_FORMAT_UNDEFINED for what the kind has not. */
VkFormat vk_color_format(gpu_target_kind kind);
VkFormat vk_depth_format(gpu_target_kind kind);

/* With `fx`, it is made for the library's captures: of a crowd, if its shape is GPU_INSTANCES. */
VkPipeline vk_pipeline_make(const gpu_pipeline_desc *desc, VkPipelineLayout layout, dfx_vk *fx);

#endif
