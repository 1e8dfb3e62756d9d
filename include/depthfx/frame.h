/* What a frame is on every graphics API. Each back end has its own struct for one, which names its own objects. */
#ifndef DEPTHFX_FRAME_H
#define DEPTHFX_FRAME_H

#include "core.h"

#define DFX_MAX_VIEWPORT 16384 /* pixels a side; the GPU's largest texture may set a lower limit */

typedef enum dfx_frame_flag {
    /* The scene was resolved from MSAA, drawn with TAA jitter, or smoothed by a filter such as FXAA, so its depth and
     * colour may lie up to a pixel off the subjects. Lines then reach into their subjects, and leave no seam. */
    DFX_FRAME_OFFSET_DEPTH = 1,
    DFX_FRAME_MASKS = 2,     /* also make a texture of where subjects are visible and hidden */
    DFX_FRAME_DEBUG_VIEW = 4 /* draw linear scene depth and the atlas over the picture */
} dfx_frame_flag;

#define DFX_MAX_CLIP_PLANES 4

/* The part of a view that the game draws, as for a section, a mirror or a portal. All zero: the whole. Highlights, the
 * ready ground and overlap's ready material keep to it. It lies inside frames, so it has no size and cannot grow. */
typedef struct dfx_clipping {
    /* A point is drawn if dot(plane, (x, y, z, 1)) >= 0 for each, in the space that `view` takes. Subjects are cut by
     * their own shaders, as in the scene. */
    float clip_planes[DFX_MAX_CLIP_PLANES][4];
    int32_t scissor[4]; /* x, y, width and height, counted as the viewport's; all zero: none */
    /* A mask that is not 0 keeps to the pixels whose stencil has `stencil_value` in those bits. Both are up to 255. */
    uint32_t stencil_value, stencil_mask;
} dfx_clipping;

#endif
