/* Captures many subjects into one image of the screen's size, which keeps the nearest at each pixel.
 *
 * The stencil tells whose a pixel is, so the game's shaders need not. Draws whose rectangles lie apart share a stencil
 * value; when no value is free, a round ends, and its pixels are given their owners. */
#ifndef DFX_HIGHLIGHT_SHARED_H
#define DFX_HIGHLIGHT_SHARED_H

#include "core/sort.h"
#include "highlight/flush.h"
#include "highlight/subject.h"

enum { DFX_GRID_SIDE = 64 };

/* One of the game's draws: a subject, or a crowd of them. */
typedef struct dfx_shared_draw {
    const dfx_placed *members;
    uint32_t count, index;
    bool is_crowd;
    dfx_rect body;
    uint32_t round, stencil;
    int32_t first_slot;
} dfx_shared_draw;

/* Working memory. All zero at first. */
typedef struct dfx_shared {
    dfx_shared_batch batch;
    dfx_shared_draw *draws;
    dfx_ranked *order;
    dfx_aim *aims;
    size_t count, draw_capacity, order_capacity, aim_capacity;
    size_t subjects;
    uint64_t taken[DFX_GRID_SIDE][DFX_GRID_SIDE]; /* a bit for each stencil value, in each cell of the screen */
} dfx_shared;

/* Notes a draw, unless all of it is off screen. `members` lasts until dfx_shared_capture. */
dfx_result dfx_shared_add(dfx_services *services, dfx_shared *shared, const dfx_placed *members, uint32_t count,
                          uint32_t index, bool is_crowd);

/* Gives the noted draws their slots, lists their capture, and sets shared->batch. The atlas and the last batch have
 * been flushed. */
dfx_result dfx_shared_capture(dfx_shared *shared, dfx_passes *passes, dfx_tallies *tallies, const dfx_highlights *game);

void dfx_shared_release(dfx_services *services, dfx_shared *shared);

#endif
