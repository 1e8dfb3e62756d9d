/* Where each actor last pressed, which is where its next sweep starts. */
#ifndef DFX_FIELD_SWEEPS_H
#define DFX_FIELD_SWEEPS_H

#include "field/list.h"
#include "field/pool.h"
#include "field/table.h"

enum {
    DFX_MAX_SWEEP_CELLS = 65536, /* any further is a teleport */
    DFX_PIECE_CELLS = 32         /* a sweep is pressed in pieces of up to this length */
};

typedef struct dfx_pose {
    double position[3]; /* in field space. For a capture, Y is its lowest point, in steps from the untouched level */
    double rotation[4];
    double time;
    bool is_capture;
} dfx_pose;

typedef struct dfx_sweeps {
    dfx_table table;
    dfx_pool units;
    dfx_list by_age;
    uint64_t advances;
} dfx_sweeps;

/* Remembers `now`, and sets `*last` to where the sweep starts: `now` itself if there is to be none. */
dfx_result dfx_sweeps_move(dfx_sweeps *sweeps, dfx_services *services, uint32_t actor, uint32_t part,
                           const dfx_pose *now, dfx_pose *last);

/* Counts an advance, and forgets the actors that have stopped pressing. */
void dfx_sweeps_advance(dfx_sweeps *sweeps, double time);

/* Forgets every actor and frees all memory. */
void dfx_sweeps_clear(dfx_sweeps *sweeps, dfx_services *services);

size_t dfx_sweeps_bytes(const dfx_sweeps *sweeps);

#endif
