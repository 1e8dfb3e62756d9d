/* Copies the field's tiles into the cache's pages, no more in one update than its allowance of work.
 *
 * What a page still lacks is noted in squares of up to 8 by 8 tiles. They are filled nearest first, and each tile that
 * is read goes into every level that lacks it. */
#ifndef DFX_GROUND_CACHE_FILL_H
#define DFX_GROUND_CACHE_FILL_H

#include "ground/cache.h"

/* Frees the pages that leave, and notes those that come in as lacking. */
void dfx_cache_move_window(dfx_cache *cache, int32_t level, dfx_rect window);

/* Notes every page as lacking. Each still shows what it has until its turn comes. */
void dfx_cache_doubt_all(dfx_cache *cache);

/* Copies the tiles that have changed since `cache->revision`, or notes them as lacking if there are too many. */
dfx_result dfx_cache_follow_changes(dfx_cache *cache, bool complete);

/* DFX_NOT_READY when the atlas is full at its largest. Whatever is left undone stays noted. */
dfx_result dfx_cache_fill(dfx_cache *cache);

/* The largest reach at which the atlas would hold the tracks, if all ground is like that round `tile`. */
int32_t dfx_cache_guess_reach(dfx_cache *cache, const int32_t tile[2]);

#endif
