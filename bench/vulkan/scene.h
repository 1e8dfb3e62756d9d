/* The game's side of gpu_vulkan: a lineup's meshes, and the library's calls that highlight them. */
#ifndef BENCH_VULKAN_SCENE_H
#define BENCH_VULKAN_SCENE_H

#include "pipelines.h"

/* Returns the layout of pipelines that draw its meshes. Its descriptor set comes from `pool`. */
VkPipelineLayout vk_scene_load(const lineup *scene, VkDescriptorPool pool);
void vk_scene_unload(void);

/* As the game's draw on OpenGL does, these bind all that they need. */
void vk_scene_draw_figure(VkPipeline pipeline, int index);
void vk_scene_draw_units(VkPipeline pipeline);
void vk_scene_draw_boxes(VkPipeline pipeline);

gpu_library_cost vk_scene_time_library(bench *run, const dfx_mark *marks, dfx_vk_image color, dfx_vk_image depth);

#endif
