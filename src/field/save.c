/* Saves, as docs/field.md describes them. A load builds a second store, and swaps it in once all is well. */
#include "field/codec.h"
#include "field/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    VERSION = 1,
    PREAMBLE_BYTES = 20,
    CHECKSUM_BYTES = 4,
    MAX_TILE = (DFX_MAX_CELL + 2 * DFX_MAX_SWEEP_CELLS) / DFX_TILE_CELLS
};

static const uint8_t MAGIC[8] = {'D', 'F', 'X', 'F', 'I', 'E', 'L', 'D'};

/* CRC-32, as in zlib and PNG. */
static uint32_t checksum(const uint8_t *bytes, size_t count) {
    uint32_t table[256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) {
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xedb88320u : 0);
        }
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        sum = sum >> 8 ^ table[(sum ^ bytes[i]) & 0xff];
    }
    return ~sum;
}

/* ---- Writing. Bytes past the capacity are only counted. */

typedef struct writer {
    uint8_t *bytes;
    size_t capacity;
    size_t length;
} writer;

static void put_bytes(writer *out, const uint8_t *bytes, size_t count) {
    if (out->bytes && out->length + count <= out->capacity) {
        memcpy(out->bytes + out->length, bytes, count);
    }
    out->length += count;
}

static void put_integer(writer *out, uint64_t value, size_t count) {
    uint8_t bytes[8];
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
    put_bytes(out, bytes, count);
}

static void put_double(writer *out, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_integer(out, bits, 8);
}

/* A list's length comes first but is known last. */
static void put_count_at(const writer *out, size_t place, uint64_t count, size_t bytes) {
    put_integer(&(writer){out->bytes, out->capacity, place}, count, bytes);
}

static void put_tiles(writer *out, dfx_store *store) {
    size_t start = out->length;
    uint32_t count = 0;
    put_integer(out, 0, 4);
    for (dfx_link *link = store->by_age.oldest; link; link = link->newer) {
        const dfx_stored_tile *tile = DFX_ITEM(link, dfx_stored_tile, by_age);
        if (dfx_store_peak(store, tile) > 0) {
            dfx_cells cells;
            uint8_t code[DFX_MAX_CODE_BYTES];
            dfx_store_read(store, tile, &cells);
            size_t length = dfx_encode_cells(&cells, code);
            put_integer(out, (uint32_t)tile->x, 4);
            put_integer(out, (uint32_t)tile->z, 4);
            put_integer(out, length, 2);
            put_bytes(out, code, length);
            count++;
        }
    }
    put_count_at(out, start, count, 4);
}

static void put_queue(writer *out, const dfx_store *store, const dfx_list *queue) {
    size_t start = out->length;
    uint32_t count = 0;
    put_integer(out, 0, 4);
    for (dfx_link *link = queue->oldest; link; link = link->newer) {
        const dfx_stored_tile *tile = DFX_ITEM(link, dfx_stored_tile, in_queue);
        if (dfx_store_peak(store, tile) > 0) {
            put_integer(out, (uint32_t)tile->unsettled.x, 4);
            put_integer(out, (uint32_t)tile->unsettled.z, 4);
            put_integer(out, (uint32_t)tile->unsettled.columns, 1);
            put_integer(out, (uint32_t)tile->unsettled.rows, 1);
            count++;
        }
    }
    put_count_at(out, start, count, 4);
}

dfx_result dfx_field_save(dfx_field *field, void *buffer, size_t capacity, size_t *size) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!size) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "size is NULL. Pass the address of a size_t.");
    }
    writer out = {buffer, capacity, 0};
    put_bytes(&out, MAGIC, sizeof MAGIC);
    put_integer(&out, VERSION, 4);
    put_integer(&out, 0, 8);
    put_double(&out, field->material.cell_size);
    put_double(&out, field->material.depth);
    put_double(&out, field->store->time);
    put_double(&out, field->partial_snowfall);
    put_double(&out, field->compacted);
    put_tiles(&out, field->store);
    for (int queue = 0; queue < DFX_QUEUE_COUNT; queue++) {
        put_queue(&out, field->store, &field->store->queues[queue]);
    }
    *size = out.length + CHECKSUM_BYTES;
    if (!buffer) {
        return DFX_OK;
    }
    if (*size > capacity) {
        return DFX_FAIL(&field->services, DFX_ERROR_LIMIT,
                        "the save takes %.0f bytes, and capacity is %.0f. Pass NULL first to learn its size.",
                        (double)*size, (double)capacity);
    }
    put_count_at(&out, PREAMBLE_BYTES - 8, *size, 8);
    put_integer(&out, checksum(buffer, out.length), CHECKSUM_BYTES);
    return DFX_OK;
}

/* ---- Reading. Past the end everything reads as zero, and `overran` is set. */

typedef struct reader {
    const uint8_t *next;
    size_t left;
    bool overran;
} reader;

static const uint8_t *get_bytes(reader *in, size_t count) {
    if (count > in->left) {
        in->overran = true;
        return NULL;
    }
    in->next += count;
    in->left -= count;
    return in->next - count;
}

static uint64_t get_integer(reader *in, size_t count) {
    const uint8_t *bytes = get_bytes(in, count);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < count; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static int32_t get_coordinate(reader *in) {
    int64_t value = (int64_t)get_integer(in, 4);
    return (int32_t)(value > INT32_MAX ? value - (INT64_C(1) << 32) : value);
}

static double get_double(reader *in) {
    uint64_t bits = get_integer(in, 8);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static dfx_result damaged(dfx_services *services, const char *how) {
    return DFX_FAIL(services, DFX_ERROR_DATA, "the save is damaged: %s. Load another copy.", how);
}

/* Leaves `in` holding what lies between the preamble and the checksum. */
static dfx_result open_save(dfx_services *services, const uint8_t *save, size_t size, reader *in) {
    if (size > 0 && memcmp(save, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) != 0) {
        return DFX_FAIL(services, DFX_ERROR_DATA, "this is not a field's save. Pass what dfx_field_save wrote.");
    }
    *in = (reader){.next = save, .left = size};
    get_bytes(in, sizeof MAGIC);
    uint64_t version = get_integer(in, 4);
    uint64_t length = get_integer(in, 8);
    if (!in->overran && version > VERSION) {
        return DFX_FAIL(services, DFX_ERROR_DATA,
                        "the save has version %u, newer than this library's %d. Update depthfx.", (unsigned)version,
                        VERSION);
    }
    if (size < PREAMBLE_BYTES + CHECKSUM_BYTES || length > size) {
        return DFX_FAIL(services, DFX_ERROR_DATA, "the save is truncated after %.0f bytes. Pass all of it.",
                        (double)size);
    }
    if (length < size) {
        return damaged(services, "it is longer than it says, as after being written in text mode");
    }
    in->left -= CHECKSUM_BYTES;
    reader tail = {.next = save + size - CHECKSUM_BYTES, .left = CHECKSUM_BYTES};
    if (version == 0 || get_integer(&tail, CHECKSUM_BYTES) != checksum(save, size - CHECKSUM_BYTES)) {
        return damaged(services, "its checksum is wrong");
    }
    return DFX_OK;
}

static dfx_result get_tiles(dfx_field *field, reader *in, dfx_store *store) {
    for (uint64_t count = get_integer(in, 4); count > 0; count--) {
        int32_t x = get_coordinate(in);
        int32_t z = get_coordinate(in);
        size_t length = (size_t)get_integer(in, 2);
        const uint8_t *code = get_bytes(in, length);
        dfx_cells cells;
        if (in->overran || length > DFX_MAX_CODE_BYTES || !dfx_decode_cells(&cells, code, length)) {
            return damaged(&field->services, "a tile cannot be read");
        }
        if (llabs(x) > MAX_TILE || llabs(z) > MAX_TILE || dfx_store_find(store, x, z)) {
            return damaged(&field->services, "a tile is out of place");
        }
        DFX_TRY(dfx_store_add(store, x, z, &cells, code, length));
        if (dfx_store_find(store, x, z)->lowest < -field->material.depth_steps) {
            return damaged(&field->services, "a dent is deeper than the layer");
        }
        if (store->units.used > field->budget / DFX_UNIT_BYTES) {
            return DFX_FAIL(&field->services, DFX_ERROR_LIMIT,
                            "the save's tracks do not fit in %.0f bytes. Raise the field's memory_budget.",
                            (double)field->budget);
        }
    }
    return DFX_OK;
}

static dfx_result get_queue(dfx_field *field, reader *in, dfx_store *store, dfx_queue queue) {
    for (uint64_t count = get_integer(in, 4); count > 0; count--) {
        dfx_cell_rect cells;
        cells.x = get_coordinate(in);
        cells.z = get_coordinate(in);
        cells.columns = (int32_t)get_integer(in, 1);
        cells.rows = (int32_t)get_integer(in, 1);
        dfx_stored_tile *tile =
            dfx_store_find(store, dfx_floor_divide(cells.x, DFX_TILE_CELLS), dfx_floor_divide(cells.z, DFX_TILE_CELLS));
        if (in->overran || !tile || dfx_cell_rect_is_empty(cells)) {
            return damaged(&field->services, "it has a slump without a tile");
        }
        if (field->material.slumps) {
            dfx_store_unsettle(store, tile, dfx_cell_rect_intersect(cells, dfx_cell_rect_of_tile(tile->x, tile->z)),
                               queue);
        }
    }
    return DFX_OK;
}

static dfx_result fill_store(dfx_field *field, reader *in, dfx_store *store) {
    store->snowfall = field->store->snowfall;
    store->revision = store->first_logged = field->store->revision + 1;
    DFX_TRY(get_tiles(field, in, store));
    for (int queue = 0; queue < DFX_QUEUE_COUNT; queue++) {
        DFX_TRY(get_queue(field, in, store, (dfx_queue)queue));
    }
    return in->overran || in->left > 0 ? damaged(&field->services, "its parts do not add up") : DFX_OK;
}

dfx_result dfx_field_load(dfx_field *field, const void *save, size_t size) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_services *services = &field->services;
    if (!save) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "save is NULL. Pass what dfx_field_save wrote.");
    }
    reader in;
    DFX_TRY(open_save(services, save, size, &in));
    double cell_size = get_double(&in);
    double depth = get_double(&in);
    double time = get_double(&in);
    double partial_snowfall = get_double(&in);
    double compacted = get_double(&in);
    if (in.overran || !(time >= 0 && time <= DFX_MAX_CLOCK && partial_snowfall >= 0 && partial_snowfall < 1) ||
        !isfinite(compacted)) {
        return damaged(services, "its header makes no sense");
    }
    if (cell_size != field->material.cell_size || depth != field->material.depth) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "the save has cell_size %.17g and depth %.9g, but the field %.17g and %.9g. Create the field "
                        "with the save's.",
                        cell_size, depth, field->material.cell_size, field->material.depth);
    }
    dfx_store *store = dfx_store_create(services, field->budget);
    dfx_result result = store ? fill_store(field, &in, store) : DFX_ERROR_MEMORY;
    dfx_store_destroy(result == DFX_OK ? field->store : store);
    if (result == DFX_OK) {
        store->time = time;
        field->store = store;
        field->partial_snowfall = partial_snowfall;
        field->compacted = compacted;
        dfx_sweeps_clear(&field->sweeps, services);
    }
    return result;
}
