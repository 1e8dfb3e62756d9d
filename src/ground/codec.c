/* Each offset is predicted from the cells to its left and above, by the median rule of LOCO-I (Weinberger, Seroussi
 * and Sapiro, 2000). The error goes in an exponential Golomb code whose order follows how rough those cells are. */
#include "ground/codec.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = DFX_TILE_CELLS, COLUMN_BITS = 5, MARK_BITS = 6, MAX_ZERO_BITS = 16 };

typedef struct bit_writer {
    uint8_t *next;
    uint64_t pending;
    uint32_t count;
} bit_writer;

typedef struct bit_reader {
    const uint8_t *code;
    size_t length;
    size_t taken; /* bytes; past `length` they read as zero */
    uint64_t pending;
    uint32_t count;
} bit_reader;

typedef struct guess {
    int32_t value;
    uint32_t order;
} guess;

/* Of a value that is not 0. */
static inline uint32_t highest_bit(uint32_t value) {
#ifdef __GNUC__
    return 31 - (uint32_t)__builtin_clz(value);
#else
    uint32_t bit = 0;
    while (value >>= 1) {
        bit++;
    }
    return bit;
#endif
}

static inline void put_bits(bit_writer *writer, uint32_t value, uint32_t count) {
    writer->pending |= (uint64_t)value << writer->count;
    writer->count += count;
    if (writer->count >= 32) {
        for (int i = 0; i < 4; i++) {
            *writer->next++ = (uint8_t)(writer->pending >> 8 * i);
        }
        writer->pending >>= 32;
        writer->count -= 32;
    }
}

static inline uint32_t peek_bits(bit_reader *reader) {
    if (reader->count < 32) {
        uint64_t word = 0;
        for (size_t i = 0; i < 4; i++) {
            word |= (uint64_t)(reader->taken + i < reader->length ? reader->code[reader->taken + i] : 0) << 8 * i;
        }
        reader->pending |= word << reader->count;
        reader->taken += 4;
        reader->count += 32;
    }
    return (uint32_t)reader->pending;
}

static inline uint32_t get_bits(bit_reader *reader, uint32_t count) {
    uint32_t value = peek_bits(reader) & (uint32_t)((UINT64_C(1) << count) - 1);
    reader->pending >>= count;
    reader->count -= count;
    return value;
}

static inline void put_value(bit_writer *writer, int32_t value, guess expected) {
    int32_t error = value - expected.value;
    uint32_t number = (uint32_t)(2 * abs(error) - (error < 0)) + (1u << expected.order);
    uint32_t bits = highest_bit(number);
    uint32_t zeros = bits - expected.order;
    put_bits(writer, 1u << zeros, zeros + 1);
    put_bits(writer, number - (1u << bits), bits);
}

static inline int32_t get_value(bit_reader *reader, guess expected) {
    uint32_t ahead = peek_bits(reader) | 1u << MAX_ZERO_BITS;
    uint32_t zeros = highest_bit(ahead & (0 - ahead));
    get_bits(reader, zeros + 1);
    uint32_t bits = zeros + expected.order;
    uint32_t number = get_bits(reader, bits) + (1u << bits) - (1u << expected.order);
    return expected.value + (number & 1 ? -(int32_t)(number / 2) - 1 : (int32_t)(number / 2));
}

static inline guess guess_offset(const int16_t *offsets, int x, int z) {
    int i = z * SIDE + x;
    int32_t left = x > 0 ? offsets[i - 1] : 0;
    int32_t above = z > 0 ? offsets[i - SIDE] : left;
    left = x > 0 ? left : above;
    int32_t corner = x > 0 && z > 0 ? offsets[i - SIDE - 1] : above;
    int32_t ahead = x < SIDE - 1 && z > 0 ? offsets[i - SIDE + 1] : above;
    int32_t roughness = abs(left - corner) + abs(above - corner) + abs(ahead - above);
    int32_t median = dfx_max(dfx_min(left + above - corner, dfx_max(left, above)), dfx_min(left, above));
    return (guess){median, highest_bit((uint32_t)dfx_min(roughness / 4, 2047) | 1) + (roughness > 0)};
}

/* Packing follows depth, so the better guide is the neighbour whose offset is nearer. */
static inline guess guess_packed(const dfx_cells *cells, int x, int z) {
    int i = z * SIDE + x;
    int32_t to_left = abs(cells->offsets[i] - (x > 0 ? cells->offsets[i - 1] : 0));
    int32_t to_above = abs(cells->offsets[i] - (z > 0 ? cells->offsets[i - SIDE] : 0));
    int32_t left = x > 0 ? cells->packed[i - 1] : 0;
    int32_t above = z > 0 ? cells->packed[i - SIDE] : 0;
    int32_t distance = dfx_min(to_left, to_above);
    return (guess){to_left <= to_above ? left : above, highest_bit((uint32_t)dfx_min(distance / 4, 127) | 1)};
}

/* Marks are numbered in the order in which they first appear. */
typedef struct mark_numbers {
    uint8_t of_index[DFX_MAX_MARKS + 1];
    uint8_t count;
    uint8_t last_index;
} mark_numbers;

static inline void put_mark(bit_writer *writer, const dfx_cells *cells, uint8_t index, mark_numbers *numbers) {
    put_bits(writer, index != numbers->last_index, 1);
    if (index == numbers->last_index) {
        return;
    }
    numbers->last_index = index;
    bool is_new = index != 0 && numbers->of_index[index] == 0;
    if (is_new) {
        numbers->of_index[index] = ++numbers->count;
    }
    put_bits(writer, numbers->of_index[index], MARK_BITS);
    if (is_new) {
        put_bits(writer, cells->marks[index].actor, 32);
        put_bits(writer, cells->marks[index].moment, 32);
    }
}

size_t dfx_encode_cells(const dfx_cells *cells, uint8_t code[DFX_MAX_CODE_BYTES]) {
    bit_writer writer = {.next = code};
    mark_numbers numbers = {0};
    for (int z = 0; z < SIDE; z++) {
        dfx_rect run = dfx_plane_bounds(&cells->offsets[z * SIDE], (dfx_rect){0, 0, SIDE, 1});
        put_bits(&writer, run.columns > 0, 1);
        if (run.columns > 0) {
            put_bits(&writer, (uint32_t)run.x, COLUMN_BITS);
            put_bits(&writer, (uint32_t)(run.x + run.columns - 1), COLUMN_BITS);
        }
        for (int x = run.x; x < run.x + run.columns; x++) {
            int i = z * SIDE + x;
            put_value(&writer, cells->offsets[i], guess_offset(cells->offsets, x, z));
            if (cells->offsets[i] < 0) {
                put_value(&writer, cells->packed[i], guess_packed(cells, x, z));
                put_mark(&writer, cells, cells->marked[i], &numbers);
            }
        }
    }
    for (uint32_t bit = 0; bit < writer.count; bit += 8) {
        *writer.next++ = (uint8_t)(writer.pending >> bit);
    }
    return (size_t)(writer.next - code);
}

static inline bool get_cell(bit_reader *reader, dfx_cells *cells, int x, int z, uint32_t *mark) {
    int i = z * SIDE + x;
    int32_t offset = get_value(reader, guess_offset(cells->offsets, x, z));
    if (abs(offset) > DFX_MAX_OFFSET) {
        return false;
    }
    cells->offsets[i] = (int16_t)offset;
    if (offset >= 0) {
        return true;
    }
    int32_t packed = get_value(reader, guess_packed(cells, x, z));
    if (get_bits(reader, 1)) {
        *mark = get_bits(reader, MARK_BITS);
    }
    if (*mark == cells->mark_count + 1) {
        cells->marks[*mark].actor = get_bits(reader, 32);
        cells->marks[*mark].moment = get_bits(reader, 32);
        cells->mark_count++;
    }
    cells->packed[i] = (uint8_t)packed;
    cells->marked[i] = (uint8_t)*mark;
    return packed >= 0 && packed <= dfx_min(-offset, UINT8_MAX) && *mark <= cells->mark_count;
}

bool dfx_decode_cells(dfx_cells *cells, const uint8_t *code, size_t length) {
    bit_reader reader = {.code = code, .length = length};
    uint32_t mark = 0;
    memset(cells, 0, sizeof *cells);
    for (int z = 0; z < SIDE; z++) {
        if (!get_bits(&reader, 1)) {
            continue;
        }
        int first = (int)get_bits(&reader, COLUMN_BITS);
        int last = (int)get_bits(&reader, COLUMN_BITS);
        for (int x = first; x <= last; x++) {
            if (!get_cell(&reader, cells, x, z, &mark)) {
                return false;
            }
        }
    }
    return reader.taken - reader.count / 8 == length;
}
