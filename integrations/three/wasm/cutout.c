/* The module behind depthfx/three/cutout.js. */
#include "layout.h"

#include <depthfx/gl_cutout.h>

IMPORT(page, draw_subject) void page_draw_subject(void *user, uint32_t index);
IMPORT(page, draw_cuttable) void page_draw_cuttable(void *user);

EXPORT(dfx_result, update, (dfx_gl * fx, const dfx_gl_frame *frame, dfx_cutouts *all)) {
    all->draw_subject = page_draw_subject;
    all->draw_cuttable = page_draw_cuttable;
    return dfx_gl_update_cutouts(fx, frame, all);
}

STRUCT(dfx_cutout)
FIELD(dfx_cutout, id)
FIELD(dfx_cutout, min)
FIELD(dfx_cutout, max)
FIELD(dfx_cutout, radius)
FIELD(dfx_cutout, edge)
FIELD(dfx_cutout, edge_width)
FIELD(dfx_cutout, rim_color)
FIELD(dfx_cutout, rim_width)
FIELD(dfx_cutout, cap_color)
FIELD(dfx_cutout, ease)
FIELD(dfx_cutout, threshold)
FIELD(dfx_cutout, floor_slope)

STRUCT(dfx_cutouts)
FIELD(dfx_cutouts, seconds)
FIELD(dfx_cutouts, subjects)
FIELD(dfx_cutouts, count)
FIELD(dfx_cutouts, view)
FIELD(dfx_cutouts, up)
