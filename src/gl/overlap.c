#include "gl/overlap.h"

#include "gl/instance.h"
#include "gl/program.h"
#include "overlap/inputs.h"
#include "overlap/settings.h"

static dfx_result copy_depth(dfx_device *device, const dfx_snapshot *snapshot, dfx_depth_copy *copy) {
    dfx_state saved;
    dfx_state_enter(device, &saved);
    dfx_result result = dfx_view_copy_depth(device, &snapshot->view, copy);
    dfx_state_leave(device, &saved, &snapshot->view.game);
    return result;
}

static dfx_result take_snapshot(dfx_device *device, dfx_snapshot *snapshot, const dfx_gl_frame *given) {
    DFX_TRY(dfx_view_read(device, &snapshot->view, given));
    DFX_TRY(dfx_view_complete(device, &snapshot->view, &snapshot->scene));
    return copy_depth(device, snapshot, &snapshot->scene);
}

dfx_result dfx_gl_snapshot_depth(dfx_gl *fx, const dfx_gl_frame *frame) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    fx->snapshot.taken = true;
    fx->snapshot.has_left_out = false;
    fx->snapshot.result = take_snapshot(&fx->device, &fx->snapshot, frame);
    return fx->snapshot.result;
}

dfx_result dfx_snapshot_require(dfx_device *device, const dfx_snapshot *snapshot) {
    if (!snapshot->taken) {
        return DFX_FAIL(device->services, DFX_ERROR_ORDER,
                        "there is no snapshot of scene depth. Call dfx_gl_snapshot_depth first.");
    }
    /* A second message would bury the cause. */
    return snapshot->result;
}

dfx_result dfx_gl_snapshot_left_out(dfx_gl *fx) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_snapshot *snapshot = &fx->snapshot;
    snapshot->has_left_out = false;
    DFX_TRY(dfx_snapshot_require(&fx->device, snapshot));
    DFX_TRY(copy_depth(&fx->device, snapshot, &snapshot->with_left_out));
    snapshot->has_left_out = true;
    return DFX_OK;
}

static void upload(dfx_device *device, const dfx_snapshot *snapshot, uint32_t program,
                   const dfx_overlap_inputs *inputs) {
    const dfx_gl_functions *gl = &device->gl;
    /* Locations are not kept: a game that reloads its shaders gets the same names for different programs. */
    gl->Uniform4fv(gl->GetUniformLocation(program, "dfx_overlap_inputs"), sizeof *inputs / sizeof(float[4]),
                   (const float *)inputs);
    gl->Uniform1i(gl->GetUniformLocation(program, "dfx_overlap_depth"), DFX_UNIT_SNAPSHOT);
    gl->Uniform1i(gl->GetUniformLocation(program, "dfx_overlap_all_depth"), DFX_UNIT_LEFT_OUT);
    const dfx_depth_copy *all = snapshot->has_left_out ? &snapshot->with_left_out : &snapshot->scene;
    dfx_state_lend_texture(device, DFX_UNIT_SNAPSHOT, snapshot->scene.texture.name);
    dfx_state_lend_texture(device, DFX_UNIT_LEFT_OUT, all->texture.name);
}

void dfx_snapshot_apply(dfx_device *device, const dfx_snapshot *snapshot, uint32_t program,
                        const dfx_overlap *overlap) {
    const dfx_view *view = &snapshot->view;
    dfx_overlap_inputs inputs;
    dfx_overlap_inputs_fill(&inputs, overlap, &view->camera, view->game.viewport,
                            view->frame.flags & DFX_FRAME_OFFSET_DEPTH);
    upload(device, snapshot, program, &inputs);
}

dfx_result dfx_gl_set_overlap(dfx_gl *fx, uint32_t program, const dfx_overlap *overlap) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_device *device = &fx->device;
    int games = 0;
    DFX_TRY(dfx_program_borrow(device, program, "dfx_overlap_inputs", "depthfx/overlap.glsl", &games));
    dfx_overlap checked;
    dfx_result result = dfx_overlap_read(&fx->services, &checked, overlap);
    /* Switched off, a game may skip the snapshot too. */
    if (result == DFX_OK && !(checked.flags & DFX_OVERLAP_OFF)) {
        result = dfx_snapshot_require(device, &fx->snapshot);
    }
    if (result == DFX_OK) {
        dfx_snapshot_apply(device, &fx->snapshot, program, &checked);
    } else {
        upload(device, &fx->snapshot, program, &(dfx_overlap_inputs){0});
    }
    dfx_program_give_back(device, program, games);
    return result;
}

void dfx_snapshot_release(dfx_device *device, dfx_snapshot *snapshot) {
    dfx_texture_release(device, &snapshot->scene.texture);
    dfx_texture_release(device, &snapshot->with_left_out.texture);
}
