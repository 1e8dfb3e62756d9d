#include "highlight/slots.h"

#include <math.h>
#include <string.h>

enum {
    WORD_PIXELS = 32,               /* slots share no word of packed coverage */
    GUIDE_SPACING = 8,              /* rows from one guide row to the next */
    GUIDED_FROM = 15,               /* the reach at which the guide pass saves more than it costs */
    MOST_CHECKED_FOR_OVERLAP = 128, /* the check is quadratic, and a crowd overlaps anyway */
    FRAMES_BEFORE_SHRINKING = 120   /* so that views of different sizes can take turns without reallocating */
};

static dfx_rect screen_of(const dfx_slots *slots) {
    return dfx_rect_move(slots->viewport, -slots->viewport.x0, -slots->viewport.y0);
}

void dfx_slots_begin(dfx_slots *slots, dfx_rect viewport) {
    slots->viewport = viewport;
    slots->count = slots->measured = 0;
    dfx_rect screen = screen_of(slots);
    int32_t width = dfx_round_up(screen.x1 + viewport.x0 % DFX_SHIFT_STEP, WORD_PIXELS);
    int32_t height = dfx_round_up(dfx_max(screen.y1 + viewport.y0 % DFX_SHIFT_STEP, 2 * GUIDE_SPACING), DFX_SHIFT_STEP);
    dfx_atlas *atlas = &slots->atlas;
    bool oversized = width < atlas->width || height < atlas->height;
    slots->frames_oversized = oversized ? slots->frames_oversized + 1 : 0;
    bool shrink = slots->frames_oversized >= FRAMES_BEFORE_SHRINKING;
    atlas->width = shrink ? width : dfx_max(atlas->width, width);
    atlas->height = shrink ? height : dfx_max(atlas->height, height);
    dfx_slots_flushed(slots);
}

void dfx_slots_flushed(dfx_slots *slots) {
    slots->flushed = slots->count;
    slots->atlas = (dfx_atlas){.width = slots->atlas.width, .height = slots->atlas.height};
}

dfx_rect dfx_slot_body(const dfx_slot *slot) {
    return (dfx_rect){(int32_t)slot->body[0], (int32_t)slot->body[1], (int32_t)slot->body[2], (int32_t)slot->body[3]};
}

static int32_t reach_of(const dfx_slot *slot) {
    return (int32_t)ceilf(slot->outline_width + slot->glow_width);
}

dfx_rect dfx_slot_extent(const dfx_slots *slots, const dfx_slot *slot) {
    return dfx_rect_intersect(dfx_rect_grow(dfx_slot_body(slot), reach_of(slot)), screen_of(slots));
}

static uint32_t tie_bits(const dfx_style *style) {
    const unsigned char *bytes = (const unsigned char *)style;
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof *style; i++) {
        hash = (hash ^ bytes[i]) * 16777619u;
    }
    return hash >> 28;
}

static dfx_slot describe(const dfx_style *style, dfx_rect body, bool measured) {
    bool line = style->outline_color[3] > 0 || style->hidden_outline_color[3] > 0;
    dfx_slot slot = {.body = {(float)body.x0, (float)body.y0, (float)body.x1, (float)body.y1},
                     .outline_width = line ? style->outline_width : 0,
                     .glow_width = line ? style->glow_width : 0,
                     .pattern_size = style->pattern_size,
                     .min_gap = style->min_gap};
    memcpy(slot.fill_color, style->fill_color, sizeof slot.fill_color);
    memcpy(slot.outline_color, style->outline_color, sizeof slot.outline_color);
    memcpy(slot.hidden_outline_color, style->hidden_outline_color, sizeof slot.hidden_outline_color);
    slot.flags = (float)(style->pattern | (style->flags & DFX_STYLE_CONTRAST ? DFX_SLOT_CONTRAST : 0u) |
                         (style->flags & DFX_STYLE_THROUGH_SUBJECTS ? DFX_SLOT_THROUGH : 0u) |
                         (line ? DFX_SLOT_LINE : 0u) | (reach_of(&slot) >= GUIDED_FROM ? DFX_SLOT_GUIDED : 0u) |
                         (measured ? DFX_SLOT_MEASURED : 0u) | tie_bits(style) << DFX_SLOT_TIE_SHIFT);
    return slot;
}

/* A slot is as wide as the outline, for the distances along each row, but only as tall as the body. Its guide rows lie
 * in an image a quarter as tall as the atlas. */
static bool place(dfx_slots *slots, dfx_slot *slot) {
    dfx_rect body = dfx_slot_body(slot);
    dfx_rect extent = dfx_slot_extent(slots, slot);
    int32_t left = extent.x0 - (extent.x0 + slots->viewport.x0) % DFX_SHIFT_STEP;
    int32_t bottom = body.y0 - (body.y0 + slots->viewport.y0) % DFX_SHIFT_STEP;
    int32_t height = body.y1 - bottom;
    if ((uint32_t)slot->flags & DFX_SLOT_GUIDED) {
        height = dfx_max(height, 4 * ((extent.y1 - extent.y0 - 1) / GUIDE_SPACING + 2));
    }
    dfx_rect room;
    if (!dfx_atlas_place(&slots->atlas, dfx_round_up(extent.x1 - left, WORD_PIXELS),
                         dfx_round_up(height, DFX_SHIFT_STEP), &room)) {
        return false;
    }
    slot->shift[0] = (float)(room.x0 - left);
    slot->shift[1] = (float)(room.y0 - bottom);
    return true;
}

dfx_result dfx_slots_add(dfx_services *services, dfx_slots *slots, const dfx_style *style, dfx_rect body,
                         bool measured) {
    if (slots->count == DFX_MAX_SUBJECTS) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT, "more than %d subjects are on screen. Mark fewer, or group them.",
                        DFX_MAX_SUBJECTS);
    }
    if (measured && slots->measured == DFX_MAX_MEASURED) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "more than %d subjects on screen have a subject.id. Give one only to those that you ask about.",
                        DFX_MAX_MEASURED);
    }
    size_t needed = (size_t)dfx_round_up(slots->count + 1, DFX_SLOTS_IN_ROW);
    dfx_slot *items = dfx_reserve(services, slots->items, &slots->capacity, needed, sizeof *items);
    if (!items) {
        return DFX_ERROR_MEMORY;
    }
    slots->items = items;
    dfx_slot slot = describe(style, body, measured);
    if (!place(slots, &slot)) {
        return DFX_NOT_READY;
    }
    slot.measure_index = measured ? (float)slots->measured++ : 0;
    items[slots->count++] = slot;
    return DFX_OK;
}

void dfx_slots_mark_alone(dfx_slots *slots) {
    if (slots->count > MOST_CHECKED_FOR_OVERLAP) {
        return;
    }
    dfx_rect extents[MOST_CHECKED_FOR_OVERLAP];
    for (int32_t i = 0; i < slots->count; i++) {
        /* The composite pass looks two pixels around. */
        extents[i] = dfx_rect_grow(dfx_slot_extent(slots, &slots->items[i]), 1);
    }
    for (int32_t i = 0; i < slots->count; i++) {
        bool alone = true;
        for (int32_t other = 0; other < slots->count && alone; other++) {
            alone = other == i || dfx_rect_is_empty(dfx_rect_intersect(extents[i], extents[other]));
        }
        slots->items[i].flags += alone ? DFX_SLOT_ALONE : 0;
    }
}

void dfx_slots_release(dfx_services *services, dfx_slots *slots) {
    dfx_release(services, slots->items);
    *slots = (dfx_slots){0};
}
