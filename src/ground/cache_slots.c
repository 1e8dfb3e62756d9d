#include "ground/cache_slots.h"

#include "core/numbers.h"

#include <string.h>

enum {
    LEAST_LEVEL_SLOTS = (2 * DFX_LEAST_REACH + 1) * (2 * DFX_LEAST_REACH + 1),
    MOST_PUBLISHED = 200 /* in one update */
};

static int32_t slot_count(const dfx_cache *cache) {
    return cache->rows * DFX_ATLAS_COLUMNS;
}

static dfx_table_entry *entry_at(dfx_cache *cache, int32_t level, int32_t x, int32_t z) {
    return &cache->table[level][dfx_cache_wrap(z)][dfx_cache_wrap(x)];
}

static void set_entry(dfx_cache *cache, int32_t level, int32_t x, int32_t z, dfx_table_entry value) {
    dfx_table_entry *entry = entry_at(cache, level, x, z);
    if (entry->slot != value.slot || entry->stamp != value.stamp || entry->rims_until != value.rims_until ||
        entry->flat_from != value.flat_from) {
        *entry = value;
        dfx_rect *changed = &cache->levels[level].changed;
        *changed = dfx_rect_unite(
            *changed, (dfx_rect){dfx_cache_wrap(x), dfx_cache_wrap(z), dfx_cache_wrap(x) + 1, dfx_cache_wrap(z) + 1});
    }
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
    dfx_cache_page_at(cache, slot->level, slot->x, slot->z)->slot = 0;
    *slot = (dfx_cache_slot){.texels = slot->texels, .level = -1};
    cache->used--;
    cache->search_start = dfx_min(cache->search_start, index);
}

void dfx_cache_free_filled(dfx_cache *cache) {
    float now = (float)(cache->info.snowfall - cache->epoch);
    for (int32_t i = 1; i < cache->end; i++) {
        const dfx_cache_slot *slot = &cache->slots[i];
        if (dfx_cache_holds_tracks(slot) && slot->due == DFX_NOT_DUE && slot->flat_from <= now) {
            free_slot(cache, i);
        }
    }
}

/* A new atlas needs every page again, so it grows once, while they are few. */
static void grow(dfx_cache *cache) {
    for (int32_t i = 0; i < cache->end; i++) {
        dfx_cache_slot *slot = &cache->slots[i];
        bool is_shown = dfx_cache_holds_tracks(slot) && entry_at(cache, slot->level, slot->x, slot->z)->slot > 0;
        slot->changed = i == 0 || slot->level == DFX_MAP_PAGE;
        slot->due = is_shown ? DFX_DUE_NOW : slot->due;
    }
    cache->changed = cache->due = cache->end;
    cache->work_left -= DFX_UPDATE_WORK / 2;
    cache->rows = cache->max_rows;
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
    dfx_cache_page_at(cache, level, x, z)->slot = (uint16_t)cache->search_start;
    cache->end = dfx_max(cache->end, cache->search_start + 1);
    cache->used++;
    *slot = found;
    return DFX_OK;
}

dfx_result dfx_cache_pin(dfx_cache *cache, int32_t count) {
    while (count > 0 && slot_count(cache) < 1 + count + cache->level_count * LEAST_LEVEL_SLOTS) {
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
        cache->end = dfx_max(cache->end, i + 1);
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
    for (int32_t i = 1; cache->used > 0 && i < cache->end; i++) {
        const dfx_cache_slot *slot = &cache->slots[i];
        const dfx_rect page = {slot->x, slot->z, slot->x + 1, slot->z + 1};
        if (slot->level == level && dfx_rect_is_empty(dfx_rect_intersect(page, kept))) {
            free_slot(cache, i);
        }
    }
}

void dfx_cache_empty(dfx_cache *cache) {
    for (int32_t i = 1; i < cache->end; i++) {
        if (dfx_cache_holds_tracks(&cache->slots[i])) {
            cache->slots[i] = (dfx_cache_slot){.texels = cache->slots[i].texels, .level = -1};
        }
    }
    cache->used = cache->due = 0;
    cache->search_start = 1;
    memset(cache->table, 0, (size_t)cache->level_count * sizeof *cache->table);
    memset(cache->levels, 0, (size_t)cache->level_count * sizeof *cache->levels);
    for (int32_t level = 0; level < cache->level_count; level++) {
        cache->levels[level].changed = (dfx_rect){0, 0, DFX_TABLE_SIDE, DFX_TABLE_SIDE};
    }
}

static void publish(dfx_cache *cache, int32_t index) {
    dfx_cache_slot *slot = &cache->slots[index];
    int32_t rim = dfx_page_highest(slot->texels, DFX_PLANE_RIM);
    int32_t highest = dfx_max(dfx_max(rim, dfx_page_highest(slot->texels, DFX_PLANE_DEPTH)),
                              dfx_page_highest(slot->texels, DFX_PLANE_PACKED));
    float stamp = (float)(slot->snowfall - cache->epoch);
    slot->rims_until = stamp + (float)rim;
    slot->flat_from = stamp + (float)highest;
    slot->due = DFX_NOT_DUE;
    slot->changed = true;
    cache->changed++;
    if (highest > 0) {
        enter(cache, slot, index, stamp);
    } else {
        free_slot(cache, index);
    }
}

/* A coarse page that is still being filled is sent in its level's turn too, since that may never end under a crowd. */
static bool is_ready(dfx_cache *cache, const dfx_cache_slot *slot) {
    return slot->level % DFX_CACHE_LEVELS == cache->turn ||
           (slot->due == DFX_DUE_WHEN_FILLED && !dfx_cache_page_at(cache, slot->level, slot->x, slot->z)->lacking);
}

void dfx_cache_publish(dfx_cache *cache, bool complete) {
    int32_t left = MOST_PUBLISHED;
    int32_t count = cache->due > 0 ? cache->end : 0;
    int32_t first = cache->next_published;
    cache->due = 0;
    for (int32_t step = 0; step < count; step++) {
        int32_t i = first + step - (first + step < count ? 0 : count);
        const dfx_cache_slot *slot = &cache->slots[i];
        if (slot->due == DFX_NOT_DUE) {
            continue;
        }
        if (complete || slot->due == DFX_DUE_NOW || (left > 0 && is_ready(cache, slot))) {
            publish(cache, i);
            cache->next_published = --left == 0 ? i : cache->next_published;
        } else {
            cache->due++;
        }
    }
}
