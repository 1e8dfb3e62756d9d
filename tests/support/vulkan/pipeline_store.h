/* Mesa's software driver ignores pipeline caches, and takes longer over one pipeline than over a test's pictures. So a
 * test program builds each pipeline once, and every later stage that asks for the same gets that one. */
#ifndef TESTS_VULKAN_PIPELINE_STORE_H
#define TESTS_VULKAN_PIPELINE_STORE_H

#include <vulkan/vulkan_core.h>

/* A vkGetInstanceProcAddr whose pipelines are the store's. */
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL store_loader(VkInstance instance, const char *name);

/* The store knows a module or a render pass by what it was made from. It is told of those made without its loader. */
void store_note(const void *handle, const void *bytes, size_t size);

/* The pipeline is the store's. Its layout must be equal to that of any other with the same shaders. */
VkPipeline store_pipeline(VkDevice device, const VkGraphicsPipelineCreateInfo *info);

/* Of pipelines, through its loader. */
int store_count_requests(void);

/* In place of destroying it. */
void store_keep_layout(VkPipelineLayout layout);

void store_empty(VkDevice device);

/* FNV-1a. The first `hash` is 0. */
uint64_t store_hash(uint64_t hash, const void *bytes, size_t size);

#endif
