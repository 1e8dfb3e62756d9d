/* The module behind depthfx/three. */
#include "layout.h"

#include <depthfx/gl.h>

IMPORT(page, draw_subject) void page_draw_subject(void *user, uint32_t index);
IMPORT(page, draw_crowd) void page_draw_crowd(void *user, uint32_t index);
IMPORT(page, draw_blockers) void page_draw_blockers(void *user);

EXPORT(dfx_result, highlight, (dfx_gl * fx, const dfx_gl_frame *frame, dfx_highlights *all, bool has_blockers)) {
    all->draw_subject = page_draw_subject;
    all->draw_crowd = page_draw_crowd;
    all->draw_blockers = has_blockers ? page_draw_blockers : NULL;
    return dfx_gl_highlight(fx, frame, all);
}

STRUCT(dfx_style)
FIELD(dfx_style, fill_color)
FIELD(dfx_style, pattern)
FIELD(dfx_style, pattern_size)
FIELD(dfx_style, outline_color)
FIELD(dfx_style, hidden_outline_color)
FIELD(dfx_style, outline_width)
FIELD(dfx_style, glow_width)
FIELD(dfx_style, min_gap)
FIELD(dfx_style, flags)
FIELD(dfx_style, time)
FIELD(dfx_style, fill_layout)
FIELD(dfx_style, overlay_color)
FIELD(dfx_style, overlay_pattern)
FIELD(dfx_style, overlay_pattern_size)
FIELD(dfx_style, overlay_layout)
FIELD(dfx_style, inner_glow_color)
FIELD(dfx_style, hidden_inner_glow_color)
FIELD(dfx_style, inner_glow_width)
FIELD(dfx_style, outline_gap)
FIELD(dfx_style, outline_world_width)
FIELD(dfx_style, outline_min_width)
FIELD(dfx_style, max_distance)
FIELD(dfx_style, fade_distance)

FIELD(dfx_pattern_layout, angle)
FIELD(dfx_pattern_layout, spin)
FIELD(dfx_pattern_layout, scroll)
FIELD(dfx_pattern_layout, follows_subject)
FIELD(dfx_pattern_layout, texture)

STRUCT(dfx_mark)
FIELD(dfx_mark, id)
FIELD(dfx_mark, min)
FIELD(dfx_mark, max)
FIELD(dfx_mark, dimming)
FIELD(dfx_mark, style)

STRUCT(dfx_crowd)
FIELD(dfx_crowd, count)
FIELD(dfx_crowd, members)

STRUCT(dfx_highlights)
FIELD(dfx_highlights, subject_count)
FIELD(dfx_highlights, subjects)
FIELD(dfx_highlights, crowds)
FIELD(dfx_highlights, crowd_count)

STRUCT(dfx_visibility)
FIELD(dfx_visibility, frame)
FIELD(dfx_visibility, pixels)
FIELD(dfx_visibility, hidden)
