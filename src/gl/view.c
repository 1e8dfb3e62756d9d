#include "gl/view.h"

#include "core/arguments.h"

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

dfx_result dfx_view_read(dfx_device *device, dfx_view *view, const dfx_gl_frame *frame) {
    dfx_services *services = device->services;
    *view = (dfx_view){0};
    DFX_TRY(DFX_READ_STRUCT(services, &view->frame, frame, dfx_gl_frame, number));
    const int32_t *box = view->frame.viewport;
    if (box[0] < 0 || box[1] < 0 || box[2] < 1 || box[3] < 1) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "viewport is {%d, %d, %d, %d}. Pass x, y, width and height as given to glViewport, with the "
                        "corner inside the target.",
                        (int)box[0], (int)box[1], (int)box[2], (int)box[3]);
    }
    if (box[2] > DFX_MAX_VIEWPORT - box[0] || box[3] > DFX_MAX_VIEWPORT - box[1]) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT, "viewport reaches past %d pixels. Draw it in smaller parts.",
                        DFX_MAX_VIEWPORT);
    }
    view->game = (dfx_destination){view->frame.target,
                                   {box[0], box[1], box[0] + box[2], box[1] + box[3]},
                                   view->frame.depth_mode == DFX_DEPTH_REVERSED};
    return device->restores_state ? check_target(device, view->frame.target) : DFX_OK;
}

static dfx_result inspect_depth(dfx_device *device, dfx_view *view, dfx_depth_copy *copy) {
    dfx_gl_frame *frame = &view->frame;
    view->depth = (dfx_depth_layout){.format = DFX_FORMAT_DEPTH24, .bits = 24};
    if (!frame->scene_depth) {
        DFX_TRY(dfx_inspect_framebuffer_depth(device, copy, frame->target, view->game.viewport));
        view->depth = copy->source;
    } else if (device->restores_state) {
        DFX_TRY(dfx_inspect_depth_texture(device, frame->scene_depth, view->game.viewport, &view->depth));
    }
    view->needs_copy = !frame->scene_depth || view->depth.multisampled;
    view->samples_while_drawing =
        view->needs_copy || frame->target == 0 || device->texture_barrier ||
        (device->restores_state && !dfx_is_depth_attachment(device, frame->target, frame->scene_depth));
    frame->depth_bits = frame->depth_bits ? frame->depth_bits : view->depth.bits;
    frame->flags |= view->depth.multisampled ? DFX_FRAME_OFFSET_DEPTH : 0;
    return DFX_OK;
}

dfx_result dfx_view_complete_without_depth(dfx_device *device, dfx_view *view) {
    dfx_services *services = device->services;
    dfx_gl_frame *frame = &view->frame;
    frame->display_scale = frame->display_scale == 0 ? 1 : frame->display_scale;
    DFX_TRY(dfx_check_range(services, "display_scale", frame->display_scale, 0.125, 8));
    DFX_TRY(dfx_check_range(services, "dimming", frame->dimming, 0, 1));
    DFX_TRY(dfx_check_enum(services, "color_space", frame->color_space, DFX_COLOR_LINEAR, "dfx_color_space"));
    DFX_TRY(dfx_check_enum(services, "flags", frame->flags, DFX_FRAME_DEBUG_VIEW * 2 - 1, "dfx_frame_flag"));
    frame->depth_bits = frame->depth_bits ? frame->depth_bits : 24;
    const dfx_camera_desc camera = {.view = frame->view,
                                    .projection = frame->projection,
                                    .width = frame->viewport[2],
                                    .height = frame->viewport[3],
                                    .depth_mode = frame->depth_mode,
                                    .clip_depth = frame->clip_depth,
                                    .log_depth_far = frame->log_depth_far,
                                    .depth_bits = frame->depth_bits};
    return dfx_camera_init(services, &view->camera, &camera);
}

dfx_result dfx_view_complete(dfx_device *device, dfx_view *view, dfx_depth_copy *copy) {
    DFX_TRY(inspect_depth(device, view, copy));
    return dfx_view_complete_without_depth(device, view);
}

dfx_result dfx_view_copy_depth(dfx_device *device, const dfx_view *view, dfx_depth_copy *copy) {
    return view->frame.scene_depth
               ? dfx_copy_texture_depth(device, copy, view->frame.scene_depth, view->game.viewport)
               : dfx_copy_framebuffer_depth(device, copy, view->game.framebuffer, view->game.viewport);
}

void dfx_view_bind_target(dfx_device *device, const dfx_view *view) {
    device->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, view->game.framebuffer);
    dfx_state_viewport(device, view->game.viewport);
    if (!device->es && view->frame.color_space == DFX_COLOR_LINEAR) {
        device->gl.Enable(GL_FRAMEBUFFER_SRGB);
    }
}
