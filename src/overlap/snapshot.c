#include "overlap/snapshot.h"

#include "overlap/settings.h"

static dfx_result copy_depth(dfx_backend *backend, const dfx_snapshot *snapshot, dfx_image *copy) {
    DFX_TRY(dfx_require_no_run(backend));
    DFX_TRY(dfx_view_plan_depth_copy(backend, &snapshot->view, copy));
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
    dfx_image_release(backend, &snapshot->with_left_out);
}
