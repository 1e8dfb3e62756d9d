/* An open frame of highlights: the subjects that wait in the atlas and the shared image, and when each is flushed. */
#ifndef DFX_HIGHLIGHT_FRAME_H
#define DFX_HIGHLIGHT_FRAME_H

#include "highlight/shared.h"

typedef struct dfx_frame {
    dfx_passes passes;
    dfx_tallies tallies;
    dfx_shared shared;
    dfx_rect atlas_drawn; /* the part of the atlas that is not clear */
    bool atlas_reversed;  /* what it was cleared for */
    bool has_failed;      /* a plan could not be run, so the rest of the frame is refused */
    uint32_t given;       /* subjects so far, on screen or not */
    uint32_t draws, flushes;
} dfx_frame;

/* frame->passes.view is complete. */
dfx_result dfx_frame_begin(dfx_frame *frame);

/* These two fill in all of a capture but `draw` and `user`, and make its image. The second is for the slots from
 * `first` on, whose aims are `aims`. */
dfx_result dfx_frame_aim_blockers(dfx_frame *frame, dfx_aim *aim, dfx_capture_pass *capture);
dfx_result dfx_frame_aim_atlas(dfx_frame *frame, int32_t first, const dfx_aim *aims, dfx_capture_pass *capture);

/* Gives a subject that is on screen a slot in the atlas. There is room for its slot and its tally. False: the atlas is
 * full; flush it and call again. */
bool dfx_frame_add(dfx_frame *frame, const dfx_placed *placed, dfx_aim *aim);

/* Runs what has been listed. */
dfx_result dfx_frame_run(dfx_frame *frame);
/* Empties the atlas and the shared image into the layer. */
dfx_result dfx_frame_flush(dfx_frame *frame);
/* Paints the target. */
dfx_result dfx_frame_end(dfx_frame *frame);

void dfx_frame_release(dfx_frame *frame);

#endif
