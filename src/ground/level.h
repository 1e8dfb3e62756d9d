/* Tells highlights how high a ground's layer stands round a subject. They must not touch the field, which another
 * thread may be using, so each update keeps coarse maps of the layer round the view's centre. */
#ifndef DFX_GROUND_LEVEL_H
#define DFX_GROUND_LEVEL_H

#include "core/layer.h"
#include "ground/cache.h"

#include <depthfx/ground.h>

enum { DFX_LEVEL_MAPS = 5, DFX_LEVEL_SIDE = 32 };

/* In the field's own coordinates. Each map's points lie twice as far apart as the last one's. */
typedef struct dfx_level_map {
    bool is_read;
    double first[2], spacing;
    double origin[3];  /* the field's, when it was read */
    uint64_t revision; /* of the base */
    struct {
        float ground, thickness;
    } points[DFX_MAX_STOREYS][DFX_LEVEL_SIDE * DFX_LEVEL_SIDE];
} dfx_level_map;

typedef struct dfx_ground_level {
    dfx_layer layer;
    const dfx_cache *cache;
    dfx_ground_view view;
    dfx_level_map maps[DFX_LEVEL_MAPS];
    int32_t turn; /* the map that is next checked against the base */
} dfx_ground_level;

/* Takes zeroed memory. */
void dfx_ground_level_join(dfx_ground_level *level, dfx_layer **layers, const dfx_cache *cache);
/* Takes one that never joined. */
void dfx_ground_level_leave(dfx_ground_level *level, dfx_layer **layers);

/* After the cache's update with the same view. */
dfx_result dfx_ground_level_update(dfx_ground_level *level, const dfx_ground_view *view);

#endif
