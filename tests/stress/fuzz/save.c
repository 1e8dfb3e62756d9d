/* Saves of every version. One in four goes to a field that must resample it. */
#include "stress/fuzz/field.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    test_host host;
    dfx_field *field = trodden_field((dfx_field_settings){.preset = size % 3, .cell_size = size % 4 ? 0 : 0.03}, &host);
    offer(field, dfx_field_load, input, size);
    finish_field(field, &host);
    return 0;
}
