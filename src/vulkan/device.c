#include "vulkan/device.h"

#include "core/arguments.h"
#include "core/numbers.h"

enum { LARGEST_TEXEL = 16, CACHE_LINE = 64, LARGEST_IMAGE = 1 << 16 };

static dfx_result check_desc(dfx_services *services, const dfx_vk_desc *desc) {
    const char *missing = !desc->loader            ? "loader"
                          : !desc->instance        ? "instance"
                          : !desc->physical_device ? "physical_device"
                          : !desc->device          ? "device"
                                                   : NULL;
    if (missing) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "%s is NULL. Pass the game's instance, physical device, device and vkGetInstanceProcAddr.",
                        missing);
    }
    if (!desc->allocate != !desc->release) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "desc has only one of allocate and release. Give both or neither.");
    }
    DFX_TRY(dfx_check_enum(services, "flags", desc->flags, DFX_VK_DYNAMIC_RENDERING, "dfx_vk_flag"));
    return dfx_check_range(services, "frames_in_flight", (double)desc->frames_in_flight, 1,
                           DFX_VK_MAX_FRAMES_IN_FLIGHT);
}

static dfx_result report_missing(dfx_vk_device *device, const char *function) {
    return DFX_FAIL(device->services, DFX_ERROR_GPU,
                    "the loader has no %s. Pass vkGetInstanceProcAddr, with the instance that the device belongs to.",
                    function);
}

static dfx_result load_rendering(dfx_vk_device *device, PFN_vkGetDeviceProcAddr load) {
    dfx_vk_functions *vk = &device->vk;
    vk->CmdBeginRendering = (PFN_vkCmdBeginRendering)load(device->handle, "vkCmdBeginRenderingKHR");
    vk->CmdEndRendering = (PFN_vkCmdEndRendering)load(device->handle, "vkCmdEndRenderingKHR");
    if (!vk->CmdBeginRendering || !vk->CmdEndRendering) {
        vk->CmdBeginRendering = (PFN_vkCmdBeginRendering)load(device->handle, "vkCmdBeginRendering");
        vk->CmdEndRendering = (PFN_vkCmdEndRendering)load(device->handle, "vkCmdEndRendering");
    }
    if (!vk->CmdBeginRendering || !vk->CmdEndRendering) {
        return DFX_FAIL(device->services, DFX_ERROR_GPU,
                        "flags has DFX_VK_DYNAMIC_RENDERING, but the device has no vkCmdBeginRendering. Enable Vulkan "
                        "1.3 or VK_KHR_dynamic_rendering, or leave the flag out.");
    }
    return DFX_OK;
}

static PFN_vkVoidFunction load_one(dfx_vk_device *device, PFN_vkGetDeviceProcAddr load, const char *name,
                                   const char **missing) {
    PFN_vkVoidFunction function = load(device->handle, name);
    *missing = function ? *missing : name;
    return function;
}

static dfx_result load_functions(dfx_vk_device *device) {
    PFN_vkGetDeviceProcAddr load =
        (PFN_vkGetDeviceProcAddr)device->desc.loader(device->desc.instance, "vkGetDeviceProcAddr");
    if (!load) {
        return report_missing(device, "vkGetDeviceProcAddr");
    }
    const char *missing = NULL;
#define LOAD(name) device->vk.name = (PFN_vk##name)load_one(device, load, "vk" #name, &missing);
    DFX_VK_FUNCTIONS(LOAD)
#undef LOAD
    if (missing) {
        return report_missing(device, missing);
    }
    return device->desc.flags & DFX_VK_DYNAMIC_RENDERING ? load_rendering(device, load) : DFX_OK;
}

static VkFormat first_usable(const dfx_vk_device *device, PFN_vkGetPhysicalDeviceFormatProperties ask, VkFormat best,
                             VkFormat second) {
    const VkFormat formats[] = {best, second};
    const VkFormatFeatureFlags needed =
        VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        VkFormatProperties offered;
        ask(device->desc.physical_device, formats[i], &offered);
        if ((offered.optimalTilingFeatures & needed) == needed) {
            return formats[i];
        }
    }
    return VK_FORMAT_UNDEFINED;
}

static dfx_result choose_depth_format(dfx_vk_device *device, PFN_vkGetPhysicalDeviceFormatProperties ask) {
    device->depth_format = first_usable(device, ask, VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_D24_UNORM_S8_UINT);
    if (device->depth_format != VK_FORMAT_UNDEFINED) {
        device->own_depth_format = first_usable(device, ask, VK_FORMAT_D32_SFLOAT, device->depth_format);
        return DFX_OK;
    }
    return DFX_FAIL(device->services, DFX_ERROR_GPU,
                    "the device cannot sample a depth-stencil image of 24 or 32 bits. Use another device.");
}

static dfx_result read_limits(dfx_vk_device *device) {
    const dfx_vk_desc *desc = &device->desc;
    PFN_vkVoidFunction properties_of = desc->loader(desc->instance, "vkGetPhysicalDeviceProperties");
    PFN_vkVoidFunction memory_of = desc->loader(desc->instance, "vkGetPhysicalDeviceMemoryProperties");
    PFN_vkVoidFunction formats_of = desc->loader(desc->instance, "vkGetPhysicalDeviceFormatProperties");
    if (!properties_of || !memory_of || !formats_of) {
        return report_missing(device, "functions for a physical device's properties");
    }
    VkPhysicalDeviceProperties properties;
    ((PFN_vkGetPhysicalDeviceProperties)properties_of)(desc->physical_device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1) {
        return DFX_FAIL(device->services, DFX_ERROR_GPU, "the device has Vulkan 1.0. Use one with 1.1 or later.");
    }
    ((PFN_vkGetPhysicalDeviceMemoryProperties)memory_of)(desc->physical_device, &device->memory);
    const VkPhysicalDeviceLimits *limits = &properties.limits;
    const uint32_t sides[] = {limits->maxImageDimension2D, limits->maxFramebufferWidth, limits->maxFramebufferHeight};
    device->max_image_size = LARGEST_IMAGE;
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        device->max_image_size =
            sides[i] < (uint32_t)device->max_image_size ? (int32_t)sides[i] : device->max_image_size;
    }
    device->alignment = (VkDeviceSize)dfx_max((int32_t)limits->minUniformBufferOffsetAlignment, LARGEST_TEXEL);
    return choose_depth_format(device, (PFN_vkGetPhysicalDeviceFormatProperties)formats_of);
}

dfx_result dfx_vk_device_open(dfx_vk_device *device, dfx_services *services, const dfx_vk_desc *desc) {
    DFX_TRY(check_desc(services, desc));
    *device = (dfx_vk_device){.services = services, .desc = *desc, .handle = desc->device};
    if (desc->callbacks) {
        device->callbacks = *desc->callbacks;
        device->desc.callbacks = &device->callbacks;
    }
    DFX_TRY(read_limits(device));
    return load_functions(device);
}

bool dfx_vk_is_finished(const dfx_vk_device *device, uint64_t frame) {
    return frame + device->desc.frames_in_flight <= device->frame;
}

dfx_result dfx_vk_check(dfx_vk_device *device, const char *function, VkResult result) {
    switch (result) {
    case VK_SUCCESS:
        return DFX_OK;
    case VK_ERROR_DEVICE_LOST:
        return DFX_FAIL(device->services, DFX_ERROR_GPU,
                        "the device is lost. Destroy the instance, and create another on a new device.");
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return DFX_FAIL(device->services, DFX_ERROR_GPU, "%s ran out of %s memory. Free some and call again.", function,
                        result == VK_ERROR_OUT_OF_HOST_MEMORY ? "host" : "device");
    default:
        return DFX_FAIL(device->services, DFX_ERROR_GPU,
                        "%s failed with VkResult %d. Run with the validation layers to see why.", function,
                        (int)result);
    }
}

/* VK_MAX_MEMORY_TYPES if there is none. */
static uint32_t find_type(const dfx_vk_device *device, uint32_t allowed, VkMemoryPropertyFlags properties) {
    for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++) {
        if (allowed >> type & 1 && (device->memory.memoryTypes[type].propertyFlags & properties) == properties) {
            return type;
        }
    }
    return VK_MAX_MEMORY_TYPES;
}

static dfx_result allocate_alone(dfx_vk_device *device, const VkMemoryRequirements *needs,
                                 VkMemoryPropertyFlags properties, dfx_vk_memory *memory) {
    const VkMemoryAllocateInfo request = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                          .allocationSize = needs->size,
                                          .memoryTypeIndex = find_type(device, needs->memoryTypeBits, properties)};
    DFX_TRY(dfx_vk_check(device, "vkAllocateMemory",
                         device->vk.AllocateMemory(device->handle, &request, device->desc.callbacks, &memory->memory)));
    if (!(properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)) {
        return DFX_OK;
    }
    VkResult mapped = device->vk.MapMemory(device->handle, memory->memory, 0, VK_WHOLE_SIZE, 0, &memory->mapped);
    if (mapped != VK_SUCCESS) {
        device->vk.FreeMemory(device->handle, memory->memory, device->desc.callbacks);
    }
    return dfx_vk_check(device, "vkMapMemory", mapped);
}

dfx_result dfx_vk_block_allocate(dfx_vk_device *device, const VkMemoryRequirements *needs,
                                 VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred, dfx_vk_block *block) {
    const dfx_vk_desc *desc = &device->desc;
    bool has_preferred = find_type(device, needs->memoryTypeBits, required | preferred) < VK_MAX_MEMORY_TYPES;
    VkMemoryPropertyFlags properties = required | (has_preferred ? preferred : 0);
    dfx_vk_memory memory = {0};
    /* Mesa 22's software driver asks for 16 bytes, and then reads images with instructions that need more. */
    VkMemoryRequirements aligned = *needs;
    aligned.alignment = aligned.alignment > CACHE_LINE ? aligned.alignment : CACHE_LINE;
    DFX_TRY(desc->allocate
                ? dfx_vk_check(device, "the game's allocate", desc->allocate(desc->user, &aligned, properties, &memory))
                : allocate_alone(device, needs, properties, &memory));
    *block = (dfx_vk_block){memory, needs->size};
    device->bytes += block->size;
    if (!memory.memory || (required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT && !memory.mapped)) {
        dfx_vk_block_release(device, block);
        return DFX_FAIL(device->services, DFX_ERROR_ARGUMENT,
                        "the game's allocate left `%s` NULL. Set `memory`, and `mapped` too if it is host-visible.",
                        memory.memory ? "mapped" : "memory");
    }
    return DFX_OK;
}

void dfx_vk_block_release(dfx_vk_device *device, dfx_vk_block *block) {
    if (block->size > 0 && device->desc.release) {
        device->desc.release(device->desc.user, &block->memory);
    } else if (block->size > 0) {
        device->vk.FreeMemory(device->handle, block->memory.memory, device->desc.callbacks);
    }
    device->bytes -= block->size;
    *block = (dfx_vk_block){0};
}

static dfx_result make_buffer(dfx_vk_device *device, VkBufferUsageFlags usage, dfx_vk_buffer *buffer) {
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = buffer->size, .usage = usage};
    DFX_TRY(DFX_VK_CREATE(device, Buffer, &info, &buffer->handle));
    VkMemoryRequirements needs;
    device->vk.GetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
    bool is_read_back = usage & VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    DFX_TRY(dfx_vk_block_allocate(device, &needs,
                                  VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                  is_read_back ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0, &buffer->block));
    const dfx_vk_memory *memory = &buffer->block.memory;
    return dfx_vk_check(device, "vkBindBufferMemory",
                        device->vk.BindBufferMemory(device->handle, buffer->handle, memory->memory, memory->offset));
}

dfx_result dfx_vk_buffer_make(dfx_vk_device *device, VkDeviceSize size, VkBufferUsageFlags usage,
                              dfx_vk_buffer *buffer) {
    *buffer = (dfx_vk_buffer){.size = size};
    dfx_result result = make_buffer(device, usage, buffer);
    if (result != DFX_OK) {
        dfx_vk_buffer_destroy(device, buffer);
    }
    return result;
}

void dfx_vk_buffer_destroy(dfx_vk_device *device, dfx_vk_buffer *buffer) {
    DFX_VK_DESTROY(device, Buffer, buffer->handle);
    dfx_vk_block_release(device, &buffer->block);
    *buffer = (dfx_vk_buffer){0};
}
