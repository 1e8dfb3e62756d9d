#include "field/pool.h"

enum { SLAB_UNITS = 128 };

typedef union dfx_unit {
    union dfx_unit *next;
    uint64_t words[DFX_UNIT_BYTES / sizeof(uint64_t)];
} dfx_unit;

typedef struct dfx_slab {
    struct dfx_slab *next;
    dfx_unit units[SLAB_UNITS];
} dfx_slab;

dfx_result dfx_pool_reserve(dfx_pool *pool, dfx_services *services, size_t count) {
    while (pool->used + count > pool->capacity) {
        dfx_slab *slab = dfx_allocate(services, 1, sizeof *slab);
        if (!slab) {
            return DFX_ERROR_MEMORY;
        }
        slab->next = pool->slabs;
        pool->slabs = slab;
        pool->capacity += SLAB_UNITS;
        pool->used += SLAB_UNITS;
        for (int i = SLAB_UNITS - 1; i >= 0; i--) {
            dfx_pool_give(pool, &slab->units[i]);
        }
    }
    return DFX_OK;
}

void *dfx_pool_take(dfx_pool *pool) {
    dfx_unit *unit = pool->unused;
    pool->unused = unit->next;
    pool->used++;
    return unit;
}

void dfx_pool_give(dfx_pool *pool, void *unit) {
    dfx_unit *given = unit;
    given->next = pool->unused;
    pool->unused = given;
    pool->used--;
}

void dfx_pool_free(dfx_pool *pool, dfx_services *services) {
    for (dfx_slab *slab = pool->slabs, *next; slab; slab = next) {
        next = slab->next;
        dfx_release(services, slab);
    }
}

size_t dfx_pool_bytes(const dfx_pool *pool) {
    return pool->capacity / SLAB_UNITS * sizeof(dfx_slab);
}
