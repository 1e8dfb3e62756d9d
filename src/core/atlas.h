/* Hands out slots of an atlas in rows, in constant time. Start one as {width, height}. */
#ifndef DFX_CORE_ATLAS_H
#define DFX_CORE_ATLAS_H

#include "core/rect.h"

typedef struct dfx_atlas {
    int32_t width, height;
    int32_t next_x, row_y; /* where the next slot goes */
    dfx_rect used;
} dfx_atlas;

/* False when it is full. Slots are aligned to whatever divides all of their sizes. */
bool dfx_atlas_place(dfx_atlas *atlas, int32_t width, int32_t height, dfx_rect *slot);

#endif
