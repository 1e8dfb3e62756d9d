/* Writes a first input for the target save, parcel or packet to standard output, in today's format. */
#include "stress/fuzz/field.h"

#include <depthfx/field_edit.h>
#include <depthfx/field_memory.h>
#include <depthfx/field_network.h>

static void print(const void *bytes, size_t size) {
    REQUIRE(fwrite(bytes, 1, size, stdout) == size);
}

static void roll(dfx_field *field, double x, double z) {
    const dfx_shape ball = {sizeof ball, .actor = 1, .position = {x, 0.32, z}, .radius = 0.05f};
    REQUIRE(dfx_field_advance(field, 0.05) == DFX_OK && dfx_field_press(field, &ball, 1) == DFX_OK);
}

/* With a watched area, a sweep, and tiles at rest, open and held. */
static void print_save(dfx_field *field) {
    REQUIRE(dfx_field_watch(field, (double[]){0, 0, 1, 1}, 1) == DFX_OK);
    REQUIRE(dfx_field_advance(field, 1) == DFX_OK && dfx_field_advance(field, 1) == DFX_OK);
    roll(field, 0.3, 0.9);
    roll(field, 0.35, 0.9);
    const save made = save_of(field);
    print(made.bytes, made.size);
    free(made.bytes);
}

static bool print_first(void *user, const dfx_parcel *parcel) {
    if ((*(int *)user)++ == 0) {
        print(parcel->bytes, parcel->byte_count);
    }
    return true;
}

static void print_parcel(dfx_field *field) {
    int kept = 0;
    REQUIRE(dfx_field_set_keeper(field, print_first, &kept) == DFX_OK);
    for (int step = 0; step < 100000 && kept == 0; step++) {
        roll(field, step, 5);
    }
    REQUIRE(kept > 0);
}

static uint64_t print_changes(dfx_field *field, uint64_t since) {
    dfx_packet packet = {sizeof packet};
    REQUIRE(dfx_field_write_changes(field, (double[]){0, 0, 2, 2}, since, 0, &packet) == DFX_OK);
    print(packet.bytes, packet.byte_count);
    return packet.revision;
}

/* The second erases some of the first's tiles. */
static void print_packets(dfx_field *field) {
    const uint64_t since = print_changes(field, 0);
    REQUIRE(dfx_field_clear(field, (double[]){0, 0, 0.64, 0.64}) == DFX_OK);
    roll(field, 0.3, 0.9);
    print_changes(field, since);
}

int main(int count, char **arguments) {
    REQUIRE(count == 2);
    test_host host;
    dfx_field *field = trodden_field((dfx_field_settings){.refill = 0.0002f}, &host);
    if (strcmp(arguments[1], "save") == 0) {
        print_save(field);
    } else if (strcmp(arguments[1], "parcel") == 0) {
        print_parcel(field);
    } else {
        print_packets(field);
    }
    finish_field(field, &host);
    return 0;
}
