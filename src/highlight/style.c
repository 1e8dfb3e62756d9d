#include "highlight/style.h"

#include "core/arguments.h"

#include <math.h>
#include <string.h>

static dfx_result check_style(dfx_services *services, const dfx_style *style) {
    DFX_TRY(dfx_check_color(services, "style.fill_color", style->fill_color));
    DFX_TRY(dfx_check_color(services, "style.outline_color", style->outline_color));
    DFX_TRY(dfx_check_color(services, "style.hidden_outline_color", style->hidden_outline_color));
    DFX_TRY(dfx_check_enum(services, "style.pattern", style->pattern, DFX_PATTERN_TEXTURE, "dfx_pattern"));
    DFX_TRY(
        dfx_check_enum(services, "style.flags", style->flags, DFX_STYLE_THROUGH_SUBJECTS * 2 - 1, "dfx_style_flag"));
    DFX_TRY(dfx_check_range(services, "style.pattern_size", style->pattern_size, 0, 1e6));
    DFX_TRY(dfx_check_range(services, "style.outline_width", style->outline_width, 0.5, DFX_MAX_OUTLINE_WIDTH));
    DFX_TRY(dfx_check_range(services, "style.glow_width", style->glow_width, 0, DFX_MAX_OUTLINE_WIDTH));
    return dfx_check_range(services, "style.min_gap", style->min_gap, 0, 1e12);
}

static dfx_result check_layout(dfx_services *services, const char *name, const dfx_pattern_layout *layout) {
    const float motion[] = {layout->angle, layout->spin, layout->scroll[0], layout->scroll[1]};
    for (size_t i = 0; i < sizeof motion / sizeof *motion; i++) {
        DFX_TRY(dfx_check_range(services, name, motion[i], -1e9, 1e9));
    }
    return DFX_OK;
}

static dfx_result check_extras(dfx_services *services, const dfx_style *style) {
    DFX_TRY(check_layout(services, "a number of style.fill_layout", &style->fill_layout));
    DFX_TRY(check_layout(services, "a number of style.overlay_layout", &style->overlay_layout));
    DFX_TRY(dfx_check_color(services, "style.overlay_color", style->overlay_color));
    DFX_TRY(
        dfx_check_enum(services, "style.overlay_pattern", style->overlay_pattern, DFX_PATTERN_TEXTURE, "dfx_pattern"));
    DFX_TRY(dfx_check_range(services, "style.overlay_pattern_size", style->overlay_pattern_size, 0, 1e6));
    DFX_TRY(dfx_check_range(services, "style.time", style->time, -1e12, 1e12));
    DFX_TRY(dfx_check_color(services, "style.inner_glow_color", style->inner_glow_color));
    DFX_TRY(dfx_check_color(services, "style.hidden_inner_glow_color", style->hidden_inner_glow_color));
    DFX_TRY(dfx_check_range(services, "style.inner_glow_width", style->inner_glow_width, 0, DFX_MAX_OUTLINE_WIDTH));
    DFX_TRY(dfx_check_range(services, "style.outline_gap", style->outline_gap, 0, DFX_MAX_OUTLINE_WIDTH));
    DFX_TRY(dfx_check_range(services, "style.outline_world_width", style->outline_world_width, 0, 1e12));
    DFX_TRY(dfx_check_range(services, "style.outline_min_width", style->outline_min_width, 0, DFX_MAX_OUTLINE_WIDTH));
    DFX_TRY(dfx_check_range(services, "style.max_distance", style->max_distance, 0, 1e12));
    return dfx_check_range(services, "style.fade_distance", style->fade_distance, 0, 1e12);
}

static dfx_result check_texture(dfx_services *services, const dfx_view *view, uint32_t pattern, uint32_t texture) {
    if (pattern == DFX_PATTERN_TEXTURE && (texture >= DFX_MAX_PATTERN_TEXTURES || !view->patterns[texture])) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "a style's pattern is texture %u, which the frame lacks. Put it among the frame's %d "
                        "pattern_textures.",
                        (unsigned)texture, DFX_MAX_PATTERN_TEXTURES);
    }
    return DFX_OK;
}

/* A cell finer than a pixel could only show as moire. */
static float cell_size(uint32_t pattern, float size, float display_scale) {
    return fmaxf(1, dfx_or_else(size, pattern == DFX_PATTERN_TEXTURE ? 64 : 4) * display_scale);
}

static dfx_result read_extras(dfx_services *services, const dfx_view *view, dfx_style *style) {
    const float scale = view->display_scale;
    DFX_TRY(check_extras(services, style));
    DFX_TRY(check_texture(services, view, style->pattern, style->fill_layout.texture));
    DFX_TRY(check_texture(services, view, style->overlay_pattern, style->overlay_layout.texture));
    for (int axis = 0; axis < 2; axis++) {
        style->fill_layout.scroll[axis] *= scale;
        style->overlay_layout.scroll[axis] *= scale;
    }
    style->overlay_pattern_size = cell_size(style->overlay_pattern, style->overlay_pattern_size, scale);
    style->inner_glow_width = fminf(dfx_or_else(style->inner_glow_width, 8) * scale, DFX_MAX_INNER_REACH);
    style->outline_gap *= scale;
    style->outline_min_width = dfx_or_else(style->outline_min_width, 1) * scale;
    style->fade_distance = fminf(dfx_or_else(style->fade_distance, style->max_distance / 5), style->max_distance);
    return DFX_OK;
}

bool dfx_style_is_basic(const dfx_style *style) {
    enum { BASIC_BYTES = offsetof(dfx_style, fill_layout) };
    static const unsigned char zeros[sizeof(dfx_style) - BASIC_BYTES];
    return style->pattern != DFX_PATTERN_TEXTURE &&
           memcmp((const unsigned char *)style + BASIC_BYTES, zeros, sizeof zeros) == 0;
}

void dfx_style_dim_hidden(dfx_style *style, float intensity) {
    style->fill_color[3] *= intensity;
    style->hidden_outline_color[3] *= intensity;
    style->hidden_inner_glow_color[3] *= intensity;
}

void dfx_style_dim(dfx_style *style, float intensity) {
    dfx_style_dim_hidden(style, intensity);
    style->outline_color[3] *= intensity;
    style->overlay_color[3] *= intensity;
    style->inner_glow_color[3] *= intensity;
}

dfx_result dfx_style_read(dfx_services *services, const dfx_view *view, dfx_style *style, const dfx_style *given) {
    DFX_TRY(DFX_READ_STRUCT(services, style, given, dfx_style, flags));
    style->outline_width = dfx_or_else(style->outline_width, style->outline_world_width > 0 ? 8 : 2);
    DFX_TRY(check_style(services, style));
    if (!dfx_style_is_basic(style)) {
        DFX_TRY(read_extras(services, view, style));
    }
    style->pattern_size = cell_size(style->pattern, style->pattern_size, view->display_scale);
    style->outline_width *= view->display_scale;
    style->glow_width *= view->display_scale;
    dfx_style_dim(style, 1 - view->dimming);
    const float reach = style->outline_gap + style->outline_width + style->glow_width;
    if (reach > DFX_MAX_REACH) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "style.outline_gap, outline_width and glow_width come to %g pixels at this display_scale. Keep "
                        "them to %d.",
                        (double)reach, DFX_MAX_REACH);
    }
    return DFX_OK;
}

static dfx_result check_subject(dfx_services *services, const dfx_subject *subject) {
    DFX_TRY(dfx_check_finite(services, "subject.min", subject->min, 3));
    DFX_TRY(dfx_check_finite(services, "subject.max", subject->max, 3));
    for (int i = 0; i < 3; i++) {
        if (subject->min[i] > subject->max[i]) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                            "subject.min[%d] is above subject.max[%d]. Pass the box's lowest and highest corners.", i,
                            i);
        }
    }
    return subject->dimming == 0 ? DFX_OK : dfx_check_range(services, "subject.dimming", subject->dimming, 0, 1);
}

dfx_result dfx_subject_read(dfx_services *services, dfx_subject *subject, const dfx_subject *given) {
    if (!given) {
        *subject = (dfx_subject){0};
        return DFX_OK;
    }
    DFX_TRY(DFX_READ_STRUCT(services, subject, given, dfx_subject, id));
    return check_subject(services, subject);
}

dfx_result dfx_mark_read(dfx_services *services, dfx_subject *subject, const dfx_style **style, const void *given) {
    dfx_mark mark;
    DFX_TRY(DFX_READ_STRUCT(services, &mark, given, dfx_mark, style));
    *subject = (dfx_subject){.id = mark.id, .dimming = mark.dimming};
    memcpy(subject->min, mark.min, sizeof mark.min);
    memcpy(subject->max, mark.max, sizeof mark.max);
    *style = mark.style;
    return check_subject(services, subject);
}

bool dfx_subject_has_bounds(const dfx_subject *subject) {
    for (int i = 0; i < 3; i++) {
        if (subject->min[i] != 0 || subject->max[i] != 0) {
            return true;
        }
    }
    return false;
}
