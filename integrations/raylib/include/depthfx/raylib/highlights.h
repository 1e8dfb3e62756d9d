/* Part of depthfx/raylib.h: see-through and outlines. raylib batches its draws, so every begin and end flushes. */
#ifndef DEPTHFX_RAYLIB_HIGHLIGHTS_H
#define DEPTHFX_RAYLIB_HIGHLIGHTS_H

#include "bounds.h"
#include "context.h"

void DfxBeginHighlights(void) {
    if (dfx_rl_is_ready()) {
        dfx_gl_frame frame = dfx_rl_current_frame();
        frame.flags |= dfx_rl.debug_view ? (uint32_t)DFX_FRAME_DEBUG_VIEW : 0;
        memcpy(frame.pattern_textures, dfx_rl.pattern_textures, sizeof frame.pattern_textures);
        dfx_rl.highlight_time = (float)GetTime();
        dfx_gl_begin_frame(dfx_rl.fx, &frame);
    }
}

void DfxEndHighlights(void) {
    dfx_rl_flush();
    dfx_gl_end_frame(dfx_rl.fx);
}

static dfx_style dfx_rl_style(const DfxStyle *given) {
    DFX_RL_STRUCT(dfx_style, style);
    dfx_rl_linear_color(given->fill, style.fill_color);
    dfx_rl_linear_color(given->outline, style.outline_color);
    dfx_rl_linear_color(given->hiddenOutline, style.hidden_outline_color);
    style.outline_width = given->outlineWidth;
    style.glow_width = given->glowWidth;
    style.pattern = (uint32_t)given->pattern;
    style.pattern_size = given->patternSize;
    style.min_gap = given->minGap;
    style.flags = given->flags;
    style.time = dfx_rl.highlight_time;
    dfx_rl_linear_color(given->overlay, style.overlay_color);
    style.overlay_pattern = (uint32_t)given->overlayPattern;
    style.overlay_pattern_size = given->overlayPatternSize;
    style.fill_layout = given->fillLayout;
    style.overlay_layout = given->overlayLayout;
    dfx_rl_linear_color(given->innerGlow, style.inner_glow_color);
    dfx_rl_linear_color(given->hiddenInnerGlow, style.hidden_inner_glow_color);
    style.inner_glow_width = given->innerGlowWidth;
    style.outline_gap = given->outlineGap;
    style.outline_world_width = given->outlineWorldWidth;
    style.outline_min_width = given->outlineMinWidth;
    style.max_distance = given->maxDistance;
    style.fade_distance = given->fadeDistance;
    return style;
}

void DfxSetPatternTexture(int number, Texture2D texture) {
    if (number < 0 || number >= DFX_MAX_PATTERN_TEXTURES) {
        TraceLog(LOG_WARNING, "depthfx: DfxSetPatternTexture: number is %d. Pass 0 to 3.", number);
        return;
    }
    dfx_rl.pattern_textures[number] = texture.id;
}

void DfxBeginSubject(BoundingBox bounds, DfxStyle style) {
    dfx_rl_flush();
    const dfx_style converted = dfx_rl_style(&style);
    DFX_RL_STRUCT(dfx_subject, subject);
    dfx_rl_world_box(bounds, subject.min, subject.max);
    subject.id = style.id;
    subject.dimming = style.dimming;
    dfx_rl_begin_capture(dfx_gl_begin_subject(dfx_rl.fx, &converted, &subject));
}

void DfxEndSubject(void) {
    if (dfx_rl_end_capture()) {
        dfx_gl_end_subject(dfx_rl.fx);
    }
}

static void dfx_rl_highlight_placed(Model placed, DfxStyle style) {
    DfxBeginSubject(DfxGetPoseBoundingBox(placed), style);
    dfx_rl_draw_placed(placed);
    DfxEndSubject();
}

void DfxHighlightModel(Model model, Vector3 position, float scale, DfxStyle style) {
    dfx_rl_highlight_placed(dfx_rl_place_upright(model, position, scale), style);
}

void DfxHighlightModelEx(Model model, Vector3 position, Vector3 rotationAxis, float rotationAngle, Vector3 scale,
                         DfxStyle style) {
    dfx_rl_highlight_placed(dfx_rl_place(model, position, rotationAxis, rotationAngle, scale), style);
}

void DfxBeginBlockers(void) {
    dfx_rl_flush();
    dfx_rl_begin_capture(dfx_gl_begin_blockers(dfx_rl.fx));
}

void DfxEndBlockers(void) {
    if (dfx_rl_end_capture()) {
        dfx_gl_end_blockers(dfx_rl.fx);
    }
}

float DfxGetHidden(unsigned int id) {
    DFX_RL_STRUCT(dfx_visibility, visibility);
    const bool known = dfx_gl_get_visibility(dfx_rl.fx, id, &visibility) == DFX_OK;
    return known && visibility.pixels > 0 ? visibility.hidden : -1;
}

void DfxSetDebugView(bool enabled) {
    dfx_rl.debug_view = enabled;
}

#endif
