/* Rectangles of cells, and planes: flat arrays with one value for each cell of a rectangle, in rows along +X. */
#ifndef DFX_FIELD_GRID_H
#define DFX_FIELD_GRID_H

#include <depthfx/field.h>

enum {
    DFX_TILE_AREA = DFX_TILE_CELLS * DFX_TILE_CELLS,
    DFX_MAX_CELL = 1000000000 /* from the origin; leaves room for margins in 32 bits */
};

typedef struct dfx_rect {
    int32_t x;
    int32_t z;
    int32_t columns;
    int32_t rows;
} dfx_rect;

static inline int32_t dfx_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t dfx_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* Loops over planes use these, which compilers turn into single vector instructions. */
static inline int16_t dfx_min16(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

static inline int16_t dfx_max16(int16_t a, int16_t b) {
    return (int16_t)(a > b ? a : b);
}

static inline float dfx_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float dfx_maxf(float a, float b) {
    return a > b ? a : b;
}

static inline int32_t dfx_floor_divide(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* Rounds a number of columns up, so that loops along a row need no scalar tail. */
static inline int32_t dfx_whole_vectors(int32_t columns) {
    return (columns + 3) / 4 * 4;
}

static inline bool dfx_rect_empty(dfx_rect rect) {
    return rect.columns <= 0 || rect.rows <= 0;
}

static inline int32_t dfx_rect_area(dfx_rect rect) {
    return rect.columns * rect.rows;
}

static inline dfx_rect dfx_rect_grow(dfx_rect rect, int32_t margin) {
    return (dfx_rect){rect.x - margin, rect.z - margin, rect.columns + 2 * margin, rect.rows + 2 * margin};
}

/* Where cell (x, z) lies in a plane over `rect`. */
static inline int32_t dfx_rect_index(dfx_rect rect, int32_t x, int32_t z) {
    return (z - rect.z) * rect.columns + (x - rect.x);
}

static inline dfx_rect dfx_rect_of_tile(int32_t x, int32_t z) {
    return (dfx_rect){x * DFX_TILE_CELLS, z * DFX_TILE_CELLS, DFX_TILE_CELLS, DFX_TILE_CELLS};
}

dfx_rect dfx_rect_intersect(dfx_rect a, dfx_rect b);
dfx_rect dfx_rect_join(dfx_rect a, dfx_rect b);

/* The part of a rectangle that lies in one tile. Start from {.whole = rect}. */
typedef struct dfx_span {
    dfx_rect whole;
    dfx_rect part;
    int32_t x; /* of the tile */
    int32_t z;
} dfx_span;

/* Moves to the first or the next tile; false after the last. */
bool dfx_span_next(dfx_span *span);

void dfx_plane_fill(int16_t *plane, int32_t count, int16_t value);

/* At most `ceiling`. */
int16_t dfx_plane_lowest(const int16_t *plane, int32_t count, int16_t ceiling);

/* Copies the cells of `part`, which lies inside both planes. */
void dfx_plane_copy(int16_t *to, dfx_rect to_rect, const int16_t *from, dfx_rect from_rect, dfx_rect part);

/* The index of the first value that is not 0, or `count`. */
int32_t dfx_first_set(const int16_t *values, int32_t count);
/* One past the last value that is not 0, or 0. */
int32_t dfx_end_of_set(const int16_t *values, int32_t count);

/* The smallest rectangle round the values that are not 0. */
dfx_rect dfx_plane_bounds(const int16_t *plane, dfx_rect rect);

/* Spreads values that are not negative by up to `reach` cells. That many columns at each side must be 0. */
void dfx_plane_blur(int16_t *plane, int16_t *spare, dfx_rect rect, int32_t reach);

#endif
