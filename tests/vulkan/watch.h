/* A game's loader that watches what the library asks of Vulkan, and can make it fail. */
#ifndef TESTS_VULKAN_WATCH_H
#define TESTS_VULKAN_WATCH_H

#include <depthfx/vulkan.h>

typedef struct vulkan_watch {
    /* What the library was given, and is expected to pass on. */
    VkPipelineCache cache;
    const VkAllocationCallbacks *callbacks;
    const char *withheld; /* a function that the loader lacks */
    long fail_at;         /* among the calls that can fail, counted from 1; 0 for none */
    VkResult failure;     /* VK_ERROR_DEVICE_LOST goes on for ever */

    long calls; /* that can fail */
    long made, live;
    long pipelines, memories;
    long wrong_caches, wrong_callbacks;
    long waits_and_submits; /* functions of that kind that were loaded */
} vulkan_watch;

extern vulkan_watch watch;

/* For stage_adjust_desc. It passes the cache and the callbacks that `watch` has. */
void watch_desc(dfx_vk_desc *desc);

/* cmocka's set-up of one test: clears `watch`, and watches every stage. */
int watch_set_up(void **state);
#define watched_test(name) cmocka_unit_test_setup(name, watch_set_up)

#endif
