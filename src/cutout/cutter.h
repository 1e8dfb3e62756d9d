/* Decides when each subject's hole opens and closes: what stands behind each back end's public cut-out calls. */
#ifndef DFX_CUTOUT_CUTTER_H
#define DFX_CUTOUT_CUTTER_H

#include "cutout/probe.h"
#include "highlight/measurements.h"

enum { DFX_PROBES_IN_FLIGHT = 4 };

typedef struct dfx_hole {
    dfx_cutout subject; /* as it was last listed; an id of 0 marks a free place */
    bool is_wanted;
    float opening;               /* 0 to 1, at a steady rate */
    float feet, feet_found;      /* how far up its box they are; the first follows the second */
    uint64_t highlight_seen;     /* the sequence of its highlight's last measurement */
    float seconds_unhighlighted; /* since that changed */
} dfx_hole;

typedef struct dfx_cut_view {
    dfx_hole holes[DFX_MAX_CUTOUTS];
    dfx_probe probes[DFX_PROBES_IN_FLIGHT]; /* a ring */
    uint32_t probes_run, probes_collected;
    float seconds_to_probe;
    dfx_cutout_inputs inputs;
} dfx_cut_view;

/* All zero at first. */
typedef struct dfx_cutter {
    dfx_cut_view *views; /* DFX_MAX_CUTOUT_VIEWS of them, made by the first update */
    dfx_probe_images images;
} dfx_cutter;

/* `view` is complete. `highlighted` has what the highlights have measured, and may be NULL. */
dfx_result dfx_cutter_update(dfx_backend *backend, dfx_cutter *cutter, const dfx_view *view,
                             const dfx_measurements *highlighted, const dfx_cutouts *given);
dfx_result dfx_cutter_wait(dfx_backend *backend, dfx_cutter *cutter);
void dfx_cutter_release(dfx_backend *backend, dfx_cutter *cutter);

/* A view that does not exist has no hole. `cutter` may be NULL. */
const dfx_cutout_inputs *dfx_cutter_inputs(const dfx_cutter *cutter, uint32_t view);
/* Sets `bindings` even if it refuses the view. */
dfx_result dfx_cutter_bindings(dfx_services *services, const dfx_cutter *cutter, uint32_t view, dfx_bindings *bindings);

#endif
