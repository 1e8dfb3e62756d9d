/* Runs plans on OpenGL. */
#ifndef DFX_GL_RUNNER_H
#define DFX_GL_RUNNER_H

#include "gl/program.h"
#include "gl/state.h"

typedef struct dfx_runner {
    dfx_device device; /* first, so that its dfx_backend leads back here */
    dfx_programs programs;
    dfx_destination home;           /* what DFX_GL_STATE_LEAVE leaves bound; each public call sets it */
    dfx_raster_state games_raster;  /* while a capture is open */
    bool has_own_camera;            /* that capture */
    uint32_t suspended;             /* the game's switches that it has off */
    dfx_clip_control games_control; /* and the game's, which it has set aside */
    /* With DFX_GL_STATE_LEAVE, the next capture to close leaves its framebuffer bound, until dfx_runner_go_home or the
     * next plan. Changing framebuffers between subjects doubles their cost. */
    bool may_stay, is_away;
} dfx_runner;

extern const dfx_backend_calls dfx_gl_calls;

void dfx_runner_go_home(dfx_runner *runner);

#endif
