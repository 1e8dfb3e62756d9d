#include "gl/view.h"

#include "core/arguments.h"
#include "gl/conventions.h"

#include <math.h>
#include <string.h>

static dfx_result check_target(dfx_device *device, uint32_t target) {
    const dfx_gl_functions *gl = &device->gl;
    if (target && !gl->IsFramebuffer(target)) {
        return DFX_REFUSE_OBJECT(
            device, "target (%u) is not a framebuffer. Pass the framebuffer, not its texture, or 0 for the window.",
            (unsigned)target);
    }
    int games = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &games);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    uint32_t status = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (uint32_t)games);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        return DFX_REFUSE_OBJECT(device,
                                 "target (%u) is incomplete (status 0x%X). Pass a framebuffer that can be drawn to.",
                                 (unsigned)target, (unsigned)status);
    }
    return DFX_OK;
}

static dfx_result wrap_patterns(dfx_device *device, dfx_view_objects *objects, dfx_view *view, const uint32_t *names) {
    for (int i = 0; i < DFX_MAX_PATTERN_TEXTURES; i++) {
        if (names[i] && dfx_restores_state(device) && !device->gl.IsTexture(names[i])) {
            return DFX_REFUSE_OBJECT(device, "pattern_textures[%d] (%u) is not a texture. Pass one, or 0 for none.", i,
                                     (unsigned)names[i]);
        }
        objects->patterns[i] = (dfx_texture){.name = names[i]};
        objects->pattern_images[i] = (dfx_image){.desc.filter = DFX_FILTER_GAMES, .object = &objects->patterns[i]};
        view->patterns[i] = names[i] ? &objects->pattern_images[i] : NULL;
    }
    return DFX_OK;
}

dfx_result dfx_view_read(dfx_device *device, dfx_view_objects *objects, dfx_view *view, const dfx_gl_frame *given) {
    dfx_gl_frame frame;
    DFX_TRY(DFX_READ_STRUCT(device->services, &frame, given, dfx_gl_frame, number));
    *view = (dfx_view){.color_space = frame.color_space,
                       .depth_mode = frame.depth_mode,
                       .clip_depth = frame.clip_depth,
                       .depth_bits = frame.depth_bits,
                       .flags = frame.flags,
                       .number = frame.number,
                       .log_depth_far = frame.log_depth_far,
                       .display_scale = frame.display_scale,
                       .dimming = frame.dimming,
                       .clipping = frame.clipping,
                       .depth_range = {frame.depth_range[0], frame.depth_range[1]},
                       .target = &objects->target_image,
                       .scene_depth = &objects->depth_image};
    memcpy(view->view, frame.view, sizeof view->view);
    memcpy(view->projection, frame.projection, sizeof view->projection);
    DFX_TRY(dfx_view_set_viewport(device->services, view, frame.viewport, frame.depth_viewport));
    objects->guesses_viewport = frame.depth_viewport[2] == 0;
    objects->target = (dfx_texture){
        .framebuffer = frame.target, .is_linear = frame.color_space == DFX_COLOR_LINEAR, .clipping = frame.clipping};
    objects->depth = (dfx_texture){.name = frame.scene_depth, .framebuffer = frame.scene_depth ? 0 : frame.target};
    objects->target_image.object = &objects->target;
    objects->depth_image.object = &objects->depth;
    const dfx_clip_control control = dfx_conventions_complete(device, view, frame.target);
    objects->game = (dfx_destination){.framebuffer = frame.target,
                                      .viewport = view->viewport,
                                      .reversed = frame.depth_mode == DFX_DEPTH_REVERSED,
                                      .depth_range = {view->depth_range[0], view->depth_range[1]},
                                      .control = control};
    DFX_TRY(wrap_patterns(device, objects, view, frame.pattern_textures));
    return dfx_restores_state(device) ? check_target(device, frame.target) : DFX_OK;
}

static dfx_result ask_layout(dfx_device *device, dfx_view_objects *objects, dfx_rect viewport) {
    const dfx_texture *depth = &objects->depth;
    if (!dfx_restores_state(device) && depth->name == objects->inspected.name &&
        depth->framebuffer == objects->inspected.framebuffer && viewport.x1 <= objects->reached.x1 &&
        viewport.y1 <= objects->reached.y1) {
        return DFX_OK;
    }
    dfx_depth_layout layout = {0};
    DFX_TRY(depth->name ? dfx_inspect_depth_texture(device, depth->name, &layout)
                        : dfx_inspect_framebuffer_depth(device, depth->framebuffer, &layout));
    objects->layout = layout;
    objects->inspected = *depth;
    objects->reached = dfx_rect_unite(objects->reached, viewport);
    return DFX_OK;
}

/* A whole texture of the viewport's shape is what an upscaler started from. Each side may have been rounded to 8. */
static dfx_result fit_viewport(dfx_device *device, dfx_view_objects *objects, dfx_view *view) {
    const int32_t width = objects->layout.width;
    const int32_t height = objects->layout.height;
    const dfx_rect box = view->depth_viewport;
    if (width == 0 || (box.x1 <= width && box.y1 <= height)) {
        return DFX_OK;
    }
    const double skew = fabs((double)width / box.x1 - (double)height / box.y1) * dfx_min(box.x1, box.y1);
    if (dfx_restores_state(device) && objects->guesses_viewport && box.x0 == 0 && box.y0 == 0 && box.x1 > width &&
        box.y1 > height && skew <= 8) {
        view->depth_viewport = (dfx_rect){0, 0, width, height};
        return DFX_OK;
    }
    objects->reached = (dfx_rect){0}; /* so that a resize is noticed */
    return DFX_REFUSE_OBJECT(device,
                             "%s reaches %dx%d, but scene_depth (%u) is %dx%d. Resize them together, or set "
                             "depth_viewport to the part of it that holds this view.",
                             objects->guesses_viewport ? "viewport" : "depth_viewport", (int)box.x1, (int)box.y1,
                             (unsigned)objects->depth.name, (int)width, (int)height);
}

dfx_result dfx_view_inspect_depth(dfx_device *device, dfx_view_objects *objects, dfx_view *view, bool copies) {
    const uint32_t texture = objects->depth.name;
    const uint32_t target = objects->target.framebuffer;
    dfx_depth_layout layout = {.format = DFX_FORMAT_DEPTH24, .bits = 24};
    if (!texture || copies || dfx_restores_state(device)) {
        DFX_TRY(ask_layout(device, objects, view->depth_viewport));
        DFX_TRY(fit_viewport(device, objects, view));
        layout = objects->layout;
    }
    if (texture && target && device->has_passing_samples && dfx_restores_state(device) &&
        dfx_is_depth_attachment(device, target, texture)) {
        DFX_TRY(dfx_inspect_framebuffer_depth(device, target, &(dfx_depth_layout){0}));
    }
    objects->depth_image.desc.format = layout.format;
    view->needs_copy = !texture || layout.multisampled;
    view->samples_while_drawing = view->needs_copy || target == 0 || device->texture_barrier ||
                                  (dfx_restores_state(device) && !dfx_is_depth_attachment(device, target, texture));
    view->depth_bits = view->depth_bits ? view->depth_bits : layout.bits;
    view->flags |= layout.multisampled ? DFX_FRAME_OFFSET_DEPTH : 0;
    return DFX_OK;
}

dfx_result dfx_view_read_all(dfx_device *device, dfx_view_objects *objects, dfx_view *view, const dfx_gl_frame *given,
                             bool copies) {
    DFX_TRY(dfx_view_read(device, objects, view, given));
    DFX_TRY(dfx_view_inspect_depth(device, objects, view, copies));
    return dfx_view_complete(device->services, view);
}
