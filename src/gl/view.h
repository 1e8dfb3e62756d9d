/* Turns a dfx_gl_frame into a dfx_view. Nothing here changes GL state. */
#ifndef DFX_GL_VIEW_H
#define DFX_GL_VIEW_H

#include "gl/scene_depth.h"
#include "gl/state.h"
#include "plan/view.h"

/* The game's objects that a view points to. All zero at first. */
typedef struct dfx_view_objects {
    dfx_texture target, depth;
    dfx_image target_image, depth_image;
    dfx_destination game;
    bool guesses_viewport; /* the frame has no depth_viewport */
    /* What GL last said of the depth. With DFX_GL_STATE_LEAVE it is asked again only for another object, or a viewport
     * that reaches further. */
    dfx_depth_layout layout;
    dfx_texture inspected;
    dfx_rect reached;
    dfx_texture patterns[DFX_MAX_PATTERN_TEXTURES];
    dfx_image pattern_images[DFX_MAX_PATTERN_TEXTURES];
} dfx_view_objects;

/* Reads the struct, and checks its viewport and target. The view is not complete, and its depth not checked. */
dfx_result dfx_view_read(dfx_device *device, dfx_view_objects *objects, dfx_view *view, const dfx_gl_frame *given);

/* After dfx_view_read: finds out what objects->depth is, and tells the view. `copies`: even a texture will be copied.
 */
dfx_result dfx_view_inspect_depth(dfx_device *device, dfx_view_objects *objects, dfx_view *view, bool copies);

/* Both, and dfx_view_complete. */
dfx_result dfx_view_read_all(dfx_device *device, dfx_view_objects *objects, dfx_view *view, const dfx_gl_frame *given,
                             bool copies);

#endif
