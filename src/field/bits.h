/* Streams of bits, lowest first. */
#ifndef DFX_FIELD_BITS_H
#define DFX_FIELD_BITS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A buffer has this much room after its last byte. For reading, it holds zeros. */
enum { DFX_BITS_SLACK = 16 };

typedef struct dfx_bit_writer {
    uint8_t *next;
    uint64_t pending;
    uint32_t count;
} dfx_bit_writer;

typedef struct dfx_bit_reader {
    const uint8_t *bytes;
    uint32_t length; /* in bytes */
    uint32_t taken;  /* bits */
} dfx_bit_reader;

/* How many bits a value needs. */
static inline uint32_t dfx_bit_width(uint32_t value) {
#ifdef __GNUC__
    return 63 - (uint32_t)__builtin_clzll((uint64_t)value * 2 + 1);
#else
    uint32_t width = 0;
    for (; value; value >>= 1) {
        width++;
    }
    return width;
#endif
}

/* Turns the processor's byte order into little-endian, or back. */
static inline uint64_t dfx_little_endian(uint64_t word) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

static inline uint64_t dfx_load_word(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return dfx_little_endian(word);
}

/* Up to 56 bits. Always stores eight bytes, which is faster than a branch that cannot be predicted. */
static inline void dfx_put_bits(dfx_bit_writer *writer, uint64_t value, uint32_t count) {
    uint64_t pending = writer->pending | value << writer->count;
    uint32_t total = writer->count + count;
    uint64_t word = dfx_little_endian(pending);
    memcpy(writer->next, &word, sizeof word);
    writer->next += total / 8;
    writer->pending = pending >> total / 8 * 8;
    writer->count = total % 8;
}

/* The next 57 bits or more. Past the end they read as zero. */
static inline uint64_t dfx_peek_bits(const dfx_bit_reader *reader) {
    uint32_t first = reader->taken / 8;
    return dfx_load_word(reader->bytes + (first < reader->length ? first : reader->length)) >> reader->taken % 8;
}

/* Up to 32 bits. */
static inline uint32_t dfx_get_bits(dfx_bit_reader *reader, uint32_t count) {
    uint64_t ahead = dfx_peek_bits(reader);
    reader->taken += count;
    return (uint32_t)(ahead & ((UINT64_C(1) << count) - 1));
}

#endif
