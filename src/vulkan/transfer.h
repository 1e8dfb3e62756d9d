/* Pixels to the GPU and back. */
#ifndef DFX_VULKAN_TRANSFER_H
#define DFX_VULKAN_TRANSFER_H

#include "plan/plan.h"
#include "vulkan/scratch.h"

/* What stands behind a dfx_readback. */
typedef struct dfx_vk_read {
    struct dfx_vk_read *next;
    dfx_vk_buffer buffer;
    size_t bytes;          /* of the last read */
    uint64_t frame, idles; /* the device's, at that read */
    bool is_released;
} dfx_vk_read;

/* The image has been readied for it. */
dfx_result dfx_vk_upload(dfx_vk_device *device, dfx_vk_scratch *scratch, const dfx_upload *upload);

dfx_result dfx_vk_read_start(dfx_vk_device *device, dfx_vk_read **list, const dfx_read *read);
dfx_result dfx_vk_read_collect(const dfx_vk_device *device, dfx_readback *readback, void *pixels);
/* Destroys those that are released and finished, or all. */
void dfx_vk_reads_sweep(dfx_vk_device *device, dfx_vk_read **list, bool all);

#endif
