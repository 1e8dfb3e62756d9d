/* A depth atlas whose slots are taken and given back one by one, in square blocks. */
#ifndef DFX_GROUND_CROWD_SHEET_H
#define DFX_GROUND_CROWD_SHEET_H

#include "plan/backend.h"

enum {
    DFX_SHEET_BLOCK = 16,                   /* texels a side */
    DFX_SHEET_STRIP = 64 * DFX_SHEET_BLOCK, /* the widest slot, and the smallest sheet's side */
    DFX_SHEET_SIZES = 4                     /* each with twice the side of the last */
};

/* All zero: not made. */
typedef struct dfx_crowd_sheet {
    dfx_image image; /* made when it is first drawn to */
    int32_t side;
    int32_t slots;
    int32_t cursor;  /* the word of `taken` at which the search goes on */
    uint64_t *taken; /* a bit for each block, and a word for each row of a strip, strip after strip */
} dfx_crowd_sheet;

dfx_result dfx_sheet_make(dfx_services *services, dfx_crowd_sheet *sheet, int32_t side);
void dfx_sheet_release(dfx_backend *backend, dfx_crowd_sheet *sheet);

/* Moves a slot of whole blocks to a free place. False: there is none. */
bool dfx_sheet_take(dfx_crowd_sheet *sheet, dfx_rect *slot);
void dfx_sheet_give_back(dfx_crowd_sheet *sheet, dfx_rect slot);

/* One quad of shaders/ground/slots.vert.glsl: where it lands, and the corner of the sheet that it reads. */
typedef struct dfx_slot_quad {
    float to[4];
    float from[4];
} dfx_slot_quad;

enum { DFX_QUADS_A_DRAW = 64 };

dfx_slot_quad dfx_slot_quad_of(dfx_rect to, dfx_rect from);

/* Lists `draw` for as often as the quads need. They are followed by room for DFX_QUADS_A_DRAW more. */
void dfx_sheet_plan_quads(dfx_backend *backend, dfx_draw draw, const dfx_slot_quad *quads, int32_t count);

#endif
