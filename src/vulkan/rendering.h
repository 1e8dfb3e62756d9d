/* The library's own passes, as render passes and framebuffers or with dynamic rendering. They load and store. */
#ifndef DFX_VULKAN_RENDERING_H
#define DFX_VULKAN_RENDERING_H

#include "core/rect.h"
#include "vulkan/texture.h"

/* Either format may be VK_FORMAT_UNDEFINED. */
typedef struct dfx_vk_formats {
    VkFormat color, depth;
    uint32_t samples;
    uint32_t keeps_depth; /* not 0: depth and stencil are only read */
} dfx_vk_formats;

typedef struct dfx_vk_render_pass {
    dfx_vk_formats formats;
    VkRenderPass handle;
} dfx_vk_render_pass;

typedef struct dfx_vk_framebuffer {
    VkFramebuffer handle;
    const dfx_vk_texture *color, *depth;
    /* Not 0: one more than the last frame that may use it. One on an image of the game's serves one pass only, since
     * the game may destroy that view and get the same handle for another. */
    uint64_t released;
} dfx_vk_framebuffer;

typedef struct dfx_vk_rendering {
    dfx_vk_render_pass *passes;
    size_t pass_count, pass_capacity;
    dfx_vk_framebuffer *framebuffers;
    size_t framebuffer_count, framebuffer_capacity;
} dfx_vk_rendering;

VkRect2D dfx_vk_rect(dfx_rect rect);

/* What a pipeline needs to know of a pass with these attachments. */
dfx_result dfx_vk_rendering_describe(dfx_vk_device *device, dfx_vk_rendering *rendering, dfx_vk_formats formats,
                                     dfx_vk_pass *pass);

/* Either texture may be NULL. They have been readied for their uses. */
dfx_result dfx_vk_rendering_begin(dfx_vk_device *device, dfx_vk_rendering *rendering, const dfx_vk_texture *color,
                                  const dfx_vk_texture *depth, dfx_rect area);
void dfx_vk_rendering_end(dfx_vk_device *device);

/* Releases the framebuffers that hold this texture. */
void dfx_vk_rendering_forget(const dfx_vk_device *device, dfx_vk_rendering *rendering, const dfx_vk_texture *texture);
/* Destroys the framebuffers that were released in a finished frame, or everything. */
void dfx_vk_rendering_sweep(dfx_vk_device *device, dfx_vk_rendering *rendering, bool all);

#endif
