#include "vulkan/rendering.h"

#include <string.h>

VkRect2D dfx_vk_rect(dfx_rect rect) {
    return (VkRect2D){{rect.x0, rect.y0},
                      {(uint32_t)dfx_max(rect.x1 - rect.x0, 0), (uint32_t)dfx_max(rect.y1 - rect.y0, 0)}};
}

static dfx_result make_render_pass(dfx_vk_device *device, dfx_vk_formats formats, VkRenderPass *pass) {
    const VkFormat kinds[2] = {formats.color, formats.depth};
    const VkImageLayout layouts[2] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                      formats.keeps_depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                                                          : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    VkAttachmentDescription attachments[2];
    VkAttachmentReference references[2];
    uint32_t count = 0;
    for (int i = 0; i < 2; i++) {
        references[i] = (VkAttachmentReference){count, layouts[i]};
        /* A zero operation loads or stores. */
        attachments[count] = (VkAttachmentDescription){.format = kinds[i],
                                                       .samples = (VkSampleCountFlagBits)formats.samples,
                                                       .initialLayout = layouts[i],
                                                       .finalLayout = layouts[i]};
        count += kinds[i] != VK_FORMAT_UNDEFINED;
    }
    const VkSubpassDescription subpass = {.colorAttachmentCount = formats.color != VK_FORMAT_UNDEFINED,
                                          .pColorAttachments = &references[0],
                                          .pDepthStencilAttachment = formats.depth ? &references[1] : NULL};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = count,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass};
    return DFX_VK_CREATE(device, RenderPass, &info, pass);
}

static dfx_result find_render_pass(dfx_vk_device *device, dfx_vk_rendering *rendering, dfx_vk_formats formats,
                                   VkRenderPass *pass) {
    for (size_t i = 0; i < rendering->pass_count; i++) {
        if (memcmp(&rendering->passes[i].formats, &formats, sizeof formats) == 0) {
            *pass = rendering->passes[i].handle;
            return DFX_OK;
        }
    }
    dfx_vk_render_pass *passes = dfx_reserve(device->services, rendering->passes, &rendering->pass_capacity,
                                             rendering->pass_count + 1, sizeof *passes);
    if (!passes) {
        return DFX_ERROR_MEMORY;
    }
    rendering->passes = passes;
    DFX_TRY(make_render_pass(device, formats, pass));
    passes[rendering->pass_count++] = (dfx_vk_render_pass){formats, *pass};
    return DFX_OK;
}

dfx_result dfx_vk_rendering_describe(dfx_vk_device *device, dfx_vk_rendering *rendering, dfx_vk_formats formats,
                                     dfx_vk_pass *pass) {
    const bool has_stencil = dfx_vk_aspects_of(formats.depth) & VK_IMAGE_ASPECT_STENCIL_BIT;
    *pass = (dfx_vk_pass){.samples = formats.samples,
                          .color_count = formats.color != VK_FORMAT_UNDEFINED,
                          .color_formats = {formats.color},
                          .depth_format = formats.depth,
                          .stencil_format = has_stencil ? formats.depth : VK_FORMAT_UNDEFINED};
    return device->vk.CmdBeginRendering ? DFX_OK : find_render_pass(device, rendering, formats, &pass->render_pass);
}

static dfx_result find_framebuffer(dfx_vk_device *device, dfx_vk_rendering *rendering, const dfx_vk_texture *color,
                                   const dfx_vk_texture *depth, VkRenderPassBeginInfo *begin) {
    for (size_t i = 0; i < rendering->framebuffer_count; i++) {
        const dfx_vk_framebuffer *kept = &rendering->framebuffers[i];
        if (!kept->released && kept->color == color && kept->depth == depth) {
            begin->framebuffer = kept->handle;
            return DFX_OK;
        }
    }
    dfx_vk_framebuffer *all = dfx_reserve(device->services, rendering->framebuffers, &rendering->framebuffer_capacity,
                                          rendering->framebuffer_count + 1, sizeof *all);
    if (!all) {
        return DFX_ERROR_MEMORY;
    }
    rendering->framebuffers = all;
    const dfx_vk_texture *first = color ? color : depth;
    const dfx_vk_texture *last = depth ? depth : color;
    const VkImageView views[2] = {first->attachment, last->attachment};
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = begin->renderPass,
        .attachmentCount = first == last ? 1 : 2,
        .pAttachments = views,
        .width = (uint32_t)dfx_min((int32_t)first->extent.width, (int32_t)last->extent.width),
        .height = (uint32_t)dfx_min((int32_t)first->extent.height, (int32_t)last->extent.height),
        .layers = 1};
    DFX_TRY(DFX_VK_CREATE(device, Framebuffer, &info, &begin->framebuffer));
    all[rendering->framebuffer_count++] =
        (dfx_vk_framebuffer){begin->framebuffer, color, depth, first->is_games ? device->frame + 1 : 0};
    return DFX_OK;
}

static VkRenderingAttachmentInfo attachment_of(const dfx_vk_texture *texture) {
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = texture ? texture->attachment : VK_NULL_HANDLE,
                                       .imageLayout = texture ? dfx_vk_texture_layout(texture) : 0};
}

static void begin_dynamic(dfx_vk_device *device, const dfx_vk_texture *color, const dfx_vk_texture *depth,
                          dfx_rect area) {
    const VkRenderingAttachmentInfo attachments[2] = {attachment_of(color), attachment_of(depth)};
    const bool has_stencil = depth && depth->aspects & VK_IMAGE_ASPECT_STENCIL_BIT;
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = dfx_vk_rect(area),
                                  .layerCount = 1,
                                  .colorAttachmentCount = color != NULL,
                                  .pColorAttachments = &attachments[0],
                                  .pDepthAttachment = depth ? &attachments[1] : NULL,
                                  .pStencilAttachment = has_stencil ? &attachments[1] : NULL};
    device->vk.CmdBeginRendering(device->commands, &info);
}

dfx_result dfx_vk_rendering_begin(dfx_vk_device *device, dfx_vk_rendering *rendering, const dfx_vk_texture *color,
                                  const dfx_vk_texture *depth, dfx_rect area) {
    if (!color && !depth) {
        return DFX_FAIL(device->services, DFX_ERROR_ARGUMENT, "a pass has no image to draw into.");
    }
    if (device->vk.CmdBeginRendering) {
        begin_dynamic(device, color, depth, area);
        return DFX_OK;
    }
    const dfx_vk_formats formats = {.color = color ? color->image.format : VK_FORMAT_UNDEFINED,
                                    .depth = depth ? depth->image.format : VK_FORMAT_UNDEFINED,
                                    .samples = color ? color->image.samples : 1,
                                    .keeps_depth = depth && depth->use == DFX_VK_USE_STENCIL};
    VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, .renderArea = dfx_vk_rect(area)};
    DFX_TRY(find_render_pass(device, rendering, formats, &begin.renderPass));
    DFX_TRY(find_framebuffer(device, rendering, color, depth, &begin));
    device->vk.CmdBeginRenderPass(device->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    return DFX_OK;
}

void dfx_vk_rendering_end(dfx_vk_device *device) {
    (device->vk.CmdEndRendering ? device->vk.CmdEndRendering : device->vk.CmdEndRenderPass)(device->commands);
}

void dfx_vk_rendering_forget(const dfx_vk_device *device, dfx_vk_rendering *rendering, const dfx_vk_texture *texture) {
    for (size_t i = 0; i < rendering->framebuffer_count; i++) {
        dfx_vk_framebuffer *kept = &rendering->framebuffers[i];
        if (!kept->released && (kept->color == texture || kept->depth == texture)) {
            kept->released = device->frame + 1;
        }
    }
}

void dfx_vk_rendering_sweep(dfx_vk_device *device, dfx_vk_rendering *rendering, bool all) {
    for (size_t i = rendering->framebuffer_count; i-- > 0;) {
        dfx_vk_framebuffer *kept = &rendering->framebuffers[i];
        if (all || (kept->released && dfx_vk_is_finished(device, kept->released - 1))) {
            DFX_VK_DESTROY(device, Framebuffer, kept->handle);
            *kept = rendering->framebuffers[--rendering->framebuffer_count];
        }
    }
    if (all) {
        for (size_t i = 0; i < rendering->pass_count; i++) {
            DFX_VK_DESTROY(device, RenderPass, rendering->passes[i].handle);
        }
        dfx_release(device->services, rendering->passes);
        dfx_release(device->services, rendering->framebuffers);
    }
}
