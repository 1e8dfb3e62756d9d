/* Reads the tiles of saves of version 1. Each offset is predicted by the median rule of LOCO-I (Weinberger, Seroussi
 * and Sapiro, 2000), and the error is in an exponential Golomb code whose order follows how rough its neighbours are.
 */
#include "field/codec.h"

#include <stdlib.h>

enum { SIDE = DFX_TILE_CELLS, RUN_ORDER = 1, MARK_BITS = 6, PACKED_ORDER = 4, MAX_ZERO_BITS = 16 };

typedef struct guess {
    int32_t value;
    uint32_t order;
} guess;

static inline int32_t get_value(dfx_bit_reader *reader, guess expected) {
    uint64_t ahead = dfx_peek_bits(reader);
    uint32_t bounded = (uint32_t)ahead | 1u << MAX_ZERO_BITS;
    uint32_t zeros = dfx_bit_width(bounded & (0 - bounded)) - 1;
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
    return (guess){median, dfx_bit_width((uint32_t)dfx_min(roughness / 4 + 1, 2047)) - 1};
}

/* What a dent's cells have in common, unless the code says otherwise. A press packs a cell by as many steps as it is
 * deep, up to a limit. */
typedef struct dent_state {
    int32_t max_packed;
    uint32_t mark;
} dent_state;

static inline guess guess_packed(const dent_state *state, int32_t offset) {
    return (guess){dfx_min(-offset, state->max_packed), PACKED_ORDER};
}

static inline void note_packed(dent_state *state, int32_t offset, int32_t packed) {
    state->max_packed = packed < -offset ? packed : dfx_max(state->max_packed, packed);
}

static inline bool get_dent(dfx_bit_reader *reader, dfx_cells *cells, int i, dent_state *state) {
    guess expected = guess_packed(state, cells->offsets[i]);
    int32_t packed = expected.value;
    if (dfx_get_bits(reader, 1)) {
        packed = get_value(reader, expected);
        note_packed(state, cells->offsets[i], packed);
        state->mark = dfx_get_bits(reader, 1) ? dfx_get_bits(reader, MARK_BITS) : state->mark;
    }
    if (state->mark == cells->mark_count + 1) {
        cells->marks[state->mark].actor = dfx_get_bits(reader, 32);
        cells->marks[state->mark].moment = dfx_get_bits(reader, 32);
        cells->mark_count++;
    }
    cells->packed[i] = (uint8_t)packed;
    cells->marked[i] = (uint8_t)state->mark;
    return packed >= 0 && packed <= dfx_min(-cells->offsets[i], UINT8_MAX) && state->mark <= cells->mark_count;
}

bool dfx_decode_version_1(dfx_cells *cells, dfx_code *code) {
    memset(code->bytes + code->length, 0, DFX_BITS_SLACK);
    dfx_bit_reader reader = {.bytes = code->bytes, .length = (uint32_t)code->length};
    guess run[2] = {{0, RUN_ORDER}, {SIDE, RUN_ORDER}};
    dent_state state = {.max_packed = UINT8_MAX};
    memset(cells, 0, sizeof *cells);
    for (int z = 0; z < SIDE; z++) {
        if (!dfx_get_bits(&reader, 1)) {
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
    return (reader.taken + 7) / 8 == code->length;
}
