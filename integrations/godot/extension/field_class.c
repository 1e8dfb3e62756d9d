/* The library's field and its GPU cache, for internal/ground/field.gd, which documents each method. */
#include "engine.h"
#include "ground/cache.h"
#include "shared.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LAYERS = 256, /* that every GPU has */
    MOST_ATLAS_HEIGHT = MOST_LAYERS * DFX_LAYER_SLOTS / DFX_ATLAS_COLUMNS * DFX_PAGE_SIDE
};

typedef struct ground {
    dfx_field *field;
    dfx_services services;
    dfx_cache cache;
} ground;

static void log_error(void *user, dfx_result result, const char *message) {
    (void)user;
    (void)result;
    engine_log_error(message);
}

static int64_t whole(double number, double least, double most) {
    return (int64_t)fmin(fmax(number, least), most);
}

static void release(void *instance) {
    ground *self = instance;
    if (self->field) {
        dfx_cache_release(&self->cache);
        dfx_field_destroy(self->field);
    }
    memset(self, 0, sizeof *self);
}

static dfx_result start(ground *self, const dfx_field_settings *settings) {
    const dfx_host host = {.size = sizeof host, .log = log_error};
    DFX_TRY(dfx_services_init(&self->services, &host, "DepthFXGround"));
    DFX_TRY(dfx_field_create(settings, &host, &self->field));
    return dfx_cache_init(&self->cache, &self->services, self->field, MOST_ATLAS_HEIGHT);
}

static void create(void *instance, engine_call *call) {
    const dfx_field_settings settings = {.size = sizeof settings,
                                         .preset = (uint32_t)whole(call->numbers[0], 0, UINT32_MAX),
                                         .cell_size = call->numbers[1],
                                         .depth = (float)call->numbers[2]};
    release(instance);
    dfx_result result = start(instance, &settings);
    if (result != DFX_OK) {
        release(instance);
    }
    engine_return_number(call, result);
}

static void set_base(void *instance, engine_call *call) {
    const ground *self = instance;
    uint32_t count = (uint32_t)(call->byte_count / (3 * sizeof(float)));
    const dfx_ground_mesh mesh = {.size = sizeof mesh,
                                  .vertex_count = count,
                                  .index_count = count,
                                  .position = {call->numbers[0], call->numbers[1], call->numbers[2]},
                                  .vertices = (const void *)call->bytes};
    dfx_field_set_mesh(self->field, &mesh);
}

static void advance(void *instance, engine_call *call) {
    const ground *self = instance;
    dfx_field_set_refill(self->field, (float)call->numbers[1]);
    dfx_field_advance(self->field, call->numbers[0]);
}

static void get_time(void *instance, engine_call *call) {
    const ground *self = instance;
    dfx_field_info info = {.size = sizeof info};
    dfx_field_get_info(self->field, &info);
    engine_return_number(call, info.time);
}

static void return_copy(engine_call *call, const void *memory, size_t size) {
    void *room = engine_return_bytes(call, size);
    if (room) {
        memcpy(room, memory, size);
    }
}

static void query(void *instance, engine_call *call) {
    const ground *self = instance;
    dfx_field_sample at = {.size = sizeof at};
    if (dfx_field_query(self->field, call->numbers[0], call->numbers[1], &at) == DFX_OK && at.covered) {
        const double values[] = {at.height, at.ground_height, at.normal[0], at.normal[1], at.normal[2],
                                 at.dent,   at.packing,       at.actor,     at.time};
        return_copy(call, values, sizeof values);
    }
}

static void save(void *instance, engine_call *call) {
    const ground *self = instance;
    size_t size = 0;
    void *room = dfx_field_save(self->field, NULL, 0, &size) == DFX_OK ? engine_return_bytes(call, size) : NULL;
    if (room) {
        dfx_field_save(self->field, room, size, &size);
    }
}

static void load(void *instance, engine_call *call) {
    const ground *self = instance;
    engine_return_number(call,
                         dfx_field_load(self->field, call->bytes ? call->bytes : (const void *)"", call->byte_count));
}

/* A capture's channel is a byte, or that byte over 255 as a half float. */
static uint32_t channel_of(const uint8_t *pixel, size_t pixel_size, int channel) {
    uint16_t half = 0;
    if (pixel_size < 4 * sizeof half) {
        return pixel[channel];
    }
    memcpy(&half, pixel + 2 * channel, sizeof half);
    uint64_t scaled = (uint64_t)(1024u + (half & 1023u)) << (half >> 10 & 31); /* the value times 2^25 */
    return (uint32_t)((scaled * 255 + (1u << 24)) >> 25);
}

/* The camera looks up with +Z at the top of its picture; nearness runs from 1 at the level to 0 at `span` above it. */
static void decode(const uint8_t *pixels, size_t pixel_size, size_t width, size_t height, float span, float *heights) {
    for (size_t row = 0; row < height; row++) {
        const uint8_t *pixel = pixels + (height - 1 - row) * width * pixel_size;
        for (size_t column = 0; column < width; column++, pixel += pixel_size) {
            uint32_t code = channel_of(pixel, pixel_size, 0) << 16 | channel_of(pixel, pixel_size, 1) << 8 |
                            channel_of(pixel, pixel_size, 2);
            *heights++ = code == 0 ? DFX_NO_HEIGHT : span * (1 - (float)code * 0x1p-24f);
        }
    }
}

static void press(void *instance, engine_call *call) {
    const ground *self = instance;
    const double *given = call->numbers;
    dfx_capture capture = {
        .size = sizeof capture,
        .actor = (uint32_t)whole(given[0], 0, UINT32_MAX),
        .flags = (uint32_t)whole(given[1], 0, UINT32_MAX),
        .first_cell = {(int32_t)whole(given[2], INT32_MIN, INT32_MAX), (int32_t)whole(given[3], INT32_MIN, INT32_MAX)},
        .columns = (uint32_t)whole(given[4], 1, DFX_MAX_PRESS_CELLS),
        .rows = (uint32_t)whole(given[5], 1, DFX_MAX_PRESS_CELLS),
        .samples = DFX_CAPTURE_SAMPLES,
        .level = given[6],
        .top = (float)given[8],
        .age = (float)given[9],
        .position = {given[10], given[11], given[12]}};
    size_t width = (size_t)capture.columns * DFX_CAPTURE_SAMPLES;
    size_t height = (size_t)capture.rows * DFX_CAPTURE_SAMPLES;
    size_t pixel_size = call->byte_count / (width * height);
    float *heights = pixel_size >= 3 ? malloc(width * height * sizeof *heights) : NULL;
    if (!heights) {
        engine_log_error("depthfx: a presser's capture is incomplete, or there is no memory for it.");
        return;
    }
    decode(call->bytes, pixel_size, width, height, (float)given[7], heights);
    capture.underside = heights;
    dfx_field_press_capture(self->field, &capture);
    free(heights);
}

static void update_cache(void *instance, engine_call *call) {
    ground *self = instance;
    if (self->field) {
        dfx_cache_update(&self->cache, call->numbers, (const float[3]){0}, call->numbers[3] != 0);
        return_copy(call, self->cache.constants, sizeof self->cache.constants);
    }
}

static int32_t count_layers(const ground *self) {
    return self->cache.rows * DFX_ATLAS_COLUMNS / DFX_LAYER_SLOTS;
}

static void take_changes(void *instance, engine_call *call) {
    ground *self = instance;
    if (!self->field || !dfx_cache_has_changes(&self->cache)) {
        return;
    }
    uint8_t *changed = engine_return_bytes(call, DFX_CACHE_LEVELS + (size_t)count_layers(self));
    if (!changed) {
        return;
    }
    for (int level = 0; level < DFX_CACHE_LEVELS; level++) {
        changed[level] = !dfx_rect_is_empty(self->cache.levels[level].changed);
    }
    for (int32_t slot = 0; slot < count_layers(self) * DFX_LAYER_SLOTS; slot++) {
        changed[DFX_CACHE_LEVELS + slot / DFX_LAYER_SLOTS] |= self->cache.slots[slot].changed;
    }
    dfx_cache_uploaded(&self->cache);
}

static void read_table(void *instance, engine_call *call) {
    const ground *self = instance;
    return_copy(call, self->cache.table[whole(call->numbers[0], 0, DFX_CACHE_LEVELS - 1)], sizeof *self->cache.table);
}

/* A layer's slots lie one below the other. */
static void read_layer(void *instance, engine_call *call) {
    const ground *self = instance;
    int32_t layer = (int32_t)whole(call->numbers[0], 0, MOST_LAYERS);
    uint16_t *halves = engine_return_bytes(call, sizeof *halves * DFX_LAYER_SLOTS * DFX_PAGE_HALVES);
    for (int32_t i = 0; halves && layer < count_layers(self) && i < DFX_LAYER_SLOTS; i++) {
        int32_t slot = layer * DFX_LAYER_SLOTS + i;
        if (slot == 0 || self->cache.slots[slot].level >= 0) {
            dfx_cache_encode(&self->cache, slot, halves + i * DFX_PAGE_HALVES);
        }
    }
}

static engine_method methods[] = {{"create", create, 0, 3},
                                  {"set_base", set_base, 1, 3},
                                  {"advance", advance, 0, 2},
                                  {"get_time", get_time, 0, 0},
                                  {"query", query, 0, 2},
                                  {"save", save, 0, 0},
                                  {"load", load, 1, 0},
                                  {"press", press, 1, 13},
                                  {"update_cache", update_cache, 0, 4},
                                  {"take_changes", take_changes, 0, 0},
                                  {"read_table", read_table, 0, 1},
                                  {"read_layer", read_layer, 0, 1}};

const engine_class field_class = {"DepthFXNativeField", sizeof(ground), release, methods,
                                  sizeof methods / sizeof *methods};
