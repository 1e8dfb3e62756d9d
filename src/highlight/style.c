#include "highlight/style.h"

#include "core/arguments.h"

#include <math.h>
#include <string.h>

static dfx_result check_style(dfx_services *services, const dfx_style *style) {
    DFX_TRY(dfx_check_color(services, "style.fill_color", style->fill_color));
    DFX_TRY(dfx_check_color(services, "style.outline_color", style->outline_color));
    DFX_TRY(dfx_check_color(services, "style.hidden_outline_color", style->hidden_outline_color));
    DFX_TRY(dfx_check_enum(services, "style.pattern", style->pattern, DFX_PATTERN_DOTS, "dfx_pattern"));
    DFX_TRY(
        dfx_check_enum(services, "style.flags", style->flags, DFX_STYLE_THROUGH_SUBJECTS * 2 - 1, "dfx_style_flag"));
    DFX_TRY(dfx_check_range(services, "style.pattern_size", style->pattern_size, 0, 1e6));
    DFX_TRY(dfx_check_range(services, "style.outline_width", style->outline_width, 0.5, DFX_MAX_OUTLINE_WIDTH));
    DFX_TRY(dfx_check_range(services, "style.glow_width", style->glow_width, 0, DFX_MAX_OUTLINE_WIDTH));
    return dfx_check_range(services, "style.min_gap", style->min_gap, 0, 1e12);
}

dfx_result dfx_style_read(dfx_services *services, dfx_style *style, const dfx_style *given, float display_scale,
                          float intensity) {
    DFX_TRY(DFX_READ_STRUCT(services, style, given, dfx_style, flags));
    style->pattern_size = style->pattern_size == 0 ? 4 : style->pattern_size;
    style->outline_width = style->outline_width == 0 ? 2 : style->outline_width;
    DFX_TRY(check_style(services, style));

    /* A cell finer than a pixel could only show as moire. */
    style->pattern_size = fmaxf(1, style->pattern_size * display_scale);
    style->outline_width *= display_scale;
    style->glow_width *= display_scale;
    style->fill_color[3] *= intensity;
    style->outline_color[3] *= intensity;
    style->hidden_outline_color[3] *= intensity;
    if (style->outline_width + style->glow_width > DFX_MAX_REACH) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "style.outline_width and glow_width come to %g pixels at this display_scale. Keep them to %d.",
                        (double)(style->outline_width + style->glow_width), DFX_MAX_REACH);
    }
    return DFX_OK;
}

static dfx_result check_box(dfx_services *services, const dfx_subject *subject) {
    DFX_TRY(dfx_check_finite(services, "subject.min", subject->min, 3));
    DFX_TRY(dfx_check_finite(services, "subject.max", subject->max, 3));
    for (int i = 0; i < 3; i++) {
        if (subject->min[i] > subject->max[i]) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                            "subject.min[%d] is above subject.max[%d]. Pass the box's lowest and highest corners.", i,
                            i);
        }
    }
    return DFX_OK;
}

dfx_result dfx_subject_read(dfx_services *services, dfx_subject *subject, const dfx_subject *given) {
    if (!given) {
        *subject = (dfx_subject){0};
        return DFX_OK;
    }
    DFX_TRY(DFX_READ_STRUCT(services, subject, given, dfx_subject, id));
    return check_box(services, subject);
}

dfx_result dfx_mark_read(dfx_services *services, dfx_subject *subject, const dfx_style **style, const void *given) {
    dfx_mark mark;
    DFX_TRY(DFX_READ_STRUCT(services, &mark, given, dfx_mark, style));
    *subject = (dfx_subject){.id = mark.id};
    memcpy(subject->min, mark.min, sizeof mark.min);
    memcpy(subject->max, mark.max, sizeof mark.max);
    *style = mark.style;
    return check_box(services, subject);
}

bool dfx_subject_has_bounds(const dfx_subject *subject) {
    for (int i = 0; i < 3; i++) {
        if (subject->min[i] != 0 || subject->max[i] != 0) {
            return true;
        }
    }
    return false;
}
