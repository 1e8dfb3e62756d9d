/* The order of the passes that turn captured depth into a picture. */
#ifndef DFX_HIGHLIGHT_FLUSH_H
#define DFX_HIGHLIGHT_FLUSH_H

#include "highlight/passes.h"

/* The subjects that the shared image holds. All zero: none. */
typedef struct dfx_shared_batch {
    int32_t first, end; /* slots */
    dfx_rect region;    /* round them and their lines, on the screen */
    int32_t reach;      /* the widest line's */
} dfx_shared_batch;

/* Each lists the passes that empty its image. `is_whole_frame` lets subjects go straight to the target; the others
 * wait in the layer. */
void dfx_flush_atlas(dfx_passes *passes, bool is_whole_frame);
void dfx_flush_shared(dfx_passes *passes, const dfx_shared_batch *batch, bool is_whole_frame);

/* Lists the passes that end a frame. Slots from `first_shown` on were in the last atlas, whose used part this was. */
void dfx_flush_frame(dfx_passes *passes, int32_t first_shown, dfx_rect used);

#endif
