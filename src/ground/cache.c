#include "ground/cache.h"

#include "core/arguments.h"
#include "ground/cache_slots.h"
#include "ground/space.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_ROWS = 4,
    MOST_ROWS = 120,
    MOST_REACH = DFX_TABLE_SIDE / 2 - 1,
    LEAST_REACH = 4, /* all levels' windows together then fit the smallest atlas */
    COARSEST_PAGE_CELLS = DFX_TILE_CELLS << (DFX_CACHE_LEVELS - 1),
    /* More changes than this are a load or a lost history, for which the field names every tile of the region. */
    MOST_CHANGES = 8192
};

/* A float counts snowfall exactly up to twice this. */
#define EPOCH_LENGTH (1u << 23)

/* One walk over the field's tiles, for one level. */
typedef struct visit {
    dfx_cache *cache;
    int32_t level;
    int32_t visits_left;
    dfx_result result;
    dfx_tile tile;
    dfx_page_texels reduced;
} visit;

dfx_result dfx_cache_init(dfx_cache *cache, dfx_services *services, dfx_field *field, int32_t max_height) {
    cache->services = services;
    cache->field = field;
    cache->info.size = sizeof cache->info;
    cache->rows = FIRST_ROWS;
    cache->max_rows = dfx_min(max_height / DFX_PAGE_SIDE, MOST_ROWS);
    cache->search_start = 1;
    cache->reach = MOST_REACH;
    cache->slots = dfx_allocate(services, (size_t)cache->max_rows * DFX_ATLAS_COLUMNS, sizeof *cache->slots);
    if (!cache->slots) {
        return DFX_ERROR_MEMORY;
    }
    for (int32_t i = 0; i < cache->max_rows * DFX_ATLAS_COLUMNS; i++) {
        cache->slots[i].level = -1;
    }
    cache->slots[0].changed = true;
    cache->changed = 1;
    for (int level = 0; level < DFX_CACHE_LEVELS; level++) {
        cache->levels[level].changed = (dfx_rect){0, 0, DFX_TABLE_SIDE, DFX_TABLE_SIDE};
    }
    return dfx_field_get_info(field, &cache->info);
}

void dfx_cache_release(dfx_cache *cache) {
    for (int32_t i = 0; cache->slots && i < cache->rows * DFX_ATLAS_COLUMNS; i++) {
        dfx_release(cache->services, cache->slots[i].texels);
    }
    dfx_release(cache->services, cache->slots);
}

/* The reduced tile starts at (x, z) of the page, counted from the corner of its border. */
static dfx_result write_page(visit *walk, int32_t page_x, int32_t page_z, int32_t x, int32_t z) {
    dfx_cache *cache = walk->cache;
    int32_t side = DFX_TILE_CELLS >> walk->level;
    dfx_rect part =
        dfx_rect_intersect((dfx_rect){0, 0, side, side}, (dfx_rect){-x, -z, DFX_PAGE_SIDE - x, DFX_PAGE_SIDE - z});
    dfx_cache_slot *slot = dfx_cache_find(cache, walk->level, page_x, page_z);
    if (dfx_page_part_is_flat(&walk->reduced, side, part) &&
        (!slot || dfx_page_part_is_flat(slot->texels, DFX_PAGE_SIDE, dfx_rect_move(part, x, z)))) {
        return DFX_OK;
    }
    if (!slot) {
        DFX_TRY(dfx_cache_claim(cache, walk->level, page_x, page_z, &slot));
    }
    dfx_page_refill(slot->texels, cache->info.snowfall - slot->snowfall);
    slot->snowfall = cache->info.snowfall;
    if (dfx_page_write(slot->texels, x + part.x0, z + part.y0, &walk->reduced, side, part)) {
        slot->changed = true;
        cache->changed++;
    }
    return DFX_OK;
}

static void copy_tile(void *user, int32_t x, int32_t z) {
    visit *walk = user;
    if (walk->result != DFX_OK || walk->visits_left <= 0) {
        return;
    }
    walk->visits_left--;
    walk->result = dfx_field_read_tile(walk->cache->field, x, z, &walk->tile);
    dfx_page_reduce_tile(&walk->tile, walk->level, &walk->reduced);

    int32_t tiles = 1 << walk->level; /* along a page */
    int32_t side = DFX_TILE_CELLS / tiles;
    const dfx_rect touched = {dfx_floor_divide(x - 1, tiles), dfx_floor_divide(z - 1, tiles),
                              dfx_floor_divide(x + 1, tiles) + 1, dfx_floor_divide(z + 1, tiles) + 1};
    dfx_rect pages = dfx_rect_intersect(touched, walk->cache->levels[walk->level].window);
    for (int32_t page_z = pages.y0; page_z < pages.y1; page_z++) {
        for (int32_t page_x = pages.x0; page_x < pages.x1 && walk->result == DFX_OK; page_x++) {
            walk->result =
                write_page(walk, page_x, page_z, (x - page_x * tiles) * side + 1, (z - page_z * tiles) * side + 1);
        }
    }
}

/* Copies the tiles of some pages and of their borders. */
static dfx_result copy_pages(visit *walk, dfx_rect pages, uint64_t since) {
    if (dfx_rect_is_empty(pages)) {
        return DFX_OK;
    }
    int32_t tiles = 1 << walk->level;
    const int32_t region[4] = {pages.x0 * tiles - 1, pages.y0 * tiles - 1, pages.x1 * tiles, pages.y1 * tiles};
    walk->visits_left = since ? MOST_CHANGES : INT32_MAX;
    DFX_TRY(dfx_field_visit_tiles(walk->cache->field, region, since, copy_tile, walk));
    return walk->result;
}

static void empty_level(dfx_cache *cache, int32_t level) {
    dfx_cache_crop(cache, level, (dfx_rect){0});
    cache->levels[level].window = (dfx_rect){0};
}

static dfx_result move_window(visit *walk, dfx_rect window) {
    dfx_cache_level *level = &walk->cache->levels[walk->level];
    dfx_rect kept = dfx_rect_intersect(level->window, window);
    if (memcmp(&level->window, &window, sizeof window) == 0) {
        return DFX_OK;
    }
    dfx_cache_crop(walk->cache, walk->level, kept);
    level->window = window;
    if (dfx_rect_is_empty(kept)) {
        level->revision = walk->cache->info.revision;
        return copy_pages(walk, window, 0);
    }
    DFX_TRY(copy_pages(walk, (dfx_rect){window.x0, window.y0, window.x1, kept.y0}, 0));
    DFX_TRY(copy_pages(walk, (dfx_rect){window.x0, kept.y1, window.x1, window.y1}, 0));
    DFX_TRY(copy_pages(walk, (dfx_rect){window.x0, kept.y0, kept.x0, kept.y1}, 0));
    return copy_pages(walk, (dfx_rect){kept.x1, kept.y0, window.x1, kept.y1}, 0);
}

static dfx_result catch_up(visit *walk) {
    dfx_cache *cache = walk->cache;
    dfx_cache_level *level = &cache->levels[walk->level];
    dfx_rect window = level->window;
    if (level->revision == cache->info.revision) {
        return DFX_OK;
    }
    DFX_TRY(copy_pages(walk, window, level->revision));
    level->revision = cache->info.revision;
    if (walk->visits_left > 0) {
        return DFX_OK;
    }
    empty_level(cache, walk->level);
    return move_window(walk, window);
}

/* A level that cannot be finished is emptied, so that the next try starts afresh. */
static dfx_result update_levels(dfx_cache *cache, const double cell[3], bool complete) {
    visit walk;
    walk.cache = cache;
    walk.visits_left = MOST_CHANGES;
    walk.result = DFX_OK;
    walk.tile.size = sizeof walk.tile;
    for (walk.level = 0; walk.level < DFX_CACHE_LEVELS; walk.level++) {
        int32_t x = (int32_t)floor(cell[0] / (DFX_TILE_CELLS << walk.level));
        int32_t z = (int32_t)floor(cell[2] / (DFX_TILE_CELLS << walk.level));
        dfx_result result = move_window(&walk, dfx_rect_grow((dfx_rect){x, z, x + 1, z + 1}, cache->reach));
        if (result == DFX_OK && (complete || walk.level == 0 || walk.level == cache->turn)) {
            result = catch_up(&walk);
        }
        if (result != DFX_OK) {
            empty_level(cache, walk.level);
            return result;
        }
    }
    return DFX_OK;
}

/* In height steps. */
static float highest_rim(const dfx_cache *cache) {
    float now = (float)(cache->info.snowfall - cache->epoch);
    float until = now;
    for (int32_t i = 1; cache->used > 0 && i < cache->rows * DFX_ATLAS_COLUMNS; i++) {
        until = cache->slots[i].rims_until > until ? cache->slots[i].rims_until : until;
    }
    return until - now;
}

static void set_constants(dfx_cache *cache, const double zero[3], const double cell[3]) {
    const dfx_field_info *info = &cache->info;
    float(*constants)[4] = cache->constants;
    /* Shaders count cells from a corner near the centre that all levels share, so floats stay exact anywhere. */
    double anchors[2];
    for (int axis = 0; axis < 2; axis++) {
        double anchor_page = floor(cell[2 * axis] / COARSEST_PAGE_CELLS);
        double anchor = anchors[axis] = anchor_page * COARSEST_PAGE_CELLS;
        constants[0][axis] = (float)(zero[2 * axis] - anchor);
        constants[1][axis] = (float)(cell[2 * axis] - anchor);
        constants[2][axis] = (float)(anchor_page - floor(anchor_page / DFX_TABLE_SIDE) * DFX_TABLE_SIDE);
        constants[2][axis + 2] = (float)(anchor - floor(anchor / DFX_NOISE_PERIOD) * DFX_NOISE_PERIOD);
    }
    constants[0][2] = (float)(1 / info->cell_size);
    constants[0][3] = (float)(info->height_step / info->cell_size);
    constants[1][2] = (float)((cache->reach - 2) * DFX_TILE_CELLS);
    constants[1][3] = (float)(info->snowfall - cache->epoch);
    constants[3][0] = constants[4][3] = (float)(info->depth / info->cell_size);
    constants[3][1] = info->preset == DFX_FIELD_SAND;
    constants[3][2] = info->preset == DFX_FIELD_MUD;
    constants[3][3] = cache->map.pages > 0 ? (float)info->storeys : 1;
    constants[4][0] = cache->map.pages > 0 && !isnan(cache->map.level) ? (float)(cache->map.level - zero[1]) : 0;
    constants[4][1] = highest_rim(cache) * constants[0][3];
    for (int i = 0; i < 9; i++) {
        constants[5 + i / 3][i % 3] = (float)info->axes[i / 3][i % 3];
    }
    dfx_layer_map_describe(&cache->map, anchors, constants[8]);
}

/* A load can turn the snowfall back, and a long game takes it past what a float counts. */
static void renew_epoch(dfx_cache *cache, const dfx_field_info *last) {
    const dfx_field_info *info = &cache->info;
    bool is_old = info->revision != last->revision && info->snowfall - cache->epoch > EPOCH_LENGTH;
    if (is_old || info->snowfall < last->snowfall) {
        for (int32_t level = 0; level < DFX_CACHE_LEVELS; level++) {
            empty_level(cache, level);
        }
        cache->epoch = info->snowfall;
    }
}

static dfx_result update_map(dfx_cache *cache, const double cell[3], bool complete) {
    int32_t pages = dfx_layer_map_pages(&cache->info);
    if (pages != cache->map.pages) {
        for (int32_t level = 0; level < DFX_CACHE_LEVELS; level++) {
            empty_level(cache, level);
        }
        DFX_TRY(dfx_layer_map_reset(cache, pages));
    }
    return dfx_layer_map_update(cache, cell, complete);
}

dfx_result dfx_cache_update(dfx_cache *cache, const double origin[3], const float center[3], bool complete) {
    const dfx_field_info last = cache->info;
    DFX_TRY(dfx_field_get_info(cache->field, &cache->info));
    renew_epoch(cache, &last);
    double zero[3];
    double cell[3];
    dfx_own_point(&cache->info, origin, zero);
    dfx_own_direction(&cache->info, (const double[]){center[0], center[1], center[2]}, cell);
    for (int axis = 0; axis < 3; axis++) {
        zero[axis] = (zero[axis] + cache->info.origin[axis]) / cache->info.cell_size;
        cell[axis] = zero[axis] + cell[axis] / cache->info.cell_size;
        const double limit = axis == 1 ? 1e30 : 1e9;
        DFX_TRY(dfx_check_range(cache->services, "origin + center, in cells,", cell[axis], -limit, limit));
    }
    const dfx_result mapped = update_map(cache, cell, complete);
    cache->turn = cache->turn % (DFX_CACHE_LEVELS - 1) + 1;
    if (cache->reach < MOST_REACH && cache->used < (cache->max_rows * DFX_ATLAS_COLUMNS - cache->map.pages) / 2) {
        cache->reach++;
    }
    dfx_result result = update_levels(cache, cell, complete);
    while (result == DFX_NOT_READY) {
        cache->reach = dfx_max(cache->reach * 3 / 4, LEAST_REACH);
        result = update_levels(cache, cell, complete);
    }
    result = result == DFX_OK ? mapped : result;
    if (cache->changed > 0) {
        dfx_cache_publish(cache);
        dfx_cache_free_filled(cache);
    }
    set_constants(cache, zero, cell);
    return result;
}

dfx_rect dfx_cache_slot_rect(int32_t slot) {
    return dfx_rect_move((dfx_rect){0, 0, DFX_PAGE_SIDE, DFX_PAGE_SIDE}, slot % DFX_ATLAS_COLUMNS * DFX_PAGE_SIDE,
                         slot / DFX_ATLAS_COLUMNS * DFX_PAGE_SIDE);
}

void dfx_cache_encode(const dfx_cache *cache, int32_t slot, uint16_t *halves) {
    if (slot == 0) {
        dfx_page_encode_noise(halves);
    } else if (cache->slots[slot].level == DFX_MAP_PAGE) {
        memcpy(halves, cache->slots[slot].texels, DFX_PAGE_HALVES * sizeof *halves);
    } else {
        dfx_page_encode(cache->slots[slot].texels, halves);
    }
}

bool dfx_cache_has_changes(const dfx_cache *cache) {
    bool any = cache->changed > 0;
    for (int level = 0; level < DFX_CACHE_LEVELS; level++) {
        any = any || !dfx_rect_is_empty(cache->levels[level].changed);
    }
    return any;
}

void dfx_cache_uploaded(dfx_cache *cache) {
    for (int32_t i = 0; cache->changed > 0 && i < cache->rows * DFX_ATLAS_COLUMNS; i++) {
        cache->slots[i].changed = false;
    }
    cache->changed = 0;
    for (int level = 0; level < DFX_CACHE_LEVELS; level++) {
        cache->levels[level].changed = (dfx_rect){0};
    }
}
