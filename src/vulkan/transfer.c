#include "vulkan/transfer.h"

#include "vulkan/texture.h"

#include <string.h>

static size_t bytes_of(const dfx_image *image, dfx_rect region) {
    return (size_t)dfx_rect_area(region) * dfx_vk_texel_bytes(image->desc.format);
}

static VkBufferImageCopy copy_of(dfx_rect region, VkDeviceSize offset) {
    return (VkBufferImageCopy){
        .bufferOffset = offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageOffset = {region.x0, region.y0, 0},
        .imageExtent = {(uint32_t)(region.x1 - region.x0), (uint32_t)(region.y1 - region.y0), 1}};
}

dfx_result dfx_vk_upload(dfx_vk_device *device, dfx_vk_scratch *scratch, const dfx_upload *upload) {
    dfx_vk_texture *texture = upload->image->object;
    if (dfx_rect_is_empty(upload->region)) {
        return DFX_OK;
    }
    VkDescriptorBufferInfo staged;
    DFX_TRY(
        dfx_vk_scratch_write(device, scratch, upload->pixels, bytes_of(upload->image, upload->region), &staged, NULL));
    const VkBufferImageCopy copy = copy_of(upload->region, staged.offset);
    device->vk.CmdCopyBufferToImage(device->commands, staged.buffer, texture->image.image,
                                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    return DFX_OK;
}

static bool has_arrived(const dfx_vk_device *device, const dfx_vk_read *read) {
    return dfx_vk_is_finished(device, read->frame) || device->idles > read->idles;
}

/* A buffer that is too small, or that the GPU may still be writing, makes way for another. */
static dfx_result make_room(dfx_vk_device *device, dfx_vk_read **list, dfx_readback *readback, size_t bytes) {
    dfx_vk_read *old = readback->object;
    if (old && old->buffer.size >= bytes && has_arrived(device, old)) {
        return DFX_OK;
    }
    dfx_vk_read *added = dfx_allocate(device->services, 1, sizeof *added);
    if (!added) {
        return DFX_ERROR_MEMORY;
    }
    /* With room to spare, since the next read is seldom of the very same size. */
    dfx_result result = dfx_vk_buffer_make(device, bytes + bytes / 2, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &added->buffer);
    if (result != DFX_OK) {
        dfx_release(device->services, added);
        return result;
    }
    if (old) {
        old->is_released = true;
    }
    added->next = *list;
    readback->object = *list = added;
    return DFX_OK;
}

dfx_result dfx_vk_read_start(dfx_vk_device *device, dfx_vk_read **list, const dfx_read *read) {
    size_t bytes = bytes_of(read->image, read->region);
    read->readback->is_pending = false;
    DFX_TRY(make_room(device, list, read->readback, bytes));
    dfx_vk_read *object = read->readback->object;
    dfx_vk_texture *texture = read->image->object;
    dfx_vk_texture_use_alone(device, texture, DFX_VK_USE_READ);
    const VkBufferImageCopy copy = copy_of(read->region, 0);
    device->vk.CmdCopyImageToBuffer(device->commands, texture->image.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                    object->buffer.handle, 1, &copy);
    const VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
    device->vk.CmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                  VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &to_host, 0, NULL,
                                  0, NULL);
    object->bytes = bytes;
    object->frame = device->frame;
    object->idles = device->idles;
    read->readback->is_pending = true;
    return DFX_OK;
}

dfx_result dfx_vk_read_collect(const dfx_vk_device *device, dfx_readback *readback, void *pixels) {
    const dfx_vk_read *read = readback->object;
    if (!has_arrived(device, read)) {
        return DFX_NOT_READY;
    }
    memcpy(pixels, read->buffer.block.memory.mapped, read->bytes);
    readback->is_pending = false;
    return DFX_OK;
}

void dfx_vk_reads_sweep(dfx_vk_device *device, dfx_vk_read **list, bool all) {
    while (*list) {
        dfx_vk_read *read = *list;
        if (all || (read->is_released && has_arrived(device, read))) {
            *list = read->next;
            dfx_vk_buffer_destroy(device, &read->buffer);
            dfx_release(device->services, read);
        } else {
            list = &read->next;
        }
    }
}
