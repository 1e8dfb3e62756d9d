/* Brings finished slots of a crowd back to the field, in two steps. The GPU first surveys each slot: a texel for each
 * block says where anything was drawn, and how deep. Only that part is then fetched, and only if it is news. */
#ifndef DFX_GROUND_CROWD_TURNS_H
#define DFX_GROUND_CROWD_TURNS_H

#include "ground/captures.h"
#include "ground/crowd_sheet.h"

/* All that one actor drew into one slot, over one update or several. */
typedef struct dfx_turn {
    dfx_shot shot; /* its slot is the part of `slot` that is still wanted */
    dfx_crowd_sheet *sheet;
    dfx_rect slot;
    dfx_rect landing; /* in the texels of the read that it is part of */
    uint32_t moves;   /* of a rigid actor, which must be swept even to a place where it has just been */
} dfx_turn;

typedef struct dfx_turn_read {
    dfx_readback readback;
    size_t turns;
    dfx_rect region;
} dfx_turn_read;

/* Oldest first. The first `sent` turns are in the reads. */
typedef struct dfx_turn_queue {
    dfx_turn *turns;
    size_t count, capacity, sent;
    dfx_turn_read *reads;
    size_t read_count, read_capacity;
} dfx_turn_queue;

enum { DFX_SHAPE_SUMS = 8 };

/* A shape that has been fetched, and when on the field's clock. */
typedef struct dfx_known_shape {
    uint64_t key; /* of who drew where */
    double time;
    int32_t depths[DFX_SHAPE_SUMS]; /* the blocks' means, dealt round these in turn */
} dfx_known_shape;

typedef struct dfx_turns {
    dfx_turn_queue surveyed, fetched;
    dfx_known_shape *known;
    dfx_slot_quad *quads;
    size_t quad_capacity;
} dfx_turns;

/* The longest that a turn lasts, in seconds. Twice this is within the time for which a field remembers a sweep. */
#define DFX_LONGEST_TURN 0.45

/* If this fails, the slot is still the caller's. */
dfx_result dfx_turns_add(dfx_services *services, dfx_turns *turns, const dfx_turn *turn);

/* Working memory for dfx_sheet_plan_quads, or NULL. */
dfx_slot_quad *dfx_turns_quads(dfx_services *services, dfx_turns *turns, size_t count);

/* Starts the reads that are due. With `at_once` every turn is fetched whole, so that one wait brings them all. */
dfx_result dfx_turns_send(dfx_turns *turns, dfx_captures *captures, bool at_once);

/* Presses the turns that have come back. */
dfx_result dfx_turns_collect(dfx_turns *turns, dfx_captures *captures, bool wait);

void dfx_turns_release(dfx_turns *turns, dfx_backend *backend);

#endif
