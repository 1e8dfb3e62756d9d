#include "ground/page.h"

#include <math.h>
#include <string.h>

enum { CELLS = DFX_TILE_CELLS, FULL_COVER = 1 << 14 };

static void copy_tile(const dfx_tile *restrict tile, dfx_page_texels *restrict copy) {
    for (int i = 0; i < CELLS * CELLS; i++) {
        int16_t offset = tile->offsets[i];
        copy->planes[DFX_PLANE_DEPTH][i] = (int16_t)(offset < 0 ? -offset : 0);
        copy->planes[DFX_PLANE_RIM][i] = (int16_t)(offset > 0 ? offset : 0);
        copy->planes[DFX_PLANE_PACKED][i] = tile->packing[i];
        copy->planes[DFX_PLANE_COVER][i] = FULL_COVER;
    }
}

enum { SUM_DENT, SUM_DENT_SQUARED, SUM_RIM, SUM_PACKED, SUMS };

/* Adds up each column of two or four rows, whose sums fit 16 bits and their squares' 31. */
static inline void sum_columns(const int16_t *restrict offsets, const uint8_t *restrict packed, int rows,
                               float *restrict sums) {
    for (int x = 0; x < CELLS; x++) {
        uint16_t dents = 0, rims = 0, packing = 0;
        int32_t squares = 0;
        for (int i = x; i < x + rows * CELLS; i += CELLS) {
            int16_t dent = dfx_min16(offsets[i], 0);
            dents = (uint16_t)(dents - dent);
            rims = (uint16_t)(rims + (int16_t)(offsets[i] - dent));
            packing = (uint16_t)(packing + packed[i]);
            squares += dent * dent;
        }
        sums[SUM_DENT * CELLS + x] = dents;
        sums[SUM_DENT_SQUARED * CELLS + x] = (float)squares;
        sums[SUM_RIM * CELLS + x] = rims;
        sums[SUM_PACKED * CELLS + x] = packing;
    }
}

static inline void add_pairs(float *restrict to, const float *restrict from, int count) {
    for (int i = 0; i < count; i++) {
        to[i] = from[2 * i] + from[2 * i + 1];
    }
}

/* To level 1 or 2. Many bands of rows have nothing in them. */
static inline void sum_tile(const dfx_tile *tile, int level, dfx_tile_sums *sums) {
    int side = CELLS >> level;
    for (int z = 0; z < side; z++) {
        const int16_t *offsets = tile->offsets + (z * CELLS << level);
        int16_t any = 0;
        for (int i = 0; i < CELLS << level; i++) {
            any |= offsets[i];
        }
        float band[2][SUMS * CELLS];
        if (any) {
            sum_columns(offsets, tile->packing + (z * CELLS << level), 1 << level, band[0]);
            add_pairs(band[1], band[0], SUMS * CELLS / 2);
        }
        if (any && level == 2) {
            add_pairs(band[0], band[1], SUMS * CELLS / 4);
        }
        for (int sum = 0; sum < SUMS; sum++) {
            static const float nothing[CELLS];
            memcpy(sums->planes[sum] + z * side, any ? band[level % 2] + sum * side : nothing,
                   (size_t)side * sizeof(float));
        }
    }
    sums->level = level;
}

/* To squares of `side`. */
static inline void halve_sums(dfx_tile_sums *sums, int side) {
    for (int sum = 0; sum < SUMS; sum++) {
        float *plane = sums->planes[sum];
        float pairs[CELLS * CELLS / 8];
        add_pairs(pairs, plane, 2 * side * side);
        for (int z = 0; z < side; z++) {
            for (int x = 0; x < side; x++) {
                plane[z * side + x] = pairs[2 * z * side + x] + pairs[(2 * z + 1) * side + x];
            }
        }
    }
    sums->level++;
}

/* Each size is a constant, so that its short loops unroll. */
static void sum_to_level(const dfx_tile *tile, int level, dfx_tile_sums *sums) {
    if (sums->level == 0 && level == 1) {
        sum_tile(tile, 1, sums);
    } else if (sums->level == 0) {
        sum_tile(tile, 2, sums);
    }
    if (sums->level == 1 && level > 1) {
        halve_sums(sums, CELLS >> 2);
    }
    if (sums->level == 2 && level > 2) {
        halve_sums(sums, CELLS >> 3);
    }
    if (sums->level == 3 && level > 3) {
        halve_sums(sums, CELLS >> 4);
    }
    if (sums->level == 4 && level > 4) {
        halve_sums(sums, CELLS >> 5);
    }
}

static void make_flat(dfx_page_texels *reduced, int count) {
    for (int plane = 0; plane < DFX_PLANES; plane++) {
        for (int i = 0; i < count; i++) {
            reduced->planes[plane][i] = plane == DFX_PLANE_COVER ? FULL_COVER : 0;
        }
    }
}

void dfx_page_reduce_tile(const dfx_tile *tile, int level, dfx_tile_sums *restrict sums,
                          dfx_page_texels *restrict reduced) {
    int count = CELLS * CELLS >> 2 * level;
    if (tile->peak == 0) {
        make_flat(reduced, count);
        return;
    }
    if (level == 0) {
        copy_tile(tile, reduced);
        return;
    }
    sum_to_level(tile, level, sums);
    float share = 1.0f / (float)(1 << 2 * level);
    for (int i = 0; i < count; i++) {
        float dent = sums->planes[SUM_DENT][i];
        float depth = sums->planes[SUM_DENT_SQUARED][i] / dfx_maxf(dent, 1);
        float cover = dent * share / dfx_maxf(depth, 1);
        reduced->planes[DFX_PLANE_DEPTH][i] = (int16_t)depth;
        reduced->planes[DFX_PLANE_RIM][i] = (int16_t)(sums->planes[SUM_RIM][i] * share);
        reduced->planes[DFX_PLANE_PACKED][i] = (int16_t)(sums->planes[SUM_PACKED][i] * share);
        reduced->planes[DFX_PLANE_COVER][i] = (int16_t)((dent > 0 ? cover : 1) * FULL_COVER);
    }
}

bool dfx_page_part_is_flat(const dfx_page_texels *texels, int32_t side, dfx_rect part) {
    int any = 0;
    for (int32_t y = part.y0; y < part.y1 && !any; y++) {
        for (int32_t i = y * side + part.x0; i < y * side + part.x1; i++) {
            any |= texels->planes[DFX_PLANE_DEPTH][i] | texels->planes[DFX_PLANE_RIM][i] |
                   texels->planes[DFX_PLANE_PACKED][i];
        }
    }
    return any == 0;
}

static inline bool write_rows(int16_t *restrict to, const int16_t *restrict from, int32_t side, int32_t rows,
                              int32_t width) {
    int16_t differences[CELLS] = {0};
    for (int32_t row = 0; row < rows; row++, to += DFX_PAGE_SIDE, from += side) {
        for (int32_t column = 0; column < width; column++) {
            differences[column] = (int16_t)(differences[column] | (to[column] ^ from[column]));
            to[column] = from[column];
        }
    }
    int16_t any = 0;
    for (int32_t column = 0; column < width; column++) {
        any = (int16_t)(any | differences[column]);
    }
    return any != 0;
}

/* The usual widths are constants, so that their short loops unroll. */
static bool write_plane(int16_t *to, const int16_t *from, int32_t side, int32_t rows, int32_t width) {
    switch (width) {
    case CELLS:
        return write_rows(to, from, side, rows, CELLS);
    case CELLS / 2:
        return write_rows(to, from, side, rows, CELLS / 2);
    case CELLS / 4:
        return write_rows(to, from, side, rows, CELLS / 4);
    case CELLS / 8:
        return write_rows(to, from, side, rows, CELLS / 8);
    case 1:
        return write_rows(to, from, side, rows, 1);
    default:
        return write_rows(to, from, side, rows, width);
    }
}

bool dfx_page_write(dfx_page_texels *page, int32_t x, int32_t y, const dfx_page_texels *reduced, int32_t side,
                    dfx_rect part) {
    bool differs = false;
    for (int plane = 0; plane < DFX_PLANES; plane++) {
        bool plane_differs =
            write_plane(page->planes[plane] + y * DFX_PAGE_SIDE + x, reduced->planes[plane] + part.y0 * side + part.x0,
                        side, part.y1 - part.y0, part.x1 - part.x0);
        /* Cover means nothing where there is no dent, and never changes alone where there is one. */
        differs = differs || (plane_differs && plane != DFX_PLANE_COVER);
    }
    return differs;
}

void dfx_page_refill(dfx_page_texels *page, uint64_t fallen) {
    int16_t steps = (int16_t)(fallen < INT16_MAX ? fallen : INT16_MAX);
    for (int plane = 0; steps > 0 && plane < DFX_PLANE_COVER; plane++) {
        for (int i = 0; i < DFX_PAGE_TEXELS; i++) {
            int16_t left = (int16_t)(page->planes[plane][i] - steps);
            page->planes[plane][i] = (int16_t)(left > 0 ? left : 0);
        }
    }
}

int32_t dfx_page_highest(const dfx_page_texels *page, int plane) {
    int16_t highest = 0;
    for (int i = 0; i < DFX_PAGE_TEXELS; i++) {
        highest = (int16_t)(page->planes[plane][i] > highest ? page->planes[plane][i] : highest);
    }
    return highest;
}

/* For 0 to 65504; what is below the least normal half float becomes 0. */
static uint16_t to_half(float value) {
    int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const int32_t exponent_difference = (127 - 15) << 10;
    return (uint16_t)dfx_max(((bits + (1 << 12)) >> 13) - exponent_difference, 0);
}

uint16_t dfx_page_half(float value) {
    return (uint16_t)(to_half(fabsf(value)) | (value < 0 ? 0x8000 : 0));
}

/* Distances are bytes, in rows that are whole vectors wide, with a margin of FAR all round. */
enum { FAR = 32, WIDE = 48, STRIDE = 64, FIRST = STRIDE, DISTANCE_BYTES = (DFX_PAGE_SIDE + 2) * STRIDE };

static uint8_t least_of(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

/* Lets each distance learn from the two that lie `gap` to either side in its row. */
static inline void spread(uint8_t *restrict to, const uint8_t *restrict from, int gap) {
    for (int row = FIRST; row < FIRST + DFX_PAGE_SIDE * STRIDE; row += STRIDE) {
        for (int i = row; i < row + WIDE; i++) {
            to[i] = least_of(from[i], (uint8_t)(least_of(from[i - gap], from[i + gap]) + gap));
        }
    }
}

/* Lets a row learn from the three nearest texels of another. */
static inline void sweep(uint8_t *restrict to, const uint8_t *restrict from) {
    for (int x = 0; x < WIDE; x++) {
        to[x] = least_of(to[x], (uint8_t)(least_of(least_of(from[x - 1], from[x + 1]), from[x]) + 1));
    }
}

/* From each texel to the nearest that is touched, along the longer axis, up to FAR. */
static void measure_distances(const dfx_page_texels *restrict page, uint8_t *restrict distances) {
    uint8_t untouched[DFX_PAGE_TEXELS];
    for (int i = 0; i < DFX_PAGE_TEXELS; i++) {
        int16_t any = (int16_t)(page->planes[DFX_PLANE_DEPTH][i] | page->planes[DFX_PLANE_RIM][i] |
                                page->planes[DFX_PLANE_PACKED][i]);
        untouched[i] = any ? 0 : FAR;
    }
    uint8_t other[DISTANCE_BYTES];
    memset(other, FAR, sizeof other);
    memset(distances, FAR, sizeof other);
    for (int row = 0; row < DFX_PAGE_SIDE; row++) {
        memcpy(other + FIRST + row * STRIDE, untouched + row * DFX_PAGE_SIDE, DFX_PAGE_SIDE);
    }
    spread(distances, other, 1);
    spread(other, distances, 2);
    spread(distances, other, 4);
    spread(other, distances, 8);
    spread(distances, other, 16);
    /* Downwards and upwards at once, so that neither waits for its last row to be stored. */
    for (int row = 1; row < DFX_PAGE_SIDE; row++) {
        uint8_t *lower = distances + FIRST + row * STRIDE;
        uint8_t *upper = distances + FIRST + (DFX_PAGE_SIDE - 1 - row) * STRIDE;
        sweep(lower, lower - STRIDE);
        sweep(upper, upper + STRIDE);
    }
}

/* The same as to_half of value * scale, for 0 and for what is no less than the least normal half float. */
static uint32_t to_normal_half(float value, float scale) {
    float shifted = value * (scale * 0x1p-112f);
    uint32_t bits = 0;
    memcpy(&bits, &shifted, sizeof bits);
    return (bits + (1 << 12)) >> 13;
}

/* Two halves as they lie in memory. Narrowing each on its own would cost more than making it. */
static uint32_t pair_of(uint32_t first, uint32_t second) {
    uint32_t order = 0;
    memcpy(&order, (const uint16_t[]){1, 0}, sizeof order);
    return order == 1 ? first | second << 16 : first << 16 | second;
}

void dfx_page_encode(const dfx_page_texels *restrict page, uint16_t *restrict halves) {
    uint8_t distances[DISTANCE_BYTES];
    uint8_t unpadded[DFX_PAGE_TEXELS];
    measure_distances(page, distances);
    for (int row = 0; row < DFX_PAGE_SIDE; row++) {
        memcpy(unpadded + row * DFX_PAGE_SIDE, distances + FIRST + row * STRIDE, DFX_PAGE_SIDE);
    }
    uint32_t pairs[2 * DFX_PAGE_TEXELS];
    for (int i = 0; i < DFX_PAGE_TEXELS; i++) {
        int16_t clear = dfx_max16((int16_t)(unpadded[i] - 1), 0);
        int16_t packed = (int16_t)(page->planes[DFX_PLANE_PACKED][i] + clear); /* one of the two is 0 */
        float depth = page->planes[DFX_PLANE_DEPTH][i];
        pairs[2 * i] = pair_of(to_normal_half(depth * (float)page->planes[DFX_PLANE_COVER][i], 1.0f / FULL_COVER),
                               to_normal_half(page->planes[DFX_PLANE_RIM][i], 1));
        pairs[2 * i + 1] =
            pair_of(to_normal_half(packed, 1) | (uint16_t)((uint16_t)-clear & 0x8000), to_normal_half(depth, 1));
    }
    memcpy(halves, pairs, sizeof pairs);
}

/* -1 to 1, repeating each tile. */
static float white_noise(int32_t x, int32_t y, uint32_t seed) {
    uint32_t hash = (((uint32_t)x % CELLS) + ((uint32_t)y % CELLS) * CELLS + seed * CELLS * CELLS) * 0x9E3779B1u;
    hash = (hash ^ hash >> 15) * 0x85EBCA6Bu;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35u;
    return (float)(hash >> 16) / 32767.5f - 1;
}

/* White noise under a bell, and under the bell's two derivatives, each scaled to deviate by about a half. */
void dfx_page_encode_noise(uint16_t *halves) {
    enum { RADIUS = 4 };
    static const float bell[RADIUS + 1] = {1, 0.744f, 0.306f, 0.07f, 0.009f};
    for (int32_t i = 0; i < DFX_PAGE_TEXELS; i++) {
        int32_t x = i % DFX_PAGE_SIDE - 1;
        int32_t y = i / DFX_PAGE_SIDE - 1;
        float texel[DFX_PAGE_CHANNELS] = {0, 0, 0, white_noise(x, y, 2)};
        for (int32_t dy = -RADIUS; dy <= RADIUS; dy++) {
            for (int32_t dx = -RADIUS; dx <= RADIUS; dx++) {
                float weighted = white_noise(x + dx, y + dy, 1) * bell[dfx_max(dx, -dx)] * bell[dfx_max(dy, -dy)];
                texel[0] += 0.4f * weighted * (float)dx;
                texel[1] += 0.4f * weighted * (float)dy;
                texel[2] += 0.38f * weighted;
            }
        }
        for (int channel = 0; channel < DFX_PAGE_CHANNELS; channel++) {
            halves[i * DFX_PAGE_CHANNELS + channel] = dfx_page_half(texel[channel]);
        }
    }
}
