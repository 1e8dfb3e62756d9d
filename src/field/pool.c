#include "field/pool.h"

#include <string.h>

dfx_result dfx_pool_reserve(dfx_pool *pool, dfx_services *services, size_t count) {
    while (pool->used + count > pool->slab_count * DFX_SLAB_UNITS) {
        if (pool->slab_count == UINT32_MAX / DFX_SLAB_UNITS) {
            return DFX_FAIL(services, DFX_ERROR_MEMORY, "the tracks fill 256 GiB. Watch fewer places.");
        }
        char **slabs = dfx_reserve(services, pool->slabs, &pool->slab_capacity, pool->slab_count + 1, sizeof *slabs);
        pool->slabs = slabs ? slabs : pool->slabs;
        char *slab = slabs ? dfx_allocate(services, DFX_SLAB_UNITS, pool->unit_bytes) : NULL;
        if (!slab) {
            return DFX_ERROR_MEMORY;
        }
        slabs[pool->slab_count++] = slab;
        pool->used += DFX_SLAB_UNITS;
        for (size_t i = 0; i < DFX_SLAB_UNITS; i++) {
            dfx_pool_give(pool, (dfx_unit)(pool->slab_count * DFX_SLAB_UNITS - i));
        }
    }
    return DFX_OK;
}

dfx_unit dfx_pool_take(dfx_pool *pool) {
    dfx_unit unit = pool->unused;
    memcpy(&pool->unused, dfx_pool_at(pool, unit), sizeof unit);
    pool->used++;
    return unit;
}

void dfx_pool_give(dfx_pool *pool, dfx_unit unit) {
    memcpy(dfx_pool_at(pool, unit), &pool->unused, sizeof unit);
    pool->unused = unit;
    pool->used--;
}

void dfx_pool_free(dfx_pool *pool, dfx_services *services) {
    for (size_t i = 0; i < pool->slab_count; i++) {
        dfx_release(services, pool->slabs[i]);
    }
    dfx_release(services, pool->slabs);
}

size_t dfx_pool_bytes(const dfx_pool *pool) {
    return pool->slab_count * DFX_SLAB_UNITS * pool->unit_bytes + pool->slab_capacity * sizeof *pool->slabs;
}
