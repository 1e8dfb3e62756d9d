#include "ground/layer_map.h"

#include "ground/cache_slots.h"

#include <math.h>
#include <string.h>

enum {
    LEVEL_PAGES = DFX_MAP_SIDE * DFX_MAP_SIDE,
    PAGE_CELLS = DFX_TILE_CELLS * DFX_COVER_CELLS, /* at level 0 */
    READ_SIDE = DFX_PAGE_SIDE + 2,
    STALE_PAGES_AN_UPDATE = 16,
    /* A half float keeps heights to 2 cells up to twice this far from the map's level. */
    LEVEL_REACH = 2048,
    NO_GROUND = 60000
};

typedef struct page_name {
    int32_t storey, level;
} page_name;

int32_t dfx_layer_map_pages(const dfx_field_info *info) {
    int32_t levels = DFX_MAP_LEVELS + DFX_STOREY_MAP_LEVELS * ((int32_t)info->storeys - 1);
    return info->varies || info->storeys > 1 ? levels * LEVEL_PAGES : 0;
}

static page_name name_of(int32_t page) {
    int32_t later = page / LEVEL_PAGES - DFX_MAP_LEVELS;
    return later < 0 ? (page_name){0, page / LEVEL_PAGES}
                     : (page_name){1 + later / DFX_STOREY_MAP_LEVELS, later % DFX_STOREY_MAP_LEVELS};
}

dfx_result dfx_layer_map_reset(dfx_cache *cache, int32_t pages) {
    dfx_cache_unpin(cache);
    cache->map = (dfx_layer_map){.level = NAN};
    dfx_result result = dfx_cache_pin(cache, pages);
    if (result != DFX_OK) {
        dfx_cache_unpin(cache);
    }
    cache->map.pages = result == DFX_OK ? pages : 0;
    return result;
}

/* A page's texels, its border, and one more ring. */
static dfx_terrain_grid grid_of(const dfx_cache *cache, int32_t page) {
    const dfx_cache_slot *slot = &cache->slots[1 + page];
    const page_name name = name_of(page);
    const double spacing = (DFX_COVER_CELLS << name.level) * cache->info.cell_size;
    return (dfx_terrain_grid){.size = sizeof(dfx_terrain_grid),
                              .storey = (uint32_t)name.storey,
                              .columns = READ_SIDE,
                              .rows = READ_SIDE,
                              .first = {((double)slot->x * DFX_TILE_CELLS - 2) * spacing - cache->info.origin[0],
                                        ((double)slot->z * DFX_TILE_CELLS - 2) * spacing - cache->info.origin[2]},
                              .spacing = spacing};
}

static bool has_ground(const dfx_cover *cover) {
    return cover->ground < DFX_NO_HEIGHT / 10;
}

/* Just beyond the edge the layer goes on as it was, so that filtering thins it there only if the cover does. */
static dfx_cover nearest_layer(const dfx_cover *cover) {
    static const int steps[] = {-1,           1, -READ_SIDE, READ_SIDE, -READ_SIDE - 1, 1 - READ_SIDE, READ_SIDE - 1,
                                READ_SIDE + 1};
    dfx_cover nearest = *cover;
    for (size_t i = 0; i < sizeof steps / sizeof *steps && !has_ground(&nearest); i++) {
        nearest = has_ground(cover + steps[i]) ? cover[steps[i]] : nearest;
    }
    nearest.thickness = dfx_minf(nearest.thickness, cover->thickness);
    return nearest;
}

static dfx_result read_page(dfx_cache *cache, int32_t page) {
    dfx_cache_slot *slot = &cache->slots[1 + page];
    const dfx_field_info *info = &cache->info;
    const dfx_terrain_grid grid = grid_of(cache, page);
    dfx_cover covers[READ_SIDE * READ_SIDE];
    uint16_t halves[DFX_PAGE_HALVES];
    DFX_TRY(dfx_field_read_cover(cache->field, &grid, covers));
    for (int32_t i = 0; i < DFX_PAGE_TEXELS; i++) {
        const dfx_cover *here = &covers[(i / DFX_PAGE_SIDE + 1) * READ_SIDE + i % DFX_PAGE_SIDE + 1];
        const dfx_cover layer = nearest_layer(here);
        const double height = (layer.ground + info->origin[1]) / info->cell_size - cache->map.level;
        uint16_t *texel = &halves[i * DFX_PAGE_CHANNELS];
        texel[0] = dfx_page_half(layer.thickness);
        texel[1] = dfx_page_half(layer.sand);
        texel[2] = dfx_page_half(layer.mud);
        texel[3] = info->storeys > 1 ? dfx_page_half((float)fmin(fmax(height, -NO_GROUND), NO_GROUND)) : 0;
    }
    slot->is_stale = false;
    if (memcmp(slot->texels, halves, sizeof halves) != 0) {
        memcpy(slot->texels, halves, sizeof halves);
        slot->changed = true;
        cache->changed++;
    }
    return DFX_OK;
}

static int32_t in_window(int32_t corner, int32_t wrapped) {
    return corner + (int32_t)(((uint32_t)wrapped - (uint32_t)corner) % DFX_MAP_SIDE);
}

static dfx_result move_windows(dfx_cache *cache, const double center[3], bool reads_all) {
    dfx_layer_map *map = &cache->map;
    bool has_moved = reads_all;
    for (int level = 0; level < DFX_MAP_LEVELS; level++) {
        for (int axis = 0; axis < 2; axis++) {
            int32_t corner = (int32_t)floor(center[2 * axis] / (PAGE_CELLS << level) - (DFX_MAP_SIDE - 1) / 2.0);
            has_moved = has_moved || corner != map->corners[level][axis];
            map->corners[level][axis] = corner;
        }
    }
    for (int32_t page = 0; has_moved && page < map->pages; page++) {
        dfx_cache_slot *slot = &cache->slots[1 + page];
        const int32_t *corner = map->corners[name_of(page).level];
        const int32_t x = in_window(corner[0], page % DFX_MAP_SIDE);
        const int32_t z = in_window(corner[1], page / DFX_MAP_SIDE % DFX_MAP_SIDE);
        if (reads_all || x != slot->x || z != slot->z) {
            slot->x = x;
            slot->z = z;
            DFX_TRY(read_page(cache, page));
        }
    }
    return DFX_OK;
}

static void mark_stale(dfx_cache *cache) {
    dfx_layer_map *map = &cache->map;
    for (int32_t page = 0; map->revision != cache->info.base_revision && page < map->pages; page++) {
        const dfx_terrain_grid grid = grid_of(cache, page);
        const double side = grid.spacing * READ_SIDE;
        const double area[4] = {grid.first[0] - grid.spacing, grid.first[1] - grid.spacing, grid.first[0] + side,
                                grid.first[1] + side};
        if (dfx_field_terrain_changed(cache->field, map->revision, area)) {
            cache->slots[1 + page].is_stale = true;
            map->stale = map->pages;
        }
    }
    map->revision = cache->info.base_revision;
}

dfx_result dfx_layer_map_update(dfx_cache *cache, const double center[3], bool complete) {
    dfx_layer_map *map = &cache->map;
    if (map->pages == 0) {
        return DFX_OK;
    }
    const bool reads_all = isnan(map->level) || (cache->info.storeys > 1 && fabs(center[1] - map->level) > LEVEL_REACH);
    map->level = reads_all ? round(center[1]) : map->level;
    mark_stale(cache);
    dfx_result result = move_windows(cache, center, reads_all);
    int32_t reads_left = complete ? map->pages : STALE_PAGES_AN_UPDATE;
    for (; result == DFX_OK && map->stale > 0 && reads_left > 0; map->stale--) {
        if (cache->slots[1 + map->turn].is_stale) {
            result = read_page(cache, map->turn);
            reads_left--;
        }
        map->turn = (map->turn + 1) % map->pages;
    }
    map->level = result == DFX_OK ? map->level : NAN; /* so that the next try starts afresh */
    return result;
}

void dfx_layer_map_describe(const dfx_layer_map *map, const double anchor[2], float vector[4]) {
    const double period = DFX_MAP_SIDE * (PAGE_CELLS << (DFX_MAP_LEVELS - 1));
    vector[0] = map->pages > 0;
    vector[1] = ((DFX_MAP_SIDE - 1) / 2.0f - 0.1f) * PAGE_CELLS;
    for (int axis = 0; axis < 2; axis++) {
        vector[2 + axis] = (float)(anchor[axis] - round(anchor[axis] / period) * period);
    }
}
