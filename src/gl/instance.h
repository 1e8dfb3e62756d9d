/* What a dfx_gl is made of. */
#ifndef DFX_GL_INSTANCE_H
#define DFX_GL_INSTANCE_H

#include "cutout/cutter.h"
#include "gl/runner.h"
#include "gl/target.h"
#include "gl/view.h"
#include "highlight/highlighter.h"
#include "overlap/snapshot.h"

struct dfx_gl {
    dfx_services services;
    dfx_runner runner;
    dfx_highlighter highlighter;
    dfx_snapshot snapshot;
    dfx_cutter cutter;
    dfx_view_objects highlighted, snapshotted, copied; /* of the last frame of each kind; cut-outs use the third */
    dfx_image depth_copy;                              /* of dfx_gl_copy_depth */
    /* While a surface is open: */
    dfx_blended_state games_blending;
    dfx_target_state games_target;
    uint32_t games_planes; /* switches */
};

/* Gives the game back the state that an open surface has changed. */
void dfx_gl_close_surface(dfx_gl *fx);

/* Starts every public call: refuses NULL, and names the call in any message. */
static inline dfx_result dfx_gl_enter(dfx_gl *fx, const char *call) {
    if (!fx) {
        return DFX_ERROR_ARGUMENT;
    }
    fx->services.call = call;
    return DFX_OK;
}

#endif
