#include "vulkan/scratch.h"

#include <string.h>

enum {
    CHUNK_BYTES = 256 << 10,
    CHUNK_SETS = 64,
    /* Far above what a frame needs. They stop a game that never calls dfx_vk_next_frame from taking all memory. */
    FRAME_BYTES = 512 << 20,
    FRAME_SETS = 1 << 16,
    IDLE_FRAMES = 240
};

static dfx_result make_pool(dfx_vk_device *device, dfx_vk_chunk *chunk) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, CHUNK_SETS * DFX_VK_SET_BLOCKS},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, CHUNK_SETS * DFX_VK_SET_SAMPLERS}};
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = CHUNK_SETS,
                                             .poolSizeCount = 2,
                                             .pPoolSizes = sizes};
    chunk->size = CHUNK_SETS;
    return DFX_VK_CREATE(device, DescriptorPool, &info, &chunk->pool);
}

static dfx_result make_buffer(dfx_vk_device *device, dfx_vk_chunk *chunk, VkDeviceSize size) {
    chunk->size = size > CHUNK_BYTES ? size : CHUNK_BYTES;
    return dfx_vk_buffer_make(device, chunk->size,
                              VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT, &chunk->buffer);
}

/* A chunk of this frame with room, which is added at the end of the list if there is none. */
static dfx_result find_room(dfx_vk_device *device, dfx_vk_chunk **link, bool is_pool, VkDeviceSize size,
                            dfx_vk_chunk **found) {
    VkDeviceSize taken = 0;
    for (; *link; link = &(*link)->next) {
        dfx_vk_chunk *chunk = *found = *link;
        if (chunk->size >= size && dfx_vk_is_finished(device, chunk->frame)) {
            if (is_pool) {
                device->vk.ResetDescriptorPool(device->handle, chunk->pool, 0);
            }
            chunk->frame = device->frame;
            chunk->used = 0;
        }
        if (chunk->frame == device->frame && chunk->size - chunk->used >= size) {
            return DFX_OK;
        }
        taken += chunk->frame == device->frame ? chunk->size : 0;
    }
    if (taken >= (is_pool ? FRAME_SETS : FRAME_BYTES)) {
        return DFX_FAIL(device->services, DFX_ERROR_LIMIT,
                        "this frame has used over %d %s. Call dfx_vk_next_frame once for each frame.",
                        is_pool ? FRAME_SETS : FRAME_BYTES,
                        is_pool ? "descriptor sets" : "bytes of uniforms and uploads");
    }
    dfx_vk_chunk *added = dfx_allocate(device->services, 1, sizeof *added);
    if (!added) {
        return DFX_ERROR_MEMORY;
    }
    dfx_result result = is_pool ? make_pool(device, added) : make_buffer(device, added, size);
    if (result != DFX_OK) {
        dfx_release(device->services, added);
        return result;
    }
    added->frame = device->frame;
    *link = *found = added;
    return DFX_OK;
}

dfx_result dfx_vk_scratch_write(dfx_vk_device *device, dfx_vk_scratch *scratch, const void *bytes, size_t size,
                                VkDescriptorBufferInfo *range, const void **mapped) {
    VkDeviceSize aligned = (size + device->alignment - 1) / device->alignment * device->alignment;
    dfx_vk_chunk *chunk = NULL;
    DFX_TRY(find_room(device, &scratch->buffers, false, aligned, &chunk));
    const void *copy = memcpy((char *)chunk->buffer.block.memory.mapped + chunk->used, bytes, size);
    *range = (VkDescriptorBufferInfo){chunk->buffer.handle, chunk->used, size};
    chunk->used += aligned;
    if (mapped) {
        *mapped = copy;
    }
    return DFX_OK;
}

dfx_result dfx_vk_scratch_set(dfx_vk_device *device, dfx_vk_scratch *scratch, VkDescriptorSetLayout layout,
                              VkDescriptorSet *set) {
    dfx_vk_chunk *chunk = NULL;
    DFX_TRY(find_room(device, &scratch->pools, true, 1, &chunk));
    const VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = chunk->pool,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &layout};
    chunk->used++;
    return dfx_vk_check(device, "vkAllocateDescriptorSets",
                        device->vk.AllocateDescriptorSets(device->handle, &info, set));
}

static void sweep(dfx_vk_device *device, dfx_vk_chunk **link, bool all) {
    while (*link) {
        dfx_vk_chunk *chunk = *link;
        if (!all && !dfx_vk_is_finished(device, chunk->frame + IDLE_FRAMES)) {
            link = &chunk->next;
            continue;
        }
        *link = chunk->next;
        DFX_VK_DESTROY(device, DescriptorPool, chunk->pool);
        dfx_vk_buffer_destroy(device, &chunk->buffer);
        dfx_release(device->services, chunk);
    }
}

void dfx_vk_scratch_sweep(dfx_vk_device *device, dfx_vk_scratch *scratch, bool all) {
    sweep(device, &scratch->buffers, all);
    sweep(device, &scratch->pools, all);
}
