/* The library's pipelines, built when first wanted, and the states that a game's need for captures. */
#ifndef DFX_VULKAN_PIPELINE_H
#define DFX_VULKAN_PIPELINE_H

#include "vulkan/spirv.h"

enum { DFX_VK_ATTRIBUTES = 4 };

/* All of a pipeline but its shaders' names. It has no padding. Viewport, scissor and stencil reference are dynamic. */
typedef struct dfx_vk_recipe {
    dfx_vk_pass pass; /* with no defaults left to select */
    uint32_t options;
    uint32_t blend;                     /* a dfx_blend */
    uint32_t depth_test;                /* a dfx_depth_test */
    uint16_t keeps_depth, stencil_mask; /* 0: no test */
    VkPrimitiveTopology topology;
    VkCullModeFlags cull_mode;
    VkFrontFace front_face;
    VkBool32 primitive_restart;
    uint32_t attribute_count, binding_count;
    VkVertexInputAttributeDescription attributes[DFX_VK_ATTRIBUTES];
    VkVertexInputBindingDescription bindings[DFX_VK_ATTRIBUTES];
} dfx_vk_recipe;

typedef struct dfx_vk_pipeline {
    struct dfx_vk_pipeline *next;
    const char *vertex, *fragment;
    dfx_vk_recipe recipe;
    VkPipeline handle;
    dfx_vk_binding bindings[DFX_VK_BINDINGS];
    uint64_t released; /* not 0: one more than the frame in which it was */
} dfx_vk_pipeline;

typedef struct dfx_vk_pipelines {
    VkDescriptorSetLayout set_layout;   /* of the library's shaders */
    VkDescriptorSetLayout games_layout; /* of a game's with a public include */
    VkPipelineLayout layout;
    dfx_vk_pipeline *list;
    VkPipelineRenderingCreateInfo captures[2]; /* by dfx_vk_capture */
    VkFormat crowd_format;
} dfx_vk_pipelines;

/* Sweep them even if this fails. */
dfx_result dfx_vk_pipelines_open(dfx_vk_device *device, dfx_vk_pipelines *pipelines);

dfx_result dfx_vk_pipeline_find(dfx_vk_device *device, dfx_vk_pipelines *pipelines, const dfx_shader *shader,
                                const dfx_vk_recipe *recipe, const dfx_vk_pipeline **found);

/* `pass` is a capture's, with a colour attachment if it is a crowd's. */
void dfx_vk_pipeline_fill(dfx_vk_pipelines *pipelines, const dfx_vk_pass *pass, bool reversed,
                          VkGraphicsPipelineCreateInfo *info);

void dfx_vk_pipelines_forget(const dfx_vk_device *device, dfx_vk_pipelines *pipelines, VkRenderPass pass);
/* Destroys those that were released in a finished frame, or everything. */
void dfx_vk_pipelines_sweep(dfx_vk_device *device, dfx_vk_pipelines *pipelines, bool all);

/* Keeps the culling of back faces, but not that of front faces, nor depth bias or clamping. */
void dfx_vk_pipeline_drop_shadow_states(VkGraphicsPipelineCreateInfo *info);

#endif
