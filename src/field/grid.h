/* Rectangles of cells, and planes: flat arrays with one value for each cell of a rectangle, in rows along +X. */
#ifndef DFX_FIELD_GRID_H
#define DFX_FIELD_GRID_H

#include "core/numbers.h"

#include <depthfx/field.h>

enum {
    DFX_TILE_AREA = DFX_TILE_CELLS * DFX_TILE_CELLS,
    DFX_MAX_CELL = 1000000000 /* from the origin; leaves room for margins in 32 bits */
};

/* A corner and a size, unlike dfx_rect, since `columns` is also the stride of a plane over it. */
typedef struct dfx_cell_rect {
    int32_t x;
    int32_t z;
    int32_t columns;
    int32_t rows;
} dfx_cell_rect;

/* Rounds a number of columns up, so that loops along a row need no scalar tail. */
static inline int32_t dfx_whole_vectors(int32_t columns) {
    return dfx_round_up(columns, 4);
}

static inline bool dfx_cell_rect_is_empty(dfx_cell_rect rect) {
    return rect.columns <= 0 || rect.rows <= 0;
}

static inline int32_t dfx_cell_rect_area(dfx_cell_rect rect) {
    return rect.columns * rect.rows;
}

static inline dfx_cell_rect dfx_cell_rect_grow(dfx_cell_rect rect, int32_t margin) {
    return (dfx_cell_rect){rect.x - margin, rect.z - margin, rect.columns + 2 * margin, rect.rows + 2 * margin};
}

/* Where cell (x, z) lies in a plane over `rect`. */
static inline int32_t dfx_cell_rect_index(dfx_cell_rect rect, int32_t x, int32_t z) {
    return (z - rect.z) * rect.columns + (x - rect.x);
}

static inline dfx_cell_rect dfx_cell_rect_of_tile(int32_t x, int32_t z) {
    return (dfx_cell_rect){x * DFX_TILE_CELLS, z * DFX_TILE_CELLS, DFX_TILE_CELLS, DFX_TILE_CELLS};
}

/* The tiles that `cells` touch, as a rectangle counted in tiles; and back. */
static inline dfx_cell_rect dfx_tiles_under(dfx_cell_rect cells) {
    int32_t x = dfx_floor_divide(cells.x, DFX_TILE_CELLS);
    int32_t z = dfx_floor_divide(cells.z, DFX_TILE_CELLS);
    return (dfx_cell_rect){x, z, dfx_floor_divide(cells.x + cells.columns - 1, DFX_TILE_CELLS) - x + 1,
                           dfx_floor_divide(cells.z + cells.rows - 1, DFX_TILE_CELLS) - z + 1};
}

static inline dfx_cell_rect dfx_cells_of_tiles(dfx_cell_rect tiles) {
    return (dfx_cell_rect){tiles.x * DFX_TILE_CELLS, tiles.z * DFX_TILE_CELLS, tiles.columns * DFX_TILE_CELLS,
                           tiles.rows * DFX_TILE_CELLS};
}

static inline dfx_cell_rect dfx_whole_tiles(dfx_cell_rect cells) {
    return dfx_cells_of_tiles(dfx_tiles_under(cells));
}

static inline bool dfx_cell_rect_holds(dfx_cell_rect rect, int32_t x, int32_t z) {
    return x >= rect.x && z >= rect.z && x < rect.x + rect.columns && z < rect.z + rect.rows;
}

static inline dfx_cell_rect dfx_cell_rect_intersect(dfx_cell_rect a, dfx_cell_rect b) {
    int32_t x = dfx_max(a.x, b.x);
    int32_t z = dfx_max(a.z, b.z);
    return (dfx_cell_rect){x, z, dfx_min(a.x + a.columns, b.x + b.columns) - x,
                           dfx_min(a.z + a.rows, b.z + b.rows) - z};
}

dfx_cell_rect dfx_cell_rect_unite(dfx_cell_rect a, dfx_cell_rect b);

/* The part of a rectangle that lies in one tile. Start from {.whole = rect}. */
typedef struct dfx_span {
    dfx_cell_rect whole;
    dfx_cell_rect part;
    int32_t x; /* of the tile */
    int32_t z;
} dfx_span;

/* Moves to the first or the next tile; false after the last. */
static inline bool dfx_span_next(dfx_span *span) {
    dfx_cell_rect whole = span->whole;
    if (dfx_cell_rect_is_empty(whole)) {
        return false;
    }
    if (dfx_cell_rect_is_empty(span->part)) {
        span->x = dfx_floor_divide(whole.x, DFX_TILE_CELLS);
        span->z = dfx_floor_divide(whole.z, DFX_TILE_CELLS);
    } else if (++span->x * DFX_TILE_CELLS >= whole.x + whole.columns) {
        span->x = dfx_floor_divide(whole.x, DFX_TILE_CELLS);
        span->z++;
    }
    span->part = dfx_cell_rect_intersect(whole, dfx_cell_rect_of_tile(span->x, span->z));
    return !dfx_cell_rect_is_empty(span->part);
}

void dfx_plane_fill(int16_t *plane, int32_t count, int16_t value);

/* At most `ceiling`. */
int16_t dfx_plane_lowest(const int16_t *plane, int32_t count, int16_t ceiling);

/* Copies the cells of `part`, which lies inside both planes. */
void dfx_plane_copy(int16_t *to, dfx_cell_rect to_rect, const int16_t *from, dfx_cell_rect from_rect,
                    dfx_cell_rect part);

/* The index of the first value that is not 0, or `count`. */
int32_t dfx_first_set(const int16_t *values, int32_t count);
/* One past the last value that is not 0, or 0. */
int32_t dfx_end_of_set(const int16_t *values, int32_t count);

/* The smallest rectangle round the values that are not 0. */
dfx_cell_rect dfx_plane_bounds(const int16_t *plane, dfx_cell_rect rect);

/* Spreads values that are not negative by up to `reach` cells. That many columns at each side must be 0. */
void dfx_plane_blur(int16_t *plane, int16_t *spare, dfx_cell_rect rect, int32_t reach);

#endif
