/* The highlight calls of depthfx/gl.h. */
#include "gl/instance.h"

static dfx_result enter(dfx_gl *fx, const char *call) {
    DFX_TRY(dfx_gl_enter(fx, call));
    fx->runner.home = fx->highlighted.game;
    return DFX_OK;
}

static dfx_result describe(dfx_gl *fx, const dfx_gl_frame *frame) {
    dfx_result result = dfx_view_read_all(&fx->runner.device, &fx->highlighted, &fx->highlighter.view, frame, false);
    fx->runner.home = fx->highlighted.game;
    return result;
}

dfx_result dfx_gl_prepare(dfx_gl *fx, const dfx_gl_frame *frame) {
    DFX_TRY(enter(fx, __func__));
    DFX_TRY(dfx_highlighter_require_idle(&fx->highlighter));
    DFX_TRY(describe(fx, frame));
    return dfx_highlighter_prepare(&fx->highlighter);
}

dfx_result dfx_gl_highlight(dfx_gl *fx, const dfx_gl_frame *frame, const dfx_highlights *highlights) {
    DFX_TRY(enter(fx, __func__));
    DFX_TRY(dfx_highlighter_require_idle(&fx->highlighter));
    return dfx_highlighter_declare(&fx->highlighter, describe(fx, frame), highlights);
}

dfx_result dfx_gl_begin_frame(dfx_gl *fx, const dfx_gl_frame *frame) {
    DFX_TRY(enter(fx, __func__));
    DFX_TRY(dfx_highlighter_require_idle(&fx->highlighter));
    return dfx_highlighter_begin_frame(&fx->highlighter, describe(fx, frame));
}

bool dfx_gl_begin_blockers(dfx_gl *fx) {
    return enter(fx, __func__) == DFX_OK && dfx_highlighter_begin_blockers(&fx->highlighter) == DFX_OK;
}

void dfx_gl_end_blockers(dfx_gl *fx) {
    if (enter(fx, __func__) == DFX_OK) {
        dfx_highlighter_end(&fx->highlighter, DFX_PHASE_BLOCKERS);
    }
}

bool dfx_gl_begin_subject(dfx_gl *fx, const dfx_style *style, const dfx_subject *subject) {
    return enter(fx, __func__) == DFX_OK && dfx_highlighter_begin_subject(&fx->highlighter, style, subject) == DFX_OK;
}

void dfx_gl_end_subject(dfx_gl *fx) {
    if (enter(fx, __func__) == DFX_OK) {
        fx->runner.may_stay = fx->highlighter.phase == DFX_PHASE_SUBJECT;
        dfx_highlighter_end(&fx->highlighter, DFX_PHASE_SUBJECT);
    }
}

dfx_result dfx_gl_add_highlights(dfx_gl *fx, const dfx_highlights *highlights) {
    DFX_TRY(enter(fx, __func__));
    return dfx_highlighter_add(&fx->highlighter, highlights);
}

dfx_result dfx_gl_end_frame(dfx_gl *fx) {
    DFX_TRY(enter(fx, __func__));
    dfx_result result = dfx_highlighter_end_frame(&fx->highlighter);
    dfx_runner_go_home(&fx->runner);
    return result;
}

uint32_t dfx_gl_masks(const dfx_gl *fx) {
    return fx ? dfx_texture_name(dfx_highlighter_masks(&fx->highlighter)) : 0;
}

dfx_result dfx_gl_get_visibility(dfx_gl *fx, uint32_t id, dfx_visibility *visibility) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    return dfx_highlighter_visibility(&fx->highlighter, id, visibility);
}

dfx_result dfx_gl_wait(dfx_gl *fx) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    DFX_TRY(dfx_cutter_wait(&fx->runner.device.backend, &fx->cutter));
    return dfx_highlighter_collect(&fx->highlighter, true);
}
