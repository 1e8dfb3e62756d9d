/* Frames of highlights, on any graphics API: what stands behind each back end's public highlight calls. */
#ifndef DFX_HIGHLIGHT_HIGHLIGHTER_H
#define DFX_HIGHLIGHT_HIGHLIGHTER_H

#include "highlight/list.h"

typedef enum dfx_phase {
    DFX_PHASE_IDLE,
    DFX_PHASE_FRAME,
    DFX_PHASE_REFUSED, /* the frame is open, but nothing in it will be drawn */
    DFX_PHASE_BLOCKERS,
    DFX_PHASE_SUBJECT
} dfx_phase;

typedef struct dfx_highlighter {
    dfx_view view; /* the back end fills it in, after dfx_highlighter_require_idle */
    dfx_phase phase;
    dfx_frame frame;
    dfx_list list;
    uint32_t subjects, passes, flushes; /* of the last frame */
    bool has_masks;
} dfx_highlighter;

/* Takes zeroed memory. */
void dfx_highlighter_init(dfx_highlighter *highlighter, dfx_backend *backend);
void dfx_highlighter_release(dfx_highlighter *highlighter);

/* Comes before each of the next three. `described` is the result of filling in the view. */
dfx_result dfx_highlighter_require_idle(dfx_highlighter *highlighter);
dfx_result dfx_highlighter_prepare(dfx_highlighter *highlighter);
/* A whole frame: a begin, one list, and the end. */
dfx_result dfx_highlighter_declare(dfx_highlighter *highlighter, dfx_result described,
                                   const dfx_highlights *highlights);
dfx_result dfx_highlighter_begin_frame(dfx_highlighter *highlighter, dfx_result described);

dfx_result dfx_highlighter_add(dfx_highlighter *highlighter, const dfx_highlights *highlights);
/* DFX_OK: the game draws, then calls dfx_highlighter_end. DFX_NOT_READY: it is off screen. */
dfx_result dfx_highlighter_begin_blockers(dfx_highlighter *highlighter);
dfx_result dfx_highlighter_begin_subject(dfx_highlighter *highlighter, const dfx_style *style,
                                         const dfx_subject *subject);
void dfx_highlighter_end(dfx_highlighter *highlighter, dfx_phase phase);
dfx_result dfx_highlighter_end_frame(dfx_highlighter *highlighter);

/* NULL unless the last frame made them. */
const dfx_image *dfx_highlighter_masks(const dfx_highlighter *highlighter);
dfx_result dfx_highlighter_collect(dfx_highlighter *highlighter, bool wait);
dfx_result dfx_highlighter_visibility(dfx_highlighter *highlighter, uint32_t id, dfx_visibility *visibility);

#endif
