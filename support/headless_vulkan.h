/* A Vulkan device with no window, and the few objects that every program on it needs. A failure past the opening is
 * printed, and ends the program. */
#ifndef SUPPORT_HEADLESS_VULKAN_H
#define SUPPORT_HEADLESS_VULKAN_H

#include <depthfx/vulkan.h>

typedef struct headless_vk {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical_device;
    VkPhysicalDeviceProperties properties;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    bool has_dynamic_rendering; /* enabled wherever the device has Vulkan 1.3 */
    int messages;               /* warnings and errors of the validation layers; the first few are printed */
} headless_vk;

typedef struct headless_image {
    dfx_vk_image image;     /* its view has the depth aspect alone; headless_vk_transition keeps its layout */
    VkImageView attachment; /* with every aspect */
    VkDeviceMemory memory;
    uint32_t width, height;
} headless_image;

/* Mapped, and coherent. */
typedef struct headless_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *bytes;
} headless_buffer;

/* On a GPU if there is one, else on a software driver. `vk` must not move. With `validate`, the validation layers run,
 * with their synchronisation checks. Returns NULL, or why there is none. */
const char *headless_vk_open(headless_vk *vk, bool validate);
/* Destroys the device. The instance lasts until the program ends. */
void headless_vk_close(headless_vk *vk);

/* For dfx_vk_create. */
dfx_vk_desc headless_vk_describe(const headless_vk *vk, size_t frames_in_flight);

void headless_vk_check(VkResult result);

/* A command buffer that is recording. */
VkCommandBuffer headless_vk_begin(const headless_vk *vk);
/* Ends it, submits it, waits for the queue and frees it. */
void headless_vk_finish(const headless_vk *vk, VkCommandBuffer commands);

/* An attachment that can be sampled and copied, in VK_IMAGE_LAYOUT_UNDEFINED. */
headless_image headless_vk_image(const headless_vk *vk, VkFormat format, uint32_t width, uint32_t height,
                                 uint32_t samples);
void headless_vk_destroy_image(const headless_vk *vk, headless_image *image);
/* Also a barrier between all earlier and all later uses. */
void headless_vk_transition(VkCommandBuffer commands, headless_image *image, VkImageLayout layout);
/* Waits for the queue, and copies an image with one sample, of 4 bytes a pixel, RG8 or RGBA16F. Its layout is kept. */
void headless_vk_read(const headless_vk *vk, headless_image *image, void *pixels);

/* For any use. `bytes` may be NULL. */
headless_buffer headless_vk_buffer(const headless_vk *vk, const void *bytes, size_t size);
void headless_vk_destroy_buffer(const headless_vk *vk, headless_buffer *buffer);

VkShaderModule headless_vk_shader(const headless_vk *vk, const uint32_t *words, size_t bytes);

/* One subpass that loads and stores both, in their attachment layouts, and a framebuffer for it. */
VkRenderPass headless_vk_render_pass(const headless_vk *vk, const headless_image *color, const headless_image *depth,
                                     VkFramebuffer *framebuffer);

/* A pipeline's description, with its parts beside it to be changed. It must not move. */
typedef struct headless_pipeline {
    VkGraphicsPipelineCreateInfo info;
    VkPipelineRenderingCreateInfo rendering;
    VkPipelineShaderStageCreateInfo stages[2];
    VkPipelineVertexInputStateCreateInfo vertices;
    VkPipelineInputAssemblyStateCreateInfo assembly;
    VkPipelineRasterizationStateCreateInfo raster;
    VkPipelineMultisampleStateCreateInfo samples;
    VkPipelineDepthStencilStateCreateInfo tests;
    VkPipelineColorBlendAttachmentState color; /* enabled, it blends straight alpha */
    VkPipelineColorBlendStateCreateInfo blend;
} headless_pipeline;

/* Opaque triangles with no vertex input and no culling, nearer where depth is less, with a dynamic viewport and
 * scissor. `fragment` may be VK_NULL_HANDLE. */
void headless_vk_describe_pipeline(headless_pipeline *pipeline, const dfx_vk_pass *pass, VkPipelineLayout layout,
                                   VkShaderModule vertex, VkShaderModule fragment);
VkPipeline headless_vk_pipeline(const headless_vk *vk, const headless_pipeline *pipeline);

#endif
