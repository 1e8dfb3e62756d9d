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

/* Adds up each column of `rows` rows. Most rows have no dent, and many nothing at all. False if none has anything. */
static bool sum_columns(const int16_t *restrict offsets, const uint8_t *restrict packed, int rows,
                        float sums[restrict SUMS][CELLS]) {
    int32_t dents[CELLS] = {0};
    int32_t rims[CELLS] = {0};
    uint16_t packing[CELLS] = {0};
    float squares[CELLS] = {0};
    bool any = false;
    for (int row = 0; row < rows; row++, offsets += CELLS, packed += CELLS) {
        int16_t bits = 0;
        for (int x = 0; x < CELLS; x++) {
            bits |= offsets[x];
        }
        any = any || bits != 0;
        for (int x = 0; bits != 0 && x < CELLS; x++) {
            rims[x] += (uint16_t)dfx_max16(offsets[x], 0);
        }
        for (int x = 0; bits < 0 && x < CELLS; x++) {
            int32_t dent = (uint16_t)-dfx_min16(offsets[x], 0);
            dents[x] += dent;
            squares[x] += (float)dent * (float)dent;
            packing[x] = (uint16_t)(packing[x] + packed[x]);
        }
    }
    for (int x = 0; any && x < CELLS; x++) {
        sums[SUM_DENT][x] = (float)dents[x];
        sums[SUM_DENT_SQUARED][x] = squares[x];
        sums[SUM_RIM][x] = (float)rims[x];
        sums[SUM_PACKED][x] = packing[x];
    }
    return any;
}

static void add_pairs(float *restrict to, const float *restrict from, int count) {
    for (int i = 0; i < count; i++) {
        to[i] = from[2 * i] + from[2 * i + 1];
    }
}

static void sum_tile(const dfx_tile *tile, int level, dfx_tile_sums *sums) {
    int side = CELLS >> level;
    for (int z = 0; z < side; z++) {
        float band[2][SUMS * CELLS];
        bool any = sum_columns(tile->offsets + (z * CELLS << level), tile->packing + (z * CELLS << level), 1 << level,
                               (float(*)[CELLS])band[0]);
        for (int i = 0; any && i < level; i++) {
            add_pairs(band[1 - i % 2], band[i % 2], SUMS * CELLS / 2 >> i);
        }
        for (int sum = 0; sum < SUMS; sum++) {
            for (int x = 0; x < side; x++) {
                sums->planes[sum][z * side + x] = any ? band[level % 2][sum * side + x] : 0;
            }
        }
    }
    sums->level = level;
}

static void halve_sums(dfx_tile_sums *sums) {
    int side = CELLS >> ++sums->level;
    for (int sum = 0; sum < SUMS; sum++) {
        float *plane = sums->planes[sum];
        for (int z = 0; z < side; z++) {
            const float *from = plane + 4 * z * side;
            for (int x = 0; x < side; x++) {
                plane[z * side + x] =
                    (from[2 * x] + from[2 * x + 1]) + (from[2 * (side + x)] + from[2 * (side + x) + 1]);
            }
        }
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
    if (sums->level == 0) {
        sum_tile(tile, level, sums);
    }
    while (sums->level < level) {
        halve_sums(sums);
    }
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

bool dfx_page_write(dfx_page_texels *page, int32_t x, int32_t y, const dfx_page_texels *reduced, int32_t side,
                    dfx_rect part) {
    int differences = 0;
    for (int plane = 0; plane < DFX_PLANES; plane++) {
        int plane_differences = 0;
        for (int32_t row = 0; row < part.y1 - part.y0; row++) {
            int16_t *restrict to = page->planes[plane] + (y + row) * DFX_PAGE_SIDE + x;
            const int16_t *restrict from = reduced->planes[plane] + (part.y0 + row) * side + part.x0;
            for (int32_t column = 0; column < part.x1 - part.x0; column++) {
                plane_differences |= to[column] ^ from[column];
                to[column] = from[column];
            }
        }
        /* Cover means nothing where there is no dent, and never changes alone where there is one. */
        differences |= plane == DFX_PLANE_COVER ? 0 : plane_differences;
    }
    return differences != 0;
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

/* Rows with room for a texel before and after, and one row above and below. */
enum { WIDE = DFX_PAGE_SIDE + 2, WIDE_TEXELS = WIDE * WIDE, FAR = 33 };

/* Lets each row of distances learn from the three nearest texels of the row before it. */
static void sweep(int16_t *distances, int first, int direction) {
    for (int row = first; row > 0 && row <= DFX_PAGE_SIDE; row += direction) {
        int16_t *restrict to = distances + row * WIDE + 1;
        const int16_t *restrict from = distances + (row - direction) * WIDE + 1;
        for (int x = 0; x < DFX_PAGE_SIDE; x++) {
            int16_t least = from[x - 1] < from[x + 1] ? from[x - 1] : from[x + 1];
            least = (int16_t)((least < from[x] ? least : from[x]) + 1);
            to[x] = least < to[x] ? least : to[x];
        }
    }
}

/* From each texel to the nearest that is touched, along the longer axis. */
static void measure_distances(const dfx_page_texels *restrict page, int16_t *restrict distances) {
    for (int i = 0; i < WIDE_TEXELS; i++) {
        distances[i] = FAR;
    }
    for (int row = 0; row < DFX_PAGE_SIDE; row++) {
        int16_t *to = distances + (row + 1) * WIDE + 1;
        int16_t touched[DFX_PAGE_SIDE];
        for (int x = 0, i = row * DFX_PAGE_SIDE; x < DFX_PAGE_SIDE; x++, i++) {
            touched[x] = (int16_t)(page->planes[DFX_PLANE_DEPTH][i] | page->planes[DFX_PLANE_RIM][i] |
                                   page->planes[DFX_PLANE_PACKED][i]);
        }
        for (int x = 0, run = FAR; x < DFX_PAGE_SIDE; x++) {
            to[x] = (int16_t)(run = touched[x] ? 0 : run + 1);
        }
        for (int x = DFX_PAGE_SIDE, run = FAR; x-- > 0;) {
            to[x] = (int16_t)(run = dfx_min(to[x], run + 1));
        }
    }
    sweep(distances, 1, 1);
    sweep(distances, DFX_PAGE_SIDE, -1);
}

void dfx_page_encode(const dfx_page_texels *restrict page, uint16_t *restrict halves) {
    int16_t distances[WIDE_TEXELS];
    int16_t packed[DFX_PAGE_TEXELS];
    measure_distances(page, distances);
    for (int row = 0; row < DFX_PAGE_SIDE; row++) {
        for (int x = 0, i = row * DFX_PAGE_SIDE; x < DFX_PAGE_SIDE; x++, i++) {
            packed[i] =
                (int16_t)(page->planes[DFX_PLANE_PACKED][i] - dfx_max(distances[(row + 1) * WIDE + 1 + x] - 1, 0));
        }
    }
    for (int i = 0; i < DFX_PAGE_TEXELS; i++) {
        float depth = page->planes[DFX_PLANE_DEPTH][i];
        halves[i * DFX_PAGE_CHANNELS] = to_half(depth * (float)page->planes[DFX_PLANE_COVER][i] * (1.0f / FULL_COVER));
        halves[i * DFX_PAGE_CHANNELS + 1] = to_half(page->planes[DFX_PLANE_RIM][i]);
        halves[i * DFX_PAGE_CHANNELS + 2] = dfx_page_half(packed[i]);
        halves[i * DFX_PAGE_CHANNELS + 3] = to_half(depth);
    }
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
