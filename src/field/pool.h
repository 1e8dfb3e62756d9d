/* Memory in equal units. All zero is an empty pool. */
#ifndef DFX_FIELD_POOL_H
#define DFX_FIELD_POOL_H

#include "core/services.h"

/* The same on every platform, so that a memory budget gives the same tracks on each. */
#define DFX_UNIT_BYTES 128

/* Units that come back are kept for reuse, so a steady game allocates nothing. */
typedef struct dfx_pool {
    struct dfx_slab *slabs;
    union dfx_unit *unused;
    size_t used;
    size_t capacity;
} dfx_pool;

/* Makes room for `count` more units, after which dfx_pool_take cannot fail. */
dfx_result dfx_pool_reserve(dfx_pool *pool, dfx_services *services, size_t count);
void *dfx_pool_take(dfx_pool *pool);
void dfx_pool_give(dfx_pool *pool, void *unit);
void dfx_pool_free(dfx_pool *pool, dfx_services *services);
size_t dfx_pool_bytes(const dfx_pool *pool);

#endif
