#include "field/store.h"

#include "field/codec.h"

#include <string.h>

enum {
    BLOCK_BYTES = DFX_UNIT_BYTES - 8,
    OPEN_TILE_BYTES = 5700,  /* at least sizeof(dfx_open_tile), and the same on every platform */
    FIXED_BYTES = 512 << 10, /* for the field itself, and for the working memory of an ordinary press */
    FEW_OPEN_TILES = 256
};

/* A tile that is opened again within this many seconds should have stayed open. */
static const double IN_USE_SECONDS = 0.75;

typedef struct dfx_code_block {
    struct dfx_code_block *next;
    uint8_t bytes[BLOCK_BYTES];
} dfx_code_block;

_Static_assert(sizeof(dfx_stored_tile) <= DFX_UNIT_BYTES, "a tile takes one unit");
_Static_assert(sizeof(dfx_code_block) <= DFX_UNIT_BYTES, "a block takes one unit");
_Static_assert(sizeof(dfx_open_tile) <= OPEN_TILE_BYTES, "the budget counts whole open tiles");

/* A quarter of what is left for tracks goes to open tiles, and eleven sixteenths to units. The table takes the rest. */
dfx_store *dfx_store_create(dfx_services *services, uint64_t budget) {
    dfx_store *store = dfx_allocate(services, 1, sizeof *store);
    if (store) {
        store->services = services;
        uint64_t for_tracks = budget - FIXED_BYTES;
        store->max_open = (uint32_t)(for_tracks / 4 / OPEN_TILE_BYTES);
        store->max_units = (size_t)(for_tracks / 16 * 11 / DFX_UNIT_BYTES);
        store->revision = 1;
    }
    return store;
}

static void release_open_tiles(dfx_store *store, const dfx_list *list) {
    for (dfx_link *link = list->oldest, *next; link; link = next) {
        next = link->newer;
        dfx_release(store->services, DFX_ITEM(link, dfx_open_tile, by_use));
    }
}

void dfx_store_destroy(dfx_store *store) {
    if (store) {
        release_open_tiles(store, &store->open);
        release_open_tiles(store, &store->spare);
        dfx_pool_free(&store->units, store->services);
        dfx_release(store->services, store->tiles.buckets);
        dfx_release(store->services, store);
    }
}

size_t dfx_store_bytes(const dfx_store *store) {
    return sizeof *store + dfx_pool_bytes(&store->units) + store->tiles.bucket_count * sizeof(dfx_bucket) +
           (store->open.count + store->spare.count) * sizeof(dfx_open_tile);
}

dfx_stored_tile *dfx_store_find(const dfx_store *store, int32_t x, int32_t z) {
    return (dfx_stored_tile *)dfx_table_find(&store->tiles, dfx_key((uint32_t)x, (uint32_t)z));
}

int16_t dfx_store_fallen(const dfx_store *store, const dfx_stored_tile *tile) {
    uint64_t fallen = store->snowfall - tile->snowfall;
    return (int16_t)(fallen < DFX_MAX_OFFSET ? fallen : DFX_MAX_OFFSET);
}

int32_t dfx_store_peak(const dfx_store *store, const dfx_stored_tile *tile) {
    return dfx_max(dfx_max(-tile->lowest, tile->highest) - dfx_store_fallen(store, tile), 0);
}

/* ---- Code */

static size_t blocks_for(size_t length) {
    return (length + BLOCK_BYTES - 1) / BLOCK_BYTES;
}

/* The units must have been reserved. */
static void keep_code(dfx_store *store, dfx_stored_tile *tile, const uint8_t *code, size_t length) {
    dfx_code_block **link = &tile->code;
    for (size_t done = 0; done < length; done += BLOCK_BYTES) {
        *link = dfx_pool_take(&store->units);
        memcpy((*link)->bytes, code + done, length - done < BLOCK_BYTES ? length - done : BLOCK_BYTES);
        link = &(*link)->next;
    }
    *link = NULL;
    tile->code_length = (uint16_t)length;
}

/* Tiles that meet at a corner never share a slot. */
static int decoded_slot(const dfx_stored_tile *tile) {
    return (int)((uint32_t)tile->x % 2 + (uint32_t)tile->z % 2 * 2);
}

static void drop_code(dfx_store *store, dfx_stored_tile *tile) {
    while (tile->code) {
        dfx_code_block *block = tile->code;
        tile->code = block->next;
        dfx_pool_give(&store->units, block);
    }
    if (store->decoded_tiles[decoded_slot(tile)] == tile) {
        store->decoded_tiles[decoded_slot(tile)] = NULL;
    }
}

static void decode(const dfx_stored_tile *tile, dfx_cells *cells) {
    uint8_t code[DFX_MAX_CODE_BYTES + BLOCK_BYTES];
    size_t length = 0;
    for (const dfx_code_block *block = tile->code; block; block = block->next) {
        memcpy(code + length, block->bytes, BLOCK_BYTES);
        length += BLOCK_BYTES;
    }
    dfx_decode_cells(cells, code, tile->code_length);
}

const dfx_cells *dfx_store_peek(dfx_store *store, const dfx_stored_tile *tile) {
    if (tile->open) {
        return &tile->open->cells;
    }
    int slot = decoded_slot(tile);
    if (store->decoded_tiles[slot] != tile) {
        decode(tile, &store->decoded[slot]);
        store->decoded_tiles[slot] = tile;
    }
    return &store->decoded[slot];
}

void dfx_store_read(dfx_store *store, const dfx_stored_tile *tile, dfx_cells *cells) {
    *cells = *dfx_store_peek(store, tile);
    dfx_cells_refill(cells, dfx_store_fallen(store, tile));
}

/* ---- Opening and closing */

static void spare_open_tile(dfx_store *store, dfx_stored_tile *tile) {
    dfx_list_remove(&store->open, &tile->open->by_use);
    dfx_list_append(&store->spare, &tile->open->by_use);
    tile->open = NULL;
}

static dfx_result close_least_used(dfx_store *store) {
    dfx_stored_tile *tile = DFX_ITEM(store->open.oldest, dfx_open_tile, by_use)->tile;
    uint8_t code[DFX_MAX_CODE_BYTES];
    size_t length = dfx_encode_cells(&tile->open->cells, code);
    DFX_TRY(dfx_pool_reserve(&store->units, store->services, blocks_for(length)));
    keep_code(store, tile, code, length);
    spare_open_tile(store, tile);
    return DFX_OK;
}

dfx_result dfx_store_shed(dfx_store *store) {
    if (store->spare.count == 0) {
        return close_least_used(store);
    }
    dfx_link *link = store->spare.newest;
    dfx_list_remove(&store->spare, link);
    dfx_release(store->services, DFX_ITEM(link, dfx_open_tile, by_use));
    return DFX_OK;
}

/* Beyond a few, more tiles are kept open only when closing them has proved a waste. */
static dfx_result provide_spare(dfx_store *store, bool closed_too_soon) {
    if (store->spare.count > 0) {
        return DFX_OK;
    }
    if (store->open.count >= store->max_open || (store->open.count >= FEW_OPEN_TILES && !closed_too_soon)) {
        if (DFX_ITEM(store->open.oldest, dfx_open_tile, by_use)->operation != store->operation) {
            return close_least_used(store);
        }
    }
    dfx_open_tile *open = dfx_allocate(store->services, 1, sizeof *open);
    if (!open) {
        return DFX_ERROR_MEMORY;
    }
    dfx_list_append(&store->spare, &open->by_use);
    return DFX_OK;
}

/* Also reserves `blocks` units for the tile's code. */
static dfx_result make_tile(dfx_store *store, int32_t x, int32_t z, size_t blocks, dfx_stored_tile **made) {
    DFX_TRY(dfx_table_reserve(&store->tiles, store->services));
    DFX_TRY(dfx_pool_reserve(&store->units, store->services, 1 + blocks));
    dfx_stored_tile *tile = dfx_pool_take(&store->units);
    *tile = (dfx_stored_tile){
        .entry.key = dfx_key((uint32_t)x, (uint32_t)z), .snowfall = store->snowfall, .used = -1, .x = x, .z = z};
    dfx_table_insert(&store->tiles, &tile->entry);
    dfx_list_append(&store->by_age, &tile->by_age);
    *made = tile;
    return DFX_OK;
}

static void attach_spare(dfx_store *store, dfx_stored_tile *tile) {
    dfx_open_tile *open = DFX_ITEM(store->spare.newest, dfx_open_tile, by_use);
    dfx_list_remove(&store->spare, &open->by_use);
    dfx_list_append(&store->open, &open->by_use);
    if (tile->code) {
        decode(tile, &open->cells);
        drop_code(store, tile);
    } else {
        memset(&open->cells, 0, sizeof open->cells);
    }
    memset(open->held, 0, sizeof open->held);
    open->most_held = 0;
    open->tile = tile;
    tile->open = open;
}

static void catch_up(dfx_store *store, dfx_stored_tile *tile) {
    dfx_open_tile *open = tile->open;
    int16_t fallen = dfx_store_fallen(store, tile);
    if (fallen > 0) {
        dfx_cells_refill(&open->cells, fallen);
        tile->lowest = dfx_refilled(tile->lowest, fallen);
        tile->highest = dfx_refilled(tile->highest, fallen);
        tile->snowfall = store->snowfall;
    }
    uint8_t beats = (uint8_t)(store->beat - open->beat < open->most_held ? store->beat - open->beat : open->most_held);
    for (int i = 0; beats > 0 && i < DFX_TILE_AREA; i++) {
        open->held[i] = (uint8_t)((open->held[i] > beats ? open->held[i] : beats) - beats);
    }
    open->most_held = (uint8_t)(open->most_held - beats);
    open->beat = store->beat;
}

dfx_result dfx_store_open_tile(dfx_store *store, dfx_stored_tile *tile) {
    if (!tile->open) {
        DFX_TRY(provide_spare(store, store->time - tile->used < IN_USE_SECONDS));
        attach_spare(store, tile);
    }
    dfx_list_renew(&store->open, &tile->open->by_use);
    tile->open->operation = store->operation;
    tile->used = store->time;
    catch_up(store, tile);
    return DFX_OK;
}

dfx_result dfx_store_open(dfx_store *store, dfx_cell_rect rect) {
    store->operation++;
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        dfx_stored_tile *tile = dfx_store_find(store, span.x, span.z);
        if (!tile) {
            /* The spare comes first, so that an error leaves no tile with neither cells nor code. */
            DFX_TRY(provide_spare(store, false));
            DFX_TRY(make_tile(store, span.x, span.z, 0, &tile));
        }
        DFX_TRY(dfx_store_open_tile(store, tile));
    }
    return DFX_OK;
}

/* ---- Changes */

static void log_change(dfx_store *store, dfx_stored_tile *tile) {
    tile->revision = ++store->revision;
    store->changes[tile->revision % DFX_CHANGE_LOG_LENGTH][0] = tile->x;
    store->changes[tile->revision % DFX_CHANGE_LOG_LENGTH][1] = tile->z;
}

void dfx_store_changed(dfx_store *store, dfx_stored_tile *tile) {
    dfx_cells_measure(&tile->open->cells, &tile->lowest, &tile->highest);
    log_change(store, tile);
}

dfx_result dfx_store_add(dfx_store *store, int32_t x, int32_t z, const dfx_cells *cells, const uint8_t *code,
                         size_t length) {
    dfx_stored_tile *tile = NULL;
    DFX_TRY(make_tile(store, x, z, blocks_for(length), &tile));
    keep_code(store, tile, code, length);
    dfx_cells_measure(cells, &tile->lowest, &tile->highest);
    return DFX_OK;
}

void dfx_store_remove(dfx_store *store, dfx_stored_tile *tile) {
    if (dfx_store_peak(store, tile) > 0) {
        log_change(store, tile);
    }
    if (tile->open) {
        spare_open_tile(store, tile);
    }
    drop_code(store, tile);
    dfx_store_settle(store, tile);
    dfx_list_remove(&store->by_age, &tile->by_age);
    dfx_table_remove(&store->tiles, &tile->entry);
    dfx_pool_give(&store->units, tile);
}

void dfx_store_unsettle(dfx_store *store, dfx_stored_tile *tile, dfx_cell_rect cells, dfx_queue queue) {
    if (dfx_cell_rect_is_empty(tile->unsettled)) {
        tile->queue = (uint8_t)queue;
        dfx_list_append(&store->queues[queue], &tile->in_queue);
    }
    tile->unsettled = dfx_cell_rect_unite(tile->unsettled, cells);
    tile->resting = 0;
}

void dfx_store_settle(dfx_store *store, dfx_stored_tile *tile) {
    if (!dfx_cell_rect_is_empty(tile->unsettled)) {
        dfx_list_remove(&store->queues[tile->queue], &tile->in_queue);
        tile->unsettled = (dfx_cell_rect){0};
    }
}
