/* Measures how much of each subject cuttable things hide. The scene's depth cannot tell once a hole is open, so both
 * are drawn again, small and whole. */
#ifndef DFX_CUTOUT_PROBE_H
#define DFX_CUTOUT_PROBE_H

#include "cutout/holes.h"

/* All zero at first. */
typedef struct dfx_probe_images {
    dfx_image depth, counts;
} dfx_probe_images;

/* One measurement on its way back. */
typedef struct dfx_probe {
    dfx_readback readback;
    uint32_t ids[DFX_MAX_CUTOUTS];
    int32_t count;
} dfx_probe;

typedef struct dfx_finding {
    float hidden; /* a share of its pixels */
    float lowest; /* how far up its box the lowest of them is, from 0 to 1 */
} dfx_finding;

/* Draws the subjects of the list that have a bit in `chosen`, which are on screen and have these limits. The probe is
 * idle. */
dfx_result dfx_probe_run(dfx_backend *backend, dfx_probe_images *images, const dfx_view *view, const dfx_cutouts *list,
                         const dfx_hole_limits *limits, uint32_t chosen, dfx_probe *probe);

/* Of a pending one: DFX_OK with a finding for each of its subjects, or DFX_NOT_READY. */
dfx_result dfx_probe_collect(dfx_backend *backend, dfx_probe *probe, bool wait, dfx_finding findings[DFX_MAX_CUTOUTS]);

#endif
