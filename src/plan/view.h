/* One view of the game's scene, on any graphics API. A back end fills it in from its own public frame. */
#ifndef DFX_PLAN_VIEW_H
#define DFX_PLAN_VIEW_H

#include "core/camera.h"
#include "plan/backend.h"

#include <depthfx/frame.h>
#include <depthfx/highlight.h>

typedef struct dfx_view {
    /* As the game gave them: see dfx_gl_frame. */
    float view[16], projection[16];
    uint32_t color_space, depth_mode, clip_depth, depth_bits, flags, number;
    float log_depth_far, display_scale, dimming;
    dfx_clipping clipping;
    float depth_range[2];

    dfx_rect viewport;       /* in the rows of the images */
    dfx_rect depth_viewport; /* where scene_depth holds it */
    bool flips_y;            /* the game's clip y = -1 is the viewport's last row, not its first */
    bool top_first;          /* the first row is the top of the picture */
    /* The back end's wrappers of the game's objects. */
    const dfx_image *target;
    const dfx_image *scene_depth;
    const dfx_image *patterns[DFX_MAX_PATTERN_TEXTURES]; /* NULL for none */
    bool needs_copy;                                     /* scene_depth cannot be sampled as it is */
    bool samples_while_drawing; /* scene depth, or its copy, may be sampled by a draw to the target */

    dfx_camera camera; /* from dfx_view_complete */
} dfx_view;

/* Checks x, y, width and height, and sets the two viewports. `depth_box` may be all zero. */
dfx_result dfx_view_set_viewport(dfx_services *services, dfx_view *view, const int32_t box[4],
                                 const int32_t depth_box[4]);

/* Checks the rest, fills in defaults, and makes the camera. */
dfx_result dfx_view_complete(dfx_services *services, dfx_view *view);

/* Of clipping that dfx_view_complete has checked: the pixels of the viewport that its scissor leaves. */
dfx_rect dfx_clipping_box(const dfx_clipping *clipping, dfx_rect viewport);
bool dfx_clipping_has_planes(const dfx_clipping *clipping);

/* Whether scene depth lies elsewhere than the viewport, or has another size. */
bool dfx_view_is_scaled(const dfx_view *view);

/* Lists a copy of scene depth, to the same pixels. `copy` grows to hold every depth_viewport so far. */
dfx_result dfx_view_plan_depth_copy(dfx_backend *backend, const dfx_view *view, dfx_image *copy);

#endif
