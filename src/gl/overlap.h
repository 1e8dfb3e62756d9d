/* An instance's snapshots of scene depth, and how a program is given them. */
#ifndef DFX_GL_OVERLAP_H
#define DFX_GL_OVERLAP_H

#include "gl/view.h"

#include <depthfx/gl_overlap.h>

enum { DFX_UNIT_SURFACE_TEXTURE = DFX_GL_OVERLAP_UNIT, DFX_UNIT_SNAPSHOT, DFX_UNIT_LEFT_OUT };

typedef struct dfx_snapshot {
    bool taken;
    dfx_result result; /* of taking it; an error has been reported */
    dfx_view view;
    dfx_depth_copy scene;
    dfx_depth_copy with_left_out;
    bool has_left_out;
} dfx_snapshot;

/* DFX_OK if surfaces can be drawn with it. */
dfx_result dfx_snapshot_require(dfx_device *device, const dfx_snapshot *snapshot);

/* Sets the inputs of `program`, which is in use. `overlap` has been through dfx_overlap_read. */
void dfx_snapshot_apply(dfx_device *device, const dfx_snapshot *snapshot, uint32_t program, const dfx_overlap *overlap);

void dfx_snapshot_release(dfx_device *device, dfx_snapshot *snapshot);

#endif
