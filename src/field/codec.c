/* Each offset is predicted from the cells to its left and above, by the median rule of LOCO-I (Weinberger, Seroussi
 * and Sapiro, 2000). The error goes in an exponential Golomb code whose order follows how rough those cells are. */
#include "field/codec.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = DFX_TILE_CELLS, RUN_ORDER = 1, MARK_BITS = 6, PACKED_ORDER = 4, MAX_ZERO_BITS = 16 };

typedef struct bit_writer {
    uint8_t *next;
    uint64_t pending;
    uint32_t count;
} bit_writer;

typedef struct bit_reader {
    const uint8_t *code;
    size_t length;
    size_t taken; /* bits */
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

/* Always stores eight bytes, the unfinished one included, which is faster than a branch that cannot be predicted. */
static inline void put_bits(bit_writer *writer, uint32_t value, uint32_t count) {
    uint64_t pending = writer->pending | (uint64_t)value << writer->count;
    uint32_t total = writer->count + count;
    for (int i = 0; i < 8; i++) {
        writer->next[i] = (uint8_t)(pending >> 8 * i);
    }
    writer->next += total / 8;
    writer->pending = pending >> total / 8 * 8;
    writer->count = total % 8;
}

/* The next 57 bits or more. Past the end they read as zero. */
static inline uint64_t peek_bits(const bit_reader *reader) {
    size_t first = reader->taken / 8;
    const uint8_t *next = reader->code + (first < reader->length ? first : reader->length);
    uint64_t word = 0;
    if (first + 8 <= reader->length) {
        word = (uint64_t)next[0] | (uint64_t)next[1] << 8 | (uint64_t)next[2] << 16 | (uint64_t)next[3] << 24 |
               (uint64_t)next[4] << 32 | (uint64_t)next[5] << 40 | (uint64_t)next[6] << 48 | (uint64_t)next[7] << 56;
    } else {
        for (size_t i = 0; first + i < reader->length; i++) {
            word |= (uint64_t)next[i] << 8 * i;
        }
    }
    return word >> reader->taken % 8;
}

static inline uint32_t get_bits(bit_reader *reader, uint32_t count) {
    uint64_t ahead = peek_bits(reader);
    reader->taken += count;
    return (uint32_t)(ahead & ((UINT64_C(1) << count) - 1));
}

static inline void put_value(bit_writer *writer, int32_t value, guess expected) {
    int32_t error = value - expected.value;
    uint32_t number = (uint32_t)(2 * abs(error) - (error < 0)) + (1u << expected.order);
    uint32_t bits = highest_bit(number);
    uint32_t zeros = bits - expected.order;
    put_bits(writer, ((number - (1u << bits)) * 2 + 1) << zeros, zeros + 1 + bits);
}

static inline int32_t get_value(bit_reader *reader, guess expected) {
    uint64_t ahead = peek_bits(reader);
    uint32_t bounded = (uint32_t)ahead | 1u << MAX_ZERO_BITS;
    uint32_t zeros = highest_bit(bounded & (0 - bounded));
    uint32_t bits = zeros + expected.order;
    reader->taken += zeros + 1 + bits;
    uint32_t number = ((uint32_t)(ahead >> (zeros + 1)) & ((1u << bits) - 1)) + (1u << bits) - (1u << expected.order);
    return expected.value + (int32_t)(number / 2) - (int32_t)(number % 2 * number);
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
    return (guess){median, highest_bit((uint32_t)dfx_min(roughness / 4 + 1, 2047))};
}

/* What a dent's cells have in common, unless the code says otherwise. A press packs a cell by as many steps as it is
 * deep, up to a limit. */
typedef struct dent_state {
    int32_t max_packed;
    uint32_t mark;
    /* For writing: marks are numbered in the order in which they first appear. */
    uint8_t numbers[DFX_MAX_MARKS + 1];
    uint8_t mark_count;
} dent_state;

static inline guess guess_packed(const dent_state *state, int32_t offset) {
    return (guess){dfx_min(-offset, state->max_packed), PACKED_ORDER};
}

static inline void note_packed(dent_state *state, int32_t offset, int32_t packed) {
    state->max_packed = packed < -offset ? packed : dfx_max(state->max_packed, packed);
}

static inline void put_dent(bit_writer *writer, const dfx_cells *cells, int i, dent_state *state) {
    guess packed = guess_packed(state, cells->offsets[i]);
    uint8_t mark = cells->marked[i];
    bool differs = cells->packed[i] != packed.value || mark != state->mark;
    put_bits(writer, differs, 1);
    if (!differs) {
        return;
    }
    put_value(writer, cells->packed[i], packed);
    note_packed(state, cells->offsets[i], cells->packed[i]);
    put_bits(writer, mark != state->mark, 1);
    if (mark == state->mark) {
        return;
    }
    state->mark = mark;
    bool is_new = mark != 0 && state->numbers[mark] == 0;
    if (is_new) {
        state->numbers[mark] = ++state->mark_count;
    }
    put_bits(writer, state->numbers[mark], MARK_BITS);
    if (is_new) {
        put_bits(writer, cells->marks[mark].actor, 32);
        put_bits(writer, cells->marks[mark].moment, 32);
    }
}

size_t dfx_encode_cells(const dfx_cells *cells, uint8_t code[DFX_MAX_CODE_BYTES]) {
    bit_writer writer = {.next = code};
    guess run[2] = {{0, RUN_ORDER}, {SIDE, RUN_ORDER}};
    dent_state state = {.max_packed = UINT8_MAX};
    for (int z = 0; z < SIDE; z++) {
        int end = dfx_end_of_set(&cells->offsets[z * SIDE], SIDE);
        int first = dfx_first_set(&cells->offsets[z * SIDE], end);
        put_bits(&writer, end > 0, 1);
        if (end > 0) {
            put_value(&writer, first, run[0]);
            put_value(&writer, end, run[1]);
            run[0].value = first;
            run[1].value = end;
        }
        for (int x = first; x < end; x++) {
            int i = z * SIDE + x;
            put_value(&writer, cells->offsets[i], guess_offset(cells->offsets, x, z));
            if (cells->offsets[i] < 0) {
                put_dent(&writer, cells, i, &state);
            }
        }
    }
    return (size_t)(writer.next - code) + (writer.count > 0);
}

static inline bool get_dent(bit_reader *reader, dfx_cells *cells, int i, dent_state *state) {
    guess expected = guess_packed(state, cells->offsets[i]);
    int32_t packed = expected.value;
    if (get_bits(reader, 1)) {
        packed = get_value(reader, expected);
        note_packed(state, cells->offsets[i], packed);
        state->mark = get_bits(reader, 1) ? get_bits(reader, MARK_BITS) : state->mark;
    }
    if (state->mark == cells->mark_count + 1) {
        cells->marks[state->mark].actor = get_bits(reader, 32);
        cells->marks[state->mark].moment = get_bits(reader, 32);
        cells->mark_count++;
    }
    cells->packed[i] = (uint8_t)packed;
    cells->marked[i] = (uint8_t)state->mark;
    return packed >= 0 && packed <= dfx_min(-cells->offsets[i], UINT8_MAX) && state->mark <= cells->mark_count;
}

bool dfx_decode_cells(dfx_cells *cells, const uint8_t *code, size_t length) {
    bit_reader reader = {.code = code, .length = length};
    guess run[2] = {{0, RUN_ORDER}, {SIDE, RUN_ORDER}};
    dent_state state = {.max_packed = UINT8_MAX};
    memset(cells, 0, sizeof *cells);
    for (int z = 0; z < SIDE; z++) {
        if (!get_bits(&reader, 1)) {
            continue;
        }
        run[0].value = get_value(&reader, run[0]);
        run[1].value = get_value(&reader, run[1]);
        if (run[0].value < 0 || run[1].value <= run[0].value || run[1].value > SIDE) {
            return false;
        }
        for (int x = run[0].value; x < run[1].value; x++) {
            int i = z * SIDE + x;
            int32_t offset = get_value(&reader, guess_offset(cells->offsets, x, z));
            cells->offsets[i] = (int16_t)offset;
            if (abs(offset) > DFX_MAX_OFFSET || (offset < 0 && !get_dent(&reader, cells, i, &state))) {
                return false;
            }
        }
    }
    return (reader.taken + 7) / 8 == length;
}
