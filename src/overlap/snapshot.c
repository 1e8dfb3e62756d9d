#include "overlap/snapshot.h"

#include "overlap/settings.h"

/* Shaders read the snapshot at their own pixels, so depth of another size is brought to the viewport's. */
static dfx_result plan_resampling(dfx_backend *backend, dfx_snapshot *snapshot, dfx_image *copy) {
    const dfx_view *view = &snapshot->view;
    const dfx_rect from = view->depth_viewport;
    const dfx_rect to = view->viewport;
    DFX_TRY(dfx_image_grow(backend, copy, DFX_FORMAT_DEPTH32F, to));
    if (view->needs_copy) {
        DFX_TRY(dfx_view_plan_depth_copy(backend, view, &snapshot->unscaled));
    }
    dfx_plan_add(backend, DFX_COMMAND_DRAW)->draw =
        (dfx_draw){.shader = {.vertex = "ground/cover.vert.glsl", .fragment = "overlap/resample.frag.glsl"},
                   .bindings.inputs = {{"u_depth", view->needs_copy ? &snapshot->unscaled : view->scene_depth}},
                   .pass = {{from.x0, from.y0, from.x1 - from.x0, from.y1 - from.y0},
                            {to.x0, to.y0, to.x1 - to.x0, to.y1 - to.y0}},
                   .output.depth = copy,
                   .viewport = to,
                   .depth_test = DFX_DEPTH_TEST_ALWAYS,
                   .vertices = 4,
                   .instances = 1};
    return DFX_OK;
}

static dfx_result copy_depth(dfx_backend *backend, dfx_snapshot *snapshot, dfx_image *copy) {
    DFX_TRY(dfx_require_no_run(backend));
    DFX_TRY(dfx_view_is_scaled(&snapshot->view) ? plan_resampling(backend, snapshot, copy)
                                                : dfx_view_plan_depth_copy(backend, &snapshot->view, copy));
    return dfx_plan_run(backend);
}

dfx_result dfx_snapshot_take(dfx_backend *backend, dfx_snapshot *snapshot, dfx_result described) {
    snapshot->taken = true;
    snapshot->has_left_out = false;
    snapshot->result = described == DFX_OK ? copy_depth(backend, snapshot, &snapshot->scene) : described;
    return snapshot->result;
}

dfx_result dfx_snapshot_require(dfx_backend *backend, const dfx_snapshot *snapshot) {
    if (!snapshot->taken) {
        return DFX_FAIL(backend->services, DFX_ERROR_ORDER,
                        "there is no snapshot of scene depth. Call %s_snapshot_depth first.", backend->calls->prefix);
    }
    /* A second message would bury the cause. */
    return snapshot->result;
}

dfx_result dfx_snapshot_take_left_out(dfx_backend *backend, dfx_snapshot *snapshot) {
    snapshot->has_left_out = false;
    DFX_TRY(dfx_snapshot_require(backend, snapshot));
    DFX_TRY(copy_depth(backend, snapshot, &snapshot->with_left_out));
    snapshot->has_left_out = true;
    return DFX_OK;
}

static dfx_result fill_inputs(dfx_backend *backend, dfx_snapshot *snapshot, const dfx_overlap *given) {
    dfx_overlap overlap;
    DFX_TRY(dfx_overlap_read(backend->services, &overlap, given));
    /* Switched off, a game may skip the snapshot too. */
    if (!(overlap.flags & DFX_OVERLAP_OFF)) {
        DFX_TRY(dfx_snapshot_require(backend, snapshot));
    }
    const dfx_view *view = &snapshot->view;
    dfx_overlap_inputs_fill(&snapshot->inputs, &overlap, &view->camera, view->viewport,
                            (const int32_t[]){snapshot->scene.desc.width, snapshot->scene.desc.height},
                            view->flags & DFX_FRAME_OFFSET_DEPTH);
    return DFX_OK;
}

dfx_result dfx_snapshot_bindings(dfx_backend *backend, dfx_snapshot *snapshot, const dfx_overlap *given,
                                 dfx_bindings *bindings) {
    dfx_result result = fill_inputs(backend, snapshot, given);
    if (result != DFX_OK) {
        snapshot->inputs = (dfx_overlap_inputs){0};
    }
    *bindings = (dfx_bindings){
        .inputs = {{"dfx_overlap_depth", &snapshot->scene},
                   {"dfx_overlap_all_depth", snapshot->has_left_out ? &snapshot->with_left_out : &snapshot->scene}},
        .blocks = {{"dfx_overlap_inputs", &snapshot->inputs, sizeof snapshot->inputs / sizeof(float[4])}}};
    return result;
}

void dfx_snapshot_release(dfx_backend *backend, dfx_snapshot *snapshot) {
    dfx_image_release(backend, &snapshot->scene);
    dfx_image_release(backend, &snapshot->unscaled);
    dfx_image_release(backend, &snapshot->with_left_out);
}
