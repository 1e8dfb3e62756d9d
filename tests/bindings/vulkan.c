/* The includes' inputs in a descriptor set of the game's. */
#include "bindings/sheet.h"
#include "support/vulkan/state.h"

#include "sheet_spirv.h"

enum { OVERLAP_BINDING = 1, GROUND_BINDING = 4, BINDINGS = 6 };

typedef struct renderer {
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline pipeline;
} renderer;

static VkDescriptorType type_at(uint32_t binding) {
    return binding == OVERLAP_BINDING || binding == GROUND_BINDING ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                                   : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static void make_set(VkDevice device, renderer *own) {
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    VkDescriptorPoolSize sizes[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){1 + i, type_at(1 + i), 1, VK_SHADER_STAGE_FRAGMENT_BIT};
        sizes[i] = (VkDescriptorPoolSize){type_at(1 + i), 1};
    }
    const VkDescriptorSetLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0,
                                                    BINDINGS, bindings};
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, BINDINGS, sizes};
    headless_vk_check(vkCreateDescriptorSetLayout(device, &layout, NULL, &own->set_layout));
    headless_vk_check(vkCreateDescriptorPool(device, &pool, NULL, &own->pool));
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, own->pool, 1,
                                             &own->set_layout};
    headless_vk_check(vkAllocateDescriptorSets(device, &set, &own->set));
}

static void make_pipeline(VkDevice device, renderer *own, const dfx_vk_pass *pass) {
    const VkPushConstantRange matrix = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(mat4)};
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &own->set_layout, 1, &matrix};
    headless_vk_check(vkCreatePipelineLayout(device, &layout, NULL, &own->layout));
    VkShaderModule vertex = headless_vk_shader(&stage_device, sheet_spirv_sheet_vert, sizeof sheet_spirv_sheet_vert);
    VkShaderModule fragment = headless_vk_shader(&stage_device, sheet_spirv_sheet_frag, sizeof sheet_spirv_sheet_frag);
    headless_pipeline pipeline;
    headless_vk_describe_pipeline(&pipeline, pass, own->layout, vertex, fragment);
    pipeline.assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    own->pipeline = headless_vk_pipeline(&stage_device, &pipeline);
    vkDestroyShaderModule(device, vertex, NULL);
    vkDestroyShaderModule(device, fragment, NULL);
}

static void write_inputs(VkDescriptorSet set, uint32_t first_binding, const dfx_vk_shader_inputs *inputs) {
    for (uint32_t i = 0; i <= DFX_VK_SHADER_TEXTURES; i++) {
        const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = set,
                                            .dstBinding = first_binding + i,
                                            .descriptorCount = 1,
                                            .descriptorType = type_at(first_binding + i),
                                            .pImageInfo = i ? &inputs->images[i - 1] : NULL,
                                            .pBufferInfo = &inputs->buffer};
        vkUpdateDescriptorSets(stage_device.device, 1, &write, 0, NULL);
    }
}

static picture draw_sheet(stage *s, const renderer *own) {
    VkCommandBuffer commands = s->vulkan->commands;
    mat4 world_to_clip;
    sheet_matrix(s, world_to_clip);
    stage_convert_clip(s, (float *)world_to_clip);
    stage_set_in_pass(s, true);
    stage_aim(s);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, own->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, own->layout, 0, 1, &own->set, 0, NULL);
    vkCmdPushConstants(commands, own->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof world_to_clip, world_to_clip);
    vkCmdDraw(commands, 4, 1, 0, 0);
    return stage_read(s);
}

TEST(both_includes_share_one_set_with_the_librarys_buffer_or_the_games) {
    VkDevice device = stage_device.device;
    yard y = sheet_open();
    const vulkan_stage *v = y.stage->vulkan;
    renderer own;
    make_set(device, &own);
    make_pipeline(device, &own, &v->pass);
    dfx_vk_shader_inputs overlap = {sizeof overlap};
    dfx_vk_shader_inputs ground = {sizeof ground};
    assert_ok(dfx_vk_get_overlap_inputs(v->fx, &sheet_overlap, &overlap));
    assert_ok(dfx_vk_get_ground_inputs(v->ground, &ground));
    headless_buffer copy = headless_vk_buffer(&stage_device, ground.bytes, ground.byte_count);
    ground.buffer = (VkDescriptorBufferInfo){copy.buffer, 0, ground.byte_count};
    write_inputs(own.set, OVERLAP_BINDING, &overlap);
    write_inputs(own.set, GROUND_BINDING, &ground);
    assert_gap_and_dent_in(draw_sheet(y.stage, &own));

    headless_vk_destroy_buffer(&stage_device, &copy);
    vkDestroyPipeline(device, own.pipeline, NULL);
    vkDestroyPipelineLayout(device, own.layout, NULL);
    vkDestroyDescriptorPool(device, own.pool, NULL);
    vkDestroyDescriptorSetLayout(device, own.set_layout, NULL);
    yard_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_includes_share_one_set_with_the_librarys_buffer_or_the_games)};
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
