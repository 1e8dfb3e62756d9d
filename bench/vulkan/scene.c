#include "scene.h"

#include <stdlib.h>
#include <string.h>

enum { VERTICES, INDICES, MESH_BUFFERS };

/* figure.vert.glsl's uniform block, padded to the largest alignment that a device may ask for. */
typedef struct figure_block {
    float to_clip[16];
    bench_pose pose;
    float padding[32];
} figure_block;

static struct {
    const lineup *scene;
    vk_layout layout;
    VkDescriptorSet blocks_set;
    headless_buffer figure[MESH_BUFFERS], cube[MESH_BUFFERS], matrices;
    headless_buffer blocks; /* a game has written them for its scene, so a second draw uploads nothing */
} game;

static void upload_mesh(const figure_mesh *mesh, headless_buffer buffers[MESH_BUFFERS]) {
    buffers[VERTICES] = vk_static_buffer(mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    buffers[INDICES] = vk_static_buffer(mesh->indices, mesh->index_count * sizeof *mesh->indices);
}

static void upload_poses(const lineup *scene, VkDescriptorPool pool) {
    figure_block *blocks = bench_allocate((size_t)scene->count, sizeof *blocks);
    for (int i = 0; i < scene->count; i++) {
        memcpy(blocks[i].to_clip, scene->to_clip[i], sizeof blocks[i].to_clip);
        blocks[i].pose = scene->poses[i];
    }
    game.blocks = vk_static_buffer(blocks, (size_t)scene->count * sizeof *blocks);
    free(blocks);
    game.blocks_set = vk_layout_allocate(&game.layout, pool);
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = game.blocks_set,
                                        .descriptorCount = 1,
                                        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                        .pBufferInfo =
                                            &(VkDescriptorBufferInfo){game.blocks.buffer, 0, sizeof *blocks}};
    vkUpdateDescriptorSets(vk.device, 1, &write, 0, NULL);
}

VkPipelineLayout vk_scene_load(const lineup *scene, VkDescriptorPool pool) {
    game.scene = scene;
    game.layout = vk_layout_make(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, VK_SHADER_STAGE_VERTEX_BIT, 1);
    upload_mesh(&scene->figure, game.figure);
    upload_mesh(&scene->cube, game.cube);
    game.matrices = vk_static_buffer(scene->to_clip, (size_t)(scene->count + LINEUP_BOXES) * sizeof *scene->to_clip);
    if (scene->poses) {
        upload_poses(scene, pool);
    }
    return game.layout.pipeline;
}

void vk_scene_unload(void) {
    for (int i = 0; i < MESH_BUFFERS; i++) {
        headless_vk_destroy_buffer(&vk, &game.figure[i]);
        headless_vk_destroy_buffer(&vk, &game.cube[i]);
    }
    headless_vk_destroy_buffer(&vk, &game.matrices);
    headless_vk_destroy_buffer(&vk, &game.blocks);
    vk_layout_free(&game.layout);
}

static void bind_mesh(VkPipeline pipeline, const headless_buffer mesh[MESH_BUFFERS], uint32_t vertex_buffers) {
    vkCmdBindPipeline(vk_commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindVertexBuffers(vk_commands, 0, vertex_buffers, (VkBuffer[]){mesh[VERTICES].buffer, game.matrices.buffer},
                           (VkDeviceSize[]){0, 0});
    vkCmdBindIndexBuffer(vk_commands, mesh[INDICES].buffer, 0, VK_INDEX_TYPE_UINT32);
}

void vk_scene_draw_figure(VkPipeline pipeline, int index) {
    const uint32_t offset = (uint32_t)index * (uint32_t)sizeof(figure_block);
    bind_mesh(pipeline, game.figure, 1);
    vkCmdBindDescriptorSets(vk_commands, VK_PIPELINE_BIND_POINT_GRAPHICS, game.layout.pipeline, 0, 1, &game.blocks_set,
                            1, &offset);
    vkCmdDrawIndexed(vk_commands, game.scene->figure.index_count, 1, 0, 0, 0);
}

void vk_scene_draw_units(VkPipeline pipeline) {
    bind_mesh(pipeline, game.figure, 2);
    vkCmdDrawIndexed(vk_commands, game.scene->figure.index_count, (uint32_t)game.scene->count, 0, 0, 0);
}

void vk_scene_draw_boxes(VkPipeline pipeline) {
    bind_mesh(pipeline, game.cube, 2);
    vkCmdDrawIndexed(vk_commands, game.scene->cube.index_count, LINEUP_BOXES, 0, 0, (uint32_t)game.scene->count);
}

typedef struct highlighter {
    dfx_vk *fx;
    dfx_vk_frame frame;
    const dfx_mark *marks;
    VkPipeline capture;
} highlighter;

static void draw_subject(void *user, uint32_t index) {
    vk_scene_draw_figure(((const highlighter *)user)->capture, (int)index);
}

static void draw_crowd(void *user, uint32_t index) {
    (void)index;
    vk_scene_draw_units(((const highlighter *)user)->capture);
}

static void highlight(void *user) {
    const highlighter *job = user;
    dfx_highlights all = lineup_highlights(game.scene, job->marks, &(dfx_crowd){0}, draw_subject, draw_crowd);
    all.user = user;
    bench_require(dfx_vk_next_frame(job->fx, vk_commands) == DFX_OK &&
                      dfx_vk_highlight(job->fx, vk_commands, &job->frame, &all) == DFX_OK,
                  dfx_vk_message(job->fx));
}

gpu_library_cost vk_scene_time_library(bench *run, const dfx_mark *marks, dfx_vk_image color, dfx_vk_image depth) {
    const lineup *scene = game.scene;
    highlighter job = {.frame = {.size = sizeof job.frame,
                                 .y_axis = DFX_VK_Y_BOTTOM_FIRST,
                                 .viewport = {0, 0, scene->width, scene->height},
                                 .scene_depth = depth,
                                 .target = color},
                       .marks = marks};
    memcpy(job.frame.view, scene->view, sizeof scene->view);
    memcpy(job.frame.projection, scene->projection, sizeof scene->projection);
    const dfx_vk_desc desc = headless_vk_describe(&vk, 2);
    bench_require(dfx_vk_create(&desc, &job.fx) == DFX_OK, "the library refused this device.");
    const gpu_pipeline_desc capture = {.shape = scene->kind == LINEUP_INSTANCED ? GPU_INSTANCES : GPU_FIGURE,
                                       .target = GPU_MASK,
                                       .depth = GPU_WRITE_NEAREST};
    job.capture = vk_pipeline_make(&capture, game.layout.pipeline, job.fx);
    const bench_time time = gpu_vulkan.time(run, highlight, &job);
    dfx_vk_stats stats = {.size = sizeof stats};
    dfx_vk_get_stats(job.fx, &stats);
    vkDestroyPipeline(vk.device, job.capture, NULL);
    dfx_vk_destroy(job.fx);
    return (gpu_library_cost){time, stats.passes, stats.gpu_bytes};
}
