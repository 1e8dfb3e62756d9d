/* A subject on its way to a slot: checked, described, and placed on the screen. */
#ifndef DFX_HIGHLIGHT_SUBJECT_H
#define DFX_HIGHLIGHT_SUBJECT_H

#include "highlight/passes.h"
#include "highlight/visibility.h"

typedef struct dfx_placed {
    dfx_slot slot;
    dfx_rect body; /* empty when it is off screen */
    dfx_tally tally;
    float depth;    /* grows with the view depth of its box's centre */
    uint32_t index; /* in the game's list */
} dfx_placed;

/* A style as one view draws it. Subjects that share the style share this. */
typedef struct dfx_described {
    dfx_style style;
    dfx_slot slot;
    bool is_basic;
} dfx_described;

dfx_result dfx_subject_describe(dfx_services *services, const dfx_view *view, const dfx_style *style,
                                dfx_described *look);

/* Sets all but the index. `position` is its place among all that the frame was given. */
dfx_result dfx_subject_place(dfx_passes *passes, const dfx_tallies *tallies, const dfx_described *look,
                             dfx_subject subject, uint32_t position, dfx_placed *placed);

#endif
