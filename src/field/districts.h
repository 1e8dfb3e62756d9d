/* Which tiles there are, in districts of 8 by 8, so that a search passes quickly over untouched ground. */
#ifndef DFX_FIELD_DISTRICTS_H
#define DFX_FIELD_DISTRICTS_H

#include "field/store.h"

typedef struct dfx_district {
    dfx_entry entry;
    _Alignas(8) uint64_t tiles; /* a bit for each, in rows */
} dfx_district;

static inline dfx_cell_rect dfx_district_tiles(int32_t x, int32_t z) {
    return (dfx_cell_rect){x * DFX_DISTRICT_TILES, z * DFX_DISTRICT_TILES, DFX_DISTRICT_TILES, DFX_DISTRICT_TILES};
}

/* A tile's, in its district. */
static inline uint64_t dfx_district_bit(int32_t x, int32_t z) {
    return UINT64_C(1) << ((uint32_t)z % DFX_DISTRICT_TILES * DFX_DISTRICT_TILES + (uint32_t)x % DFX_DISTRICT_TILES);
}

uint64_t dfx_district_bits(const dfx_table *districts, int32_t x, int32_t z);

/* Adds a tile that is not there, for which there must be room, or removes one that is. */
void dfx_districts_toggle(dfx_table *districts, int32_t x, int32_t z);

/* Finds the tiles in a rectangle, at a cost of the fewer of its districts and the store's. Start from {.tiles = ...}.
 */
typedef struct dfx_search {
    dfx_cell_rect tiles;
    dfx_unit found;
    int32_t corner[2]; /* of the district being searched */
    uint64_t left;     /* its tiles that are yet to be found */
    int64_t step;
    dfx_unit next; /* district, when it is the store's that are gone through */
    bool goes_by_store;
} dfx_search;

/* Moves to the first or the next tile; false after the last. That tile may then be changed or removed. */
bool dfx_search_next(const dfx_store *store, dfx_search *search);

#endif
