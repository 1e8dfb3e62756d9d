#include "stress/fuzz/field.h"

/* Of the frames in docs/field-formats.md. */
enum { LENGTH_AT = 12, LEAST_SIZE = 24, CHECKSUM_BYTES = 4 };

save save_of(dfx_field *field) {
    save made = {0};
    REQUIRE(dfx_field_save(field, NULL, 0, &made.size) == DFX_OK);
    made.bytes = malloc(made.size);
    REQUIRE(dfx_field_save(field, made.bytes, made.size, &made.size) == DFX_OK);
    return made;
}

bool saves_as(dfx_field *field, save expected) {
    const save made = save_of(field);
    const bool same = made.size == expected.size && memcmp(made.bytes, expected.bytes, made.size) == 0;
    free(made.bytes);
    return same;
}

/* The numbers are little-endian, as here. */
static void seal(save frame) {
    memcpy(frame.bytes + LENGTH_AT, &(uint64_t){frame.size}, 8);
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < frame.size - CHECKSUM_BYTES; i++) {
        sum ^= frame.bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            sum = sum >> 1 ^ (sum & 1) * 0xedb88320u;
        }
    }
    memcpy(frame.bytes + frame.size - CHECKSUM_BYTES, &(uint32_t){~sum}, CHECKSUM_BYTES);
}

typedef struct tour {
    dfx_field *field;
    int32_t last[2];
} tour;

static void read_tile(void *user, int32_t x, int32_t z) {
    tour *visited = user;
    dfx_tile tile = {sizeof tile};
    REQUIRE(dfx_field_read_tile(visited->field, x, z, &tile) == DFX_OK);
    *visited = (tour){visited->field, {x, z}};
}

/* Errors are allowed: the clock may have run out, and the origin may lie beyond where anything can press. */
static void play(dfx_field *field) {
    tour visited = {field};
    dfx_field_info info = {sizeof info};
    REQUIRE(dfx_field_visit_tiles(field, (int32_t[]){-64, -64, 64, 64}, 0, read_tile, &visited) == DFX_OK);
    REQUIRE(dfx_field_get_info(field, &info) == DFX_OK);
    const double x = (visited.last[0] + 0.5) * DFX_TILE_CELLS * info.cell_size - info.origin[0];
    const double z = (visited.last[1] + 0.5) * DFX_TILE_CELLS * info.cell_size - info.origin[2];
    const dfx_shape ball = {sizeof ball, .actor = 1, .position = {x, info.depth - info.origin[1], z},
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

static void try_reading(dfx_field *field, field_reader *read, save given) {
    const save before = save_of(field);
    if (read(field, given.bytes, given.size) == DFX_OK) {
        play(field);
    } else {
        REQUIRE(saves_as(field, before));
    }
    free(before.bytes);
}

void offer(dfx_field *field, field_reader *read, const uint8_t *bytes, size_t size) {
    const save copy = {memcpy(malloc(size), bytes, size), size};
    try_reading(field, read, copy);
    if (size >= LEAST_SIZE) {
        seal(copy);
        try_reading(field, read, copy);
    }
    free(copy.bytes);
}

dfx_field *trodden_field(dfx_field_settings settings, test_host *host) {
    dfx_field *field = NULL;
    test_host_init(host);
    settings.size = sizeof settings;
    settings.memory_budget = BUDGET;
    REQUIRE(dfx_field_create(&settings, &host->host, &field) == DFX_OK);
    const dfx_shape ball = {sizeof ball, .actor = 2, .position = {0.6, 0.3, 0.3}, .radius = 0.06f};
    REQUIRE(dfx_field_press(field, &ball, 1) == DFX_OK);
    return field;
}

void finish_field(dfx_field *field, const test_host *host) {
    check_round_trip(field);
    dfx_field_destroy(field);
    REQUIRE(host->live == 0 && host->peak_bytes < 4 * BUDGET);
}
