#include "highlight/slots.h"

#include <math.h>
#include <string.h>

enum {
    WORD_PIXELS = 32,               /* slots share no word of packed coverage */
    GUIDED_FROM = 15,               /* the reach at which the guide pass saves more than it costs */
    MOST_CHECKED_FOR_OVERLAP = 128, /* the check is quadratic, and a crowd overlaps anyway */
    FRAMES_BEFORE_SHRINKING = 120   /* so that views of different sizes can take turns without reallocating */
};

dfx_rect dfx_slots_screen(const dfx_slots *slots) {
    return dfx_rect_move(slots->viewport, -slots->viewport.x0, -slots->viewport.y0);
}

dfx_rect dfx_slots_to_shared(const dfx_slots *slots, dfx_rect pixels) {
    return dfx_rect_move(pixels, slots->viewport.x0 % DFX_SHIFT_STEP, slots->viewport.y0 % DFX_SHIFT_STEP);
}

void dfx_slots_begin(dfx_slots *slots, dfx_rect viewport) {
    slots->viewport = viewport;
    slots->count = slots->extras_count = slots->inner_reach = 0;
    dfx_rect screen = dfx_slots_screen(slots);
    int32_t width = dfx_round_up(screen.x1 + viewport.x0 % DFX_SHIFT_STEP, WORD_PIXELS);
    int32_t height =
        dfx_round_up(dfx_max(screen.y1 + viewport.y0 % DFX_SHIFT_STEP, 2 * DFX_GUIDE_SPACING), DFX_SHIFT_STEP);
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

int32_t dfx_slot_reach(const dfx_slot *slot) {
    return (int32_t)ceilf(slot->outline_width + slot->glow_width);
}

dfx_rect dfx_slot_extent(const dfx_slots *slots, const dfx_slot *slot) {
    return dfx_rect_intersect(dfx_rect_grow(dfx_slot_body(slot), dfx_slot_reach(slot)), dfx_slots_screen(slots));
}

static uint32_t tie_bits(const dfx_style *style) {
    uint32_t words[offsetof(dfx_style, time) / sizeof(uint32_t)];
    memcpy(words, style, sizeof words);
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        hash = ((hash << 13 | hash >> 19) ^ words[i]) * 2654435761u;
    }
    return hash >> 28;
}

dfx_slot dfx_slot_describe(const dfx_style *style) {
    const bool is_outlined = style->outline_color[3] > 0 || style->hidden_outline_color[3] > 0;
    /* A tint's smooth edge is found as a line of half a pixel is. */
    const bool line = is_outlined || dfx_style_has_tint(style);
    dfx_slot slot = {.outline_width = is_outlined ? style->outline_gap + style->outline_width
                                      : line      ? 0.5f
                                                  : 0,
                     .glow_width = is_outlined ? style->glow_width : 0,
                     .pattern_size = style->pattern_size,
                     .min_gap = style->min_gap == 0 ? -0.1f : style->min_gap};
    memcpy(slot.fill_color, style->fill_color, sizeof slot.fill_color);
    memcpy(slot.outline_color, style->outline_color, sizeof slot.outline_color);
    memcpy(slot.hidden_outline_color, style->hidden_outline_color, sizeof slot.hidden_outline_color);
    slot.flags =
        (float)((style->pattern & DFX_SLOT_PATTERN) | (style->flags & DFX_STYLE_CONTRAST ? DFX_SLOT_CONTRAST : 0u) |
                (style->flags & DFX_STYLE_THROUGH_SUBJECTS ? DFX_SLOT_THROUGH : 0u) | (line ? DFX_SLOT_LINE : 0u) |
                (dfx_slot_reach(&slot) >= GUIDED_FROM ? DFX_SLOT_GUIDED : 0u) |
                (style->fill_color[3] > 0 ? DFX_SLOT_FILL : 0u) | tie_bits(style) << DFX_SLOT_ORDER_SHIFT);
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
        height = dfx_max(height, 4 * ((extent.y1 - extent.y0 - 1) / DFX_GUIDE_SPACING + 2));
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

static dfx_result check_room(dfx_services *services, int32_t used, size_t count) {
    if (count > (size_t)(DFX_MAX_SUBJECTS - used)) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT, "more than %d subjects are on screen. Mark fewer, or group them.",
                        DFX_MAX_SUBJECTS);
    }
    return DFX_OK;
}

dfx_result dfx_slots_add_extras(dfx_services *services, dfx_slots *slots, dfx_slot *described,
                                const dfx_extras *extras) {
    DFX_TRY(check_room(services, slots->extras_count, 1));
    size_t needed = (size_t)dfx_round_up(slots->extras_count + 1, DFX_SLOTS_IN_ROW);
    dfx_extras *all = dfx_reserve(services, slots->extras, &slots->extras_capacity, needed, sizeof *all);
    if (!all) {
        return DFX_ERROR_MEMORY;
    }
    slots->extras = all;
    slots->inner_reach = dfx_max(slots->inner_reach, (int32_t)ceilf(extras->inner_glow_width));
    described->flags += DFX_SLOT_RICH;
    described->pattern_size = (float)slots->extras_count;
    all[slots->extras_count++] = *extras;
    return DFX_OK;
}

dfx_result dfx_slots_reserve(dfx_services *services, dfx_slots *slots, size_t count) {
    DFX_TRY(check_room(services, slots->count, count));
    size_t needed = (size_t)dfx_round_up(slots->count + (int32_t)count, DFX_SLOTS_IN_ROW);
    dfx_slot *items = dfx_reserve(services, slots->items, &slots->capacity, needed, sizeof *items);
    slots->items = items ? items : slots->items;
    return items ? DFX_OK : DFX_ERROR_MEMORY;
}

static dfx_slot *next_slot(dfx_slots *slots, const dfx_slot *described, dfx_rect body) {
    dfx_slot *slot = &slots->items[slots->count];
    *slot = *described;
    memcpy(slot->body, (const float[]){(float)body.x0, (float)body.y0, (float)body.x1, (float)body.y1},
           sizeof slot->body);
    return slot;
}

dfx_slot *dfx_slots_add(dfx_slots *slots, const dfx_slot *described, dfx_rect body) {
    dfx_slot *slot = next_slot(slots, described, body);
    if (!place(slots, slot)) {
        return NULL;
    }
    slots->count++;
    return slot;
}

dfx_slot *dfx_slots_add_shared(dfx_slots *slots, const dfx_slot *described, dfx_rect body) {
    dfx_slot *slot = next_slot(slots, described, body);
    const dfx_rect corner = dfx_slots_to_shared(slots, (dfx_rect){0});
    slot->shift[0] = (float)corner.x0;
    slot->shift[1] = (float)corner.y0;
    slot->flags = (float)((uint32_t)slot->flags % (1u << DFX_SLOT_ORDER_SHIFT));
    slots->flushed = ++slots->count;
    return slot;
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
        bool alone = !((uint32_t)slots->items[i].flags & DFX_SLOT_RICH);
        for (int32_t other = 0; other < slots->count && alone; other++) {
            alone = other == i || dfx_rect_is_empty(dfx_rect_intersect(extents[i], extents[other]));
        }
        slots->items[i].flags += alone ? DFX_SLOT_ALONE : 0;
    }
}

void dfx_slots_release(dfx_services *services, dfx_slots *slots) {
    dfx_release(services, slots->items);
    dfx_release(services, slots->extras);
    *slots = (dfx_slots){0};
}
