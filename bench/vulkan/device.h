/* The benchmark's Vulkan device, and the command buffer that a step records into. */
#ifndef BENCH_VULKAN_DEVICE_H
#define BENCH_VULKAN_DEVICE_H

#include "bench.h"

#include <headless_vulkan.h>

extern headless_vk vk;
extern VkCommandBuffer vk_commands;

void vk_open(bench *run);
void vk_close(void);

/* Records a step, submits it and waits. */
void vk_run(bench_step step, void *user);
/* `warm_up` is recorded before each frame, and is not timed. */
bench_time vk_time(bench *run, bench_step warm_up, bench_step step, void *user);

/* In the GPU's own memory. */
headless_buffer vk_static_buffer(const void *bytes, size_t size);

#endif
