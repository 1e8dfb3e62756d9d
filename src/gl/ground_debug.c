/* The ground's debug view. */
#include "gl/ground.h"
#include "gl/program.h"

enum { UNIT_CACHE = DFX_SIDES, PANELS = 3 };

static dfx_result draw(dfx_gl_ground *ground, const dfx_view *view) {
    dfx_device *device = &ground->fx->device;
    const dfx_captures *captures = &ground->captures;
    if (!ground->debug_program) {
        DFX_TRY(dfx_program_build(device, "ground/cover.vert.glsl", "ground/debug.frag.glsl", NULL,
                                  (const char *const[]){"u_below", "u_above"}, DFX_SIDES, &ground->debug_program));
    }
    dfx_rect panels = view->game.viewport;
    int32_t side = dfx_max(dfx_min(panels.x1 - panels.x0, panels.y1 - panels.y0) / PANELS, 1);
    panels = (dfx_rect){panels.x0, panels.y1 - side, dfx_min(panels.x0 + PANELS * side, panels.x1), panels.y1};
    const dfx_rect *shown = captures->shown;
    const int32_t inputs[3][4] = {
        {panels.x0, panels.y0, side, view->frame.color_space == DFX_COLOR_SRGB},
        {shown[DFX_FROM_BELOW].x1, shown[DFX_FROM_BELOW].y1, shown[DFX_FROM_ABOVE].x1, shown[DFX_FROM_ABOVE].y1},
        {dfx_captures_home(captures).reversed}};
    device->gl.UseProgram(ground->debug_program);
    device->gl.Uniform4iv(device->gl.GetUniformLocation(ground->debug_program, "u_debug"), 3, inputs[0]);
    dfx_ground_set_uniforms(ground, ground->debug_program, UNIT_CACHE);
    for (int unit = 0; unit < DFX_SIDES; unit++) {
        dfx_state_bind_texture(device, unit, captures->depth[unit].name);
    }
    dfx_view_bind_target(device, view);
    dfx_state_viewport(device, panels);
    dfx_device_draw_quads(device, 1);
    return DFX_OK;
}

dfx_result dfx_gl_draw_ground_debug(dfx_gl_ground *ground, const dfx_gl_frame *frame) {
    DFX_TRY(dfx_ground_enter(ground, __func__));
    DFX_TRY(dfx_ground_require_update(ground));
    dfx_device *device = &ground->fx->device;
    dfx_view view;
    DFX_TRY(dfx_view_read(device, &view, frame));
    dfx_state saved;
    dfx_state_enter(device, &saved);
    dfx_result result = draw(ground, &view);
    dfx_state_leave(device, &saved, &view.game);
    return result;
}
