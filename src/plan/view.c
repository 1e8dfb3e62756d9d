#include "plan/view.h"

#include "core/arguments.h"

#include <string.h>

static dfx_result read_box(dfx_services *services, const char *name, const int32_t box[4], dfx_rect *rect) {
    if (box[0] < 0 || box[1] < 0 || box[2] < 1 || box[3] < 1) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "%s is {%d, %d, %d, %d}. Pass the x, y, width and height that the scene was drawn with, "
                        "with the corner inside the target.",
                        name, (int)box[0], (int)box[1], (int)box[2], (int)box[3]);
    }
    if (box[2] > DFX_MAX_VIEWPORT - box[0] || box[3] > DFX_MAX_VIEWPORT - box[1]) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT, "%s reaches past %d pixels. Draw it in smaller parts.", name,
                        DFX_MAX_VIEWPORT);
    }
    *rect = (dfx_rect){box[0], box[1], box[0] + box[2], box[1] + box[3]};
    return DFX_OK;
}

dfx_result dfx_view_set_viewport(dfx_services *services, dfx_view *view, const int32_t box[4],
                                 const int32_t depth_box[4]) {
    const bool is_apart = depth_box[0] | depth_box[1] | depth_box[2] | depth_box[3];
    DFX_TRY(read_box(services, "viewport", box, &view->viewport));
    return read_box(services, "depth_viewport", is_apart ? depth_box : box, &view->depth_viewport);
}

bool dfx_view_is_scaled(const dfx_view *view) {
    return memcmp(&view->viewport, &view->depth_viewport, sizeof view->viewport) != 0;
}

static dfx_result check_clipping(dfx_services *services, const dfx_clipping *clipping) {
    for (int i = 0; i < DFX_MAX_CLIP_PLANES; i++) {
        DFX_TRY(dfx_check_finite(services, "clipping.clip_planes", clipping->clip_planes[i], 4));
    }
    for (int i = 0; i < 4; i++) {
        DFX_TRY(dfx_check_range(services, "clipping.scissor", clipping->scissor[i], i < 2 ? -1e9 : 0, 1e9));
    }
    DFX_TRY(dfx_check_range(services, "clipping.stencil_value", clipping->stencil_value, 0, UINT8_MAX));
    return dfx_check_range(services, "clipping.stencil_mask", clipping->stencil_mask, 0, UINT8_MAX);
}

dfx_rect dfx_clipping_box(const dfx_clipping *clipping, dfx_rect viewport) {
    const int32_t *box = clipping->scissor;
    if (!(box[0] | box[1] | box[2] | box[3])) {
        return viewport;
    }
    const dfx_rect inside = dfx_rect_intersect(viewport, (dfx_rect){box[0], box[1], box[0] + box[2], box[1] + box[3]});
    return dfx_rect_is_empty(inside) ? (dfx_rect){viewport.x0, viewport.y0, viewport.x0, viewport.y0} : inside;
}

bool dfx_clipping_has_planes(const dfx_clipping *clipping) {
    bool has_planes = false;
    for (int i = 0; i < 4 * DFX_MAX_CLIP_PLANES; i++) {
        has_planes = has_planes || clipping->clip_planes[i / 4][i % 4] != 0;
    }
    return has_planes;
}

dfx_result dfx_view_complete(dfx_services *services, dfx_view *view) {
    DFX_TRY(check_clipping(services, &view->clipping));
    view->display_scale = view->display_scale == 0 ? 1 : view->display_scale;
    DFX_TRY(dfx_check_range(services, "display_scale", view->display_scale, 0.125, 8));
    DFX_TRY(dfx_check_range(services, "dimming", view->dimming, 0, 1));
    DFX_TRY(dfx_check_enum(services, "color_space", view->color_space, DFX_COLOR_LINEAR, "dfx_color_space"));
    DFX_TRY(dfx_check_enum(services, "flags", view->flags, DFX_FRAME_DEBUG_VIEW * 2 - 1, "dfx_frame_flag"));
    view->depth_bits = view->depth_bits ? view->depth_bits : 24;
    view->flags |= dfx_view_is_scaled(view) ? DFX_FRAME_OFFSET_DEPTH : 0;
    float to_rows[16];
    memcpy(to_rows, view->projection, sizeof to_rows);
    for (int column = 0; view->flips_y && column < 4; column++) {
        to_rows[4 * column + 1] = -to_rows[4 * column + 1];
    }
    const dfx_camera_desc camera = {.view = view->view,
                                    .projection = to_rows,
                                    .width = view->viewport.x1 - view->viewport.x0,
                                    .height = view->viewport.y1 - view->viewport.y0,
                                    .depth_mode = view->depth_mode,
                                    .clip_depth = view->clip_depth,
                                    .log_depth_far = view->log_depth_far,
                                    .depth_bits = view->depth_bits,
                                    .depth_range = {view->depth_range[0], view->depth_range[1]}};
    return dfx_camera_init(services, &view->camera, &camera);
}

dfx_result dfx_view_plan_depth_copy(dfx_backend *backend, const dfx_view *view, dfx_image *copy) {
    DFX_TRY(dfx_image_grow(backend, copy, view->scene_depth->desc.format, view->depth_viewport));
    dfx_plan_add(backend, DFX_COMMAND_COPY_DEPTH)->copy_depth =
        (dfx_depth_copy){view->scene_depth, copy, view->depth_viewport};
    return DFX_OK;
}
