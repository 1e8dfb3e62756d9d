/* Holds tiles as their code, and reads them. */
#include "field/store_code.h"

#include "field/records.h"

#include <string.h>

enum { BLOCK_BYTES = DFX_TILE_UNIT_BYTES - sizeof(dfx_unit), START_BYTES = sizeof(((dfx_stored_tile *)0)->code_start) };

typedef struct block {
    dfx_unit next;
    uint8_t bytes[BLOCK_BYTES];
} block;

size_t dfx_code_units(size_t length) {
    return (length + BLOCK_BYTES - 1 - START_BYTES) / BLOCK_BYTES;
}

void dfx_store_keep_code(dfx_store *store, dfx_stored_tile *tile, const uint8_t *code, size_t length) {
    memcpy(tile->code_start, code, length < START_BYTES ? length : START_BYTES);
    dfx_unit *link = &tile->code;
    for (size_t done = START_BYTES; done < length; done += BLOCK_BYTES) {
        *link = dfx_pool_take(&store->tiles.units);
        block *part = dfx_pool_at(&store->tiles.units, *link);
        if (length - done >= BLOCK_BYTES) {
            memcpy(part->bytes, code + done, BLOCK_BYTES);
        } else {
            memcpy(part->bytes, code + done, length - done);
        }
        link = &part->next;
    }
    *link = 0;
    tile->code_length = (uint16_t)length;
    store->saved_bytes += dfx_record_bytes(tile, length);
}

/* Tiles that meet at a corner never share a slot. */
static int decoded_slot(const dfx_stored_tile *tile) {
    return (int)((uint32_t)tile->entry.key[0] % 2 + (uint32_t)tile->entry.key[1] % 2 * 2);
}

void dfx_store_drop_code(dfx_store *store, dfx_stored_tile *tile) {
    if (tile->code_length == 0) {
        return;
    }
    store->saved_bytes -= dfx_record_bytes(tile, tile->code_length);
    tile->code_length = 0;
    while (tile->code) {
        dfx_unit unit = tile->code;
        tile->code = ((const block *)dfx_pool_at(&store->tiles.units, unit))->next;
        dfx_pool_give(&store->tiles.units, unit);
    }
    if (store->decoded_tiles[decoded_slot(tile)] == tile) {
        store->decoded_tiles[decoded_slot(tile)] = NULL;
    }
}

void dfx_store_code(const dfx_store *store, const dfx_stored_tile *tile, dfx_code *code) {
    const dfx_open_tile *open = dfx_store_open_tile(store, tile);
    if (open) {
        dfx_encode_cells(&open->cells, code);
        return;
    }
    code->length = tile->code_length;
    memcpy(code->bytes, tile->code_start, START_BYTES);
    uint8_t *next = code->bytes + START_BYTES;
    for (dfx_unit unit = tile->code; unit; next += BLOCK_BYTES) {
        const block *part = dfx_pool_at(&store->tiles.units, unit);
        memcpy(next, part->bytes, BLOCK_BYTES);
        unit = part->next;
    }
}

static void decode(const dfx_store *store, const dfx_stored_tile *tile, dfx_cells *cells, dfx_rows rows) {
    dfx_code code;
    dfx_store_code(store, tile, &code);
    dfx_decode_cells(cells, &code, tile->range, rows);
}

const dfx_cells *dfx_store_peek(dfx_store *store, const dfx_stored_tile *tile, dfx_rows rows) {
    const dfx_open_tile *open = dfx_store_open_tile(store, tile);
    if (open) {
        return &open->cells;
    }
    int slot = decoded_slot(tile);
    bool is_known = store->decoded_tiles[slot] == tile;
    if (!is_known || store->decoded_rows[slot].first > rows.first || store->decoded_rows[slot].end < rows.end) {
        store->decoded_rows[slot] = is_known ? DFX_ALL_ROWS : rows;
        store->decoded_tiles[slot] = tile;
        decode(store, tile, &store->decoded[slot], store->decoded_rows[slot]);
    }
    return &store->decoded[slot];
}

void dfx_store_read(const dfx_store *store, const dfx_stored_tile *tile, dfx_cells *cells) {
    const dfx_open_tile *open = dfx_store_open_tile(store, tile);
    if (open) {
        dfx_cells_copy(cells, &open->cells);
    } else {
        decode(store, tile, cells, DFX_ALL_ROWS);
    }
    if (tile->snowfall != store->fallen) {
        dfx_cells_refill(cells, dfx_store_lag(store, tile->snowfall));
    }
}

void dfx_store_read_at(const dfx_store *store, int32_t x, int32_t z, dfx_cells *cells) {
    dfx_unit unit = dfx_store_find(store, x, z);
    if (unit) {
        dfx_store_read(store, dfx_store_tile(store, unit), cells);
    } else {
        dfx_cells_clear(cells);
    }
}

int32_t dfx_store_crest(const dfx_store *store, dfx_cell_rect rect) {
    int32_t crest = 0;
    for (dfx_span span = {.whole = rect}; dfx_span_next(&span);) {
        dfx_unit unit = dfx_store_find(store, span.x, span.z);
        const dfx_stored_tile *tile = unit ? dfx_store_tile(store, unit) : NULL;
        crest = tile ? dfx_max(crest, tile->range.highest - dfx_store_lag(store, tile->snowfall)) : crest;
    }
    return crest;
}

void dfx_store_unpack(const dfx_store *store, const dfx_stored_tile *tile, dfx_open_tile *open) {
    if (tile) {
        decode(store, tile, &open->cells, DFX_ALL_ROWS);
    } else {
        dfx_cells_clear(&open->cells);
    }
    open->range = tile ? tile->range : (dfx_range){0};
    open->snowfall = tile ? tile->snowfall : store->fallen;
    open->most_held = 0;
}

void dfx_store_catch_up(const dfx_store *store, dfx_open_tile *open) {
    int16_t lag = dfx_store_lag(store, open->snowfall);
    if (lag > 0) {
        dfx_cells_refill(&open->cells, lag);
        open->range = (dfx_range){dfx_refilled(open->range.lowest, lag), dfx_refilled(open->range.highest, lag)};
        open->snowfall = store->fallen;
    }
}

uint8_t dfx_store_read_held(const dfx_store *store, const dfx_open_tile *open, int32_t first, int32_t count,
                            uint8_t *held) {
    uint8_t passed = dfx_store_beats_passed(store, open);
    uint8_t most = 0;
    for (int32_t i = first; i < first + count; i++) {
        uint8_t left = (uint8_t)((open->held[i] > passed ? open->held[i] : passed) - passed);
        held[i] = left;
        most = left > most ? left : most;
    }
    return most;
}
