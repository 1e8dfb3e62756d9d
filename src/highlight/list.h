/* A game's declared list of highlights: decides where each subject is captured, and has the game draw it. */
#ifndef DFX_HIGHLIGHT_LIST_H
#define DFX_HIGHLIGHT_LIST_H

#include "highlight/frame.h"

/* Working memory. All zero at first. */
typedef struct dfx_list {
    dfx_placed *placed;
    dfx_aim *aims;
    size_t placed_capacity, aim_capacity;
} dfx_list;

/* Returns the first error. A subject that is refused costs no other. */
dfx_result dfx_list_capture(dfx_list *list, dfx_frame *frame, const dfx_highlights *given);

void dfx_list_release(dfx_services *services, dfx_list *list);

#endif
