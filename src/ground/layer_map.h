/* The untouched layer round the view's centre, where its thickness or material varies or it has storeys.
 *
 * Each level is 8 by 8 pages, which its window wraps round, with texels twice as wide as the last level's. A texel
 * holds the thickness as a share of the depth, the shares of sand and mud, and the ground's height in cells over
 * `level`. The pages lie in a run of the cache's slots. shaders/include/depthfx/ground_lookup.glsl reads them. */
#ifndef DFX_GROUND_LAYER_MAP_H
#define DFX_GROUND_LAYER_MAP_H

#include <depthfx/terrain.h>

enum {
    DFX_MAP_LEVELS = 7,
    DFX_STOREY_MAP_LEVELS = 4, /* for each storey after the first */
    DFX_MAP_SIDE = 8,
    DFX_MAP_PAGE = 1000 /* the `level` of a slot that holds one */
};

typedef struct dfx_cache dfx_cache;

typedef struct dfx_layer_map {
    int32_t pages;                      /* from slot 1 on; 0 where the layer is the same everywhere */
    int32_t stale;                      /* at least as many as the pages that wait to be read again */
    int32_t turn;                       /* the page at which the search for those goes on */
    uint64_t revision;                  /* of the base, when pages were last marked as stale */
    double level;                       /* in cells */
    int32_t corners[DFX_MAP_LEVELS][2]; /* each window's first page */
} dfx_layer_map;

/* How many slots the field needs now. */
int32_t dfx_layer_map_pages(const dfx_field_info *info);

/* Frees the slots of the last map and takes `pages` of them. No tracks may be in the cache. */
dfx_result dfx_layer_map_reset(dfx_cache *cache, int32_t pages);

/* `center` is in cells of the field. Pages that come into a window are read at once; those whose terrain has changed
 * take turns, unless `complete`. */
dfx_result dfx_layer_map_update(dfx_cache *cache, const double center[3], bool complete);

/* The vector that tells shaders of it, for places that count from `anchor`. */
void dfx_layer_map_describe(const dfx_layer_map *map, const double anchor[2], float vector[4]);

#endif
