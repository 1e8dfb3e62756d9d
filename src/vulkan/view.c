#include "vulkan/view.h"

#include "core/arguments.h"

#include <string.h>

static bool holds_contents(VkImageLayout layout) {
    return layout != VK_IMAGE_LAYOUT_UNDEFINED && layout != VK_IMAGE_LAYOUT_PREINITIALIZED;
}

static dfx_result check_samples(dfx_services *services, const char *owner, uint32_t samples) {
    if (samples > VK_SAMPLE_COUNT_64_BIT || (samples & (samples - 1))) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s.samples is %u. Pass its VkSampleCountFlagBits.", owner,
                        (unsigned)samples);
    }
    return DFX_OK;
}

static dfx_result check_image(dfx_services *services, const char *name, const dfx_vk_image *image, bool is_depth,
                              uint32_t needs) {
    bool is_used = !(needs & DFX_VK_NEEDS_ONLY_FORMATS);
    if (is_used && (!image->image || !image->view)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s.%s is VK_NULL_HANDLE. Pass the %s image and a view of it.",
                        name, image->image ? "view" : "image", is_depth ? "scene's depth" : "colour");
    }
    if (image->format == VK_FORMAT_UNDEFINED || (dfx_vk_depth_bits(image->format) != 0) != is_depth) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s.format (%d) is not a %s format. Pass that of its view.", name,
                        (int)image->format, is_depth ? "depth" : "colour");
    }
    if (is_used && !holds_contents(image->layout)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "%s.layout is undefined, which would lose its contents. Pass the layout that it is in.", name);
    }
    return check_samples(services, name, image->samples);
}

static const dfx_image *wrap(dfx_vk_wrapped *wrapped, const dfx_vk_image *image, dfx_rect viewport) {
    dfx_vk_texture_wrap(&wrapped->texture, image, (VkExtent2D){(uint32_t)viewport.x1, (uint32_t)viewport.y1});
    /* The format is that of a copy of scene depth. Nothing asks for the target's. */
    wrapped->image =
        (dfx_image){{.format = DFX_FORMAT_R32F, .width = viewport.x1, .height = viewport.y1}, &wrapped->texture};
    return &wrapped->image;
}

static bool is_srgb(VkFormat format) {
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32;
}

static dfx_result link_stencil(dfx_services *services, dfx_vk_texture *target, dfx_vk_texture *depth) {
    if (!(depth->aspects & VK_IMAGE_ASPECT_STENCIL_BIT) || depth->image.samples != target->image.samples ||
        memcmp(&depth->extent, &target->extent, sizeof depth->extent) != 0) {
        return DFX_FAIL(
            services, DFX_ERROR_ARGUMENT,
            "clipping.stencil_mask is set, but scene_depth has no stencil of the target's size and samples. "
            "Pass the two images that the scene was drawn to.");
    }
    target->stencil = depth;
    return DFX_OK;
}

/* In the standard patterns: the sample that lies on the same side of the pixel's centre as OpenGL's first. A floor then
 * seems nearer or farther on every API alike. */
static int32_t choose_sample(uint32_t samples, bool top_first) {
    return !top_first ? 0 : samples == 4 ? 2 : 1;
}

static dfx_result read_images(dfx_services *services, dfx_vk_view_objects *objects, dfx_view *view,
                              const dfx_vk_frame *frame, uint32_t needs) {
    if (needs & DFX_VK_NEEDS_DEPTH) {
        DFX_TRY(check_image(services, "scene_depth", &frame->scene_depth, true, needs));
        view->scene_depth = wrap(&objects->scene_depth, &frame->scene_depth, view->depth_viewport);
        view->depth_bits = dfx_vk_depth_bits(frame->scene_depth.format);
        objects->scene_depth.texture.sample = choose_sample(frame->scene_depth.samples, view->top_first);
        view->needs_copy = frame->scene_depth.samples > 1;
        view->flags |= view->needs_copy ? DFX_FRAME_OFFSET_DEPTH : 0;
    }
    if (needs & DFX_VK_NEEDS_TARGET) {
        DFX_TRY(check_image(services, "target", &frame->target, false, needs));
        view->target = wrap(&objects->target, &frame->target, view->viewport);
    }
    for (int i = 0; (needs & DFX_VK_NEEDS_TARGET) && i < DFX_MAX_PATTERN_TEXTURES; i++) {
        DFX_TRY(dfx_vk_sampled_read(services, &objects->patterns[i], &frame->pattern_textures[i], &view->patterns[i]));
    }
    if ((needs & DFX_VK_NEEDS_DEPTH) && (needs & DFX_VK_NEEDS_TARGET) && frame->clipping.stencil_mask) {
        return link_stencil(services, &objects->target.texture, &objects->scene_depth.texture);
    }
    return DFX_OK;
}

dfx_result dfx_vk_view_read(dfx_services *services, dfx_vk_view_objects *objects, dfx_view *view,
                            const dfx_vk_frame *given, uint32_t needs) {
    dfx_vk_frame frame;
    *view = (dfx_view){0};
    DFX_TRY(DFX_READ_STRUCT(services, &frame, given, dfx_vk_frame, number));
    DFX_TRY(dfx_check_enum(services, "y_axis", frame.y_axis, DFX_VK_Y_BOTTOM_FIRST, "dfx_vk_y_axis"));
    *view = (dfx_view){.color_space = is_srgb(frame.target.format) ? DFX_COLOR_LINEAR : frame.color_space,
                       .depth_mode = frame.depth_mode,
                       .clip_depth = DFX_CLIP_ZERO_TO_ONE,
                       .flags = frame.flags,
                       .number = (uint32_t)frame.number,
                       .log_depth_far = frame.log_depth_far,
                       .display_scale = frame.display_scale,
                       .dimming = frame.dimming,
                       .clipping = frame.clipping,
                       .depth_range = {frame.depth_range[0], frame.depth_range[1]},
                       .flips_y = frame.y_axis == DFX_VK_Y_FLIPPED_VIEWPORT,
                       .top_first = frame.y_axis != DFX_VK_Y_BOTTOM_FIRST,
                       /* A pass stores the stencil that it tests, so it must not sample that image too. */
                       .samples_while_drawing = !frame.clipping.stencil_mask};
    memcpy(view->view, frame.view, sizeof view->view);
    memcpy(view->projection, frame.projection, sizeof view->projection);
    if (frame.viewport[3] < 0) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "viewport has a negative height. Pass its first row and a positive height, and set y_axis to "
                        "DFX_VK_Y_FLIPPED_VIEWPORT.");
    }
    DFX_TRY(dfx_view_set_viewport(services, view, frame.viewport, frame.depth_viewport));
    DFX_TRY(read_images(services, objects, view, &frame, needs));
    return dfx_view_complete(services, view);
}

dfx_result dfx_vk_pass_read(dfx_services *services, dfx_vk_pass *pass, const dfx_vk_pass *given) {
    enum { MOST_COLORS = sizeof pass->color_formats / sizeof(VkFormat) };
    dfx_vk_pass read;
    DFX_TRY(DFX_READ_STRUCT(services, &read, given, dfx_vk_pass, stencil_format));
    DFX_TRY(check_samples(services, "pass", read.samples));
    DFX_TRY(dfx_check_range(services, "pass.color_count", read.color_count, 0, MOST_COLORS));
    *pass = (dfx_vk_pass){.samples = read.samples ? read.samples : 1,
                          .render_pass = read.render_pass,
                          .subpass = read.render_pass ? read.subpass : 0,
                          .color_count = read.color_count ? read.color_count : 1};
    if (read.render_pass) {
        return DFX_OK;
    }
    if (read.color_formats[0] == VK_FORMAT_UNDEFINED || !dfx_vk_depth_bits(read.depth_format)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "pass has no render_pass, and no %s either. Pass the render pass, or for dynamic rendering the "
                        "formats of its colour and depth attachments.",
                        read.color_formats[0] ? "depth_format" : "color_formats");
    }
    memcpy(pass->color_formats, read.color_formats, pass->color_count * sizeof(VkFormat));
    pass->depth_format = read.depth_format;
    pass->stencil_format = read.stencil_format;
    return DFX_OK;
}

dfx_result dfx_vk_sampled_read(dfx_services *services, dfx_vk_wrapped *wrapped, const VkDescriptorImageInfo *given,
                               const dfx_image **image) {
    *image = NULL;
    if (!given || !given->imageView) {
        return DFX_OK;
    }
    if (!given->sampler || !holds_contents(given->imageLayout)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "texture has a view but no %s. Describe it as for a combined image sampler.",
                        given->sampler ? "imageLayout" : "sampler");
    }
    wrapped->texture = (dfx_vk_texture){.image = {.view = given->imageView, .layout = given->imageLayout},
                                        .sampler = given->sampler,
                                        .use = DFX_VK_USE_REST,
                                        .is_games = true};
    wrapped->image = (dfx_image){.desc.filter = DFX_FILTER_GAMES, .object = &wrapped->texture};
    *image = &wrapped->image;
    return DFX_OK;
}
