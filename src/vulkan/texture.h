/* What stands behind a dfx_image, and the barriers between its uses.
 *
 * Between two public calls an image is at rest: the game's in the layout that it came in, and the library's ready for
 * any shader to sample. Only the atlas of a ground's actors is left as it is from one actor to the next. */
#ifndef DFX_VULKAN_TEXTURE_H
#define DFX_VULKAN_TEXTURE_H

#include "plan/image.h"
#include "vulkan/device.h"

typedef enum dfx_vk_use {
    DFX_VK_USE_NONE, /* its contents are undefined */
    DFX_VK_USE_REST,
    DFX_VK_USE_SAMPLE,
    DFX_VK_USE_COLOR,
    DFX_VK_USE_DEPTH,
    DFX_VK_USE_STENCIL, /* tested, and perhaps sampled */
    DFX_VK_USE_UPLOAD,
    DFX_VK_USE_READ
} dfx_vk_use;

typedef struct dfx_vk_texture {
    struct dfx_vk_texture *next;
    dfx_vk_image image; /* its layout is the one at rest, and its view has one aspect */
    VkImageView attachment;
    VkImageAspectFlags aspects;
    VkExtent2D extent; /* of the game's: as far as the viewport reaches */
    VkSampler sampler; /* only for a texture of the game's, of which only this, its view and its layout are known */
    struct dfx_vk_texture *stencil; /* of the game's target: the image that the clipping's stencil is in, or NULL */
    dfx_vk_block block;
    dfx_vk_use use;
    int32_t sample; /* of the game's depth: the one that is copied */
    bool is_games;
    uint64_t released; /* not 0: one more than the frame in which it was */
} dfx_vk_texture;

enum { DFX_VK_MAX_BARRIERS = 16 };

/* All zero: none so far. */
typedef struct dfx_vk_barriers {
    VkImageMemoryBarrier images[DFX_VK_MAX_BARRIERS];
    uint32_t count;
    VkPipelineStageFlags before, after;
} dfx_vk_barriers;

VkFormat dfx_vk_format_of(const dfx_vk_device *device, dfx_format format);
VkImageAspectFlags dfx_vk_aspects_of(VkFormat format);
uint32_t dfx_vk_texel_bytes(dfx_format format);
/* 0 for a format with no depth. */
uint32_t dfx_vk_depth_bits(VkFormat format);

/* Sets image->object, and adds it to the list. */
dfx_result dfx_vk_texture_make(dfx_vk_device *device, dfx_vk_texture **list, dfx_image *image);
void dfx_vk_texture_wrap(dfx_vk_texture *texture, const dfx_vk_image *image, VkExtent2D extent);
/* Destroys those that were released in a finished frame, or all. */
void dfx_vk_textures_sweep(dfx_vk_device *device, dfx_vk_texture **list, bool all);

/* The layout that it is in now. */
VkImageLayout dfx_vk_texture_layout(const dfx_vk_texture *texture);

/* Adds the barrier, if any, that this use needs. Flush before the use, and before naming the same texture for another.
 */
void dfx_vk_texture_use(dfx_vk_device *device, dfx_vk_barriers *barriers, dfx_vk_texture *texture, dfx_vk_use use);
void dfx_vk_barriers_flush(dfx_vk_device *device, dfx_vk_barriers *barriers);
/* Both at once. */
void dfx_vk_texture_use_alone(dfx_vk_device *device, dfx_vk_texture *texture, dfx_vk_use use);

#endif
