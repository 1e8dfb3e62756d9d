/* Pipelines and meshes. */
#include "game.h"

#include <cglm/cglm.h>
#include <figure.h>
#include <stdlib.h>
#include <string.h>

#include "game_spirv.h"

/* The blocks are a ring, which outlasts the frames in flight. */
enum { SHADERS = sizeof game_spirv / sizeof *game_spirv, MOST_OBJECTS = 8, BLOCKS = 256, BLOCK_BYTES = 1024 };

/* That of shaders/place.glsl. */
typedef struct block {
    mat4 world_to_clip;
    vec4 color;
    mat4 joints[FIGURE_JOINTS];
} block;

typedef struct mesh {
    headless_buffer vertices, indices;
    uint32_t index_count;
} mesh;

static struct {
    mesh hero, box;
    headless_buffer blocks;
    uint32_t draws;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkShaderModule shaders[SHADERS];
    VkPipelineLayout layouts[MOST_OBJECTS];
    VkPipeline pipelines[MOST_OBJECTS];
    int layout_count, pipeline_count;
} held;

static mesh upload(const game *g, const figure_mesh *source) {
    return (mesh){headless_vk_buffer(&g->vk, source->vertices, source->vertex_count * sizeof *source->vertices),
                  headless_vk_buffer(&g->vk, source->indices, source->index_count * sizeof *source->indices),
                  source->index_count};
}

static void load_meshes(const game *g) {
    figure_mesh hero;
    if (!figure_build(&hero)) {
        exit(1);
    }
    held.hero = upload(g, &hero);
    figure_free(&hero);
    figure_vertex vertices[FIGURE_CUBE_VERTICES];
    uint32_t indices[FIGURE_CUBE_INDICES];
    const figure_mesh cube = figure_cube(vertices, indices);
    held.box = upload(g, &cube);
}

static void make_set(const game *g) {
    VkDevice device = g->vk.device;
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    const VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_VERTEX_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = 1,
                                             .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    headless_vk_check(vkCreateDescriptorSetLayout(device, &layout, NULL, &held.set_layout));
    headless_vk_check(vkCreateDescriptorPool(device, &pool, NULL, &held.pool));
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, held.pool, 1,
                                             &held.set_layout};
    headless_vk_check(vkAllocateDescriptorSets(device, &set, &held.set));
    held.blocks = headless_vk_buffer(&g->vk, NULL, (size_t)BLOCKS * BLOCK_BYTES);
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = held.set,
                                        .descriptorCount = 1,
                                        .descriptorType = type,
                                        .pBufferInfo = &(VkDescriptorBufferInfo){held.blocks.buffer, 0, sizeof(block)}};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

void game_load(const game *g) {
    load_meshes(g);
    make_set(g);
    game_make_layout(g, VK_NULL_HANDLE);
    for (int i = 0; i < SHADERS; i++) {
        held.shaders[i] = headless_vk_shader(&g->vk, game_spirv[i].words, game_spirv[i].bytes);
    }
}

void game_unload(const game *g) {
    VkDevice device = g->vk.device;
    for (int i = 0; i < MOST_OBJECTS; i++) {
        vkDestroyPipeline(device, held.pipelines[i], NULL);
        vkDestroyPipelineLayout(device, held.layouts[i], NULL);
    }
    for (int i = 0; i < SHADERS; i++) {
        vkDestroyShaderModule(device, held.shaders[i], NULL);
    }
    headless_buffer *buffers[] = {&held.hero.vertices, &held.hero.indices, &held.box.vertices, &held.box.indices,
                                  &held.blocks};
    for (size_t i = 0; i < sizeof buffers / sizeof(void *); i++) {
        headless_vk_destroy_buffer(&g->vk, buffers[i]);
    }
    vkDestroyDescriptorPool(device, held.pool, NULL);
    vkDestroyDescriptorSetLayout(device, held.set_layout, NULL);
}

VkPipelineLayout game_make_layout(const game *g, VkDescriptorSetLayout second_set) {
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = second_set ? 2 : 1,
                                               .pSetLayouts = (VkDescriptorSetLayout[]){held.set_layout, second_set}};
    headless_vk_check(vkCreatePipelineLayout(g->vk.device, &layout, NULL, &held.layouts[held.layout_count]));
    return held.layouts[held.layout_count++];
}

static VkShaderModule shader_named(const char *name) {
    for (int i = 0; name && i < SHADERS; i++) {
        if (strcmp(game_spirv[i].name, name) == 0) {
            return held.shaders[i];
        }
    }
    return VK_NULL_HANDLE;
}

void game_describe_pipeline(const game *g, headless_pipeline *pipeline, const char *vertex, const char *fragment) {
    static const VkVertexInputBindingDescription binding = {.stride = sizeof(figure_vertex)};
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(figure_vertex, position)},
        {1, 0, VK_FORMAT_R8G8B8A8_UINT, offsetof(figure_vertex, joints)},
        {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(figure_vertex, weights)},
        {3, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(figure_vertex, normal)},
        {4, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(figure_vertex, color)}};
    static dfx_vk_pass pass;
    pass.render_pass = g->render_pass;
    headless_vk_describe_pipeline(pipeline, &pass, held.layouts[0], shader_named(vertex), shader_named(fragment));
    pipeline->vertices.vertexBindingDescriptionCount = 1;
    pipeline->vertices.pVertexBindingDescriptions = &binding;
    pipeline->vertices.vertexAttributeDescriptionCount = strcmp(vertex, "mesh.vert.glsl") == 0 ? 5 : 3;
    pipeline->vertices.pVertexAttributeDescriptions = attributes;
    pipeline->raster.cullMode = VK_CULL_MODE_BACK_BIT;
}

VkPipeline game_make_pipeline(const game *g, const headless_pipeline *pipeline) {
    return held.pipelines[held.pipeline_count++] = headless_vk_pipeline(&g->vk, pipeline);
}

static block block_for(const float view[16], const float projection[16], const float color[3]) {
    block made = {.color = {color[0], color[1], color[2]}};
    mat4 to_view;
    memcpy(to_view, view, sizeof to_view);
    memcpy(made.world_to_clip, projection, sizeof made.world_to_clip);
    glm_mat4_mul(made.world_to_clip, to_view, made.world_to_clip);
    return made;
}

static void draw(const game *g, VkPipeline pipeline, const mesh *shape, const block *values, uint32_t instances) {
    const uint32_t offset = held.draws++ % BLOCKS * BLOCK_BYTES;
    memcpy((char *)held.blocks.bytes + offset, values, sizeof *values);
    vkCmdBindPipeline(g->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(g->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, held.layouts[0], 0, 1, &held.set, 1, &offset);
    vkCmdBindVertexBuffers(g->commands, 0, 1, &shape->vertices.buffer, &(VkDeviceSize){0});
    vkCmdBindIndexBuffer(g->commands, shape->indices.buffer, 0, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(g->commands, shape->index_count, instances, 0, 0, 0);
}

void game_draw_hero_from(const game *g, VkPipeline pipeline, const float view[16], const float projection[16]) {
    block values = block_for(view, projection, (const float[]){0.05f, 0.2f, 0.7f});
    mat4 model;
    figure_pose(1.1f * g->time, 1, g->time, (float(*)[16])values.joints);
    glm_translate_make(model, (vec3){g->hero[0], g->hero[1], g->hero[2]});
    glm_rotate_y(model, g->heading, model);
    for (int i = 0; i < FIGURE_JOINTS; i++) {
        glm_mat4_mul(model, values.joints[i], values.joints[i]);
    }
    draw(g, pipeline, &held.hero, &values, 1);
}

void game_draw_hero(const game *g, VkPipeline pipeline) {
    game_draw_hero_from(g, pipeline, g->view, g->projection);
}

void game_draw_boxes(const game *g, VkPipeline pipeline, const game_box *boxes, uint32_t count) {
    block values = block_for(g->view, g->projection, boxes->color);
    for (uint32_t i = 0; i < count; i++) {
        const float *at = boxes[i].center;
        const float *size = boxes[i].size;
        glm_mat4_copy((mat4){{size[0]}, {0, size[1]}, {0, 0, size[2]}, {at[0], at[1], at[2], 1}}, values.joints[i]);
    }
    draw(g, pipeline, &held.box, &values, count);
}
