/* Captures of many actors in one draw.
 *
 * Each actor has a slot that lies still over the field, and its draws pile up there from update to update, so nothing
 * that it does is missed. Actors take turns to be read back and pressed, those near the view's centre most often. That
 * keeps the CPU's work nearly the same for any size of crowd. */
#ifndef DFX_GROUND_CROWDS_H
#define DFX_GROUND_CROWDS_H

#include "ground/crowd_member.h"

/* All zero: none so far. */
typedef struct dfx_crowds {
    dfx_member *members;
    size_t member_count, member_capacity;
    uint16_t *index; /* a member's place plus 1, by its id, with linear probing */
    uint32_t listed; /* since the last update */
    dfx_crowd_sheet sheets[DFX_SHEET_SIZES];
    int32_t size; /* of the sheet that is drawn to. Smaller ones last until their turns have been sent */
    dfx_turns turns;
    /* Of the open capture. */
    dfx_member **drawn;
    dfx_member_entry *entries;
    size_t drawn_capacity, entry_capacity;
    dfx_image table;
    float constants[4][4];
} dfx_crowds;

/* Opens a capture that dfx_captures_end closes. `rim` is the highest, in world units. DFX_NOT_READY: there is nothing
 * to draw. An actor that makes no sense is reported and left out. */
dfx_result dfx_crowds_begin(dfx_crowds *crowds, dfx_captures *captures, const dfx_actor *actors, uint32_t count,
                            double rim);

/* What a shader that includes depthfx/actors.glsl reads, while the capture is open. */
dfx_result dfx_crowds_bindings(dfx_crowds *crowds, const dfx_captures *captures, dfx_bindings *bindings);

/* Once an update: ends the turns that are due, or all. */
dfx_result dfx_crowds_end_turns(dfx_crowds *crowds, dfx_captures *captures, const dfx_ground_view *view, bool all);

void dfx_crowds_release(dfx_crowds *crowds, dfx_backend *backend);

#endif
