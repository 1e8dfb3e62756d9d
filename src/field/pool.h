/* Memory in equal units, which are named by number so that a link takes four bytes on every platform. */
#ifndef DFX_FIELD_POOL_H
#define DFX_FIELD_POOL_H

#include "core/services.h"

enum { DFX_SLAB_UNITS = 128 };

/* 0 is none. */
typedef uint32_t dfx_unit;

/* Units that come back are kept for reuse, so a steady game allocates nothing. Start from {.unit_bytes = ...}. */
typedef struct dfx_pool {
    size_t unit_bytes;
    char **slabs;
    size_t slab_count;
    size_t slab_capacity;
    dfx_unit unused;
    size_t used;
} dfx_pool;

static inline void *dfx_pool_at(const dfx_pool *pool, dfx_unit unit) {
    return pool->slabs[(unit - 1) / DFX_SLAB_UNITS] + (unit - 1) % DFX_SLAB_UNITS * pool->unit_bytes;
}

/* Starts bringing a unit, unless it is 0, into the processor's cache. */
static inline void dfx_pool_prefetch(const dfx_pool *pool, dfx_unit unit) {
#ifdef __GNUC__
    if (unit) {
        __builtin_prefetch(dfx_pool_at(pool, unit));
        __builtin_prefetch((const char *)dfx_pool_at(pool, unit) + pool->unit_bytes - 1);
    }
#else
    (void)pool;
    (void)unit;
#endif
}

/* Makes room for `count` more units, after which dfx_pool_take cannot fail. */
dfx_result dfx_pool_reserve(dfx_pool *pool, dfx_services *services, size_t count);
dfx_unit dfx_pool_take(dfx_pool *pool);
void dfx_pool_give(dfx_pool *pool, dfx_unit unit);
void dfx_pool_free(dfx_pool *pool, dfx_services *services);
size_t dfx_pool_bytes(const dfx_pool *pool);

#endif
