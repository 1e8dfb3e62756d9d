/* Each storey keeps its tracks in a band of the one grid of cells. The lowest has the usual cells, and the others lie
 * along Z past DFX_MAX_CELL, so that tiles, slump, budget and saves need know nothing of them. */
#ifndef DFX_FIELD_STOREYS_H
#define DFX_FIELD_STOREYS_H

#include "field/grid.h"

enum {
    DFX_STOREY_CELLS = 262144000, /* a multiple of the periods of noise and of page tables */
    DFX_FIRST_BAND = 4,
    DFX_STOREY_REACH = 130000000 /* cells from the origin along Z, beyond which only the lowest takes tracks */
};

/* What is added to a cell's Z. */
static inline int32_t dfx_storey_shift(int32_t storey) {
    return storey > 0 ? (DFX_FIRST_BAND + storey) * DFX_STOREY_CELLS : 0;
}

/* Whose band a cell's Z is in; DFX_MAX_STOREYS for nobody's. */
static inline int32_t dfx_storey_of(int32_t z) {
    int32_t band = (int32_t)(((int64_t)z + DFX_STOREY_CELLS / 2) / DFX_STOREY_CELLS);
    return band > DFX_FIRST_BAND ? band - DFX_FIRST_BAND : 0;
}

/* The part of the lowest storey's `cells` that a storey has, in its band. */
static inline dfx_cell_rect dfx_cell_rect_on_storey(dfx_cell_rect cells, int32_t storey) {
    if (storey > 0) {
        cells = dfx_cell_rect_intersect(
            cells, (dfx_cell_rect){cells.x, -DFX_STOREY_REACH, cells.columns, 2 * DFX_STOREY_REACH});
        cells.z += dfx_cell_rect_is_empty(cells) ? 0 : dfx_storey_shift(storey);
    }
    return cells;
}

/* The same place in the lowest storey. */
static inline dfx_cell_rect dfx_cell_rect_without_storey(dfx_cell_rect cells) {
    cells.z -= dfx_storey_shift(dfx_min(dfx_storey_of(cells.z), DFX_MAX_STOREYS - 1));
    return cells;
}

#endif
