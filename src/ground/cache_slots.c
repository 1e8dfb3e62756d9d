#include "ground/cache_slots.h"

#include <string.h>

enum { LEAST_TRACK_SLOTS = 6 * 9 * 9 }; /* for the windows of all levels at their least */

static int32_t slot_count(const dfx_cache *cache) {
    return cache->rows * DFX_ATLAS_COLUMNS;
}

/* The seam is kept away from the origin, where it would make each upload of the table a whole one. */
static int32_t wrap(int32_t page) {
    return (int32_t)(((uint32_t)page + DFX_TABLE_SIDE / 2) % DFX_TABLE_SIDE);
}

static dfx_table_entry *entry_at(dfx_cache *cache, int32_t level, int32_t x, int32_t z) {
    return &cache->table[level][wrap(z)][wrap(x)];
}

static void set_entry(dfx_cache *cache, int32_t level, int32_t x, int32_t z, dfx_table_entry value) {
    dfx_table_entry *entry = entry_at(cache, level, x, z);
    if (entry->slot != value.slot || entry->stamp != value.stamp || entry->rims_until != value.rims_until ||
        entry->flat_from != value.flat_from) {
        *entry = value;
        dfx_rect *changed = &cache->levels[level].changed;
        *changed = dfx_rect_unite(*changed, (dfx_rect){wrap(x), wrap(z), wrap(x) + 1, wrap(z) + 1});
    }
}

dfx_cache_slot *dfx_cache_find(dfx_cache *cache, int32_t level, int32_t x, int32_t z) {
    int32_t slot = (int32_t)entry_at(cache, level, x, z)->slot;
    return slot ? &cache->slots[slot] : NULL;
}

/* Tells the nine entries round a page how high and how lasting their surroundings now are. */
static void spread_limits(dfx_cache *cache, int32_t level, int32_t x, int32_t z) {
    const dfx_cache_slot *near[5][5];
    for (int32_t i = 0; i < 25; i++) {
        near[i / 5][i % 5] = &cache->slots[(int32_t)entry_at(cache, level, x + i % 5 - 2, z + i / 5 - 2)->slot];
    }
    for (int32_t i = 0; i < 9; i++) {
        dfx_table_entry entry = *entry_at(cache, level, x + i % 3 - 1, z + i / 3 - 1);
        entry.rims_until = entry.flat_from = 0;
        for (int32_t j = 0; j < 9; j++) {
            const dfx_cache_slot *slot = near[i / 3 + j / 3][i % 3 + j % 3];
            entry.rims_until = slot->rims_until > entry.rims_until ? slot->rims_until : entry.rims_until;
            entry.flat_from = slot->flat_from > entry.flat_from ? slot->flat_from : entry.flat_from;
        }
        set_entry(cache, level, x + i % 3 - 1, z + i / 3 - 1, entry);
    }
}

static void enter(dfx_cache *cache, const dfx_cache_slot *page, int32_t slot, float stamp) {
    dfx_table_entry entry = *entry_at(cache, page->level, page->x, page->z);
    entry.slot = (float)slot;
    entry.stamp = stamp;
    set_entry(cache, page->level, page->x, page->z, entry);
    spread_limits(cache, page->level, page->x, page->z);
}

static void free_slot(dfx_cache *cache, int32_t index) {
    dfx_cache_slot *slot = &cache->slots[index];
    enter(cache, slot, 0, 0);
    *slot = (dfx_cache_slot){.texels = slot->texels, .level = -1};
    cache->used--;
    cache->search_start = dfx_min(cache->search_start, index);
}

void dfx_cache_free_filled(dfx_cache *cache) {
    float now = (float)(cache->info.snowfall - cache->epoch);
    for (int32_t i = 1; i < slot_count(cache); i++) {
        const dfx_cache_slot *slot = &cache->slots[i];
        if (slot->level >= 0 && slot->level != DFX_MAP_PAGE && !slot->changed && slot->flat_from <= now) {
            free_slot(cache, i);
        }
    }
}

static void grow(dfx_cache *cache) {
    for (int32_t i = 0; i < slot_count(cache); i++) {
        cache->slots[i].changed = i == 0 || cache->slots[i].level >= 0;
    }
    cache->changed = slot_count(cache);
    cache->rows = dfx_min(cache->rows * 2, cache->max_rows);
}

dfx_result dfx_cache_claim(dfx_cache *cache, int32_t level, int32_t x, int32_t z, dfx_cache_slot **slot) {
    if (cache->map.pages + cache->used + 1 == slot_count(cache)) {
        dfx_cache_free_filled(cache);
    }
    if (cache->map.pages + cache->used + 1 == slot_count(cache)) {
        if (cache->rows == cache->max_rows) {
            return DFX_NOT_READY;
        }
        grow(cache);
    }
    while (cache->slots[cache->search_start].level >= 0) {
        cache->search_start++;
    }
    dfx_cache_slot *found = &cache->slots[cache->search_start];
    dfx_page_texels *texels = found->texels ? found->texels : dfx_allocate(cache->services, 1, sizeof *texels);
    if (!texels) {
        return DFX_ERROR_MEMORY;
    }
    memset(texels, 0, sizeof *texels);
    *found = (dfx_cache_slot){.texels = texels, .level = level, .x = x, .z = z, .snowfall = cache->info.snowfall};
    entry_at(cache, level, x, z)->slot = (float)cache->search_start;
    entry_at(cache, level, x, z)->stamp = -1; /* so that publishing sees a change */
    cache->used++;
    *slot = found;
    return DFX_OK;
}

dfx_result dfx_cache_pin(dfx_cache *cache, int32_t count) {
    while (count > 0 && slot_count(cache) < 1 + count + LEAST_TRACK_SLOTS) {
        if (cache->rows == cache->max_rows) {
            return DFX_FAIL(cache->services, DFX_ERROR_GPU, "this GPU's textures are too small for %u storeys.",
                            (unsigned)cache->info.storeys);
        }
        grow(cache);
    }
    for (int32_t i = 1; i <= count; i++) {
        dfx_page_texels *texels = cache->slots[i].texels;
        texels = texels ? texels : dfx_allocate(cache->services, 1, sizeof *texels);
        if (!texels) {
            return DFX_ERROR_MEMORY;
        }
        cache->slots[i] = (dfx_cache_slot){.texels = texels, .level = DFX_MAP_PAGE, .changed = true};
        cache->changed++;
    }
    return DFX_OK;
}

void dfx_cache_unpin(dfx_cache *cache) {
    for (int32_t i = 1; i < slot_count(cache) && cache->slots[i].level == DFX_MAP_PAGE; i++) {
        cache->slots[i] = (dfx_cache_slot){.texels = cache->slots[i].texels, .level = -1};
    }
    cache->search_start = 1;
}

void dfx_cache_crop(dfx_cache *cache, int32_t level, dfx_rect kept) {
    for (int32_t i = 1; cache->used > 0 && i < slot_count(cache); i++) {
        const dfx_cache_slot *slot = &cache->slots[i];
        const dfx_rect page = {slot->x, slot->z, slot->x + 1, slot->z + 1};
        if (slot->level == level && dfx_rect_is_empty(dfx_rect_intersect(page, kept))) {
            free_slot(cache, i);
        }
    }
}

void dfx_cache_publish(dfx_cache *cache) {
    for (int32_t i = 1; cache->changed > 0 && i < slot_count(cache); i++) {
        dfx_cache_slot *slot = &cache->slots[i];
        if (!slot->changed || slot->level == DFX_MAP_PAGE) {
            continue;
        }
        int32_t rim = dfx_page_highest(slot->texels, DFX_PLANE_RIM);
        int32_t highest = dfx_max(dfx_max(rim, dfx_page_highest(slot->texels, DFX_PLANE_DEPTH)),
                                  dfx_page_highest(slot->texels, DFX_PLANE_PACKED));
        float stamp = (float)(slot->snowfall - cache->epoch);
        slot->rims_until = stamp + (float)rim;
        slot->flat_from = stamp + (float)highest;
        if (highest > 0) {
            enter(cache, slot, i, stamp);
        } else {
            free_slot(cache, i);
        }
    }
}
