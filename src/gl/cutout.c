/* The calls of depthfx/gl_cutout.h. */
#include "gl/instance.h"

#include <depthfx/gl_cutout.h>

dfx_result dfx_gl_update_cutouts(dfx_gl *fx, const dfx_gl_frame *frame, const dfx_cutouts *cutouts) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_device *device = &fx->runner.device;
    dfx_view view;
    DFX_TRY(dfx_require_closed(&device->backend));
    DFX_TRY(dfx_view_read(device, &fx->copied, &view, frame));
    DFX_TRY(dfx_view_complete(&fx->services, &view));
    fx->runner.home = fx->copied.game;
    return dfx_cutter_update(&device->backend, &fx->cutter, &view, fx->highlighter.frame.tallies.measurements, cutouts);
}

dfx_result dfx_gl_set_cutouts(dfx_gl *fx, uint32_t program, uint32_t view) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_bindings bindings;
    dfx_result result = dfx_cutter_bindings(&fx->services, &fx->cutter, view, &bindings);
    DFX_TRY(dfx_program_feed(&fx->runner.device, program, "depthfx/cutout.glsl", &bindings, 0));
    return result;
}

dfx_result dfx_gl_get_cutout_inputs(dfx_gl *fx, uint32_t view, dfx_gl_shader_inputs *inputs) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_bindings bindings;
    dfx_result result = dfx_cutter_bindings(&fx->services, &fx->cutter, view, &bindings);
    DFX_TRY(dfx_describe_inputs(&fx->runner.device, &bindings, inputs));
    return result;
}

uint32_t dfx_gl_count_holes(const dfx_gl *fx, uint32_t view) {
    return (uint32_t)dfx_cutter_inputs(fx ? &fx->cutter : NULL, view)->count;
}

bool dfx_gl_is_cut(const dfx_gl *fx, uint32_t view, const float point[3]) {
    return point && dfx_holes_contain(dfx_cutter_inputs(fx ? &fx->cutter : NULL, view), point);
}
