/* What a dfx_gl is made of. */
#ifndef DFX_GL_INSTANCE_H
#define DFX_GL_INSTANCE_H

#include "gl/highlight.h"
#include "gl/material.h"
#include "gl/overlap.h"

struct dfx_gl {
    dfx_services services;
    dfx_device device;
    dfx_depth_copy depth_copy; /* of dfx_gl_copy_depth */
    dfx_highlight highlight;
    dfx_snapshot snapshot;
    dfx_ready_material material;
};

/* Starts every public call: refuses NULL, and names the call in any message. */
static inline dfx_result dfx_gl_enter(dfx_gl *fx, const char *call) {
    if (!fx) {
        return DFX_ERROR_ARGUMENT;
    }
    fx->services.call = call;
    return DFX_OK;
}

#endif
