#include "gl/conventions.h"

#include <math.h>

dfx_clip_control dfx_clip_control_ask(const dfx_device *device) {
    int origin = 0;
    int depth = 0;
    if (device->gl.ClipControl) {
        device->gl.GetIntegerv(GL_CLIP_ORIGIN, &origin);
        device->gl.GetIntegerv(GL_CLIP_DEPTH_MODE, &depth);
    }
    return (dfx_clip_control){origin == GL_UPPER_LEFT, depth == GL_ZERO_TO_ONE};
}

/* Whether GL has to be asked. If so, the answer belongs in `known`. */
static bool renews(const dfx_device *device, dfx_known_clip_control *known, uint64_t key) {
    const bool is_new = dfx_restores_state(device) || known->key != key;
    known->key = key;
    return is_new;
}

dfx_clip_control dfx_clip_control_of_captures(dfx_device *device) {
    if (renews(device, &device->capture_control, 1)) {
        device->capture_control.control = dfx_clip_control_ask(device);
    }
    return device->capture_control.control;
}

void dfx_clip_control_set_origin(const dfx_device *device, dfx_clip_control games, bool as_the_game) {
    if (games.is_upper_left) {
        device->gl.ClipControl(as_the_game ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                               games.is_zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    }
}

/* A scene has most of the range. A narrow one is left over from a weapon or a sky, and says nothing of the scene's.
 * DFX_GL_STATE_LEAVE cannot follow a range that changes, so it keeps none. */
static void ask_depth_range(dfx_device *device, dfx_view *view) {
    float range[2] = {0, 1};
    device->gl.GetFloatv(GL_DEPTH_RANGE, range);
    const float width = fabsf(range[1] - range[0]);
    if (dfx_restores_state(device) && width >= 0.5f) {
        view->depth_range[0] = range[0];
        view->depth_range[1] = range[1];
    } else if (width > 0 && (range[0] != 0 || range[1] != 1)) {
        dfx_advise(device->services, &device->told_of_range,
                   "glDepthRange is %g to %g, and the scene is taken to have 0 to 1. Set the frame's depth_range to "
                   "the range that the scene was drawn with.",
                   (double)range[0], (double)range[1]);
    }
}

dfx_clip_control dfx_conventions_complete(dfx_device *device, dfx_view *view, uint32_t target) {
    dfx_known_clip_control *known = &device->target_controls[target % DFX_KNOWN_TARGETS];
    const uint64_t key = (uint64_t)target << 32 | (view->depth_mode & 3) << 2 | (view->clip_depth & 1) << 1 | 1;
    if (renews(device, known, key)) {
        known->control = dfx_clip_control_ask(device);
        if (view->depth_range[0] == 0 && view->depth_range[1] == 0) {
            ask_depth_range(device, view);
        }
    }
    /* The other way round is no mistake: the game's shaders may widen a 0..1 projection themselves. */
    if (known->control.is_zero_to_one && view->clip_depth == DFX_CLIP_NEGATIVE_ONE_TO_ONE) {
        view->clip_depth = DFX_CLIP_ZERO_TO_ONE;
    }
    view->flips_y = view->top_first = known->control.is_upper_left;
    return known->control;
}
