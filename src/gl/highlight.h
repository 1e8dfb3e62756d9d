/* An instance's state between dfx_gl_begin_frame and dfx_gl_end_frame. */
#ifndef DFX_GL_HIGHLIGHT_H
#define DFX_GL_HIGHLIGHT_H

#include "gl/highlight_passes.h"
#include "gl/visibility.h"

typedef enum dfx_phase {
    DFX_PHASE_IDLE,
    DFX_PHASE_FRAME,
    DFX_PHASE_REFUSED, /* the frame is open, but nothing in it will be drawn */
    DFX_PHASE_BLOCKERS,
    DFX_PHASE_SUBJECT
} dfx_phase;

typedef struct dfx_highlight {
    dfx_phase phase;
    dfx_view view;
    uint32_t options;
    dfx_slots slots;
    dfx_highlight_runner runner;
    dfx_raster_state games_raster; /* while a subject or the blockers are open */
    dfx_visibility_queue *visibility;
    uint64_t sequence;
    uint32_t passes, flushes; /* of this frame */
    bool has_masks;
} dfx_highlight;

void dfx_highlight_release(dfx_device *device, dfx_highlight *highlight);

#endif
