/* Brings each frame's pixel counts back from the GPU. They tell how much of a subject is hidden, and whether its draws
 * kept to its box and wrote depth. */
#ifndef DFX_HIGHLIGHT_VISIBILITY_H
#define DFX_HIGHLIGHT_VISIBILITY_H

#include "highlight/measurements.h"
#include "highlight/slots.h"
#include "plan/backend.h"

enum {
    DFX_COUNTS_IN_ROW = 256,    /* texels, each (covered, hidden, on the rim, 0) */
    DFX_TALLIES_IN_FLIGHT = 16, /* four frames of latency for four-way split screen */
    DFX_SLACKS = 1024
};

/* A subject whose pixels are counted. */
typedef struct dfx_tally {
    uint32_t id;       /* 0: it is only checked */
    uint32_t position; /* among the frame's subjects, as the game gave them */
    int32_t first_count, parts;
    uint8_t slack;  /* that its box had */
    bool must_show; /* its box is large and wholly in view */
    bool is_shared; /* so other subjects may cover all of it */
} dfx_tally;

typedef struct dfx_tally_batch {
    dfx_readback readback;
    dfx_measurement frame; /* its sequence and number */
    dfx_tally *tallies;
    size_t count, capacity;
    int32_t texels;
} dfx_tally_batch;

/* All zero at first. */
typedef struct dfx_tallies {
    dfx_measurements *measurements; /* large, so it is made when a game first gives a subject an id */
    dfx_tally_batch batches[DFX_TALLIES_IN_FLIGHT];
    dfx_tally_batch *open; /* NULL with every readback busy: the frame goes unmeasured rather than waiting */
    dfx_measurement frame;
    uint32_t (*counts)[4];
    size_t count_capacity;
    uint64_t watch_until; /* the sequence up to which every frame is checked */
    bool checks_all;      /* in this frame */
    /* How often the subjects that hash here were seen to leave their boxes. Sharing one only costs time. */
    uint8_t slacks[DFX_SLACKS];
    bool told_of_box, told_of_depth;
} dfx_tallies;

/* Collects what has come back, and opens a frame. `number` may be 0. */
dfx_result dfx_tallies_begin(dfx_backend *backend, dfx_tallies *tallies, uint32_t number);

/* Makes room for `count` more, with ids or without. */
dfx_result dfx_tallies_reserve(dfx_services *services, dfx_tallies *tallies, size_t count, bool has_ids);

/* Widens the box of a subject that has left it before, and returns by how many steps. */
uint8_t dfx_tallies_loosen(const dfx_tallies *tallies, dfx_subject *subject, uint32_t position);

/* Has the slot's pixels counted, if it has an id or this frame is checked. */
void dfx_tallies_add(dfx_tallies *tallies, dfx_slot *slot, dfx_tally tally);
void dfx_tallies_add_off_screen(dfx_tallies *tallies, uint32_t id);

/* Lists the read of the frame's counts, if it has any. */
void dfx_tallies_plan_read(dfx_backend *backend, dfx_tallies *tallies, const dfx_image *counts);

dfx_result dfx_tallies_collect(dfx_backend *backend, dfx_tallies *tallies, bool wait);
dfx_result dfx_tallies_find(dfx_services *services, const dfx_tallies *tallies, uint32_t id,
                            dfx_visibility *visibility);

void dfx_tallies_release(dfx_backend *backend, dfx_tallies *tallies);

#endif
