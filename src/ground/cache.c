#include "ground/cache.h"

#include "core/arguments.h"
#include "ground/cache_fill.h"
#include "ground/cache_slots.h"
#include "ground/space.h"

#include <math.h>
#include <string.h>

enum { FIRST_ROWS = 4, MOST_ROWS = 120, COARSEST_PAGE_CELLS = DFX_TILE_CELLS << (DFX_CACHE_LEVELS - 1) };

/* A float counts snowfall exactly up to twice this. */
#define EPOCH_LENGTH (1u << 23)

dfx_result dfx_cache_init(dfx_cache *cache, dfx_services *services, dfx_field *field, int32_t max_height) {
    cache->services = services;
    cache->field = field;
    cache->info.size = sizeof cache->info;
    cache->rows = FIRST_ROWS;
    cache->max_rows = dfx_min(max_height / DFX_PAGE_SIDE, MOST_ROWS);
    cache->search_start = 1;
    cache->end = 1;
    cache->reach = DFX_MOST_REACH;
    DFX_TRY(dfx_field_get_info(field, &cache->info));
    cache->level_count = DFX_CACHE_LEVELS * (int32_t)cache->info.storeys;
    cache->revision = cache->coarse_revision = cache->info.revision;
    cache->levels = dfx_allocate(services, (size_t)cache->level_count, sizeof *cache->levels);
    cache->table = cache->levels ? dfx_allocate(services, (size_t)cache->level_count, sizeof *cache->table) : NULL;
    cache->slots =
        cache->table ? dfx_allocate(services, (size_t)cache->max_rows * DFX_ATLAS_COLUMNS, sizeof *cache->slots) : NULL;
    if (!cache->slots) {
        return DFX_ERROR_MEMORY;
    }
    for (int32_t i = 0; i < cache->max_rows * DFX_ATLAS_COLUMNS; i++) {
        cache->slots[i].level = -1;
    }
    cache->slots[0].changed = true;
    cache->changed = 1;
    dfx_cache_empty(cache);
    return DFX_OK;
}

void dfx_cache_release(dfx_cache *cache) {
    for (int32_t i = 0; cache->slots && i < cache->rows * DFX_ATLAS_COLUMNS; i++) {
        dfx_release(cache->services, cache->slots[i].texels);
    }
    dfx_release(cache->services, cache->slots);
    dfx_release(cache->services, cache->levels);
    dfx_release(cache->services, cache->table);
}

static void move_windows(dfx_cache *cache, const int32_t tile[2]) {
    for (int32_t level = 0; level < cache->level_count; level++) {
        int32_t x = dfx_floor_divide(tile[0], 1 << level % DFX_CACHE_LEVELS);
        int32_t z = dfx_floor_divide(tile[1], 1 << level % DFX_CACHE_LEVELS);
        dfx_cache_move_window(cache, level, dfx_rect_grow((dfx_rect){x, z, x + 1, z + 1}, cache->reach));
    }
}

bool dfx_cache_is_complete(const dfx_cache *cache) {
    bool lacks = cache->due > 0 || cache->coarse_revision != cache->revision;
    for (int32_t level = 0; level < cache->level_count; level++) {
        lacks = lacks || cache->levels[level].may_lack;
    }
    return !lacks;
}

/* On arriving somewhere new the reach is guessed, so that little is made only to be dropped for want of room. */
static void choose_reach(dfx_cache *cache, const int32_t tile[2]) {
    const dfx_rect here = {tile[0], tile[1], tile[0] + 1, tile[1] + 1};
    int32_t room = cache->max_rows * DFX_ATLAS_COLUMNS - cache->map.pages;
    if (dfx_rect_is_empty(dfx_rect_intersect(here, cache->levels[0].window))) {
        cache->reach = dfx_cache_guess_reach(cache, tile);
    } else if (cache->reach < DFX_MOST_REACH && cache->used < room / 2 &&
               !cache->levels[DFX_CACHE_LEVELS - 1].may_lack) {
        cache->reach++;
    }
}

static dfx_result update_levels(dfx_cache *cache, const double cell[3], bool complete) {
    const int32_t tile[2] = {(int32_t)floor(cell[0] / DFX_TILE_CELLS), (int32_t)floor(cell[2] / DFX_TILE_CELLS)};
    cache->work_left = complete ? INT64_MAX : DFX_UPDATE_WORK;
    choose_reach(cache, tile);
    move_windows(cache, tile);
    dfx_result result = dfx_cache_follow_changes(cache, complete);
    result = result == DFX_OK ? dfx_cache_fill(cache) : result;
    while (result == DFX_NOT_READY && cache->reach > DFX_LEAST_REACH) {
        cache->reach = dfx_max(cache->reach * 7 / 8, DFX_LEAST_REACH);
        move_windows(cache, tile);
        result = dfx_cache_fill(cache);
    }
    return result == DFX_NOT_READY ? DFX_OK : result;
}

/* In height steps. */
static float highest_rim(const dfx_cache *cache) {
    float now = (float)(cache->info.snowfall - cache->epoch);
    float until = now;
    for (int32_t i = 1; cache->used > 0 && i < cache->end; i++) {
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

/* After a load the pages stay until they are replaced, or each rollback would blank the ground. */
static void follow_generation(dfx_cache *cache, const dfx_field_info *last) {
    const dfx_field_info *info = &cache->info;
    if (info->generation != last->generation) {
        uint64_t jump = info->snowfall - last->snowfall;
        cache->epoch += jump;
        for (int32_t i = 1; i < cache->end; i++) {
            cache->slots[i].snowfall += jump;
        }
        cache->revision = cache->coarse_revision = info->revision;
        dfx_cache_doubt_all(cache);
    }
    bool is_old = info->revision != last->revision && info->snowfall - cache->epoch > EPOCH_LENGTH;
    bool is_cleared = info->generation != last->generation && info->tiles == 0;
    if (is_old || is_cleared || info->cell_size != last->cell_size ||
        fabs(info->height_step / last->height_step - 1) > 1e-5) {
        dfx_cache_empty(cache);
        cache->epoch = info->snowfall;
    }
}

static dfx_result update_map(dfx_cache *cache, const double cell[3], bool complete) {
    int32_t pages = dfx_layer_map_pages(&cache->info);
    if (pages != cache->map.pages) {
        dfx_cache_empty(cache);
        DFX_TRY(dfx_layer_map_reset(cache, pages));
    }
    return dfx_layer_map_update(cache, cell, complete);
}

dfx_result dfx_cache_update(dfx_cache *cache, const double origin[3], const float center[3], bool complete) {
    const dfx_field_info last = cache->info;
    DFX_TRY(dfx_field_get_info(cache->field, &cache->info));
    follow_generation(cache, &last);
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
    dfx_result result = update_levels(cache, cell, complete);
    result = result == DFX_OK ? mapped : result;
    dfx_cache_publish(cache, complete);
    if (cache->changed > 0) {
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
    for (int32_t level = 0; level < cache->level_count; level++) {
        any = any || !dfx_rect_is_empty(cache->levels[level].changed);
    }
    return any;
}

void dfx_cache_uploaded(dfx_cache *cache) {
    for (int32_t i = 0; cache->changed > 0 && i < cache->end; i++) {
        cache->slots[i].changed = false;
    }
    cache->changed = 0;
    for (int32_t level = 0; level < cache->level_count; level++) {
        cache->levels[level].changed = (dfx_rect){0};
    }
}
