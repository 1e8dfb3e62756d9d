/* Gives the cache's pages their slots, and keeps the page table true. Pages named here lie in their level's window. */
#ifndef DFX_GROUND_CACHE_SLOTS_H
#define DFX_GROUND_CACHE_SLOTS_H

#include "ground/cache.h"

/* NULL for untouched ground. */
dfx_cache_slot *dfx_cache_find(dfx_cache *cache, int32_t level, int32_t x, int32_t z);

/* A flat page. DFX_NOT_READY when the atlas is full at its largest. */
dfx_result dfx_cache_claim(dfx_cache *cache, int32_t level, int32_t x, int32_t z, dfx_cache_slot **slot);

/* Frees a level's pages outside `kept`. */
void dfx_cache_crop(dfx_cache *cache, int32_t level, dfx_rect kept);

/* Enters the changed pages in the table, and frees those that are now flat. */
void dfx_cache_publish(dfx_cache *cache);

/* Frees the pages that snowfall has flattened. It changes the table, so it waits until there is more to upload. */
void dfx_cache_free_filled(dfx_cache *cache);

/* Gives the layer map `count` slots from slot 1 on, which must be free, and takes them back. */
dfx_result dfx_cache_pin(dfx_cache *cache, int32_t count);
void dfx_cache_unpin(dfx_cache *cache);

#endif
