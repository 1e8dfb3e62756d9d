/* See-through fills and outlines: the stage's subjects are declared, and the library asks for their draws once more. */
#include "base/memory.h"
#include "draw/renderer.h"

#include <string.h>

static bool has_blockers(const stage *set) {
    for (int i = 0; i < set->actor_count; i++) {
        if (set->actors[i].object->blocks) {
            return true;
        }
    }
    return false;
}

static void draw_blockers(void *user) {
    renderer *drawer = user;
    painter_use(&drawer->painter, "depth.glsl");
    for (int i = 0; i < drawer->stage->actor_count; i++) {
        if (drawer->stage->actors[i].object->blocks) {
            painter_draw(&drawer->painter, &drawer->stage->actors[i], PAINT_ALL);
        }
    }
}

void draw_subject_depth(renderer *drawer, const subject *marked) {
    painter_use(&drawer->painter, "depth.glsl");
    for (int i = 0; i < marked->actor_count; i++) {
        painter_draw(&drawer->painter, &drawer->stage->actors[marked->actors[i]], PAINT_ALL);
    }
}

static void draw_subject(void *user, uint32_t index) {
    renderer *drawer = user;
    draw_subject_depth(drawer, &drawer->stage->subjects[index]);
}

static dfx_style with_effects(dfx_style style, unsigned effects) {
    if (!(effects & EFFECT_FILL)) {
        style.fill_color[3] = style.overlay_color[3] = 0;
    }
    if (!(effects & EFFECT_OUTLINE)) {
        style.outline_color[3] = style.hidden_outline_color[3] = 0;
        style.inner_glow_color[3] = style.hidden_inner_glow_color[3] = 0;
    }
    return style;
}

static void mark_subject(renderer *drawer, int index) {
    const subject *marked = &drawer->stage->subjects[index];
    const bounds box = stage_subject_bounds(drawer->stage, marked);
    drawer->styles[index] = with_effects(*marked->style, drawer->settings.effects);
    drawer->styles[index].time = (float)drawer->stage->time;
    /* A measured highlight spares its cut-out's draws, and delays the hole by a frame. */
    const bool is_measured = drawer->settings.measure || (marked->cutout && !drawer->settings.offline);
    dfx_mark *mark = &drawer->marks[index];
    *mark = (dfx_mark){.size = sizeof *mark,
                       .id = is_measured ? (uint32_t)index + 1 : 0,
                       .dimming = marked->dimming,
                       .style = &drawer->styles[index]};
    memcpy(mark->min, box.min.raw, sizeof mark->min);
    memcpy(mark->max, box.max.raw, sizeof mark->max);
}

/* In the first frame, which tells what kind of target there is. */
static bool prepare_highlights(renderer *drawer, problem *why) {
    const int count = drawer->stage->subject_count;
    if (drawer->marks) {
        return true;
    }
    drawer->marks = allocate(count, sizeof *drawer->marks);
    drawer->styles = allocate(count, sizeof *drawer->styles);
    /* A picture that is not shown live has no hitch to avoid, and needs only a few of the programs. */
    if (count == 0 || drawer->settings.offline) {
        return true;
    }
    return dfx_gl_prepare(drawer->fx, &drawer->frame) == DFX_OK || fail(why, "%s", dfx_gl_message(drawer->fx));
}

bool draw_highlights(renderer *drawer, problem *why) {
    const frame_settings *settings = &drawer->settings;
    if (!prepare_highlights(drawer, why)) {
        return false;
    }
    if (!(settings->effects & (EFFECT_FILL | EFFECT_OUTLINE)) && !settings->measure && !settings->debug_view) {
        return true;
    }
    for (int i = 0; i < drawer->stage->subject_count; i++) {
        mark_subject(drawer, i);
    }
    const dfx_highlights all = {.size = sizeof all,
                                .subject_count = (uint32_t)drawer->stage->subject_count,
                                .subjects = drawer->marks,
                                .draw_subject = draw_subject,
                                .draw_blockers = has_blockers(drawer->stage) ? draw_blockers : NULL,
                                .user = drawer};
    return dfx_gl_highlight(drawer->fx, &drawer->frame, &all) == DFX_OK || fail(why, "%s", dfx_gl_message(drawer->fx));
}
