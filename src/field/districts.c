#include "field/districts.h"

enum { SIDE = DFX_DISTRICT_TILES };

static dfx_district *district_at(const dfx_table *districts, dfx_unit unit) {
    return dfx_pool_at(&districts->units, unit);
}

uint64_t dfx_district_bits(const dfx_table *districts, int32_t x, int32_t z) {
    dfx_unit unit = dfx_table_find(districts, x, z);
    return unit ? district_at(districts, unit)->tiles : 0;
}

void dfx_districts_toggle(dfx_table *districts, int32_t x, int32_t z) {
    dfx_unit unit = dfx_table_find(districts, dfx_floor_divide(x, SIDE), dfx_floor_divide(z, SIDE));
    unit = unit ? unit : dfx_table_add(districts, dfx_floor_divide(x, SIDE), dfx_floor_divide(z, SIDE));
    dfx_district *district = district_at(districts, unit);
    district->tiles ^= dfx_district_bit(x, z);
    if (district->tiles == 0) {
        dfx_table_remove(districts, unit);
    }
}

/* Sets `unit` to 0 for one without tiles. */
static bool next_district(const dfx_table *districts, dfx_search *search, dfx_unit *unit) {
    dfx_cell_rect tiles = search->tiles;
    int32_t x = dfx_floor_divide(tiles.x, SIDE);
    int32_t z = dfx_floor_divide(tiles.z, SIDE);
    int64_t columns = dfx_floor_divide(tiles.x + tiles.columns - 1, SIDE) - x + 1;
    int64_t count = columns * (dfx_floor_divide(tiles.z + tiles.rows - 1, SIDE) - z + 1);
    int64_t step = search->step++;
    if (step == 0) {
        search->goes_by_store = count > districts->count;
        search->next = districts->oldest;
    }
    if (search->goes_by_store) {
        *unit = search->next;
        search->next = *unit ? district_at(districts, *unit)->entry.newer : 0;
        return *unit != 0;
    }
    *unit = step < count ? dfx_table_find(districts, x + (int32_t)(step % columns), z + (int32_t)(step / columns)) : 0;
    return step < count;
}

static void enter(dfx_search *search, const dfx_district *district) {
    dfx_cell_rect whole = {district->entry.key[0] * SIDE, district->entry.key[1] * SIDE, SIDE, SIDE};
    search->corner[0] = whole.x;
    search->corner[1] = whole.z;
    if (whole.x + SIDE > search->tiles.x && whole.x < search->tiles.x + search->tiles.columns &&
        whole.z + SIDE > search->tiles.z && whole.z < search->tiles.z + search->tiles.rows) {
        dfx_cell_rect part = dfx_cell_rect_intersect(whole, search->tiles);
        uint64_t columns = (uint64_t)((1u << part.columns) - 1) << (part.x - whole.x);
        uint64_t rows = UINT64_MAX >> SIDE * (SIDE - part.rows) << SIDE * (part.z - whole.z);
        search->left = district->tiles & rows & columns * UINT64_C(0x0101010101010101);
    }
}

/* Clears the lowest bit, and returns its number. */
static int32_t take_lowest(uint64_t *bits) {
    uint64_t bit = *bits & (0 - *bits);
    *bits ^= bit;
    return (int32_t)(bit >> 32 ? 32 + dfx_bit_width((uint32_t)(bit >> 32)) : dfx_bit_width((uint32_t)bit)) - 1;
}

static void prefetch_tiles(const dfx_store *store, const dfx_search *search) {
    for (uint64_t left = search->left; left;) {
        int32_t i = take_lowest(&left);
        dfx_table_prefetch(&store->tiles, search->corner[0] + i % SIDE, search->corner[1] + i / SIDE);
    }
}

bool dfx_search_next(const dfx_store *store, dfx_search *search) {
    search->found = 0;
    while (!search->found && !dfx_cell_rect_is_empty(search->tiles)) {
        dfx_unit unit = 0;
        if (search->left) {
            int32_t i = take_lowest(&search->left);
            search->found = dfx_store_find(store, search->corner[0] + i % SIDE, search->corner[1] + i / SIDE);
        } else if (!next_district(&store->districts, search, &unit)) {
            break;
        } else if (unit) {
            enter(search, district_at(&store->districts, unit));
            prefetch_tiles(store, search);
        }
    }
    return search->found != 0;
}
