/* A frame's subjects as the shaders read them, each with a slot in the atlas or a share of the shared image. */
#ifndef DFX_HIGHLIGHT_SLOTS_H
#define DFX_HIGHLIGHT_SLOTS_H

#include "core/atlas.h"
#include "core/services.h"
#include "highlight/extras.h"
#include "highlight/shared.glsl"
#include "highlight/stance.h"

#include <depthfx/highlight.h>

/* As the shaders read it: DFX_SLOT_TEXELS texels of the slot table. Pixels count from the viewport's corner. */
typedef struct dfx_slot {
    float body[4];  /* the rectangle that the subject may cover, with a rim of one pixel */
    float shift[2]; /* from a pixel to its place in the atlas */
    float first_count;
    float flags;
    float fill_color[4];
    float outline_color[4];
    float hidden_outline_color[4];
    float outline_width, glow_width; /* the first counts the gap too */
    float pattern_size;              /* with DFX_SLOT_RICH, the index of its extras */
    float min_gap;                   /* negative for the default rules */
    dfx_stance stance;
} dfx_slot;

typedef struct dfx_slots {
    dfx_slot *items; /* in whole rows of the table */
    size_t capacity;
    int32_t count;
    int32_t flushed; /* those before this have left the atlas */
    dfx_atlas atlas;
    dfx_rect viewport; /* in the game's framebuffer */
    int32_t frames_oversized;
    dfx_extras *extras; /* in whole rows of their own table */
    size_t extras_capacity;
    int32_t extras_count;
    int32_t inner_reach; /* of the widest inner glow among them */
} dfx_slots;

/* Empties it, and sizes the atlas so that any one subject fits. */
void dfx_slots_begin(dfx_slots *slots, dfx_rect viewport);

/* All of a slot that follows from the style, which is from dfx_style_read. */
dfx_slot dfx_slot_describe(const dfx_style *style);

/* Makes a described slot rich. */
dfx_result dfx_slots_add_extras(dfx_services *services, dfx_slots *slots, dfx_slot *described,
                                const dfx_extras *extras);

/* Makes room for `count` more, so that none of the next two fails for want of it. */
dfx_result dfx_slots_reserve(dfx_services *services, dfx_slots *slots, size_t count);

/* These two return the table's copy of `described`. NULL: the atlas is full; flush it and call again. */
dfx_slot *dfx_slots_add(dfx_slots *slots, const dfx_slot *described, dfx_rect body);
dfx_slot *dfx_slots_add_shared(dfx_slots *slots, const dfx_slot *described, dfx_rect body);

/* After the atlas's slots have been drawn. */
void dfx_slots_flushed(dfx_slots *slots);

/* Sets DFX_SLOT_ALONE where that holds, but for rich slots. Only for a frame's one and only flush. */
void dfx_slots_mark_alone(dfx_slots *slots);

void dfx_slots_release(dfx_services *services, dfx_slots *slots);

/* The viewport, from its own corner. */
dfx_rect dfx_slots_screen(const dfx_slots *slots);
/* Where a rectangle of the screen lies in the blockers and the shared image. */
dfx_rect dfx_slots_to_shared(const dfx_slots *slots, dfx_rect pixels);

/* Pixels from the body to the end of the line and its glow. */
int32_t dfx_slot_reach(const dfx_slot *slot);
dfx_rect dfx_slot_body(const dfx_slot *slot);
/* The body with its outline, inside the viewport. */
dfx_rect dfx_slot_extent(const dfx_slots *slots, const dfx_slot *slot);

#endif
