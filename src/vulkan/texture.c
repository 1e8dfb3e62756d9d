#include "vulkan/texture.h"

#define SHADER_STAGES (VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT)
#define TEST_STAGES (VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT)

typedef struct usage {
    VkImageLayout layout; /* 0: the one to sample in, or the one at rest */
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
} usage;

static const usage usages[] = {
    [DFX_VK_USE_NONE] = {0, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0, 0},
    [DFX_VK_USE_REST] = {0, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT, VK_ACCESS_MEMORY_WRITE_BIT},
    [DFX_VK_USE_SAMPLE] = {0, SHADER_STAGES, VK_ACCESS_SHADER_READ_BIT, 0},
    [DFX_VK_USE_COLOR] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                          VK_ACCESS_COLOR_ATTACHMENT_READ_BIT, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
    [DFX_VK_USE_DEPTH] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, TEST_STAGES,
                          VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT, VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    /* Before Vulkan 1.3 a pass must store even what it only reads, and that counts as a write. */
    [DFX_VK_USE_STENCIL] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL, SHADER_STAGES | TEST_STAGES,
                            VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                            VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    [DFX_VK_USE_UPLOAD] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                           VK_ACCESS_TRANSFER_WRITE_BIT},
    [DFX_VK_USE_READ] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_ACCESS_TRANSFER_READ_BIT, 0}};

/* Every format after these is depth. */
static const struct {
    VkFormat format;
    uint32_t bytes;
    bool is_drawn_to;
} colors[] = {[DFX_FORMAT_RG8] = {VK_FORMAT_R8G8_UNORM, 2, true},
              [DFX_FORMAT_RGBA8] = {VK_FORMAT_R8G8B8A8_UNORM, 4, true},
              [DFX_FORMAT_R32UI] = {VK_FORMAT_R32_UINT, 4, true},
              [DFX_FORMAT_RGBA16I] = {VK_FORMAT_R16G16B16A16_SINT, 8, true},
              [DFX_FORMAT_RGBA32UI] = {VK_FORMAT_R32G32B32A32_UINT, 16, true},
              [DFX_FORMAT_RGBA16F] = {VK_FORMAT_R16G16B16A16_SFLOAT, 8, false},
              [DFX_FORMAT_RGBA32F] = {VK_FORMAT_R32G32B32A32_SFLOAT, 16, false},
              [DFX_FORMAT_R32F] = {VK_FORMAT_R32_SFLOAT, 4, true}};

_Static_assert(sizeof colors / sizeof *colors == DFX_FORMAT_DEPTH16, "a colour format has no row");

VkFormat dfx_vk_format_of(const dfx_vk_device *device, dfx_format format) {
    return format < DFX_FORMAT_DEPTH16         ? colors[format].format
           : format == DFX_FORMAT_OWN_DEPTH32F ? device->own_depth_format
                                               : device->depth_format;
}

uint32_t dfx_vk_texel_bytes(dfx_format format) {
    return colors[format].bytes;
}

uint32_t dfx_vk_depth_bits(VkFormat format) {
    switch (format) {
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_D16_UNORM_S8_UINT:
        return 16;
    case VK_FORMAT_X8_D24_UNORM_PACK32:
    case VK_FORMAT_D24_UNORM_S8_UINT:
        return 24;
    case VK_FORMAT_D32_SFLOAT:
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
        return 32;
    default:
        return 0;
    }
}

VkImageAspectFlags dfx_vk_aspects_of(VkFormat format) {
    if (!dfx_vk_depth_bits(format)) {
        return VK_IMAGE_ASPECT_COLOR_BIT;
    }
    return VK_IMAGE_ASPECT_DEPTH_BIT | (format > VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

static VkImageLayout layout_to_sample(VkImageAspectFlags aspects) {
    return aspects == VK_IMAGE_ASPECT_COLOR_BIT ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
                                                : VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
}

static VkImageUsageFlags usage_of(dfx_format format) {
    if (format >= DFX_FORMAT_DEPTH16) {
        return VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    }
    return VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
           (colors[format].is_drawn_to ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : 0);
}

static dfx_result make_objects(dfx_vk_device *device, dfx_vk_texture *texture, dfx_format format) {
    dfx_vk_image *image = &texture->image;
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = image->format,
                                    .extent = {texture->extent.width, texture->extent.height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = usage_of(format)};
    DFX_TRY(DFX_VK_CREATE(device, Image, &info, &image->image));
    VkMemoryRequirements needs;
    device->vk.GetImageMemoryRequirements(device->handle, image->image, &needs);
    DFX_TRY(dfx_vk_block_allocate(device, &needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &texture->block));
    const dfx_vk_memory *memory = &texture->block.memory;
    DFX_TRY(dfx_vk_check(device, "vkBindImageMemory",
                         device->vk.BindImageMemory(device->handle, image->image, memory->memory, memory->offset)));
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = image->format,
                                  .subresourceRange = {texture->aspects, 0, 1, 0, 1}};
    DFX_TRY(DFX_VK_CREATE(device, ImageView, &view, &texture->attachment));
    view.subresourceRange.aspectMask &= ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT;
    return DFX_VK_CREATE(device, ImageView, &view, &image->view);
}

static void destroy(dfx_vk_device *device, dfx_vk_texture *texture) {
    DFX_VK_DESTROY(device, ImageView, texture->image.view);
    DFX_VK_DESTROY(device, ImageView, texture->attachment);
    DFX_VK_DESTROY(device, Image, texture->image.image);
    dfx_vk_block_release(device, &texture->block);
    dfx_release(device->services, texture);
}

dfx_result dfx_vk_texture_make(dfx_vk_device *device, dfx_vk_texture **list, dfx_image *image) {
    dfx_vk_texture *texture = dfx_allocate(device->services, 1, sizeof *texture);
    if (!texture) {
        return DFX_ERROR_MEMORY;
    }
    VkFormat format = dfx_vk_format_of(device, image->desc.format);
    *texture = (dfx_vk_texture){
        .next = *list,
        .image = {.format = format, .layout = layout_to_sample(dfx_vk_aspects_of(format)), .samples = 1},
        .aspects = dfx_vk_aspects_of(format),
        .extent = {(uint32_t)image->desc.width, (uint32_t)image->desc.height}};
    dfx_result result = make_objects(device, texture, image->desc.format);
    if (result != DFX_OK) {
        destroy(device, texture);
        return result;
    }
    image->object = *list = texture;
    return DFX_OK;
}

void dfx_vk_texture_wrap(dfx_vk_texture *texture, const dfx_vk_image *image, VkExtent2D extent) {
    /* These two layouts are those of a game that keeps its stencil in another. */
    bool is_depth_alone = image->layout == VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL ||
                          image->layout == VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL;
    *texture =
        (dfx_vk_texture){.image = *image,
                         .attachment = image->view,
                         .aspects = is_depth_alone ? VK_IMAGE_ASPECT_DEPTH_BIT : dfx_vk_aspects_of(image->format),
                         .extent = extent,
                         .use = DFX_VK_USE_REST,
                         .is_games = true};
    texture->image.samples = image->samples ? image->samples : 1;
}

void dfx_vk_textures_sweep(dfx_vk_device *device, dfx_vk_texture **list, bool all) {
    while (*list) {
        dfx_vk_texture *texture = *list;
        if (all || (texture->released && dfx_vk_is_finished(device, texture->released - 1))) {
            *list = texture->next;
            destroy(device, texture);
        } else {
            list = &texture->next;
        }
    }
}

VkImageLayout dfx_vk_texture_layout(const dfx_vk_texture *texture) {
    return texture->use == DFX_VK_USE_REST     ? texture->image.layout
           : texture->use == DFX_VK_USE_SAMPLE ? layout_to_sample(texture->aspects)
                                               : usages[texture->use].layout;
}

static bool is_ready_to_sample(dfx_vk_use use) {
    return use == DFX_VK_USE_REST || use == DFX_VK_USE_SAMPLE;
}

void dfx_vk_texture_use(dfx_vk_device *device, dfx_vk_barriers *barriers, dfx_vk_texture *texture, dfx_vk_use use) {
    dfx_vk_use last = texture->use;
    if (last == use && is_ready_to_sample(use)) {
        return;
    }
    if (!texture->is_games && is_ready_to_sample(last) && is_ready_to_sample(use)) {
        texture->use = DFX_VK_USE_REST; /* whose stages hold the other's */
        return;
    }
    if (barriers->count == DFX_VK_MAX_BARRIERS) {
        dfx_vk_barriers_flush(device, barriers);
    }
    VkImageLayout before = dfx_vk_texture_layout(texture);
    texture->use = use;
    barriers->before |= usages[last].stages;
    barriers->after |= usages[use].stages;
    barriers->images[barriers->count++] =
        (VkImageMemoryBarrier){.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                               .srcAccessMask = usages[last].writes,
                               .dstAccessMask = usages[use].reads | usages[use].writes,
                               .oldLayout = before,
                               .newLayout = dfx_vk_texture_layout(texture),
                               .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                               .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                               .image = texture->image.image,
                               .subresourceRange = {texture->aspects, 0, 1, texture->image.layer, 1}};
}

void dfx_vk_barriers_flush(dfx_vk_device *device, dfx_vk_barriers *barriers) {
    if (barriers->count > 0) {
        device->vk.CmdPipelineBarrier(device->commands, barriers->before, barriers->after, 0, 0, NULL, 0, NULL,
                                      barriers->count, barriers->images);
    }
    barriers->count = barriers->before = barriers->after = 0;
}

void dfx_vk_texture_use_alone(dfx_vk_device *device, dfx_vk_texture *texture, dfx_vk_use use) {
    dfx_vk_barriers barriers = {.count = 0};
    dfx_vk_texture_use(device, &barriers, texture, use);
    dfx_vk_barriers_flush(device, &barriers);
}
