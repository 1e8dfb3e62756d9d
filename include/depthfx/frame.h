/* What a frame is on every graphics API. Each back end has its own struct for one, which names its own objects. */
#ifndef DEPTHFX_FRAME_H
#define DEPTHFX_FRAME_H

#include "core.h"

#define DFX_MAX_VIEWPORT 16384 /* pixels a side; the GPU's largest texture may set a lower limit */

typedef enum dfx_frame_flag {
    /* scene_depth was resolved from MSAA or drawn with TAA jitter, so it may lie up to a pixel off the subjects. */
    DFX_FRAME_OFFSET_DEPTH = 1,
    DFX_FRAME_MASKS = 2,     /* also make a texture of where subjects are visible and hidden */
    DFX_FRAME_DEBUG_VIEW = 4 /* draw linear scene depth and the atlas over the picture */
} dfx_frame_flag;

#endif
