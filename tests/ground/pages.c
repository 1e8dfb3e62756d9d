/* Tiles reduced to each level and pages encoded for the GPU, against slow and obvious sums. */
#include "ground/page.h"
#include "support/testing.h"

#include <stdlib.h>

static int dice(int sides) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1;
    return (int)((state >> 33) % (uint64_t)sides);
}

/* One cell in `rarity` is touched. */
static dfx_tile random_tile(int rarity) {
    dfx_tile tile = {sizeof tile, .peak = 16000};
    for (int i = 0; i < COUNT_OF(tile.offsets); i++) {
        tile.offsets[i] = (int16_t)(rarity == 1 ? -16000 : dice(rarity) ? 0 : dice(32001) - 16000);
        tile.packing[i] = (uint8_t)(tile.offsets[i] < -255 ? dice(256) : 0);
    }
    return tile;
}

static void assert_reduced(const dfx_tile *tile, int level, const dfx_page_texels *reduced) {
    const int across = 1 << level, side = DFX_TILE_CELLS / across, area = across * across;
    for (int texel = 0; texel < side * side; texel++) {
        double dents = 0, squares = 0, rims = 0, packing = 0;
        for (int i = 0; i < area; i++) {
            const int cell = (texel / side * across + i / across) * DFX_TILE_CELLS + texel % side * across + i % across;
            const double dent = fmax(-tile->offsets[cell], 0);
            dents += dent;
            squares += dent * dent;
            rims += fmax(tile->offsets[cell], 0);
            packing += tile->packing[cell];
        }
        const double depth = reduced->planes[DFX_PLANE_DEPTH][texel];
        assert_near(depth, dents > 0 ? squares / dents : 0, 1.01);
        assert_near(depth * reduced->planes[DFX_PLANE_COVER][texel] / 16384, dents / area, 2);
        assert_near(reduced->planes[DFX_PLANE_RIM][texel], rims / area, 1);
        assert_near(reduced->planes[DFX_PLANE_PACKED][texel], packing / area, 1);
    }
}

TEST(a_reduced_tile_holds_its_means_from_whichever_level_it_starts) {
    for (int rarity = 1; rarity < 300; rarity *= 4) {
        const dfx_tile tile = random_tile(rarity);
        for (int first = 0; first < 6; first++) {
            dfx_tile_sums sums = {0};
            for (int level = first; level < 6; level++) {
                dfx_page_texels reduced;
                dfx_page_reduce_tile(&tile, level, &sums, &reduced);
                assert_reduced(&tile, level, &reduced);
            }
        }
    }
}

static double from_half(uint16_t half) {
    const int exponent = half >> 10 & 31, fraction = half & 1023;
    return (half >> 15 ? -1 : 1) * (exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24));
}

static int distance_to_nearest(int texel, const int *touched, int count) {
    int least = DFX_TILE_CELLS;
    for (int i = 0; i < count; i++) {
        least = dfx_min(least, dfx_max(abs(texel % DFX_PAGE_SIDE - touched[i] % DFX_PAGE_SIDE),
                                       abs(texel / DFX_PAGE_SIDE - touched[i] / DFX_PAGE_SIDE)));
    }
    return least;
}

TEST(an_encoded_page_has_its_values_and_the_flat_ground_round_each_texel) {
    for (int round = 0; round < 40; round++) {
        dfx_page_texels page = {0};
        int touched[20];
        const int count = round / 2;
        for (int i = 0; i < count; i++) {
            touched[i] = round == 2 ? 0 : round == 3 ? DFX_PAGE_TEXELS - 1 : dice(DFX_PAGE_TEXELS);
            page.planes[i % 3][touched[i]] = (int16_t)(1 + dice(i % 2 ? 16000 : 3));
            page.planes[DFX_PLANE_COVER][touched[i]] = (int16_t)(1 + dice(round % 2 ? 16384 : 2));
        }
        uint16_t halves[DFX_PAGE_TEXELS][DFX_PAGE_CHANNELS];
        dfx_page_encode(&page, (uint16_t *)halves);
        for (int i = 0; i < DFX_PAGE_TEXELS; i++) {
            const double depth = page.planes[DFX_PLANE_DEPTH][i];
            const double expected[] = {
                depth * page.planes[DFX_PLANE_COVER][i] / 16384, page.planes[DFX_PLANE_RIM][i],
                page.planes[DFX_PLANE_PACKED][i] - dfx_max(distance_to_nearest(i, touched, count) - 1, 0), depth};
            for (int channel = 0; channel < DFX_PAGE_CHANNELS; channel++) {
                assert_near(from_half(halves[i][channel]), expected[channel], fabs(expected[channel]) / 2048);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reduced_tile_holds_its_means_from_whichever_level_it_starts),
        cmocka_unit_test(an_encoded_page_has_its_values_and_the_flat_ground_round_each_texel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
