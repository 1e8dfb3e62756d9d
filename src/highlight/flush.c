#include "highlight/flush.h"

enum { MOST_CLEARED_APART = 32 }; /* each clear is a command of its own */

/* The box round the selected slots, and the sum of their areas. */
static dfx_rect cover(const dfx_slots *slots, dfx_selection chosen, int64_t *area) {
    dfx_rect box = {0};
    *area = 0;
    for (int32_t i = chosen.first; i < chosen.end; i++) {
        if (dfx_slot_is_selected(&slots->items[i], chosen) && !dfx_rect_is_empty(dfx_slot_body(&slots->items[i]))) {
            dfx_rect extent = dfx_slot_extent(slots, &slots->items[i]);
            box = dfx_rect_unite(box, extent);
            *area += dfx_rect_area(extent);
        }
    }
    return box;
}

static dfx_selection layered_slots(const dfx_slots *slots) {
    return (dfx_selection){0, slots->count, 0, DFX_SLOT_ALONE};
}

static void plan_layer_clear(dfx_passes *passes, dfx_rect region) {
    const dfx_attachments layer = {dfx_passes_image(passes, DFX_IMAGE_LAYER),
                                   dfx_passes_image(passes, DFX_IMAGE_LAYER_DEPTH)};
    dfx_plan_add(passes->backend, DFX_COMMAND_CLEAR)->clear = (dfx_clear){.output = layer, .region = region};
    passes->has_layer = true;
}

/* The composite pass reads nothing beyond the box round the layer's slots. If they are all in one atlas and fill little
 * of that box, it reads nothing more than two pixels beyond any of them. */
static void clear_layer(dfx_passes *passes, bool is_whole_frame) {
    const dfx_slots *slots = &passes->slots;
    const dfx_selection layered = layered_slots(slots);
    int64_t area = 0;
    const dfx_rect box = is_whole_frame ? cover(slots, layered, &area) : dfx_slots_screen(slots);
    if (passes->has_layer || dfx_rect_is_empty(box)) {
        return;
    }
    if (!is_whole_frame || slots->flushed > 0 || slots->count > MOST_CLEARED_APART || 2 * area > dfx_rect_area(box)) {
        plan_layer_clear(passes, box);
        return;
    }
    for (const dfx_slot *slot = slots->items; slot < slots->items + slots->count; slot++) {
        if (dfx_slot_is_selected(slot, layered)) {
            plan_layer_clear(passes, dfx_rect_intersect(dfx_rect_grow(dfx_slot_extent(slots, slot), 2), box));
        }
    }
}

/* Clears the masks the first time. False: the frame asks for none. */
static bool prepare_masks(dfx_passes *passes) {
    if ((passes->view->flags & DFX_FRAME_MASKS) && !passes->has_masks) {
        const dfx_image *masks = dfx_passes_image(passes, DFX_IMAGE_MASKS);
        dfx_plan_add(passes->backend, DFX_COMMAND_CLEAR)->clear =
            (dfx_clear){.output.color = masks, .region = dfx_slots_screen(&passes->slots)};
        passes->has_masks = true;
    }
    return passes->has_masks;
}

static void add_for_atlas(dfx_passes *passes, dfx_pass pass, int32_t at, int32_t needs, int32_t rejects) {
    dfx_passes_add(passes, pass,
                   (dfx_placement){.chosen = {passes->slots.flushed, passes->slots.count, needs, rejects}, .at = at});
}

void dfx_flush_atlas(dfx_passes *passes, bool is_whole_frame) {
    dfx_slots *slots = &passes->slots;
    if (slots->flushed == slots->count) {
        return;
    }
    if (is_whole_frame && passes->view->samples_while_drawing) {
        dfx_slots_mark_alone(slots);
    }
    add_for_atlas(passes, DFX_PASS_CLASSIFY, DFX_AT_CLASSES, 0, 0);
    add_for_atlas(passes, DFX_PASS_TALLY, DFX_AT_WORDS, DFX_SLOT_TALLIED, 0);
    add_for_atlas(passes, DFX_PASS_COUNT, DFX_AT_COUNTS, DFX_SLOT_TALLIED, 0);
    if (prepare_masks(passes)) {
        add_for_atlas(passes, DFX_PASS_MASKS, DFX_AT_BODY, 0, 0);
    }
    add_for_atlas(passes, DFX_PASS_EDGES, DFX_AT_CLASSES, 0, 0);
    add_for_atlas(passes, DFX_PASS_SCAN, DFX_AT_ROWS, DFX_SLOT_LINE, DFX_SLOT_GUIDED);
    add_for_atlas(passes, DFX_PASS_PACK, DFX_AT_WORDS, DFX_SLOT_GUIDED, 0);
    add_for_atlas(passes, DFX_PASS_ROWS, DFX_AT_ROWS, DFX_SLOT_GUIDED, 0);
    add_for_atlas(passes, DFX_PASS_GUIDE, DFX_AT_GUIDE, DFX_SLOT_GUIDED, 0);
    if (slots->inner_reach > 0) {
        dfx_passes_add(passes, DFX_PASS_INSIDE,
                       (dfx_placement){.chosen = {slots->flushed, slots->count, DFX_SLOT_RICH, 0},
                                       .at = DFX_AT_CLASSES,
                                       .setting = slots->inner_reach});
    }
    clear_layer(passes, is_whole_frame);
    add_for_atlas(passes, DFX_PASS_LAYER, DFX_AT_EXTENT, 0, DFX_SLOT_ALONE);
    add_for_atlas(passes, DFX_PASS_DIRECT, DFX_AT_EXTENT, DFX_SLOT_ALONE | DFX_SLOT_LINE, 0);
    add_for_atlas(passes, DFX_PASS_DIRECT_FILL, DFX_AT_BODY, DFX_SLOT_ALONE | DFX_SLOT_FILL, DFX_SLOT_LINE);
    dfx_slots_flushed(slots);
}

/* shaders/highlight/crowd/keys.glsl reads it. */
static int32_t shared_setting(int32_t reach, bool takes_long_steps) {
    int32_t offset_bits = 5;
    while (reach + DFX_SPREAD_STEP >= 1 << offset_bits) {
        offset_bits++;
    }
    return reach | (takes_long_steps ? DFX_SPREAD_STEP : 1) << 10 | offset_bits << 14;
}

void dfx_flush_shared(dfx_passes *passes, const dfx_shared_batch *batch, bool is_whole_frame) {
    if (batch->first == batch->end) {
        return;
    }
    const bool is_wide = batch->reach > 2 * DFX_SPREAD_STEP;
    dfx_placement all = {
        .at = DFX_AT_SHARED_CLASSES, .region = batch->region, .setting = shared_setting(batch->reach, is_wide)};
    dfx_passes_add(passes, DFX_PASS_SHARED_CLASSIFY, all);
    dfx_passes_add(
        passes, DFX_PASS_SHARED_CLASSIFY,
        (dfx_placement){.chosen = {batch->first, batch->end, 0, 0}, .at = DFX_AT_CLASSES, .region = all.region});
    dfx_passes_add(passes, DFX_PASS_SHARED_COUNT,
                   (dfx_placement){.chosen = {batch->first, batch->end, DFX_SLOT_TALLIED, 0}, .at = DFX_AT_COUNTS});
    dfx_passes_add(passes, DFX_PASS_SHARED_EDGES, all);
    if (is_wide) {
        dfx_passes_add(passes, DFX_PASS_SHARED_NEAR_ROWS, all);
    }
    if (batch->reach > 0) {
        dfx_passes_add(passes, is_wide ? DFX_PASS_SHARED_FAR_ROWS : DFX_PASS_SHARED_ROWS, all);
    }
    if (passes->slots.inner_reach > 0) {
        dfx_passes_add(passes, DFX_PASS_SHARED_INSIDE,
                       (dfx_placement){.at = all.at, .region = all.region, .setting = passes->slots.inner_reach});
    }
    all.at = DFX_AT_REGION;
    if (prepare_masks(passes)) {
        dfx_passes_add(passes, DFX_PASS_SHARED_MASKS, all);
    }
    const bool is_direct =
        is_whole_frame && passes->view->samples_while_drawing && !(passes->options & DFX_OPTION_RICH);
    if (!is_direct) {
        clear_layer(passes, is_whole_frame);
    }
    dfx_passes_add(passes, is_direct ? DFX_PASS_SHARED_DIRECT : DFX_PASS_SHARED_LAYER, all);
}

/* The panels go through an image of their own, since the target may have scene depth attached. */
static void plan_debug_view(dfx_passes *passes, int32_t first_shown, dfx_rect used) {
    const dfx_image_desc size = dfx_passes_image_desc(passes, DFX_IMAGE_DEBUG);
    const dfx_placement panels = {.at = DFX_AT_REGION, .region = {0, 0, size.width, size.height}};
    dfx_passes_add(passes, DFX_PASS_DEBUG_DEPTH, panels);
    dfx_passes_add(
        passes, DFX_PASS_DEBUG_ATLAS,
        (dfx_placement){.chosen = {first_shown, passes->slots.count, 0, 0}, .at = DFX_AT_PANEL, .region = used});
    const int32_t first_row = passes->view->top_first ? dfx_slots_screen(&passes->slots).y1 - size.height : 0;
    dfx_passes_add(passes, DFX_PASS_DEBUG_OVERLAY,
                   (dfx_placement){.at = DFX_AT_REGION, .region = dfx_rect_move(panels.region, 0, first_row)});
}

void dfx_flush_frame(dfx_passes *passes, int32_t first_shown, dfx_rect used) {
    prepare_masks(passes);
    if (passes->has_layer) {
        int64_t area = 0;
        const dfx_selection layered = layered_slots(&passes->slots);
        const dfx_rect box = cover(&passes->slots, layered, &area);
        /* Only the atlas keeps a subject inside its own rectangle. */
        const bool as_one = area > dfx_rect_area(box) || first_shown > 0;
        dfx_passes_add(passes, DFX_PASS_COMPOSITE,
                       (dfx_placement){.chosen = layered, .at = as_one ? DFX_AT_REGION : DFX_AT_EXTENT, .region = box});
    }
    if (passes->view->flags & DFX_FRAME_DEBUG_VIEW) {
        plan_debug_view(passes, first_shown, used);
    }
}
