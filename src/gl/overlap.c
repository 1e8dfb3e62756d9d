/* The calls of depthfx/gl_overlap.h. */
#include "core/arguments.h"
#include "gl/instance.h"
#include "overlap/surface.h"

#include <depthfx/gl_overlap.h>
#include <string.h>

/* The ready material's texture comes first. */
enum { SNAPSHOT_UNIT = DFX_GL_OVERLAP_UNIT + 1 };

dfx_result dfx_gl_snapshot_depth(dfx_gl *fx, const dfx_gl_frame *frame) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_device *device = &fx->runner.device;
    dfx_result described = dfx_view_read_all(device, &fx->snapshotted, &fx->snapshot.view, frame, true);
    fx->runner.home = fx->snapshotted.game;
    return dfx_snapshot_take(&device->backend, &fx->snapshot, described);
}

dfx_result dfx_gl_snapshot_left_out(dfx_gl *fx) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    fx->runner.home = fx->snapshotted.game;
    return dfx_snapshot_take_left_out(&fx->runner.device.backend, &fx->snapshot);
}

dfx_result dfx_gl_set_overlap(dfx_gl *fx, uint32_t program, const dfx_overlap *overlap) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_device *device = &fx->runner.device;
    dfx_bindings bindings;
    dfx_result result = dfx_snapshot_bindings(&device->backend, &fx->snapshot, overlap, &bindings);
    DFX_TRY(dfx_program_feed(device, program, "depthfx/overlap.glsl", &bindings, SNAPSHOT_UNIT));
    return result;
}

dfx_result dfx_gl_get_overlap_inputs(dfx_gl *fx, const dfx_overlap *overlap, dfx_gl_shader_inputs *inputs) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_device *device = &fx->runner.device;
    dfx_bindings bindings;
    dfx_result result = dfx_snapshot_bindings(&device->backend, &fx->snapshot, overlap, &bindings);
    DFX_TRY(dfx_describe_inputs(device, &bindings, inputs));
    return result;
}

void dfx_gl_close_surface(dfx_gl *fx) {
    dfx_device *device = &fx->runner.device;
    device->backend.is_blending = false;
    dfx_state_end_blended(device, &fx->games_blending);
    dfx_state_resume(device, fx->games_planes);
    dfx_target_close(device, &fx->games_target);
}

/* The game draws to the framebuffer that it has bound, which DFX_GL_STATE_LEAVE takes to be the snapshot's target. */
static dfx_result open_target(dfx_gl *fx) {
    dfx_device *device = &fx->runner.device;
    dfx_texture target = fx->snapshotted.target;
    if (dfx_restores_state(device)) {
        device->gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, (int *)&target.framebuffer);
    }
    DFX_TRY(dfx_target_open(device, &fx->games_target, &target, fx->snapshot.view.viewport, NULL));
    fx->games_planes = dfx_state_suspend(device, DFX_SWITCH_CLIP_PLANES);
    dfx_target_advise_on_planes(device, &target, fx->games_planes);
    return DFX_OK;
}

static dfx_result open_surface(dfx_gl *fx, const dfx_overlap *overlap, const dfx_gl_surface *given) {
    dfx_device *device = &fx->runner.device;
    if (device->backend.is_blending) {
        dfx_gl_close_surface(fx);
        return DFX_FAIL(&fx->services, DFX_ERROR_ORDER,
                        "the last surface is still open. Call dfx_gl_end_surface first.");
    }
    dfx_gl_surface mesh;
    DFX_TRY(DFX_READ_STRUCT(&fx->services, &mesh, given, dfx_gl_surface, light));
    if (mesh.texture && dfx_restores_state(device) && !device->gl.IsTexture(mesh.texture)) {
        return DFX_REFUSE_OBJECT(device, "surface.texture (%u) is not a texture. Pass one, or 0 for none.",
                                 (unsigned)mesh.texture);
    }
    const dfx_image image = {.desc.filter = DFX_FILTER_GAMES, .object = &(dfx_texture){.name = mesh.texture}};
    dfx_surface_desc desc = {.normal_attribute = mesh.normal_attribute,
                             .uv_attribute = mesh.uv_attribute,
                             .color_attribute = mesh.color_attribute,
                             .texture = mesh.texture ? &image : NULL,
                             .light = mesh.light};
    memcpy(desc.model, mesh.model, sizeof desc.model);
    dfx_surface surface;
    dfx_program *program = NULL;
    DFX_TRY(dfx_surface_describe(&device->backend, &fx->snapshot, overlap, desc, &surface));
    DFX_TRY(dfx_program_find(device, &fx->runner.programs, surface.shader, &surface.bindings, &program));
    DFX_TRY(open_target(fx));
    dfx_state_begin_blended(device, &fx->games_blending, &fx->snapshotted.game);
    dfx_program_use(device, program, &surface.bindings, DFX_GL_OVERLAP_UNIT);
    dfx_lend_inputs(device, &surface.bindings, DFX_GL_OVERLAP_UNIT);
    device->backend.is_blending = true;
    return DFX_OK;
}

bool dfx_gl_begin_surface(dfx_gl *fx, const dfx_overlap *overlap, const dfx_gl_surface *surface) {
    /* A surface writes no depth, so it has no part in a subject or an actor. */
    return dfx_gl_enter(fx, __func__) == DFX_OK && !fx->runner.device.backend.is_capturing &&
           !fx->runner.device.backend.is_running && open_surface(fx, overlap, surface) == DFX_OK;
}

void dfx_gl_end_surface(dfx_gl *fx) {
    if (dfx_gl_enter(fx, __func__) != DFX_OK) {
        return;
    }
    if (fx->runner.device.backend.is_blending) {
        dfx_gl_close_surface(fx);
    } else {
        dfx_report(&fx->services, DFX_ERROR_ORDER,
                   "nothing to end. Call it only after dfx_gl_begin_surface returned true.");
    }
}
