/* A dfx_gl_frame, checked and with its defaults filled in. */
#ifndef DFX_GL_VIEW_H
#define DFX_GL_VIEW_H

#include "core/camera.h"
#include "gl/scene_depth.h"
#include "gl/state.h"

typedef struct dfx_view {
    dfx_gl_frame frame;
    dfx_camera camera;
    dfx_destination game;
    dfx_depth_layout depth;     /* as far as GL may be asked about it */
    bool needs_copy;            /* there is no scene_depth that can be sampled as it is */
    bool samples_while_drawing; /* scene_depth may be sampled by a draw to the target: no feedback loop */
} dfx_view;

/* Reads the struct and checks its viewport and target; fills in `frame` and `game` only. */
dfx_result dfx_view_read(dfx_device *device, dfx_view *view, const dfx_gl_frame *frame);

/* After dfx_view_read: checks the rest, scene_depth included, and fills in the rest. Changes no GL state.
 * `copy` remembers what the target's depth is. */
dfx_result dfx_view_complete(dfx_device *device, dfx_view *view, dfx_depth_copy *copy);
/* The same for a draw that samples no scene depth. */
dfx_result dfx_view_complete_without_depth(dfx_device *device, dfx_view *view);

/* Of scene_depth, or of the target if there is none. Stands between dfx_state_enter and dfx_state_leave. */
dfx_result dfx_view_copy_depth(dfx_device *device, const dfx_view *view, dfx_depth_copy *copy);

/* For draws in the frame's colour space. Stands between dfx_state_enter and dfx_state_leave. */
void dfx_view_bind_target(dfx_device *device, const dfx_view *view);

#endif
