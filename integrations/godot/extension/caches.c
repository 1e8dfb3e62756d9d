/* What each camera's textures must hold. The first number of each call is the camera's. */
#include "ground.h"

#include <stdlib.h>

enum { MOST_LAYERS = 256 /* that every GPU has */ };

static int32_t layer_slots(const dfx_field_info *info) {
    return info->storeys > DFX_FEW_STOREYS ? 2 * DFX_LAYER_SLOTS : DFX_LAYER_SLOTS;
}

static dfx_cache **cache_of(ground *self, const engine_call *call) {
    return &self->caches[ground_whole(call->numbers[0], 0, DFX_GROUND_VIEWS - 1)];
}

static void drop(dfx_cache **cache) {
    if (*cache) {
        dfx_cache_release(*cache);
        free(*cache);
        *cache = NULL;
    }
}

void ground_drop_caches(ground *self) {
    for (int view = 0; view < DFX_GROUND_VIEWS; view++) {
        drop(&self->caches[view]);
    }
}

void ground_update_cache(void *instance, engine_call *call) {
    ground *self = instance;
    dfx_cache **cache = cache_of(self, call);
    if (self->field && !*cache) {
        dfx_field_info info = {.size = sizeof info};
        dfx_field_get_info(self->field, &info);
        const int32_t height = MOST_LAYERS * layer_slots(&info) / DFX_ATLAS_COLUMNS * DFX_PAGE_SIDE;
        *cache = calloc(1, sizeof **cache);
        if (*cache && dfx_cache_init(*cache, &self->services, self->field, height) != DFX_OK) {
            drop(cache);
        }
    }
    if (*cache) {
        ground_doubt_a_page(*cache, &self->doubts[cache - self->caches]);
        dfx_cache_update(*cache, call->numbers + 1, (const float[3]){0}, false);
        engine_return_copy(call, (*cache)->constants, sizeof(*cache)->constants);
    }
}

static int32_t count_layers(const dfx_cache *cache) {
    return cache->rows * DFX_ATLAS_COLUMNS / layer_slots(&cache->info);
}

void ground_take_changes(void *instance, engine_call *call) {
    dfx_cache *cache = *cache_of(instance, call);
    if (!cache || !dfx_cache_has_changes(cache)) {
        return;
    }
    uint8_t *changed = engine_return_bytes(call, (size_t)cache->level_count + (size_t)count_layers(cache));
    if (!changed) {
        return;
    }
    ground_write_coat(instance, cache);
    for (int level = 0; level < cache->level_count; level++) {
        changed[level] = !dfx_rect_is_empty(cache->levels[level].changed);
    }
    for (int32_t slot = 0; slot < count_layers(cache) * layer_slots(&cache->info); slot++) {
        changed[cache->level_count + slot / layer_slots(&cache->info)] |= cache->slots[slot].changed;
    }
    dfx_cache_uploaded(cache);
}

void ground_read_table(void *instance, engine_call *call) {
    const dfx_cache *cache = *cache_of(instance, call);
    if (cache) {
        engine_return_copy(call, cache->table[ground_whole(call->numbers[1], 0, cache->level_count - 1)],
                           sizeof *cache->table);
    }
}

/* A layer's slots lie one below the other. */
void ground_read_layer(void *instance, engine_call *call) {
    const dfx_cache *cache = *cache_of(instance, call);
    if (!cache) {
        return;
    }
    int32_t layer = (int32_t)ground_whole(call->numbers[1], 0, MOST_LAYERS);
    uint16_t *halves = engine_return_bytes(call, sizeof *halves * (size_t)layer_slots(&cache->info) * DFX_PAGE_HALVES);
    for (int32_t i = 0; halves && layer < count_layers(cache) && i < layer_slots(&cache->info); i++) {
        int32_t slot = layer * layer_slots(&cache->info) + i;
        if (slot == 0 || cache->slots[slot].level >= 0) {
            dfx_cache_encode(cache, slot, halves + i * DFX_PAGE_HALVES);
        }
    }
}
