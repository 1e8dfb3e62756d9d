/* Offsets are differenced down the columns and then along the rows, and stored in squares of two by two, each as wide
 * as its largest value needs. No step depends on a decoded value, which is what makes this fast. A press packs a cell
 * by as many steps as it is deep, up to a limit, so only the exceptions to that, and changes of mark, are stored. */
#include "field/codec.h"

enum { SIDE = DFX_TILE_CELLS, NEAR_GAPS = 32 };

/* What is special about a cell. Without either bit it is bare: neither packed nor marked. */
enum { OWN_PACKING = 1, OTHER_MARK = 2 };

/* The widths that a square can have. The first seven have codes of three bits, and the others of five. */
typedef struct width_code {
    uint8_t width;
    uint8_t code;
    uint8_t code_bits;
} width_code;

static const width_code FOR_NEED[17] = {{0, 0, 3},   {2, 1, 3},   {2, 1, 3},   {3, 2, 3},   {4, 3, 3},   {5, 4, 3},
                                        {6, 5, 3},   {7, 6, 3},   {8, 7, 5},   {9, 15, 5},  {11, 23, 5}, {11, 23, 5},
                                        {16, 31, 5}, {16, 31, 5}, {16, 31, 5}, {16, 31, 5}, {16, 31, 5}};
static const uint8_t WIDTH_OF_CODE[32] = {0, 2, 3, 4, 5, 6, 7, 8,  0, 2, 3, 4, 5, 6, 7, 9,
                                          0, 2, 3, 4, 5, 6, 7, 11, 0, 2, 3, 4, 5, 6, 7, 16};

/* ---- Writing */

#define EIGHT(value) value, value, value, value, value, value, value, value
#define ROW_WITH_LEFT 0, -1, -1, -1, -1, -1, -1, -1, EIGHT(-1), EIGHT(-1), EIGHT(-1)
static const int16_t HAS_LEFT[2 * SIDE] = {ROW_WITH_LEFT, ROW_WITH_LEFT};

typedef struct dent_writer {
    dfx_bit_writer *bits;
    int32_t next; /* the cell after the last exception */
    uint8_t mark;
    uint8_t mark_count;
    uint8_t numbers[DFX_MAX_MARKS + 1]; /* marks are numbered as they first appear */
} dent_writer;

static void put_gap(dfx_bit_writer *bits, int32_t gap) {
    if (gap == 0) {
        dfx_put_bits(bits, 0, 1);
    } else if (gap <= NEAR_GAPS) {
        dfx_put_bits(bits, (uint64_t)(gap - 1) << 2 | 1, 7);
    } else {
        dfx_put_bits(bits, (uint64_t)(gap - NEAR_GAPS - 1) << 2 | 3, 12);
    }
}

static void put_number(dfx_bit_writer *bits, uint32_t number) {
    uint32_t width = dfx_bit_width(number | 1);
    dfx_put_bits(bits, (uint64_t)number << 5 | (width - 1), 5 + width);
}

static void put_mark(dent_writer *writer, const dfx_cells *cells, uint8_t mark) {
    uint32_t width = dfx_bit_width(writer->mark_count + 1u);
    bool is_new = mark != 0 && writer->numbers[mark] == 0;
    if (is_new) {
        writer->numbers[mark] = ++writer->mark_count;
    }
    dfx_put_bits(writer->bits, writer->numbers[mark], width);
    if (is_new) {
        put_number(writer->bits, cells->marks[mark].actor);
        put_number(writer->bits, cells->marks[mark].moment);
    }
    writer->mark = mark;
}

static void put_exception(dent_writer *writer, const dfx_cells *cells, int32_t i, bool own_packing) {
    uint32_t kind = (own_packing ? OWN_PACKING : 0) | (cells->marked[i] != writer->mark ? OTHER_MARK : 0);
    kind = cells->packed[i] == 0 && cells->marked[i] == 0 ? 0 : kind;
    put_gap(writer->bits, i - writer->next);
    dfx_put_bits(writer->bits, kind, 2);
    if (kind & OWN_PACKING) {
        dfx_put_bits(writer->bits, cells->packed[i], 8);
    }
    if (kind & OTHER_MARK) {
        put_mark(writer, cells, cells->marked[i]);
    }
    writer->next = i + 1;
}

/* No cell outside `first` to `end`, multiples of 8, is a dent. */
static void put_dents(dfx_bit_writer *bits, const dfx_cells *cells, int32_t first, int32_t end) {
    uint8_t most = 0;
    for (int32_t i = first; i < end; i++) {
        most = cells->packed[i] > most ? cells->packed[i] : most;
    }
    uint8_t dented[DFX_TILE_AREA];
    uint8_t unusual[DFX_TILE_AREA];
    for (int32_t i = first; i < end; i++) {
        int16_t depth = dfx_max16((int16_t)-cells->offsets[i], 0);
        dented[i] = depth > 0 ? UINT8_MAX : 0;
        unusual[i] = (uint8_t)dfx_min16(depth, most) ^ cells->packed[i];
    }
    dfx_put_bits(bits, most, 8);
    dent_writer writer = {.bits = bits};
    for (int32_t word = first; word < end; word += 8) {
        uint64_t other_marks = dfx_load_word(cells->marked + word) ^ writer.mark * UINT64_C(0x0101010101010101);
        if (((other_marks & dfx_load_word(dented + word)) | dfx_load_word(unusual + word)) == 0) {
            continue;
        }
        for (int32_t i = word; i < word + 8; i++) {
            if (unusual[i] | (dented[i] & (cells->marked[i] ^ writer.mark))) {
                put_exception(&writer, cells, i, unusual[i] != 0);
            }
        }
    }
    put_gap(bits, DFX_TILE_AREA + NEAR_GAPS);
}

/* A bit for each pair of columns in which either of two rows has a value. */
static uint32_t squares_in_use(const int16_t *rows) {
    static const uint32_t bit_of[SIDE / 2] = {1,   2,   4,    8,    16,   32,   64,    128,
                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint32_t pairs[SIDE];
    memcpy(pairs, rows, sizeof pairs);
    uint32_t used = 0;
    for (int i = 0; i < SIDE / 2; i++) {
        used |= (pairs[i] | pairs[SIDE / 2 + i] ? UINT32_MAX : 0) & bit_of[i];
    }
    return used;
}

/* `rises` are two rows of differences from the cell above. All arithmetic wraps round at 16 bits. */
static void put_row_pair(dfx_bit_writer *bits, const int16_t *rises) {
    uint32_t used = squares_in_use(rises);
    if (used == 0) {
        dfx_put_bits(bits, 0, 1);
        return;
    }
    int32_t first = (int32_t)dfx_bit_width(used & (0 - used)) - 1;
    int32_t end = (int32_t)dfx_bit_width(used);
    dfx_put_bits(bits, (uint64_t)((end - 1) << 5 | first << 1 | 1), 9);
    uint16_t errors[2 * SIDE];
    uint16_t sizes[2 * SIDE];
    for (int i = 0; i < 2 * SIDE; i++) {
        errors[i] = (uint16_t)(rises[i] - (rises[i - 1] & HAS_LEFT[i]));
        sizes[i] = (uint16_t)(errors[i] << 1 ^ (errors[i] & 0x8000 ? UINT16_MAX : 0));
    }
    dfx_bit_writer out = *bits;
    for (int32_t x = 2 * first; x < 2 * end; x += 2) {
        width_code form = FOR_NEED[dfx_bit_width(sizes[x] | sizes[x + 1] | sizes[SIDE + x] | sizes[SIDE + x + 1])];
        uint32_t half = 1u << form.width >> 1;
        uint64_t upper = (uint16_t)(errors[x] + half) | (uint64_t)(uint16_t)(errors[x + 1] + half) << form.width;
        uint64_t lower = (uint16_t)(errors[SIDE + x] + half) | (uint64_t)(uint16_t)(errors[SIDE + x + 1] + half)
                                                                   << form.width;
        uint32_t upper_bits = form.code_bits + 2u * form.width;
        upper = upper << form.code_bits | form.code;
        if (form.width < 16) {
            dfx_put_bits(&out, upper | lower << upper_bits, upper_bits + 2u * form.width);
        } else {
            dfx_put_bits(&out, upper, upper_bits);
            dfx_put_bits(&out, lower, 32);
        }
    }
    *bits = out;
}

void dfx_encode_cells(const dfx_cells *cells, dfx_code *code) {
    dfx_bit_writer bits = {.next = code->bytes};
    int32_t first = DFX_TILE_AREA;
    int32_t end = 0;
    for (int32_t pair = 0; pair < DFX_TILE_AREA; pair += 2 * SIDE) {
        int16_t any = 0;
        for (int32_t i = pair; i < pair + 2 * SIDE; i++) {
            any |= cells->offsets[i];
        }
        first = dfx_min(first, any < 0 ? pair : DFX_TILE_AREA);
        end = any < 0 ? pair + 2 * SIDE : end;
    }
    put_dents(&bits, cells, first, end);
    /* After some that are read and not used. */
    int16_t padded[8 + DFX_TILE_AREA];
    int16_t *rises = padded + 8;
    rises[-1] = 0;
    memcpy(rises, cells->offsets, SIDE * sizeof *rises);
    for (int i = SIDE; i < DFX_TILE_AREA; i++) {
        rises[i] = (int16_t)(cells->offsets[i] - cells->offsets[i - SIDE]);
    }
    for (int z = 0; z < SIDE; z += 2) {
        put_row_pair(&bits, rises + z * SIDE);
    }
    code->length = (size_t)(bits.next - code->bytes) + (bits.count > 0);
}

/* ---- Reading */

static int32_t get_gap(dfx_bit_reader *bits) {
    uint32_t ahead = (uint32_t)dfx_peek_bits(bits);
    bits->taken += !(ahead & 1) ? 1 : !(ahead & 2) ? 7 : 12;
    return (int32_t)(!(ahead & 1) ? 0 : !(ahead & 2) ? (ahead >> 2 & 31) + 1 : (ahead >> 2 & 1023) + NEAR_GAPS + 1);
}

static uint32_t get_number(dfx_bit_reader *bits) {
    return dfx_get_bits(bits, dfx_get_bits(bits, 5) + 1);
}

static uint8_t get_mark(dfx_bit_reader *bits, dfx_cells *cells) {
    uint32_t number = dfx_get_bits(bits, dfx_bit_width(cells->mark_count + 1));
    if (number <= cells->mark_count || cells->mark_count == DFX_MAX_MARKS) {
        return (uint8_t)number;
    }
    dfx_mark *added = &cells->marks[++cells->mark_count];
    added->actor = get_number(bits);
    added->moment = get_number(bits);
    return (uint8_t)cells->mark_count;
}

/* Packs and marks every cell as if it were a deep dent. */
static void get_dents(dfx_bit_reader *bits, dfx_cells *cells, int32_t first, int32_t end) {
    cells->mark_count = 0;
    cells->marks[0] = (dfx_mark){0};
    memset(cells->packed + first, (int)dfx_get_bits(bits, 8), (size_t)(end - first));
    uint8_t mark = 0;
    for (int32_t i = 0;; i++) {
        int32_t gap = get_gap(bits);
        int32_t from = dfx_max(i, first);
        if (from < dfx_min(i + gap, end)) {
            memset(cells->marked + from, mark, (size_t)(dfx_min(i + gap, end) - from));
        }
        i += gap;
        if (i >= DFX_TILE_AREA) {
            return;
        }
        uint32_t kind = dfx_get_bits(bits, 2);
        if (kind != OTHER_MARK) {
            cells->packed[i] = (uint8_t)dfx_get_bits(bits, kind & OWN_PACKING ? 8 : 0);
        }
        mark = kind & OTHER_MARK ? get_mark(bits, cells) : mark;
        cells->marked[i] = kind ? mark : 0;
    }
}

/* False, with `rises` as it was, if both rows are as the one above. */
static inline bool get_row_pair(dfx_bit_reader *bits, uint16_t *rises) {
    dfx_bit_reader in = *bits;
    uint32_t span = (uint32_t)dfx_peek_bits(&in);
    if (!(span & 1)) {
        bits->taken++;
        return false;
    }
    in.taken += 9;
    uint32_t end = (span >> 5 & 15) + 1;
    for (int i = 0; i < 2 * SIDE; i += 16) {
        memset(rises + i, 0, 16 * sizeof *rises);
    }
    uint32_t upper = 0;
    uint32_t lower = 0;
    for (uint32_t x = 2 * (span >> 1 & 15); x < 2 * end; x += 2) {
        uint64_t ahead = dfx_peek_bits(&in);
        uint32_t width = WIDTH_OF_CODE[ahead & 31];
        uint32_t code_bits = (ahead & 7) == 7 ? 5 : 3;
        uint32_t mask = (1u << width) - 1;
        uint32_t half = 1u << width >> 1;
        ahead >>= code_bits;
        rises[x] = (uint16_t)(upper += ((uint32_t)ahead & mask) - half);
        rises[x + 1] = (uint16_t)(upper += ((uint32_t)(ahead >>= width) & mask) - half);
        in.taken += code_bits + 2 * width;
        ahead = width < 16 ? ahead >> width : dfx_peek_bits(&in);
        rises[SIDE + x] = (uint16_t)(lower += ((uint32_t)ahead & mask) - half);
        rises[SIDE + x + 1] = (uint16_t)(lower += ((uint32_t)(ahead >> width) & mask) - half);
        in.taken += 2 * width;
    }
    *bits = in;
    return true;
}

void dfx_decode_cells(dfx_cells *cells, dfx_code *code, dfx_range range, dfx_rows rows) {
    memset(code->bytes + code->length, 0, DFX_BITS_SLACK);
    dfx_bit_reader bits = {.bytes = code->bytes, .length = (uint32_t)code->length};
    int32_t first = rows.first * SIDE;
    int32_t end = rows.end * SIDE;
    get_dents(&bits, cells, first, end);
    /* All are parsed first: a vector read straight after its parts were written would stall. */
    uint16_t rises[DFX_TILE_AREA];
    uint32_t rising = 0;
    for (int32_t z = 0; z < rows.end; z += 2) {
        rising |= (uint32_t)get_row_pair(&bits, rises + z * SIDE) * 3 << z;
    }
    uint16_t row[SIDE] = {0};
    for (int32_t z = 0; z < rows.end; z++) {
        if (rising >> z & 1) {
            for (int x = 0; x < SIDE; x++) {
                row[x] = (uint16_t)(row[x] + rises[z * SIDE + x]);
            }
        }
        memcpy(cells->offsets + z * SIDE, row, sizeof row);
    }
    for (int32_t i = first; i < end; i++) {
        int16_t offset = dfx_max16(dfx_min16(cells->offsets[i], range.highest), range.lowest);
        cells->offsets[i] = offset;
        cells->packed[i] = (uint8_t)dfx_min16(cells->packed[i], dfx_max16((int16_t)-offset, 0));
        cells->marked[i] &= offset < 0 ? UINT8_MAX : 0;
    }
}
