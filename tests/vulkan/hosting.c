/* The library lives on what the game gives it: its loader, its allocators and its pipeline cache. */
#include "vulkan/round.h"
#include "vulkan/watch.h"

#include <stdlib.h>

TEST(it_loads_nothing_that_submits_or_waits_and_destroys_all_that_it_made) {
    yard y = round_open((stage_desc){0});
    assert_every_effect_in(round_shoot(&y));
    assert_true(watch.live > 0 && watch.memories > 0);
    round_close(&y);
    assert_int_equal(watch.waits_and_submits, 0);
    assert_int_equal(watch.live, 0);
}

TEST(every_object_is_made_with_the_games_cache_and_callbacks) {
    const VkPipelineCacheCreateInfo empty = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    headless_vk_check(vkCreatePipelineCache(stage_device.device, &empty, NULL, &watch.cache));
    watch.callbacks = &(VkAllocationCallbacks){&watch};
    yard y = round_open((stage_desc){0});
    round_shoot(&y);
    round_close(&y);
    vkDestroyPipelineCache(stage_device.device, watch.cache, NULL);
    assert_true(watch.pipelines > 0);
    assert_int_equal(watch.wrong_caches, 0);
    assert_int_equal(watch.wrong_callbacks, 0);
}

static struct {
    uint64_t bytes;
    bool forgets_to_map;
} heap;

/* Each piece lies in the middle of its memory, as it would in a pool. Its handle keeps its size. */
static VkResult allocate(void *user, const VkMemoryRequirements *needs, VkMemoryPropertyFlags properties,
                         dfx_vk_memory *piece) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(stage_device.physical_device, &offered);
    VkMemoryAllocateInfo request = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size + 3 * needs->alignment};
    while (!(needs->memoryTypeBits >> request.memoryTypeIndex & 1) ||
           (offered.memoryTypes[request.memoryTypeIndex].propertyFlags & properties) != properties) {
        assert_true(++request.memoryTypeIndex < offered.memoryTypeCount);
    }
    assert_ptr_equal(user, &heap);
    headless_vk_check(vkAllocateMemory(stage_device.device, &request, NULL, &piece->memory));
    piece->offset = 3 * needs->alignment;
    piece->handle = memcpy(malloc(sizeof needs->size), &needs->size, sizeof needs->size);
    if (properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT && !heap.forgets_to_map) {
        headless_vk_check(
            vkMapMemory(stage_device.device, piece->memory, piece->offset, needs->size, 0, &piece->mapped));
    }
    heap.bytes += needs->size;
    return VK_SUCCESS;
}

static void release(void *user, const dfx_vk_memory *piece) {
    assert_ptr_equal(user, &heap);
    heap.bytes -= *(const VkDeviceSize *)piece->handle;
    free(piece->handle);
    vkFreeMemory(stage_device.device, piece->memory, NULL);
}

static void offer_allocator(dfx_vk_desc *desc) {
    watch_desc(desc);
    desc->allocate = allocate;
    desc->release = release;
    desc->user = &heap;
}

TEST(all_device_memory_comes_from_the_games_allocator_and_goes_back) {
    stage_adjust_desc = offer_allocator;
    yard y = round_open((stage_desc){0});
    assert_every_effect_in(round_shoot(&y));
    assert_true(heap.bytes > 0);
    assert_int_equal(stage_stats(y.stage).gpu_bytes, heap.bytes);
    round_close(&y);
    assert_int_equal(watch.memories, 0);
    assert_int_equal(heap.bytes, 0);
}

TEST(an_allocator_that_does_not_map_is_told_so) {
    stage_adjust_desc = offer_allocator;
    heap.forgets_to_map = true;
    yard y = round_open((stage_desc){0});
    assert_int_not_equal(round_record(&y), DFX_OK);
    assert_contains(stage_message(y.stage), "the game's allocate left `mapped` NULL");
    heap.forgets_to_map = false;
    round_close(&y);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        watched_test(it_loads_nothing_that_submits_or_waits_and_destroys_all_that_it_made),
        watched_test(every_object_is_made_with_the_games_cache_and_callbacks),
        watched_test(all_device_memory_comes_from_the_games_allocator_and_goes_back),
        watched_test(an_allocator_that_does_not_map_is_told_so),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
