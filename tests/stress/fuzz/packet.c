/* Packets, one after another: each starts at its magic. */
#include "stress/fuzz/field.h"

#include <depthfx/field_network.h>

enum { MAGIC_BYTES = 8, MOST_PACKETS = 8 };

static dfx_result apply_twice(dfx_field *field, const void *bytes, size_t size) {
    const dfx_result result = dfx_field_apply_changes(field, bytes, size);
    const save once = save_of(field);
    REQUIRE(dfx_field_apply_changes(field, bytes, size) == result);
    REQUIRE(saves_as(field, once));
    free(once.bytes);
    return result;
}

static size_t first_packets_size(const uint8_t *input, size_t size) {
    for (size_t i = 1; i + MAGIC_BYTES <= size; i++) {
        if (memcmp(input + i, "DFXDELTA", MAGIC_BYTES) == 0) {
            return i;
        }
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    test_host host;
    dfx_field *field = trodden_field((dfx_field_settings){.preset = size % 3}, &host);
    for (size_t count = 0, done = 0; count < MOST_PACKETS && done < size; count++) {
        const size_t length = first_packets_size(input + done, size - done);
        offer(field, apply_twice, input + done, length);
        done += length;
    }
    finish_field(field, &host);
    return 0;
}
