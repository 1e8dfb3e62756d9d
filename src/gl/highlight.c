#include "gl/highlight.h"

#include "gl/instance.h"
#include "highlight/style.h"

static bool is_capturing(const dfx_highlight *highlight) {
    return highlight->phase == DFX_PHASE_SUBJECT || highlight->phase == DFX_PHASE_BLOCKERS;
}

static void end_capture(dfx_gl *fx) {
    /* Changing framebuffers between subjects doubles their cost, so a game that allows it stays in the atlas. */
    if (fx->device.restores_state || fx->highlight.phase != DFX_PHASE_SUBJECT) {
        dfx_state_end_capture(&fx->device, &fx->highlight.games_raster, &fx->highlight.view.game);
    }
    fx->device.is_capturing = false;
    fx->highlight.phase = DFX_PHASE_FRAME;
}

/* Gives the game its framebuffer back if it forgot to end a subject or the blockers. */
static void close_forgotten_capture(dfx_gl *fx) {
    if (is_capturing(&fx->highlight)) {
        dfx_report(&fx->services, DFX_ERROR_ORDER, "the last begin is still open. Call %s first.",
                   fx->highlight.phase == DFX_PHASE_SUBJECT ? "dfx_gl_end_subject" : "dfx_gl_end_blockers");
        end_capture(fx);
    }
}

static dfx_result report_no_frame(dfx_gl *fx) {
    return DFX_FAIL(&fx->services, DFX_ERROR_ORDER, "no frame is open. Call dfx_gl_begin_frame first.");
}

static bool may_capture(dfx_gl *fx) {
    if (fx->highlight.phase == DFX_PHASE_IDLE) {
        report_no_frame(fx);
    }
    close_forgotten_capture(fx);
    return fx->highlight.phase == DFX_PHASE_FRAME && dfx_state_require_closed(&fx->device) == DFX_OK;
}

static dfx_measurement frame_tag(const dfx_highlight *highlight) {
    uint32_t number = highlight->view.frame.number;
    return (dfx_measurement){.sequence = highlight->sequence, .frame = number ? number : (uint32_t)highlight->sequence};
}

static uint32_t options_of(const dfx_view *view) {
    uint32_t flags = view->frame.flags;
    return (view->frame.color_space == DFX_COLOR_SRGB ? DFX_OPTION_SRGB : 0u) |
           (flags & DFX_FRAME_OFFSET_DEPTH ? DFX_OPTION_OFFSET_DEPTH : 0u) |
           (view->frame.depth_mode == DFX_DEPTH_LOG ? DFX_OPTION_LOG_DEPTH : 0u) |
           (flags & DFX_FRAME_MASKS ? DFX_OPTION_MASKS : 0u) |
           (flags & DFX_FRAME_DEBUG_VIEW ? DFX_OPTION_DEBUG_VIEW : 0u) |
           (view->samples_while_drawing ? DFX_OPTION_DIRECT : 0u);
}

dfx_result dfx_gl_begin_frame(dfx_gl *fx, const dfx_gl_frame *frame) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_highlight *highlight = &fx->highlight;
    if (highlight->phase != DFX_PHASE_IDLE && highlight->phase != DFX_PHASE_REFUSED) {
        close_forgotten_capture(fx);
        highlight->phase = DFX_PHASE_REFUSED;
        return DFX_FAIL(&fx->services, DFX_ERROR_ORDER, "the last frame is still open. Call dfx_gl_end_frame first.");
    }
    fx->services.first_error = DFX_OK;
    highlight->phase = DFX_PHASE_REFUSED;
    highlight->sequence++;
    highlight->passes = highlight->flushes = 0;
    highlight->slots.count = 0;
    highlight->has_masks = false;
    DFX_TRY(dfx_view_read(&fx->device, &highlight->view, frame));
    DFX_TRY(dfx_view_complete(&fx->device, &highlight->view, &highlight->runner.depth_copy));
    DFX_TRY(dfx_visibility_collect(&fx->device, highlight->visibility, false));
    dfx_slots_begin(&highlight->slots, highlight->view.game.viewport);
    highlight->options = options_of(&highlight->view);
    highlight->phase = DFX_PHASE_FRAME;
    return DFX_OK;
}

/* If this fails, the rest of the frame is refused. */
static dfx_result flush(dfx_gl *fx, bool last) {
    dfx_highlight *highlight = &fx->highlight;
    dfx_pass_list list;
    dfx_highlight_plan(&list, &highlight->slots, highlight->options, last);
    if (list.count == 0) {
        return DFX_OK;
    }
    dfx_state saved;
    dfx_state_enter(&fx->device, &saved);
    uint32_t passes_before = fx->device.passes;
    dfx_result result = dfx_highlight_run(&fx->device, &highlight->runner, &highlight->view, &highlight->slots, &list);
    if (result == DFX_OK && last && highlight->slots.measured > 0) {
        result = dfx_visibility_send(&fx->device, highlight->visibility, &highlight->runner.images[DFX_IMAGE_COUNTS],
                                     highlight->slots.measured, frame_tag(highlight));
    }
    dfx_state_leave(&fx->device, &saved, &highlight->view.game);
    dfx_slots_flushed(&highlight->slots);
    highlight->passes += fx->device.passes - passes_before;
    highlight->flushes++;
    highlight->phase = result == DFX_OK ? highlight->phase : DFX_PHASE_REFUSED;
    return result;
}

/* Sends the game's draws to `image`, each viewport pixel moved by `shift`, and keeps those in `pixels`. */
static void begin_capture(dfx_gl *fx, dfx_image image, dfx_rect pixels, int32_t shift_x, int32_t shift_y) {
    dfx_highlight *highlight = &fx->highlight;
    const dfx_camera *camera = &highlight->view.camera;
    const dfx_destination capture = {highlight->runner.images[image].framebuffer,
                                     {shift_x, shift_y, shift_x + camera->width, shift_y + camera->height},
                                     camera->reversed};
    dfx_rect slot = dfx_rect_move(pixels, shift_x, shift_y);
    dfx_rect stale = image == DFX_IMAGE_ATLAS
                         ? dfx_highlight_stale_atlas(&highlight->runner, &highlight->view, &highlight->slots)
                         : slot;
    dfx_state_begin_capture(&fx->device, &highlight->games_raster, &capture, slot, stale);
}

static dfx_result prepare(dfx_gl *fx, dfx_image image) {
    dfx_highlight *highlight = &fx->highlight;
    return dfx_highlight_prepare(&fx->device, &highlight->runner, &highlight->view, &highlight->slots, 1u << image);
}

static dfx_rect screen_of(const dfx_highlight *highlight) {
    return (dfx_rect){0, 0, highlight->view.camera.width, highlight->view.camera.height};
}

bool dfx_gl_begin_blockers(dfx_gl *fx) {
    if (dfx_gl_enter(fx, __func__) != DFX_OK || !may_capture(fx)) {
        return false;
    }
    dfx_highlight *highlight = &fx->highlight;
    if (highlight->slots.count > 0 || (highlight->options & DFX_OPTION_BLOCKERS)) {
        dfx_report(&fx->services, DFX_ERROR_ORDER,
                   "blockers come once a frame, before its first subject. Draw them all right after "
                   "dfx_gl_begin_frame.");
        return false;
    }
    if (prepare(fx, DFX_IMAGE_BLOCKERS) != DFX_OK) {
        return false;
    }
    dfx_rect viewport = highlight->view.game.viewport;
    begin_capture(fx, DFX_IMAGE_BLOCKERS, screen_of(highlight), viewport.x0 % DFX_SHIFT_STEP,
                  viewport.y0 % DFX_SHIFT_STEP);
    highlight->options |= DFX_OPTION_BLOCKERS;
    highlight->phase = DFX_PHASE_BLOCKERS;
    return true;
}

/* DFX_NOT_READY: it is off screen. */
static dfx_result add_subject(dfx_gl *fx, const dfx_style *given_style, const dfx_subject *given_subject) {
    dfx_highlight *highlight = &fx->highlight;
    const dfx_gl_frame *frame = &highlight->view.frame;
    dfx_style style;
    dfx_subject subject;
    DFX_TRY(dfx_style_read(&fx->services, &style, given_style, frame->display_scale, 1 - frame->dimming));
    DFX_TRY(dfx_subject_read(&fx->services, &subject, given_subject));
    if (subject.id) {
        DFX_TRY(dfx_visibility_ensure(&fx->device, &highlight->visibility));
    }
    dfx_rect body = dfx_subject_has_bounds(&subject)
                        ? dfx_camera_project_box(&highlight->view.camera, subject.min, subject.max)
                        : screen_of(highlight);
    if (dfx_rect_is_empty(body)) {
        if (subject.id) {
            dfx_visibility_off_screen(highlight->visibility, frame_tag(highlight), subject.id);
        }
        return DFX_NOT_READY;
    }
    DFX_TRY(prepare(fx, DFX_IMAGE_ATLAS));
    dfx_result result = dfx_slots_add(&fx->services, &highlight->slots, &style, body, subject.id != 0);
    if (result == DFX_NOT_READY) {
        DFX_TRY(flush(fx, false));
        result = dfx_slots_add(&fx->services, &highlight->slots, &style, body, subject.id != 0);
    }
    if (result == DFX_OK && subject.id) {
        dfx_visibility_expect(highlight->visibility, highlight->slots.measured - 1, subject.id);
    }
    return result;
}

bool dfx_gl_begin_subject(dfx_gl *fx, const dfx_style *style, const dfx_subject *subject) {
    if (dfx_gl_enter(fx, __func__) != DFX_OK || !may_capture(fx) || add_subject(fx, style, subject) != DFX_OK) {
        return false;
    }
    const dfx_slot *slot = &fx->highlight.slots.items[fx->highlight.slots.count - 1];
    begin_capture(fx, DFX_IMAGE_ATLAS, dfx_slot_body(slot), (int32_t)slot->shift[0], (int32_t)slot->shift[1]);
    fx->highlight.phase = DFX_PHASE_SUBJECT;
    return true;
}

static void end_phase(dfx_gl *fx, const char *call, dfx_phase phase, const char *begin) {
    if (dfx_gl_enter(fx, call) != DFX_OK) {
        return;
    }
    if (fx->highlight.phase == phase) {
        end_capture(fx);
    } else {
        dfx_report(&fx->services, DFX_ERROR_ORDER, "nothing to end. Call it only after %s returned true.", begin);
    }
}

void dfx_gl_end_blockers(dfx_gl *fx) {
    end_phase(fx, __func__, DFX_PHASE_BLOCKERS, "dfx_gl_begin_blockers");
}

void dfx_gl_end_subject(dfx_gl *fx) {
    end_phase(fx, __func__, DFX_PHASE_SUBJECT, "dfx_gl_begin_subject");
}

dfx_result dfx_gl_end_frame(dfx_gl *fx) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_highlight *highlight = &fx->highlight;
    if (highlight->phase == DFX_PHASE_IDLE) {
        return report_no_frame(fx);
    }
    close_forgotten_capture(fx);
    if (highlight->phase == DFX_PHASE_FRAME && flush(fx, true) == DFX_OK) {
        highlight->has_masks = highlight->options & DFX_OPTION_MASKS;
    }
    /* The last subject stayed in the atlas, and a frame that is refused or has nothing to draw has not left it. */
    if (!fx->device.restores_state && highlight->slots.count > highlight->slots.flushed && !fx->device.is_capturing) {
        dfx_state_end_capture(&fx->device, NULL, &highlight->view.game);
    }
    highlight->phase = DFX_PHASE_IDLE;
    return fx->services.first_error;
}

uint32_t dfx_gl_masks(const dfx_gl *fx) {
    return fx && fx->highlight.has_masks ? fx->highlight.runner.images[DFX_IMAGE_MASKS].name : 0;
}

void dfx_highlight_release(dfx_device *device, dfx_highlight *highlight) {
    if (is_capturing(highlight)) {
        dfx_state_end_capture(device, &highlight->games_raster, &highlight->view.game);
    }
    dfx_visibility_release(device, highlight->visibility);
    dfx_highlight_runner_release(device, &highlight->runner);
    dfx_slots_release(device->services, &highlight->slots);
}
