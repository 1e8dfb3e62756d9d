/* Where each actor last pressed, which is where its next sweep starts unless no motion explains the jump. */
#ifndef DFX_FIELD_SWEEPS_H
#define DFX_FIELD_SWEEPS_H

#include "field/bytes.h"
#include "field/table.h"

#include <depthfx/field.h>

enum {
    DFX_MAX_SWEEP_CELLS = 65536, /* any further is a teleport */
    DFX_PIECE_CELLS = 32,        /* a sweep is pressed in pieces of up to this length */
    DFX_PRESS_FLAGS = DFX_PRESS_TELEPORT | DFX_PRESS_RIGID | DFX_PRESS_SWEEP
};

typedef struct dfx_pose {
    double position[3]; /* in field space. For a capture, Y is its lowest point, in steps from the untouched level */
    double rotation[4];
    double time;
    bool is_capture;
} dfx_pose;

/* All zero is empty. */
typedef struct dfx_sweeps {
    dfx_table table;
    uint64_t advances;
} dfx_sweeps;

/* Remembers `now`, and sets `*last` to where the sweep starts: `now` itself if there is to be none. */
dfx_result dfx_sweeps_move(dfx_field *field, uint32_t actor, uint32_t part, uint32_t flags, const dfx_pose *now,
                           dfx_pose *last);

/* What dfx_sweeps_move last remembered of this part, or NULL. */
const dfx_pose *dfx_sweeps_find(const dfx_sweeps *sweeps, uint32_t actor, uint32_t part);

/* Counts an advance, and forgets the actors that have stopped pressing. */
void dfx_sweeps_advance(dfx_sweeps *sweeps, double time);

void dfx_put_sweeps(dfx_writer *out, const dfx_sweeps *sweeps);
/* Into empty `sweeps`. */
dfx_result dfx_get_sweeps(dfx_reader *in, dfx_sweeps *sweeps, double cell_size, double time);

#endif
