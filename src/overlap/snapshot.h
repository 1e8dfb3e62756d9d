/* Snapshots of scene depth, and what a shader that includes depthfx/overlap.glsl reads. */
#ifndef DFX_OVERLAP_SNAPSHOT_H
#define DFX_OVERLAP_SNAPSHOT_H

#include "overlap/inputs.h"
#include "plan/view.h"

/* All zero: none taken yet. */
typedef struct dfx_snapshot {
    bool taken;
    dfx_result result; /* of taking it; an error has been reported */
    dfx_view view;     /* the back end keeps its images until the next snapshot */
    dfx_image scene, with_left_out;
    dfx_image unscaled; /* depth that cannot be sampled, on its way to another size */
    bool has_left_out;
    dfx_overlap_inputs inputs; /* the last that were asked for */
} dfx_snapshot;

/* `described` is the result of filling in snapshot->view. */
dfx_result dfx_snapshot_take(dfx_backend *backend, dfx_snapshot *snapshot, dfx_result described);
dfx_result dfx_snapshot_take_left_out(dfx_backend *backend, dfx_snapshot *snapshot);

/* DFX_OK if surfaces can be drawn with it. */
dfx_result dfx_snapshot_require(dfx_backend *backend, const dfx_snapshot *snapshot);

/* Checks a game's overlap. The bindings last until the next call; if it fails, they are those of DFX_OVERLAP_OFF. */
dfx_result dfx_snapshot_bindings(dfx_backend *backend, dfx_snapshot *snapshot, const dfx_overlap *given,
                                 dfx_bindings *bindings);

void dfx_snapshot_release(dfx_backend *backend, dfx_snapshot *snapshot);

#endif
