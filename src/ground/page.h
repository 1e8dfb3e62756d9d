/* A page: 32 by 32 texels of one level of detail, in a border of its neighbours' texels so that a GPU can filter it. */
#ifndef DFX_GROUND_PAGE_H
#define DFX_GROUND_PAGE_H

#include "core/rect.h"

#include <depthfx/field.h>

enum {
    DFX_PAGE_SIDE = DFX_TILE_CELLS + 2,
    DFX_PAGE_TEXELS = DFX_PAGE_SIDE * DFX_PAGE_SIDE,
    DFX_PAGE_CHANNELS = 4, /* half floats a texel on the GPU: mean dent, rim, packed, and the dents' typical depth */
    DFX_PAGE_HALVES = DFX_PAGE_TEXELS * DFX_PAGE_CHANNELS
};

/* A texel that stands for many cells keeps how deep its dents are apart from how much of it they cover. Snowfall
 * lowers only the first, so far tracks last as long as near ones. */
enum { DFX_PLANE_DEPTH, DFX_PLANE_RIM, DFX_PLANE_PACKED, DFX_PLANE_COVER, DFX_PLANES };

/* Also holds a lone tile, reduced to a level: a square of `side` texels from the start of each plane. */
typedef struct dfx_page_texels {
    int16_t planes[DFX_PLANES][DFX_PAGE_TEXELS];
} dfx_page_texels;

/* A tile's sums over squares of 2^level cells: of dents, their squares, rims and packing. `level` 0 holds nothing. */
typedef struct dfx_tile_sums {
    int level;
    float planes[4][DFX_TILE_CELLS * DFX_TILE_CELLS / 4];
} dfx_tile_sums;

/* Averages squares of 2^level cells. `sums` carries the work on to coarser levels. With no `peak`, a tile is flat. */
void dfx_page_reduce_tile(const dfx_tile *tile, int level, dfx_tile_sums *sums, dfx_page_texels *reduced);

/* Whether `part` of a page or a reduced tile is untouched. */
bool dfx_page_part_is_flat(const dfx_page_texels *texels, int32_t side, dfx_rect part);

/* Copies `part` of a reduced tile to (x, y) of a page, border included. False if it was there already. */
bool dfx_page_write(dfx_page_texels *page, int32_t x, int32_t y, const dfx_page_texels *reduced, int32_t side,
                    dfx_rect part);

void dfx_page_refill(dfx_page_texels *page, uint64_t fallen);
int32_t dfx_page_highest(const dfx_page_texels *page, int plane);
/* For -65504 to 65504. */
uint16_t dfx_page_half(float value);

/* Where a texel and its neighbours are untouched, its packing is minus the texels of flat ground beyond those. */
void dfx_page_encode(const dfx_page_texels *page, uint16_t *halves);

/* A page of repeating noise for fine detail: a smooth height's slopes along X and Z, that height, and white noise. */
void dfx_page_encode_noise(uint16_t *halves);

#endif
