#include "highlight/highlighter.h"

#include "highlight/style.h"

static dfx_backend *backend_of(const dfx_highlighter *highlighter) {
    return highlighter->frame.passes.backend;
}

void dfx_highlighter_init(dfx_highlighter *highlighter, dfx_backend *backend) {
    highlighter->frame.passes.backend = backend;
    highlighter->frame.passes.view = &highlighter->view;
}

static bool is_capturing(const dfx_highlighter *highlighter) {
    return highlighter->phase == DFX_PHASE_SUBJECT || highlighter->phase == DFX_PHASE_BLOCKERS;
}

static const char *name_of(dfx_phase phase) {
    return phase == DFX_PHASE_SUBJECT ? "subject" : "blockers";
}

void dfx_highlighter_end(dfx_highlighter *highlighter, dfx_phase phase) {
    dfx_backend *backend = backend_of(highlighter);
    if (highlighter->phase == phase) {
        dfx_capture_close(backend);
        highlighter->phase = DFX_PHASE_FRAME;
    } else {
        dfx_report(backend->services, DFX_ERROR_ORDER, "nothing to end. Call it only after %s_begin_%s returned true.",
                   backend->calls->prefix, name_of(phase));
    }
}

/* Gives the game its framebuffer back if it forgot to end a subject or the blockers. */
static void close_forgotten_capture(dfx_highlighter *highlighter) {
    dfx_backend *backend = backend_of(highlighter);
    if (is_capturing(highlighter)) {
        dfx_report(backend->services, DFX_ERROR_ORDER, "the last begin is still open. Call %s_end_%s first.",
                   backend->calls->prefix, name_of(highlighter->phase));
        dfx_highlighter_end(highlighter, highlighter->phase);
    }
}

static dfx_result require_frame(dfx_highlighter *highlighter) {
    dfx_backend *backend = backend_of(highlighter);
    DFX_TRY(dfx_require_no_run(backend));
    if (highlighter->phase == DFX_PHASE_IDLE) {
        return DFX_FAIL(backend->services, DFX_ERROR_ORDER, "no frame is open. Call %s_begin_frame first.",
                        backend->calls->prefix);
    }
    close_forgotten_capture(highlighter);
    highlighter->phase = highlighter->frame.has_failed ? DFX_PHASE_REFUSED : highlighter->phase;
    return DFX_OK;
}

static dfx_result require_capture(dfx_highlighter *highlighter) {
    DFX_TRY(require_frame(highlighter));
    if (highlighter->phase == DFX_PHASE_REFUSED) {
        const dfx_result cause = backend_of(highlighter)->services->first_error;
        return cause == DFX_OK ? DFX_ERROR_ORDER : cause;
    }
    return dfx_require_closed(backend_of(highlighter));
}

dfx_result dfx_highlighter_require_idle(dfx_highlighter *highlighter) {
    dfx_backend *backend = backend_of(highlighter);
    DFX_TRY(dfx_require_no_run(backend));
    if (highlighter->phase != DFX_PHASE_IDLE && highlighter->phase != DFX_PHASE_REFUSED) {
        close_forgotten_capture(highlighter);
        highlighter->phase = DFX_PHASE_REFUSED;
        return DFX_FAIL(backend->services, DFX_ERROR_ORDER, "the last frame is still open. Call %s_end_frame first.",
                        backend->calls->prefix);
    }
    backend->services->first_error = DFX_OK;
    return DFX_OK;
}

dfx_result dfx_highlighter_prepare(dfx_highlighter *highlighter) {
    dfx_passes_begin(&highlighter->frame.passes);
    return dfx_passes_compile(&highlighter->frame.passes);
}

dfx_result dfx_highlighter_begin_frame(dfx_highlighter *highlighter, dfx_result described) {
    highlighter->phase = DFX_PHASE_REFUSED;
    highlighter->subjects = highlighter->passes = highlighter->flushes = 0;
    highlighter->has_masks = false;
    DFX_TRY(described);
    DFX_TRY(dfx_frame_begin(&highlighter->frame));
    highlighter->phase = DFX_PHASE_FRAME;
    return DFX_OK;
}

dfx_result dfx_highlighter_add(dfx_highlighter *highlighter, const dfx_highlights *highlights) {
    DFX_TRY(require_capture(highlighter));
    return dfx_list_capture(&highlighter->list, &highlighter->frame, highlights);
}

dfx_result dfx_highlighter_declare(dfx_highlighter *highlighter, dfx_result described,
                                   const dfx_highlights *highlights) {
    if (dfx_highlighter_begin_frame(highlighter, described) == DFX_OK) {
        dfx_highlighter_add(highlighter, highlights);
    }
    return dfx_highlighter_end_frame(highlighter);
}

static dfx_result open_capture(dfx_highlighter *highlighter, const dfx_capture_pass *capture, dfx_phase phase) {
    DFX_TRY(dfx_capture_open(backend_of(highlighter), capture));
    highlighter->phase = phase;
    return DFX_OK;
}

dfx_result dfx_highlighter_begin_blockers(dfx_highlighter *highlighter) {
    dfx_aim aim;
    dfx_capture_pass capture;
    DFX_TRY(require_capture(highlighter));
    DFX_TRY(dfx_frame_aim_blockers(&highlighter->frame, &aim, &capture));
    return open_capture(highlighter, &capture, DFX_PHASE_BLOCKERS);
}

dfx_result dfx_highlighter_begin_subject(dfx_highlighter *highlighter, const dfx_style *style,
                                         const dfx_subject *subject) {
    dfx_services *services = backend_of(highlighter)->services;
    dfx_frame *frame = &highlighter->frame;
    dfx_placed placed = {.index = 0};
    dfx_described look;
    dfx_subject checked;
    DFX_TRY(require_capture(highlighter));
    const uint32_t position = frame->given++;
    DFX_TRY(dfx_subject_describe(services, &highlighter->view, style, &look));
    DFX_TRY(dfx_subject_read(services, &checked, subject));
    DFX_TRY(dfx_tallies_reserve(services, &frame->tallies, 1, checked.id != 0));
    DFX_TRY(dfx_subject_place(&frame->passes, &frame->tallies, &look, checked, position, &placed));
    if (dfx_rect_is_empty(placed.body)) {
        dfx_tallies_add_off_screen(&frame->tallies, checked.id);
        return DFX_NOT_READY;
    }
    dfx_aim aim;
    dfx_capture_pass capture;
    DFX_TRY(dfx_slots_reserve(services, &frame->passes.slots, 1));
    while (!dfx_frame_add(frame, &placed, &aim)) {
        DFX_TRY(dfx_frame_flush(frame));
    }
    DFX_TRY(dfx_frame_aim_atlas(frame, frame->passes.slots.count - 1, &aim, &capture));
    return open_capture(highlighter, &capture, DFX_PHASE_SUBJECT);
}

dfx_result dfx_highlighter_end_frame(dfx_highlighter *highlighter) {
    dfx_frame *frame = &highlighter->frame;
    DFX_TRY(require_frame(highlighter));
    if (highlighter->phase == DFX_PHASE_FRAME) {
        highlighter->has_masks = dfx_frame_end(frame) == DFX_OK && frame->passes.has_masks;
        highlighter->subjects = (uint32_t)frame->passes.slots.count;
        highlighter->passes = frame->draws;
        highlighter->flushes = frame->flushes;
    }
    highlighter->phase = DFX_PHASE_IDLE;
    return backend_of(highlighter)->services->first_error;
}

const dfx_image *dfx_highlighter_masks(const dfx_highlighter *highlighter) {
    return highlighter->has_masks ? &highlighter->frame.passes.images[DFX_IMAGE_MASKS] : NULL;
}

dfx_result dfx_highlighter_collect(dfx_highlighter *highlighter, bool wait) {
    return dfx_tallies_collect(backend_of(highlighter), &highlighter->frame.tallies, wait);
}

dfx_result dfx_highlighter_visibility(dfx_highlighter *highlighter, uint32_t id, dfx_visibility *visibility) {
    return dfx_tallies_find(backend_of(highlighter)->services, &highlighter->frame.tallies, id, visibility);
}

void dfx_highlighter_release(dfx_highlighter *highlighter) {
    if (is_capturing(highlighter)) {
        dfx_capture_close(backend_of(highlighter));
    }
    dfx_list_release(backend_of(highlighter)->services, &highlighter->list);
    dfx_frame_release(&highlighter->frame);
}
