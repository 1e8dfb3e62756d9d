#include "vulkan/pipeline.h"

#include <string.h>

#define RGBA (VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT)
#define BOTH_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)
#define ALL_BITS 0xFF

static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                                VK_DYNAMIC_STATE_STENCIL_REFERENCE};
static const VkPipelineDynamicStateCreateInfo dynamic_state = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = sizeof dynamic_states / sizeof *dynamic_states,
    .pDynamicStates = dynamic_states};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};

static const VkPipelineColorBlendAttachmentState blends[] = {
    [DFX_BLEND_OFF] = {.colorWriteMask = RGBA},
    [DFX_BLEND_OVER] = {VK_TRUE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD,
                        VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD, RGBA},
    [DFX_BLEND_MAX] = {.blendEnable = VK_TRUE,
                       .colorBlendOp = VK_BLEND_OP_MAX,
                       .alphaBlendOp = VK_BLEND_OP_MAX,
                       .colorWriteMask = RGBA}};

static const VkCompareOp comparisons[] = {[DFX_DEPTH_TEST_OFF] = VK_COMPARE_OP_ALWAYS,
                                          [DFX_DEPTH_TEST_ALWAYS] = VK_COMPARE_OP_ALWAYS,
                                          [DFX_DEPTH_TEST_GREATER] = VK_COMPARE_OP_GREATER,
                                          [DFX_DEPTH_TEST_GREATER_OR_EQUAL] = VK_COMPARE_OP_GREATER_OR_EQUAL,
                                          [DFX_DEPTH_TEST_LESS_OR_EQUAL] = VK_COMPARE_OP_LESS_OR_EQUAL};

static dfx_result make_set_layout(dfx_vk_device *device, uint32_t blocks, uint32_t count, VkShaderStageFlags stages,
                                  VkDescriptorSetLayout *layout) {
    VkDescriptorSetLayoutBinding bindings[DFX_VK_BINDINGS];
    for (uint32_t i = 0; i < count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            i, i < blocks ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, stages,
            NULL};
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = bindings};
    return DFX_VK_CREATE(device, DescriptorSetLayout, &info, layout);
}

dfx_result dfx_vk_pipelines_open(dfx_vk_device *device, dfx_vk_pipelines *pipelines) {
    DFX_TRY(make_set_layout(device, DFX_VK_SET_BLOCKS, DFX_VK_BINDINGS, BOTH_STAGES, &pipelines->set_layout));
    DFX_TRY(make_set_layout(device, 1, 1 + DFX_VK_SHADER_TEXTURES, VK_SHADER_STAGE_ALL, &pipelines->games_layout));
    const VkPushConstantRange constants = {BOTH_STAGES, 0, DFX_PASS_VECTORS * sizeof(int32_t[4])};
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = 1,
                                             .pSetLayouts = &pipelines->set_layout,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &constants};
    return DFX_VK_CREATE(device, PipelineLayout, &info, &pipelines->layout);
}

static VkPipelineRenderingCreateInfo rendering_of(const dfx_vk_pass *pass, const VkFormat *colors) {
    return (VkPipelineRenderingCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                           .colorAttachmentCount = pass->color_count,
                                           .pColorAttachmentFormats = colors,
                                           .depthAttachmentFormat = pass->depth_format,
                                           .stencilAttachmentFormat = pass->stencil_format};
}

static VkPipelineDepthStencilStateCreateInfo tests_of(const dfx_vk_recipe *recipe) {
    const VkStencilOpState equal = {.compareOp = VK_COMPARE_OP_EQUAL, .compareMask = recipe->stencil_mask};
    bool tests_depth = recipe->depth_test != DFX_DEPTH_TEST_OFF;
    return (VkPipelineDepthStencilStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = tests_depth,
                                                   .depthWriteEnable = tests_depth && !recipe->keeps_depth,
                                                   .depthCompareOp = comparisons[recipe->depth_test],
                                                   .stencilTestEnable = recipe->stencil_mask != 0,
                                                   .front = equal,
                                                   .back = equal};
}

static dfx_result build(dfx_vk_device *device, VkPipelineLayout layout, const dfx_vk_recipe *recipe,
                        const VkPipelineShaderStageCreateInfo stages[2], VkPipeline *handle) {
    const dfx_vk_pass *pass = &recipe->pass;
    const VkPipelineColorBlendAttachmentState colors[sizeof pass->color_formats / sizeof(VkFormat)] = {
        blends[recipe->blend]};
    const VkPipelineRenderingCreateInfo rendering = rendering_of(pass, pass->color_formats);
    const VkPipelineDepthStencilStateCreateInfo tests = tests_of(recipe);
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = pass->render_pass ? NULL : &rendering,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                    .vertexBindingDescriptionCount = recipe->binding_count,
                                                    .pVertexBindingDescriptions = recipe->bindings,
                                                    .vertexAttributeDescriptionCount = recipe->attribute_count,
                                                    .pVertexAttributeDescriptions = recipe->attributes},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                      .topology = recipe->topology,
                                                      .primitiveRestartEnable = recipe->primitive_restart},
        .pViewportState = &one_viewport,
        .pRasterizationState = &(
            VkPipelineRasterizationStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                    .cullMode = recipe->cull_mode,
                                                    .frontFace = recipe->front_face,
                                                    .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = (VkSampleCountFlagBits)pass->samples},
        .pDepthStencilState = &tests,
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                   .attachmentCount = pass->color_count,
                                                   .pAttachments = colors},
        .pDynamicState = &dynamic_state,
        .layout = layout,
        .renderPass = pass->render_pass,
        .subpass = pass->subpass};
    return dfx_vk_check(device, "vkCreateGraphicsPipelines",
                        device->vk.CreateGraphicsPipelines(device->handle, device->desc.pipeline_cache, 1, &info,
                                                           device->desc.callbacks, handle));
}

static dfx_result link_and_build(dfx_vk_device *device, VkPipelineLayout layout, const dfx_shader *shader,
                                 dfx_vk_pipeline *pipeline) {
    const VkSpecializationMapEntry entry = {.size = sizeof shader->options};
    const VkSpecializationInfo options = {1, &entry, sizeof shader->options, &shader->options};
    VkShaderModule modules[2];
    dfx_result result = dfx_vk_link(device, shader, modules, pipeline->bindings);
    VkPipelineShaderStageCreateInfo stages[2];
    for (int i = 0; i < 2; i++) {
        stages[i] =
            (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT,
                                              .module = modules[i],
                                              .pName = "main",
                                              .pSpecializationInfo = &options};
    }
    result = result == DFX_OK ? build(device, layout, &pipeline->recipe, stages, &pipeline->handle) : result;
    DFX_VK_DESTROY(device, ShaderModule, modules[0]);
    DFX_VK_DESTROY(device, ShaderModule, modules[1]);
    return result;
}

dfx_result dfx_vk_pipeline_find(dfx_vk_device *device, dfx_vk_pipelines *pipelines, const dfx_shader *shader,
                                const dfx_vk_recipe *recipe, const dfx_vk_pipeline **found) {
    for (*found = pipelines->list; *found; *found = (*found)->next) {
        const dfx_vk_pipeline *kept = *found;
        if (!kept->released && memcmp(&kept->recipe, recipe, sizeof *recipe) == 0 &&
            strcmp(kept->fragment, shader->fragment) == 0 && strcmp(kept->vertex, shader->vertex) == 0) {
            return DFX_OK;
        }
    }
    dfx_vk_pipeline *added = dfx_allocate(device->services, 1, sizeof *added);
    if (!added) {
        return DFX_ERROR_MEMORY;
    }
    *added = (dfx_vk_pipeline){
        .next = pipelines->list, .vertex = shader->vertex, .fragment = shader->fragment, .recipe = *recipe};
    dfx_result result = link_and_build(device, pipelines->layout, shader, added);
    if (result != DFX_OK) {
        dfx_release(device->services, added);
        return result;
    }
    *found = pipelines->list = added;
    return DFX_OK;
}

#define REPLACE_STENCIL                                                                                                \
    { .passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .writeMask = ALL_BITS }
#define CAPTURE_TESTS(comparison)                                                                                      \
    {                                                                                                                  \
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,               \
        .depthWriteEnable = VK_TRUE, .depthCompareOp = (comparison), .stencilTestEnable = VK_TRUE,                     \
        .front = REPLACE_STENCIL, .back = REPLACE_STENCIL                                                              \
    }

void dfx_vk_pipeline_fill(dfx_vk_pipelines *pipelines, const dfx_vk_pass *pass, bool reversed,
                          VkGraphicsPipelineCreateInfo *info) {
    static const VkPipelineDepthStencilStateCreateInfo tests[2] = {CAPTURE_TESTS(VK_COMPARE_OP_LESS_OR_EQUAL),
                                                                   CAPTURE_TESTS(VK_COMPARE_OP_GREATER_OR_EQUAL)};
    static const VkPipelineMultisampleStateCreateInfo one_sample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    static const VkPipelineColorBlendStateCreateInfo colors[2] = {
        {.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO},
        {.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
         .attachmentCount = 1,
         .pAttachments = &blends[DFX_BLEND_OFF]}};
    uint32_t is_crowd = pass->color_count;
    pipelines->crowd_format = is_crowd ? pass->color_formats[0] : pipelines->crowd_format;
    pipelines->captures[is_crowd] = rendering_of(pass, &pipelines->crowd_format);
    info->sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO;
    info->pNext = pass->render_pass ? NULL : &pipelines->captures[is_crowd];
    info->pViewportState = &one_viewport;
    info->pMultisampleState = &one_sample;
    info->pDepthStencilState = &tests[reversed];
    info->pColorBlendState = &colors[is_crowd];
    info->pDynamicState = &dynamic_state;
    info->renderPass = pass->render_pass;
    info->subpass = 0;
}

#define PLAIN_RASTER(culled, front)                                                                                    \
    {                                                                                                                  \
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .cullMode = (culled),                     \
        .frontFace = (front), .lineWidth = 1                                                                           \
    }

void dfx_vk_pipeline_drop_shadow_states(VkGraphicsPipelineCreateInfo *info) {
    static const VkPipelineRasterizationStateCreateInfo plain[2][2] = {
        {PLAIN_RASTER(VK_CULL_MODE_NONE, VK_FRONT_FACE_COUNTER_CLOCKWISE),
         PLAIN_RASTER(VK_CULL_MODE_NONE, VK_FRONT_FACE_CLOCKWISE)},
        {PLAIN_RASTER(VK_CULL_MODE_BACK_BIT, VK_FRONT_FACE_COUNTER_CLOCKWISE),
         PLAIN_RASTER(VK_CULL_MODE_BACK_BIT, VK_FRONT_FACE_CLOCKWISE)}};
    const VkPipelineRasterizationStateCreateInfo *given = info->pRasterizationState;
    given = given ? given : plain[0];
    info->pRasterizationState =
        &plain[given->cullMode == VK_CULL_MODE_BACK_BIT][given->frontFace == VK_FRONT_FACE_CLOCKWISE];
}

void dfx_vk_pipelines_forget(const dfx_vk_device *device, dfx_vk_pipelines *pipelines, VkRenderPass pass) {
    for (dfx_vk_pipeline *kept = pipelines->list; kept; kept = kept->next) {
        if (pass && !kept->released && kept->recipe.pass.render_pass == pass) {
            kept->released = device->frame + 1;
        }
    }
}

void dfx_vk_pipelines_sweep(dfx_vk_device *device, dfx_vk_pipelines *pipelines, bool all) {
    for (dfx_vk_pipeline **link = &pipelines->list; *link;) {
        dfx_vk_pipeline *kept = *link;
        if (all || (kept->released && dfx_vk_is_finished(device, kept->released - 1))) {
            *link = kept->next;
            DFX_VK_DESTROY(device, Pipeline, kept->handle);
            dfx_release(device->services, kept);
        } else {
            link = &kept->next;
        }
    }
    if (all) {
        DFX_VK_DESTROY(device, PipelineLayout, pipelines->layout);
        DFX_VK_DESTROY(device, DescriptorSetLayout, pipelines->set_layout);
        DFX_VK_DESTROY(device, DescriptorSetLayout, pipelines->games_layout);
    }
}
