/* What each camera's textures must hold. The first number of each call is the camera's. */
#include "ground.h"

#include <stdlib.h>

enum {
    MOST_LAYERS = 256, /* that every GPU has */
    MOST_ATLAS_HEIGHT = MOST_LAYERS * DFX_LAYER_SLOTS / DFX_ATLAS_COLUMNS * DFX_PAGE_SIDE
};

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
        *cache = calloc(1, sizeof **cache);
        if (*cache && dfx_cache_init(*cache, &self->services, self->field, MOST_ATLAS_HEIGHT) != DFX_OK) {
            drop(cache);
        }
    }
    if (*cache) {
        dfx_cache_update(*cache, call->numbers + 1, (const float[3]){0}, false);
        engine_return_copy(call, (*cache)->constants, sizeof(*cache)->constants);
    }
}

static int32_t count_layers(const dfx_cache *cache) {
    return cache->rows * DFX_ATLAS_COLUMNS / DFX_LAYER_SLOTS;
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
    for (int level = 0; level < cache->level_count; level++) {
        changed[level] = !dfx_rect_is_empty(cache->levels[level].changed);
    }
    for (int32_t slot = 0; slot < count_layers(cache) * DFX_LAYER_SLOTS; slot++) {
        changed[cache->level_count + slot / DFX_LAYER_SLOTS] |= cache->slots[slot].changed;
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
    int32_t layer = (int32_t)ground_whole(call->numbers[1], 0, MOST_LAYERS);
    uint16_t *halves = engine_return_bytes(call, sizeof *halves * DFX_LAYER_SLOTS * DFX_PAGE_HALVES);
    for (int32_t i = 0; cache && halves && layer < count_layers(cache) && i < DFX_LAYER_SLOTS; i++) {
        int32_t slot = layer * DFX_LAYER_SLOTS + i;
        if (slot == 0 || cache->slots[slot].level >= 0) {
            dfx_cache_encode(cache, slot, halves + i * DFX_PAGE_HALVES);
        }
    }
}
