/* Any bytes are either refused, leaving the field as it was, or give a field that works and saves. Memory stays near
 * the budget, whatever they claim. */
#include "stress/fuzz/fuzz.h"
#include "support/testing.h"

#include <depthfx/field.h>

/* Of the format in docs/field.md. */
enum { LENGTH_AT = 12, CELL_SIZE_AT = 20, DEPTH_AT = 28, FIRST_TILE_AT = 64, LEAST_SIZE = 76, CHECKSUM_BYTES = 4 };
enum { BUDGET = 1 << 20 };

typedef struct save {
    uint8_t *bytes;
    size_t size;
} save;

static save save_of(dfx_field *field) {
    save made = {0};
    REQUIRE(dfx_field_save(field, NULL, 0, &made.size) == DFX_OK);
    made.bytes = malloc(made.size);
    REQUIRE(dfx_field_save(field, made.bytes, made.size, &made.size) == DFX_OK);
    return made;
}

static bool saves_as(dfx_field *field, save expected) {
    const save made = save_of(field);
    const bool same = made.size == expected.size && memcmp(made.bytes, expected.bytes, made.size) == 0;
    free(made.bytes);
    return same;
}

/* With a wrong length or checksum, no input would get past them. The numbers are little-endian, as here. */
static save sealed_copy(const uint8_t *input, size_t size) {
    const save copy = {memcpy(malloc(size), input, size), size};
    memcpy(copy.bytes + LENGTH_AT, &(uint64_t){size}, 8);
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size - CHECKSUM_BYTES; i++) {
        sum ^= copy.bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            sum = sum >> 1 ^ (sum & 1) * 0xedb88320u;
        }
    }
    memcpy(copy.bytes + size - CHECKSUM_BYTES, &(uint32_t){~sum}, CHECKSUM_BYTES);
    return copy;
}

/* Of the input's own cell size and depth, if a field can have them. */
static dfx_field *field_for(const uint8_t *input, size_t size, const dfx_host *host) {
    dfx_field_settings settings = {sizeof settings, size % 3, .memory_budget = BUDGET};
    dfx_field *field = NULL;
    if (size >= LEAST_SIZE) {
        double depth = 0;
        memcpy(&settings.cell_size, input + CELL_SIZE_AT, sizeof settings.cell_size);
        memcpy(&depth, input + DEPTH_AT, sizeof depth);
        settings.depth = fabs(depth) < 1e30 ? (float)depth : 0;
    }
    if (dfx_field_create(&settings, host, &field) != DFX_OK) {
        REQUIRE(dfx_field_create(&(dfx_field_settings){sizeof settings, .memory_budget = BUDGET}, host, &field) ==
                DFX_OK);
    }
    return field;
}

/* Errors are allowed: the clock may have run out, and a tile may lie beyond where anything can press. */
static void play_on_tile(dfx_field *field, const int32_t tile[2]) {
    dfx_field_info info = {sizeof info};
    REQUIRE(dfx_field_get_info(field, &info) == DFX_OK);
    const double x = (tile[0] + 0.5) * DFX_TILE_CELLS * info.cell_size;
    const double z = (tile[1] + 0.5) * DFX_TILE_CELLS * info.cell_size;
    const dfx_shape ball = {sizeof ball, .actor = 1, .position = {x, info.depth, z},
                            .radius = 4 * (float)info.cell_size};
    dfx_field_set_refill(field, (float)info.cell_size);
    dfx_field_advance(field, 0.05);
    dfx_field_press(field, &ball, 1);
    dfx_field_sample sample = {sizeof sample};
    if (dfx_field_query(field, x + 6 * info.cell_size, z, &sample) == DFX_OK) {
        REQUIRE(isfinite(sample.height) && sample.dent <= 1.001 * info.depth && sample.packing <= 1);
    }
}

static void check_round_trip(dfx_field *field) {
    const save made = save_of(field);
    REQUIRE(dfx_field_load(field, made.bytes, made.size) == DFX_OK);
    REQUIRE(saves_as(field, made));
    free(made.bytes);
}

static void try_load(dfx_field *field, const uint8_t *bytes, size_t size) {
    const save before = save_of(field);
    if (dfx_field_load(field, bytes, size) == DFX_OK) {
        int32_t tile[2];
        memcpy(tile, bytes + FIRST_TILE_AT, sizeof tile);
        play_on_tile(field, tile);
        check_round_trip(field);
    } else {
        REQUIRE(saves_as(field, before));
    }
    free(before.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    test_host host;
    test_host_init(&host);
    dfx_field *field = field_for(input, size, &host.host);
    try_load(field, input, size);
    if (size >= LEAST_SIZE) {
        const save sealed = sealed_copy(input, size);
        try_load(field, sealed.bytes, sealed.size);
        free(sealed.bytes);
    }
    dfx_field_destroy(field);
    REQUIRE(host.live == 0 && host.peak_bytes < 4 * BUDGET);
    return 0;
}
