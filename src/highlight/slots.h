/* A frame's subjects, each with a slot in the atlas. */
#ifndef DFX_HIGHLIGHT_SLOTS_H
#define DFX_HIGHLIGHT_SLOTS_H

#include "core/atlas.h"
#include "core/services.h"

#include <depthfx/highlight.h>

/* shaders/highlight/constants.glsl has the same bits. The lowest two are the pattern. */
enum {
    DFX_SLOT_CONTRAST = 4,
    DFX_SLOT_THROUGH = 8,
    DFX_SLOT_LINE = 16,      /* it has an outline */
    DFX_SLOT_GUIDED = 32,    /* so wide a one that packed bits and guide rows pay */
    DFX_SLOT_ALONE = 64,     /* it overlaps no other, so it may skip the layer */
    DFX_SLOT_MEASURED = 128, /* it has an id */
    DFX_SLOT_TIE_SHIFT = 8   /* above that, four bits that decide between subjects at the very same depth */
};

enum {
    DFX_SLOT_TEXELS = 6,
    DFX_SLOTS_IN_ROW = 128,
    DFX_SHIFT_STEP = 8 /* draws move by multiples of this, so that dithered LOD fades land as they did in the scene */
};

/* As the shaders read it: DFX_SLOT_TEXELS texels of the slot table. Pixels count from the viewport's corner. */
typedef struct dfx_slot {
    float body[4];  /* the rectangle that the subject may cover */
    float shift[2]; /* from a pixel to its place in the atlas */
    float measure_index;
    float flags;
    float fill_color[4];
    float outline_color[4];
    float hidden_outline_color[4];
    float outline_width, glow_width, pattern_size, min_gap;
} dfx_slot;

typedef struct dfx_slots {
    dfx_slot *items; /* in whole rows of the table */
    size_t capacity;
    int32_t count;
    int32_t flushed; /* those before this have left the atlas */
    int32_t measured;
    dfx_atlas atlas;
    dfx_rect viewport; /* in the game's framebuffer */
    int32_t frames_oversized;
} dfx_slots;

/* Empties it, and sizes the atlas so that any one subject fits. */
void dfx_slots_begin(dfx_slots *slots, dfx_rect viewport);

/* `style` is from dfx_style_read. DFX_NOT_READY: the atlas is full; flush it and call again. */
dfx_result dfx_slots_add(dfx_services *services, dfx_slots *slots, const dfx_style *style, dfx_rect body,
                         bool measured);

/* After the atlas's slots have been drawn. */
void dfx_slots_flushed(dfx_slots *slots);

/* Sets DFX_SLOT_ALONE where that holds. Only for a frame's one and only flush. */
void dfx_slots_mark_alone(dfx_slots *slots);

void dfx_slots_release(dfx_services *services, dfx_slots *slots);

dfx_rect dfx_slot_body(const dfx_slot *slot);
/* The body with its outline, inside the viewport. */
dfx_rect dfx_slot_extent(const dfx_slots *slots, const dfx_slot *slot);

#endif
