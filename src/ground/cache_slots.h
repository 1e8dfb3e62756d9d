/* Gives the cache's pages their slots, and keeps the page table true. Pages named here lie in their level's window. */
#ifndef DFX_GROUND_CACHE_SLOTS_H
#define DFX_GROUND_CACHE_SLOTS_H

#include "ground/cache.h"

/* The seam is kept away from the origin, where it would make each upload of the table a whole one. */
static inline int32_t dfx_cache_wrap(int32_t page) {
    return (int32_t)(((uint32_t)page + DFX_TABLE_SIDE / 2) % DFX_TABLE_SIDE);
}

static inline dfx_cache_page *dfx_cache_page_at(dfx_cache *cache, int32_t level, int32_t x, int32_t z) {
    return &cache->levels[level].pages[dfx_cache_wrap(z)][dfx_cache_wrap(x)];
}

/* NULL for untouched ground. */
static inline dfx_cache_slot *dfx_cache_find(dfx_cache *cache, int32_t level, int32_t x, int32_t z) {
    uint16_t slot = dfx_cache_page_at(cache, level, x, z)->slot;
    return slot ? &cache->slots[slot] : NULL;
}

static inline bool dfx_cache_holds_tracks(const dfx_cache_slot *slot) {
    return slot->level >= 0 && slot->level != DFX_MAP_PAGE;
}

/* A flat page. DFX_NOT_READY when the atlas is full at its largest. */
dfx_result dfx_cache_claim(dfx_cache *cache, int32_t level, int32_t x, int32_t z, dfx_cache_slot **slot);

/* Frees a level's pages outside `kept`. */
void dfx_cache_crop(dfx_cache *cache, int32_t level, dfx_rect kept);

/* Frees every page of tracks, and leaves the windows empty. */
void dfx_cache_empty(dfx_cache *cache);

/* Marks pages that are due as changed and enters them in the table, or frees them if they are now flat. */
void dfx_cache_publish(dfx_cache *cache, bool complete);

/* Frees the pages that snowfall has flattened. It changes the table, so it waits until there is more to upload. */
void dfx_cache_free_filled(dfx_cache *cache);

/* Gives the layer map `count` slots from slot 1 on, which must be free, and takes them back. */
dfx_result dfx_cache_pin(dfx_cache *cache, int32_t count);
void dfx_cache_unpin(dfx_cache *cache);

#endif
