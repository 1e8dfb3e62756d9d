/* The GL state that decides what a game's matrices mean: glClipControl and glDepthRange. */
#ifndef DFX_GL_CONVENTIONS_H
#define DFX_GL_CONVENTIONS_H

#include "gl/device.h"
#include "plan/view.h"

/* All zero where the context has no glClipControl. It asks GL. */
dfx_clip_control dfx_clip_control_ask(const dfx_device *device);

/* For a call that takes no frame. DFX_GL_STATE_LEAVE asks only once. */
dfx_clip_control dfx_clip_control_of_captures(dfx_device *device);

/* The library's own draws and cameras count rows from the bottom. This does nothing if the game does too. */
void dfx_clip_control_set_origin(const dfx_device *device, dfx_clip_control games, bool as_the_game);

/* Completes what a frame says of its conventions with what GL does. DFX_GL_STATE_LEAVE asks once for each target and
 * set of conventions. */
dfx_clip_control dfx_conventions_complete(dfx_device *device, dfx_view *view, uint32_t target);

#endif
