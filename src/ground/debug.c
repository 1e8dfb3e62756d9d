/* The ground's debug view. */
#include "ground/ground.h"

enum { PANELS = 3 };

dfx_result dfx_ground_draw_debug(dfx_ground *ground, const dfx_view *view) {
    const dfx_captures *captures = &ground->captures;
    dfx_bindings tracks;
    DFX_TRY(dfx_require_no_run(ground->backend));
    DFX_TRY(dfx_ground_bindings(ground, &tracks));
    const dfx_rect all = view->viewport;
    int32_t side = dfx_max(dfx_min(all.x1 - all.x0, all.y1 - all.y0) / PANELS, 1);
    int32_t first_row = view->top_first ? all.y0 : all.y1 - side;
    const dfx_rect panels = {all.x0, first_row, dfx_min(all.x0 + PANELS * side, all.x1), first_row + side};
    const dfx_rect *shown = captures->shown;
    dfx_draw *draw = &dfx_plan_add(ground->backend, DFX_COMMAND_DRAW)->draw;
    *draw = (dfx_draw){.shader = {.vertex = "ground/cover.vert.glsl", .fragment = "ground/debug.frag.glsl"},
                       .bindings.inputs = {{"u_below", &captures->depth[DFX_FROM_BELOW]},
                                           {"u_above", &captures->depth[DFX_FROM_ABOVE]}},
                       .pass = {{panels.x0, panels.y0, side, view->color_space == DFX_COLOR_SRGB},
                                {shown[DFX_FROM_BELOW].x1, shown[DFX_FROM_BELOW].y1, shown[DFX_FROM_ABOVE].x1,
                                 shown[DFX_FROM_ABOVE].y1},
                                {dfx_captures_are_reversed(captures)}},
                       .output.color = view->target,
                       .viewport = panels,
                       .vertices = 4,
                       .instances = 1};
    dfx_bindings_append(&draw->bindings, &tracks);
    return dfx_plan_run(ground->backend);
}
