#include "highlight/frame.h"

dfx_result dfx_frame_begin(dfx_frame *frame) {
    dfx_passes_begin(&frame->passes);
    frame->shared.batch = (dfx_shared_batch){0};
    frame->has_failed = false;
    frame->given = frame->draws = frame->flushes = 0;
    return dfx_tallies_begin(frame->passes.backend, &frame->tallies, frame->passes.view->number);
}

static dfx_result aim_at(dfx_frame *frame, dfx_highlight_image image, dfx_capture_pass *capture) {
    dfx_passes *passes = &frame->passes;
    *capture = (dfx_capture_pass){.output.depth = &passes->images[image],
                                  .reversed = passes->view->camera.reversed,
                                  .flips_y = passes->view->flips_y,
                                  .depth_range = {passes->view->depth_range[0], passes->view->depth_range[1]}};
    return dfx_image_ensure(passes->backend, &passes->images[image], dfx_passes_image_desc(passes, image));
}

dfx_result dfx_frame_aim_blockers(dfx_frame *frame, dfx_aim *aim, dfx_capture_pass *capture) {
    dfx_passes *passes = &frame->passes;
    if (passes->slots.count > 0 || (passes->options & DFX_OPTION_BLOCKERS)) {
        return DFX_FAIL(passes->backend->services, DFX_ERROR_ORDER,
                        "blockers come once a frame, before its first subject. Draw them all right after "
                        "%s_begin_frame.",
                        passes->backend->calls->prefix);
    }
    DFX_TRY(aim_at(frame, DFX_IMAGE_BLOCKERS, capture));
    const dfx_rect screen = dfx_slots_to_shared(&passes->slots, dfx_slots_screen(&passes->slots));
    *aim = (dfx_aim){.viewport = screen, .scissor = screen};
    capture->stale = screen;
    capture->aims = aim;
    capture->count = 1;
    passes->options |= DFX_OPTION_BLOCKERS;
    return DFX_OK;
}

/* Clearing all at once, before the first slot, costs less than a clear for each. */
dfx_result dfx_frame_aim_atlas(dfx_frame *frame, int32_t first, const dfx_aim *aims, dfx_capture_pass *capture) {
    dfx_passes *passes = &frame->passes;
    const dfx_slots *slots = &passes->slots;
    const dfx_image_desc desc = dfx_passes_image_desc(passes, DFX_IMAGE_ATLAS);
    if (!dfx_image_is(&passes->images[DFX_IMAGE_ATLAS], desc) ||
        frame->atlas_reversed != passes->view->camera.reversed) {
        frame->atlas_drawn = (dfx_rect){0, 0, desc.width, desc.height};
    }
    dfx_result result = aim_at(frame, DFX_IMAGE_ATLAS, capture);
    frame->has_failed = result != DFX_OK;
    DFX_TRY(result);
    capture->stale = first == slots->flushed ? frame->atlas_drawn : (dfx_rect){0};
    capture->aims = aims;
    capture->count = slots->count - first;
    frame->atlas_drawn = slots->atlas.used;
    frame->atlas_reversed = capture->reversed;
    return DFX_OK;
}

bool dfx_frame_add(dfx_frame *frame, const dfx_placed *placed, dfx_aim *aim) {
    dfx_slots *slots = &frame->passes.slots;
    dfx_slot *slot = dfx_slots_add(slots, &placed->slot, placed->body);
    if (!slot) {
        return false;
    }
    dfx_tallies_add(&frame->tallies, slot, placed->tally);
    const int32_t x = (int32_t)slot->shift[0];
    const int32_t y = (int32_t)slot->shift[1];
    *aim = (dfx_aim){.viewport = dfx_rect_move(dfx_slots_screen(slots), x, y),
                     .scissor = dfx_rect_move(placed->body, x, y),
                     .index = placed->index};
    return true;
}

dfx_result dfx_frame_run(dfx_frame *frame) {
    dfx_backend *backend = frame->passes.backend;
    const uint32_t before = backend->passes;
    dfx_result result = dfx_plan_run(backend);
    frame->draws += backend->passes - before;
    if (result != DFX_OK) {
        frame->has_failed = true;
        dfx_image_release(backend, &frame->passes.images[DFX_IMAGE_ATLAS]); /* it may have missed its clear */
    }
    return result;
}

static void plan_flushes(dfx_frame *frame, bool is_last) {
    dfx_passes *passes = &frame->passes;
    const dfx_slots *slots = &passes->slots;
    const dfx_shared_batch *batch = &frame->shared.batch;
    frame->flushes += (slots->flushed < slots->count ? 1u : 0u) + (batch->first < batch->end ? 1u : 0u);
    /* The atlas goes first, since it may still change its slots. */
    dfx_flush_atlas(passes, is_last && slots->flushed == 0);
    dfx_flush_shared(passes, batch, is_last && batch->end - batch->first == slots->count);
    frame->shared.batch = (dfx_shared_batch){0};
}

dfx_result dfx_frame_flush(dfx_frame *frame) {
    plan_flushes(frame, false);
    return dfx_frame_run(frame);
}

dfx_result dfx_frame_end(dfx_frame *frame) {
    dfx_passes *passes = &frame->passes;
    const int32_t first_shown = passes->slots.flushed;
    const dfx_rect used = passes->slots.atlas.used;
    plan_flushes(frame, true);
    dfx_flush_frame(passes, first_shown, used);
    dfx_tallies_plan_read(passes->backend, &frame->tallies, &passes->images[DFX_IMAGE_COUNTS]);
    return dfx_frame_run(frame);
}

void dfx_frame_release(dfx_frame *frame) {
    dfx_tallies_release(frame->passes.backend, &frame->tallies);
    dfx_shared_release(frame->passes.backend->services, &frame->shared);
    dfx_passes_release(&frame->passes);
}
