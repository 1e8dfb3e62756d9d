/* What the targets for a field's saves, parcels and packets share. */
#ifndef TESTS_FUZZ_FIELD_H
#define TESTS_FUZZ_FIELD_H

#include "stress/fuzz/fuzz.h"
#include "support/testing.h"

#include <depthfx/field.h>

enum { BUDGET = 1 << 20 };

typedef struct save {
    uint8_t *bytes; /* for the caller to free */
    size_t size;
} save;

save save_of(dfx_field *field);
bool saves_as(dfx_field *field, save expected);

typedef dfx_result field_reader(dfx_field *field, const void *bytes, size_t size);

/* Gives the reader the bytes as they are, and then with a right length and checksum, without which few would get past
 * those. Bytes that it refuses must change nothing, and any others must leave a field that works. */
void offer(dfx_field *field, field_reader *read, const uint8_t *bytes, size_t size);

/* With a print where the seeds have theirs. */
dfx_field *trodden_field(dfx_field_settings settings, test_host *host);

/* It loads its own save, nothing has leaked, and memory has stayed near the budget, whatever the bytes claimed. */
void finish_field(dfx_field *field, const test_host *host);

#endif
