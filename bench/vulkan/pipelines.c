#include "pipelines.h"

#include <string.h>

#include "bench_spirv.h"

vk_layout vk_layout_make(VkDescriptorType type, VkShaderStageFlags stage, uint32_t count) {
    VkDescriptorSetLayoutBinding bindings[GPU_INPUTS];
    for (uint32_t i = 0; i < count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){i, type, 1, stage, NULL};
    }
    vk_layout made;
    const VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = bindings};
    headless_vk_check(vkCreateDescriptorSetLayout(vk.device, &set, NULL, &made.set));
    const VkPushConstantRange constants = {VK_BOTH_STAGES, 0, VK_VIEW_BYTES + VK_DRAW_BYTES};
    const VkPipelineLayoutCreateInfo pipeline = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                 .setLayoutCount = 1,
                                                 .pSetLayouts = &made.set,
                                                 .pushConstantRangeCount = 1,
                                                 .pPushConstantRanges = &constants};
    headless_vk_check(vkCreatePipelineLayout(vk.device, &pipeline, NULL, &made.pipeline));
    return made;
}

void vk_layout_free(const vk_layout *layout) {
    vkDestroyPipelineLayout(vk.device, layout->pipeline, NULL);
    vkDestroyDescriptorSetLayout(vk.device, layout->set, NULL);
}

VkDescriptorSet vk_layout_allocate(const vk_layout *layout, VkDescriptorPool pool) {
    const VkDescriptorSetAllocateInfo one = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                             .descriptorPool = pool,
                                             .descriptorSetCount = 1,
                                             .pSetLayouts = &layout->set};
    VkDescriptorSet set = VK_NULL_HANDLE;
    headless_vk_check(vkAllocateDescriptorSets(vk.device, &one, &set));
    return set;
}

VkFormat vk_color_format(gpu_target_kind kind) {
    static const VkFormat formats[] = {[GPU_SCENE] = VK_FORMAT_R8G8B8A8_UNORM, [GPU_SEEDS] = VK_FORMAT_R32_UINT};
    return formats[kind];
}

VkFormat vk_depth_format(gpu_target_kind kind) {
    if (kind != GPU_SCENE) {
        return kind == GPU_MASK ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED;
    }
    /* Every device has one of these two. */
    VkFormatProperties packed;
    vkGetPhysicalDeviceFormatProperties(vk.physical_device, VK_FORMAT_D24_UNORM_S8_UINT, &packed);
    return packed.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT ? VK_FORMAT_D24_UNORM_S8_UINT
                                                                                         : VK_FORMAT_D32_SFLOAT_S8_UINT;
}

static VkPipelineShaderStageCreateInfo make_stage(VkShaderStageFlagBits stage, const char *file) {
    VkPipelineShaderStageCreateInfo made = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .pName = "main"};
    for (size_t i = 0; i < sizeof bench_spirv / sizeof *bench_spirv; i++) {
        if (strcmp(bench_spirv[i].name, file) == 0) {
            made.module = headless_vk_shader(&vk, bench_spirv[i].words, bench_spirv[i].bytes);
        }
    }
    bench_require(made.module, file);
    return made;
}

static void make_stages(const gpu_pipeline_desc *desc, bool crowd, bool shades,
                        VkPipelineShaderStageCreateInfo stages[2]) {
    static const char *const vertex[2][3] = {{"screen.vert.glsl", "figure_depth.vert.glsl", "instance_depth.vert.glsl"},
                                             {"screen.vert.glsl", "figure.vert.glsl", "instance.vert.glsl"}};
    const char *fragment = desc->shape == GPU_SCREEN ? desc->fragment : "tint.frag.glsl";
    stages[0] = make_stage(VK_SHADER_STAGE_VERTEX_BIT, crowd ? "member.vert.glsl" : vertex[shades][desc->shape]);
    stages[1] = make_stage(VK_SHADER_STAGE_FRAGMENT_BIT, crowd ? "member.frag.glsl" : fragment);
}

static VkPipelineVertexInputStateCreateInfo vertex_input(gpu_shape shape) {
    static const VkVertexInputBindingDescription buffers[] = {{0, sizeof(figure_vertex), VK_VERTEX_INPUT_RATE_VERTEX},
                                                              {1, 64, VK_VERTEX_INPUT_RATE_INSTANCE}};
    /* A figure has the first four, and instances the last six. */
    static const VkVertexInputAttributeDescription attributes[] = {
        {2, 0, VK_FORMAT_R8G8B8A8_UINT, offsetof(figure_vertex, joints)},
        {3, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(figure_vertex, weights)},
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(figure_vertex, position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(figure_vertex, color)},
        {4, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 0},
        {5, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 16},
        {6, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 32},
        {7, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 48}};
    static const uint32_t counts[][2] = {[GPU_FIGURE] = {1, 4}, [GPU_INSTANCES] = {2, 6}};
    return (VkPipelineVertexInputStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                  .vertexBindingDescriptionCount = counts[shape][0],
                                                  .pVertexBindingDescriptions = buffers,
                                                  .vertexAttributeDescriptionCount = counts[shape][1],
                                                  .pVertexAttributeDescriptions =
                                                      &attributes[shape == GPU_INSTANCES ? 2 : 0]};
}

static VkPipelineDepthStencilStateCreateInfo tests(const gpu_pipeline_desc *desc) {
    static const VkCompareOp comparisons[] = {VK_COMPARE_OP_ALWAYS, VK_COMPARE_OP_LESS, VK_COMPARE_OP_LESS_OR_EQUAL,
                                              VK_COMPARE_OP_GREATER};
    const VkStencilOpState stencil = {.passOp = VK_STENCIL_OP_REPLACE,
                                      .compareOp =
                                          desc->stencil == GPU_MARK ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_NOT_EQUAL,
                                      .compareMask = 0xFF,
                                      .writeMask = 0xFF,
                                      .reference = 1};
    return (VkPipelineDepthStencilStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = desc->depth != GPU_NO_DEPTH,
                                                   .depthWriteEnable = desc->depth == GPU_WRITE_NEAREST,
                                                   .depthCompareOp = comparisons[desc->depth],
                                                   .stencilTestEnable = desc->stencil != GPU_NO_STENCIL,
                                                   .front = stencil,
                                                   .back = stencil};
}

static VkPipelineColorBlendAttachmentState blending(gpu_color_write color) {
    return (VkPipelineColorBlendAttachmentState){.blendEnable = color == GPU_PREMULTIPLIED,
                                                 .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                 .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                 .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 .colorWriteMask = color == GPU_NO_COLOR ? 0 : 0xF};
}

/* The states that are the same in every pipeline. */
static VkGraphicsPipelineCreateInfo common_states(void) {
    static const VkDynamicState window[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    static const VkPipelineDynamicStateCreateInfo dynamic = {.sType =
                                                                 VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                             .dynamicStateCount = 2,
                                                             .pDynamicStates = window};
    static const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    static const VkPipelineRasterizationStateCreateInfo both_faces = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    static const VkPipelineMultisampleStateCreateInfo one_sample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    return (VkGraphicsPipelineCreateInfo){.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &both_faces,
                                          .pMultisampleState = &one_sample,
                                          .pDynamicState = &dynamic};
}

VkPipeline vk_pipeline_make(const gpu_pipeline_desc *desc, VkPipelineLayout layout, dfx_vk *fx) {
    const bool crowd = fx && desc->shape == GPU_INSTANCES;
    const VkFormat color = vk_color_format(desc->target);
    const VkFormat depth = desc->depth ? vk_depth_format(desc->target) : VK_FORMAT_UNDEFINED;
    const VkPipelineRenderingCreateInfo formats = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                   .colorAttachmentCount = color != VK_FORMAT_UNDEFINED,
                                                   .pColorAttachmentFormats = &color,
                                                   .depthAttachmentFormat = depth,
                                                   .stencilAttachmentFormat = color ? depth : VK_FORMAT_UNDEFINED};
    const VkPipelineVertexInputStateCreateInfo input = vertex_input(desc->shape);
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology =
            desc->shape == GPU_SCREEN ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineDepthStencilStateCreateInfo depth_stencil = tests(desc);
    const VkPipelineColorBlendAttachmentState blend = blending(desc->color);
    const VkPipelineColorBlendStateCreateInfo blends = {.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                        .attachmentCount = formats.colorAttachmentCount,
                                                        .pAttachments = &blend};
    VkPipelineShaderStageCreateInfo stages[2];
    const bool shades = crowd || (color && desc->color != GPU_NO_COLOR);
    make_stages(desc, crowd, shades, stages);
    VkGraphicsPipelineCreateInfo info = common_states();
    info.pNext = &formats;
    info.stageCount = shades ? 2 : 1;
    info.pStages = stages;
    info.pVertexInputState = &input;
    info.pInputAssemblyState = &assembly;
    info.pDepthStencilState = &depth_stencil;
    info.pColorBlendState = &blends;
    info.layout = layout;
    if (fx) {
        const uint32_t capture = crowd ? DFX_VK_CAPTURE_CROWD : DFX_VK_CAPTURE_SUBJECT;
        bench_require(dfx_vk_fill_pipeline(fx, capture, DFX_DEPTH_STANDARD, &info) == DFX_OK, dfx_vk_message(fx));
    }
    VkPipeline made = VK_NULL_HANDLE;
    headless_vk_check(vkCreateGraphicsPipelines(vk.device, VK_NULL_HANDLE, 1, &info, NULL, &made));
    vkDestroyShaderModule(vk.device, stages[0].module, NULL);
    vkDestroyShaderModule(vk.device, stages[1].module, NULL);
    return made;
}
