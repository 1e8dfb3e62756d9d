#include "headless_vulkan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 16, MAX_FAMILIES = 16, PRINTED_MESSAGES = 4 };

void headless_vk_check(VkResult result) {
    if (result != VK_SUCCESS) {
        fprintf(stderr, "A Vulkan call failed with VkResult %d.\n", (int)result);
        exit(1);
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL count_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                    VkDebugUtilsMessageTypeFlagsEXT type,
                                                    const VkDebugUtilsMessengerCallbackDataEXT *message, void *user) {
    (void)severity;
    (void)type;
    if (((headless_vk *)user)->messages++ < PRINTED_MESSAGES) {
        fprintf(stderr, "%s\n", message->pMessage);
    }
    return VK_FALSE;
}

static bool open_instance(headless_vk *vk, bool validate) {
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                            .enabledValidationFeatureCount = 1,
                                            .pEnabledValidationFeatures = &synchronisation};
    const char *const layer = "VK_LAYER_KHRONOS_validation";
    const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pNext = validate ? &checks : NULL,
                                           .pApplicationInfo = &application,
                                           .enabledLayerCount = validate,
                                           .ppEnabledLayerNames = &layer,
                                           .enabledExtensionCount = validate ? 2 : 0,
                                           .ppEnabledExtensionNames = extensions};
    if (vkCreateInstance(&instance, NULL, &vk->instance) != VK_SUCCESS) {
        return false;
    }
    if (validate) {
        const VkDebugUtilsMessengerCreateInfoEXT messenger = {
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity =
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType =
                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = count_message,
            .pUserData = vk};
        PFN_vkVoidFunction create = vkGetInstanceProcAddr(vk->instance, "vkCreateDebugUtilsMessengerEXT");
        headless_vk_check(((PFN_vkCreateDebugUtilsMessengerEXT)create)(vk->instance, &messenger, NULL, &vk->messenger));
    }
    return true;
}

static bool choose_device(headless_vk *vk) {
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(vk->instance, &count, devices) < 0) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!vk->physical_device || vk->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
            vk->physical_device = devices[i];
            vkGetPhysicalDeviceProperties(devices[i], &vk->properties);
        }
    }
    return count > 0 && vk->properties.apiVersion >= VK_API_VERSION_1_1;
}

static bool open_device(headless_vk *vk) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    uint32_t family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(vk->physical_device, &count, families);
    while (family < count && !(families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) {
        family++;
    }
    vk->has_dynamic_rendering = vk->properties.apiVersion >= VK_API_VERSION_1_3;
    const VkPhysicalDeviceVulkan13Features features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                       .dynamicRendering = VK_TRUE};
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .pNext = vk->has_dynamic_rendering ? &features : NULL,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue};
    if (family == count || vkCreateDevice(vk->physical_device, &device, NULL, &vk->device) != VK_SUCCESS) {
        return false;
    }
    vkGetDeviceQueue(vk->device, family, 0, &vk->queue);
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = family};
    headless_vk_check(vkCreateCommandPool(vk->device, &pool, NULL, &vk->pool));
    return true;
}

const char *headless_vk_open(headless_vk *vk, bool validate) {
    *vk = (headless_vk){0};
    if (open_instance(vk, validate) && choose_device(vk) && open_device(vk)) {
        return NULL;
    }
    headless_vk_close(vk);
    return validate ? "There is no Vulkan 1.1 device with the validation layers. Install them and a driver (on Debian: "
                      "vulkan-validationlayers and mesa-vulkan-drivers)."
                    : "There is no Vulkan 1.1 device. Install a GPU driver, or Mesa's software one (on Debian: "
                      "mesa-vulkan-drivers).";
}

void headless_vk_close(headless_vk *vk) {
    if (vk->device) {
        vkDestroyCommandPool(vk->device, vk->pool, NULL);
        vkDestroyDevice(vk->device, NULL);
    }
    if (vk->messenger) {
        PFN_vkVoidFunction destroy = vkGetInstanceProcAddr(vk->instance, "vkDestroyDebugUtilsMessengerEXT");
        ((PFN_vkDestroyDebugUtilsMessengerEXT)destroy)(vk->instance, vk->messenger, NULL);
    }
    /* The instance stays. Destroying it would unload the driver, and a leak check could not tell its memory from ours.
     */
    *vk = (headless_vk){.messages = vk->messages};
}

dfx_vk_desc headless_vk_describe(const headless_vk *vk, size_t frames_in_flight) {
    return (dfx_vk_desc){.size = sizeof(dfx_vk_desc),
                         .instance = vk->instance,
                         .physical_device = vk->physical_device,
                         .device = vk->device,
                         .loader = vkGetInstanceProcAddr,
                         .frames_in_flight = frames_in_flight};
}

VkCommandBuffer headless_vk_begin(const headless_vk *vk) {
    const VkCommandBufferAllocateInfo one = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = vk->pool, .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    headless_vk_check(vkAllocateCommandBuffers(vk->device, &one, &commands));
    headless_vk_check(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

void headless_vk_finish(const headless_vk *vk, VkCommandBuffer commands) {
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    headless_vk_check(vkEndCommandBuffer(commands));
    headless_vk_check(vkQueueSubmit(vk->queue, 1, &submit, VK_NULL_HANDLE));
    headless_vk_check(vkQueueWaitIdle(vk->queue));
    vkFreeCommandBuffers(vk->device, vk->pool, 1, &commands);
}

static VkDeviceMemory allocate(const headless_vk *vk, const VkMemoryRequirements *needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(vk->physical_device, &memory);
    uint32_t type = 0;
    while (!(needs->memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted) {
        type++;
    }
    const VkMemoryAllocateInfo request = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs->size, .memoryTypeIndex = type};
    VkDeviceMemory allocated = VK_NULL_HANDLE;
    headless_vk_check(vkAllocateMemory(vk->device, &request, NULL, &allocated));
    return allocated;
}

static VkImageAspectFlags aspects_of(VkFormat format) {
    if (format < VK_FORMAT_D16_UNORM || format > VK_FORMAT_D32_SFLOAT_S8_UINT) {
        return VK_IMAGE_ASPECT_COLOR_BIT;
    }
    return VK_IMAGE_ASPECT_DEPTH_BIT | (format > VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

headless_image headless_vk_image(const headless_vk *vk, VkFormat format, uint32_t width, uint32_t height,
                                 uint32_t samples) {
    headless_image made = {.image = {.format = format, .samples = samples}, .width = width, .height = height};
    VkImageAspectFlags aspects = aspects_of(format);
    const VkImageCreateInfo image = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {width, height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = samples ? samples : 1,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (aspects == VK_IMAGE_ASPECT_COLOR_BIT ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                                       : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)};
    headless_vk_check(vkCreateImage(vk->device, &image, NULL, &made.image.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(vk->device, made.image.image, &needs);
    made.memory = allocate(vk, &needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    headless_vk_check(vkBindImageMemory(vk->device, made.image.image, made.memory, 0));
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = made.image.image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = format,
                                  .subresourceRange = {aspects, 0, 1, 0, 1}};
    headless_vk_check(vkCreateImageView(vk->device, &view, NULL, &made.attachment));
    view.subresourceRange.aspectMask &= ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT;
    headless_vk_check(vkCreateImageView(vk->device, &view, NULL, &made.image.view));
    return made;
}

void headless_vk_destroy_image(const headless_vk *vk, headless_image *image) {
    vkDestroyImageView(vk->device, image->attachment, NULL);
    vkDestroyImageView(vk->device, image->image.view, NULL);
    vkDestroyImage(vk->device, image->image.image, NULL);
    vkFreeMemory(vk->device, image->memory, NULL);
    *image = (headless_image){0};
}

void headless_vk_transition(VkCommandBuffer commands, headless_image *image, VkImageLayout layout) {
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                          .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                          .oldLayout = image->image.layout,
                                          .newLayout = layout,
                                          .image = image->image.image,
                                          .subresourceRange = {aspects_of(image->image.format), 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL,
                         0, NULL, 1, &barrier);
    image->image.layout = layout;
}

void headless_vk_read(const headless_vk *vk, headless_image *image, void *pixels) {
    VkFormat format = image->image.format;
    size_t pixel = format == VK_FORMAT_R8G8_UNORM ? 2 : format == VK_FORMAT_R16G16B16A16_SFLOAT ? 8 : 4;
    size_t size = pixel * image->width * image->height;
    headless_buffer copy = headless_vk_buffer(vk, NULL, size);
    VkImageLayout layout = image->image.layout;
    VkImageAspectFlags aspect = aspects_of(image->image.format) & ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT;
    const VkBufferImageCopy whole = {.imageSubresource = {aspect, 0, 0, 1},
                                     .imageExtent = {image->width, image->height, 1}};
    const VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer commands = headless_vk_begin(vk);
    headless_vk_transition(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(commands, image->image.image, image->image.layout, copy.buffer, 1, &whole);
    headless_vk_transition(commands, image, layout);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL,
                         0, NULL);
    headless_vk_finish(vk, commands);
    memcpy(pixels, copy.bytes, size);
    headless_vk_destroy_buffer(vk, &copy);
}

headless_buffer headless_vk_buffer(const headless_vk *vk, const void *bytes, size_t size) {
    const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = size,
                                       .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                                VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                                VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    headless_buffer made = {0};
    headless_vk_check(vkCreateBuffer(vk->device, &buffer, NULL, &made.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vk->device, made.buffer, &needs);
    made.memory = allocate(vk, &needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    headless_vk_check(vkBindBufferMemory(vk->device, made.buffer, made.memory, 0));
    headless_vk_check(vkMapMemory(vk->device, made.memory, 0, VK_WHOLE_SIZE, 0, &made.bytes));
    if (bytes) {
        memcpy(made.bytes, bytes, size);
    }
    return made;
}

void headless_vk_destroy_buffer(const headless_vk *vk, headless_buffer *buffer) {
    vkDestroyBuffer(vk->device, buffer->buffer, NULL);
    vkFreeMemory(vk->device, buffer->memory, NULL);
    *buffer = (headless_buffer){0};
}

VkShaderModule headless_vk_shader(const headless_vk *vk, const uint32_t *words, size_t bytes) {
    const VkShaderModuleCreateInfo code = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes, .pCode = words};
    VkShaderModule shader = VK_NULL_HANDLE;
    headless_vk_check(vkCreateShaderModule(vk->device, &code, NULL, &shader));
    return shader;
}

VkRenderPass headless_vk_render_pass(const headless_vk *vk, const headless_image *color, const headless_image *depth,
                                     VkFramebuffer *framebuffer) {
    const VkAttachmentReference references[] = {{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
                                                {1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL}};
    VkAttachmentDescription attachments[2];
    for (int i = 0; i < 2; i++) {
        const dfx_vk_image *image = i ? &depth->image : &color->image;
        attachments[i] = (VkAttachmentDescription){.format = image->format,
                                                   .samples = image->samples ? image->samples : 1,
                                                   .initialLayout = references[i].layout,
                                                   .finalLayout = references[i].layout};
    }
    const VkSubpassDescription only = {
        .colorAttachmentCount = 1, .pColorAttachments = references, .pDepthStencilAttachment = references + 1};
    const VkRenderPassCreateInfo pass = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, 2, attachments, 1, &only, 0, NULL};
    VkRenderPass made = VK_NULL_HANDLE;
    headless_vk_check(vkCreateRenderPass(vk->device, &pass, NULL, &made));
    const VkImageView views[] = {color->attachment, depth->attachment};
    const VkFramebufferCreateInfo both = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, NULL, 0, made, 2, views, color->width, color->height, 1};
    headless_vk_check(vkCreateFramebuffer(vk->device, &both, NULL, framebuffer));
    return made;
}

void headless_vk_describe_pipeline(headless_pipeline *pipeline, const dfx_vk_pass *pass, VkPipelineLayout layout,
                                   VkShaderModule vertex, VkShaderModule fragment) {
    static const VkDynamicState aims[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    static const VkPipelineDynamicStateCreateInfo dynamic = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL,
                                                             0, 2, aims};
    static const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, NULL, 1, NULL};
    const VkStructureType stage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    *pipeline = (headless_pipeline){
        .info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                 .pNext = pass->render_pass ? NULL : &pipeline->rendering,
                 .stageCount = fragment ? 2 : 1,
                 .pStages = pipeline->stages,
                 .pVertexInputState = &pipeline->vertices,
                 .pInputAssemblyState = &pipeline->assembly,
                 .pViewportState = &viewport,
                 .pRasterizationState = &pipeline->raster,
                 .pMultisampleState = &pipeline->samples,
                 .pDepthStencilState = &pipeline->tests,
                 .pColorBlendState = &pipeline->blend,
                 .pDynamicState = &dynamic,
                 .layout = layout,
                 .renderPass = pass->render_pass},
        .rendering = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, NULL, 0, 1, pass->color_formats,
                      pass->depth_format, pass->stencil_format},
        .stages = {{stage, NULL, 0, VK_SHADER_STAGE_VERTEX_BIT, vertex, "main", NULL},
                   {stage, NULL, 0, VK_SHADER_STAGE_FRAGMENT_BIT, fragment, "main", NULL}},
        .vertices = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .assembly = {.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                     .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .raster = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .samples = {.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                    .rasterizationSamples = pass->samples ? pass->samples : 1},
        .tests = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                  .depthTestEnable = VK_TRUE,
                  .depthWriteEnable = VK_TRUE,
                  .depthCompareOp = VK_COMPARE_OP_LESS},
        .color = {VK_FALSE, VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD,
                  VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD,
                  VK_COLOR_COMPONENT_A_BIT * 2 - 1},
        .blend = {.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                  .attachmentCount = 1,
                  .pAttachments = &pipeline->color}};
}

VkPipeline headless_vk_pipeline(const headless_vk *vk, const headless_pipeline *pipeline) {
    VkPipeline made = VK_NULL_HANDLE;
    headless_vk_check(vkCreateGraphicsPipelines(vk->device, VK_NULL_HANDLE, 1, &pipeline->info, NULL, &made));
    return made;
}
