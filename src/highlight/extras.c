#include "highlight/extras.h"

#include <math.h>
#include <string.h>

static bool has_inner_glow(const dfx_style *style) {
    return style->inner_glow_color[3] > 0 || style->hidden_inner_glow_color[3] > 0;
}

bool dfx_style_has_tint(const dfx_style *style) {
    return style->overlay_color[3] > 0 || has_inner_glow(style);
}

static bool is_moved(const dfx_pattern_layout *layout) {
    return layout->angle != 0 || layout->spin != 0 || layout->scroll[0] != 0 || layout->scroll[1] != 0;
}

bool dfx_style_needs_extras(const dfx_style *style) {
    const dfx_pattern_layout *layout = &style->fill_layout;
    const bool has_rich_fill = style->pattern == DFX_PATTERN_TEXTURE ||
                               (style->pattern != DFX_PATTERN_SOLID && (is_moved(layout) || layout->follows_subject));
    return has_rich_fill || dfx_style_has_tint(style) || style->outline_gap > 0;
}

static dfx_laid_pattern lay(const dfx_view *view, uint32_t pattern, float size, const dfx_pattern_layout *layout,
                            double time, const double centre[2]) {
    const double radians = fmod(layout->angle + layout->spin * time, 360) * (3.14159265358979 / 180);
    const double turn[2] = {cos(radians), -sin(radians)};
    const int32_t sides[2] = {view->camera.width, view->camera.height};
    double origin[2];
    for (int axis = 0; axis < 2; axis++) {
        /* Whole pixels keep a fine pattern from shimmering as its subject moves. */
        origin[axis] = floor(layout->follows_subject ? centre[axis] + 0.5
                             : layout->spin != 0     ? sides[axis] / 2.0
                                                     : 0) +
                       layout->scroll[axis] * time;
    }
    /* Every pattern repeats within four cells, so the offset stays small however long the game has run. */
    const double period = 4.0 * size;
    return (dfx_laid_pattern){.turn = {(float)turn[0], (float)turn[1]},
                              .offset = {(float)fmod(turn[1] * origin[1] - turn[0] * origin[0], period),
                                         (float)fmod(-turn[1] * origin[0] - turn[0] * origin[1], period)},
                              .pattern = (float)pattern,
                              .size = size,
                              .texture = (float)layout->texture,
                              .is_smoothed = pattern != DFX_PATTERN_SOLID && is_moved(layout)};
}

dfx_extras dfx_extras_describe(const dfx_view *view, const dfx_style *style, const double centre[2]) {
    dfx_extras extras = {
        .gap = style->outline_color[3] > 0 || style->hidden_outline_color[3] > 0 ? style->outline_gap : 0,
        .inner_glow_width = has_inner_glow(style) ? style->inner_glow_width : 0,
        .fill = lay(view, style->pattern, style->pattern_size, &style->fill_layout, style->time, centre),
        .overlay = lay(view, style->overlay_pattern, style->overlay_pattern_size, &style->overlay_layout, style->time,
                       centre)};
    memcpy(extras.overlay_color, style->overlay_color, sizeof extras.overlay_color);
    memcpy(extras.inner_glow_color, style->inner_glow_color, sizeof extras.inner_glow_color);
    memcpy(extras.hidden_inner_glow_color, style->hidden_inner_glow_color, sizeof extras.hidden_inner_glow_color);
    return extras;
}
