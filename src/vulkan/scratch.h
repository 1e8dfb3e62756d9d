/* What lasts for one frame: bytes for uniforms and uploads, and descriptor sets. Both come from chunks that are used
 * again once the GPU has finished their frame, and given back when no frame has wanted them for a while. */
#ifndef DFX_VULKAN_SCRATCH_H
#define DFX_VULKAN_SCRATCH_H

#include "vulkan/device.h"

/* The most that a set may have. */
enum { DFX_VK_SET_BLOCKS = 4, DFX_VK_SET_SAMPLERS = 12 };

/* A buffer or a descriptor pool. */
typedef struct dfx_vk_chunk {
    struct dfx_vk_chunk *next;
    dfx_vk_buffer buffer;
    VkDescriptorPool pool;
    VkDeviceSize size, used; /* in bytes or sets */
    uint64_t frame;          /* that used it last */
} dfx_vk_chunk;

typedef struct dfx_vk_scratch {
    dfx_vk_chunk *buffers, *pools;
} dfx_vk_scratch;

/* Copies the bytes to where the GPU can read them. `mapped` may be NULL. */
dfx_result dfx_vk_scratch_write(dfx_vk_device *device, dfx_vk_scratch *scratch, const void *bytes, size_t size,
                                VkDescriptorBufferInfo *range, const void **mapped);
dfx_result dfx_vk_scratch_set(dfx_vk_device *device, dfx_vk_scratch *scratch, VkDescriptorSetLayout layout,
                              VkDescriptorSet *set);

/* Once a frame, or with `all` at the end. */
void dfx_vk_scratch_sweep(dfx_vk_device *device, dfx_vk_scratch *scratch, bool all);

#endif
