/* The game's device: its functions, its limits, its memory, and how far it has got. */
#ifndef DFX_VULKAN_DEVICE_H
#define DFX_VULKAN_DEVICE_H

#include "core/services.h"
#include "vulkan/functions.h"

#include <depthfx/vulkan.h>

typedef struct dfx_vk_functions {
#define DECLARE(name) PFN_vk##name name;
    DFX_VK_FUNCTIONS(DECLARE)
#undef DECLARE
    PFN_vkCmdBeginRendering CmdBeginRendering; /* these two are NULL without DFX_VK_DYNAMIC_RENDERING */
    PFN_vkCmdEndRendering CmdEndRendering;
} dfx_vk_functions;

/* It must not move. */
typedef struct dfx_vk_device {
    dfx_services *services;
    dfx_vk_desc desc; /* its `callbacks` are NULL or those below */
    VkAllocationCallbacks callbacks;
    VkDevice handle;
    dfx_vk_functions vk;
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize alignment; /* that suits uniforms and copies */
    int32_t max_image_size;
    VkFormat depth_format;     /* of every capture, so that one pipeline of the game's serves them all */
    VkFormat own_depth_format; /* with no stencil, if the device has one */
    uint64_t bytes;

    VkCommandBuffer commands; /* of the public call that is running */
    uint64_t frame;           /* calls of dfx_vk_next_frame */
    uint64_t idles;           /* calls of dfx_vk_idle */
} dfx_vk_device;

typedef struct dfx_vk_block {
    dfx_vk_memory memory;
    VkDeviceSize size; /* 0: none */
} dfx_vk_block;

/* Mapped and coherent. All zero: none. */
typedef struct dfx_vk_buffer {
    VkBuffer handle;
    VkDeviceSize size;
    dfx_vk_block block;
} dfx_vk_buffer;

dfx_result dfx_vk_device_open(dfx_vk_device *device, dfx_services *services, const dfx_vk_desc *desc);

/* Whether the GPU has finished what was recorded in that frame. */
bool dfx_vk_is_finished(const dfx_vk_device *device, uint64_t frame);

/* Reports a failure of the Vulkan function of that name. */
dfx_result dfx_vk_check(dfx_vk_device *device, const char *function, VkResult result);

/* Calls vkCreateKIND. A failure is reported, and leaves *made null. */
#define DFX_VK_CREATE(device, kind, info, made)                                                                        \
    (dfx_vk_check(device, "vkCreate" #kind,                                                                            \
                  (device)->vk.Create##kind((device)->handle, info, (device)->desc.callbacks, made)) == DFX_OK         \
         ? DFX_OK                                                                                                      \
         : (*(made) = VK_NULL_HANDLE, DFX_ERROR_GPU))

/* Takes a null handle. */
#define DFX_VK_DESTROY(device, kind, object)                                                                           \
    (device)->vk.Destroy##kind((device)->handle, object, (device)->desc.callbacks)

/* The memory has every required property, and the preferred ones if the device offers them too. */
dfx_result dfx_vk_block_allocate(dfx_vk_device *device, const VkMemoryRequirements *needs,
                                 VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred, dfx_vk_block *block);
void dfx_vk_block_release(dfx_vk_device *device, dfx_vk_block *block);

/* A failure leaves it all zero. */
dfx_result dfx_vk_buffer_make(dfx_vk_device *device, VkDeviceSize size, VkBufferUsageFlags usage,
                              dfx_vk_buffer *buffer);
void dfx_vk_buffer_destroy(dfx_vk_device *device, dfx_vk_buffer *buffer);

#endif
