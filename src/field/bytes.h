/* What saves, parcels and packets have in common: numbers as bytes, inside a frame with a version and a checksum. */
#ifndef DFX_FIELD_BYTES_H
#define DFX_FIELD_BYTES_H

#include "core/services.h"
#include "field/bits.h"

/* A kind of frame. */
typedef struct dfx_frame_kind {
    char magic[9];
    uint32_t version; /* the newest */
    const char *name; /* for messages */
    const char *source;
} dfx_frame_kind;

/* Bytes past the capacity are only counted. */
typedef struct dfx_writer {
    uint8_t *bytes;
    size_t capacity;
    size_t length;
} dfx_writer;

void dfx_put_bytes(dfx_writer *out, const void *bytes, size_t count);
void dfx_put_integer(dfx_writer *out, uint64_t value, size_t count);
void dfx_put_double(dfx_writer *out, double value);
/* Seven bits a byte, lowest first. */
void dfx_put_varying(dfx_writer *out, uint64_t value);
void dfx_put_signed(dfx_writer *out, int32_t value);

static inline uint32_t dfx_varying_bytes(uint32_t value) {
    return (dfx_bit_width(value | 1) + 6) / 7;
}

/* 0, -1, 1, -2 become 0, 1, 2, 3. */
static inline uint32_t dfx_fold_sign(int32_t value) {
    return (uint32_t)value << 1 ^ (value < 0 ? UINT32_MAX : 0);
}

void dfx_begin_frame(dfx_writer *out, const dfx_frame_kind *kind);
/* Sets *size, and seals the frame unless `out` only counts. Too small a capacity: DFX_ERROR_LIMIT. */
dfx_result dfx_end_frame(dfx_writer *out, const dfx_frame_kind *kind, dfx_services *services, size_t *size);

/* Once something has made no sense, `failed` is set and everything reads as zero. */
typedef struct dfx_reader {
    const uint8_t *next;
    size_t left;
    bool failed;
    uint32_t version;
    const dfx_frame_kind *kind;
    dfx_services *services;
} dfx_reader;

/* Checks the frame, and leaves `in` holding its contents. */
dfx_result dfx_open_frame(dfx_reader *in, const dfx_frame_kind *kind, dfx_services *services, const void *bytes,
                          size_t size);
/* Reports and returns DFX_ERROR_DATA. */
dfx_result dfx_damaged(const dfx_reader *in, const char *how);

const uint8_t *dfx_get_bytes(dfx_reader *in, size_t count);
uint64_t dfx_get_integer(dfx_reader *in, size_t count);
/* From `least` to `most`, and so never NaN. */
double dfx_get_double(dfx_reader *in, double least, double most);
uint64_t dfx_get_varying(dfx_reader *in, uint64_t most);
int32_t dfx_get_signed(dfx_reader *in);

#endif
