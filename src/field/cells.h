/* The contents of one tile. Only a dent can be packed or marked: 0 <= packed <= max(-offset, 0). */
#ifndef DFX_FIELD_CELLS_H
#define DFX_FIELD_CELLS_H

#include "field/grid.h"

enum {
    DFX_MAX_OFFSET = 16000, /* in steps, up or down, so that the difference of two fits 16 bits */
    DFX_MAX_MARKS = 255,    /* in a tile */
    DFX_MARKS_A_SECOND = 4
};

/* Who touched a cell, and when. */
typedef struct dfx_mark {
    uint32_t actor;
    uint32_t moment; /* the field's clock times DFX_MARKS_A_SECOND */
} dfx_mark;

typedef struct dfx_cells {
    int16_t offsets[DFX_TILE_AREA];
    uint8_t packed[DFX_TILE_AREA];
    uint8_t marked[DFX_TILE_AREA];     /* an index into `marks` */
    uint32_t mark_count;               /* besides nobody */
    dfx_mark marks[DFX_MAX_MARKS + 1]; /* the first is nobody */
} dfx_cells;

/* The lowest and the highest offset, 0 included. */
typedef struct dfx_range {
    int16_t lowest;
    int16_t highest;
} dfx_range;

static inline int32_t dfx_range_peak(dfx_range range) {
    return dfx_max(-range.lowest, range.highest);
}

/* An offset after `fallen` steps of refill. */
static inline int16_t dfx_refilled(int16_t offset, int16_t fallen) {
    return (int16_t)(offset - dfx_max16(dfx_min16(offset, fallen), (int16_t)-fallen));
}

/* Untouched ground. */
void dfx_cells_clear(dfx_cells *cells);
void dfx_cells_copy(dfx_cells *to, const dfx_cells *from);
void dfx_cells_refill(dfx_cells *cells, int16_t fallen);

/* Gives `count` cells from `first` new offsets. What lands on a packed cell covers it. False if none changed. */
bool dfx_cells_reshape(dfx_cells *cells, const int16_t *offsets, int32_t first, int32_t count);

dfx_range dfx_cells_measure(const dfx_cells *cells);

/* The index of `mark`, which is added if need be. A tile that is full joins two marks of one actor, so that the
 * fewest cells' times move least. If every actor differs, it forgets the mark that the fewest cells bear: four at most.
 */
uint8_t dfx_cells_mark(dfx_cells *cells, dfx_mark mark);

#endif
