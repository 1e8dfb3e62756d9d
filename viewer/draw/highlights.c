/* See-through fills and outlines: each subject's own draw calls, once more, between the library's. */
#include "draw/renderer.h"

#include <string.h>

static void draw_blockers(renderer *drawer) {
    bool begun = false;
    for (int i = 0; i < drawer->stage->actor_count; i++) {
        const actor *player = &drawer->stage->actors[i];
        if (player->object->blocks && (begun || dfx_gl_begin_blockers(drawer->fx))) {
            begun = true;
            painter_use(&drawer->painter, "depth.glsl");
            painter_draw(&drawer->painter, player, PAINT_ALL);
        }
    }
    if (begun) {
        dfx_gl_end_blockers(drawer->fx);
    }
}

static dfx_style with_effects(dfx_style style, unsigned effects) {
    if (!(effects & EFFECT_FILL)) {
        style.fill_color[3] = 0;
    }
    if (!(effects & EFFECT_OUTLINE)) {
        style.outline_color[3] = style.hidden_outline_color[3] = 0;
    }
    return style;
}

static void draw_subject(renderer *drawer, int index) {
    const subject *marked = &drawer->stage->subjects[index];
    const actor *actors = drawer->stage->actors;
    bounds box = NO_BOUNDS;
    for (int i = 0; i < marked->actor_count; i++) {
        box = bounds_union(box, actors[marked->actors[i]].bounds);
    }
    dfx_subject described = {.size = sizeof described, .id = drawer->settings.measure ? (uint32_t)index + 1 : 0};
    memcpy(described.min, box.min.raw, sizeof described.min);
    memcpy(described.max, box.max.raw, sizeof described.max);
    const dfx_style style = with_effects(*marked->style, drawer->settings.effects);
    if (dfx_gl_begin_subject(drawer->fx, &style, &described)) {
        painter_use(&drawer->painter, "depth.glsl");
        for (int i = 0; i < marked->actor_count; i++) {
            painter_draw(&drawer->painter, &actors[marked->actors[i]], PAINT_ALL);
        }
        dfx_gl_end_subject(drawer->fx);
    }
}

bool draw_highlights(renderer *drawer, problem *why) {
    const frame_settings *settings = &drawer->settings;
    if (!(settings->effects & (EFFECT_FILL | EFFECT_OUTLINE)) && !settings->measure && !settings->debug_view) {
        return true;
    }
    dfx_gl_begin_frame(drawer->fx, &drawer->frame);
    draw_blockers(drawer);
    for (int i = 0; i < drawer->stage->subject_count; i++) {
        draw_subject(drawer, i);
    }
    return dfx_gl_end_frame(drawer->fx) == DFX_OK || fail(why, "%s", dfx_gl_message(drawer->fx));
}
