/* Arriving among more tracks than one update may copy. It reads the cache as a back end does, and needs no GPU. */
#include "ground/cache_slots.h"
#include "support/testing.h"

#include <stdlib.h>

enum { SIDE = 72 /* tiles that are trampled */, MOST_PAGES = 400 /* of 9 KB, to upload in one update */ };

#define TILE 0.64

typedef struct site {
    test_host host;
    dfx_services services;
    dfx_field *field;
    dfx_cache cache;
} site;

static double depth_in(int x, int z) {
    return 0.02 + 0.01 * ((x + SIDE + 3 * (z + SIDE)) % 8);
}

static int open_site(void **state) {
    site *here = *state = calloc(1, sizeof *here);
    test_host_init(&here->host);
    dfx_services_init(&here->services, &here->host.host, "test");
    const dfx_field_settings crisp = {sizeof crisp, .compaction = 1, .repose_angle = 90, .softness = 1e-6f};
    assert_ok(dfx_field_create(&crisp, &here->host.host, &here->field));
    for (int z = -SIDE / 2; z < SIDE / 2; z++) {
        for (int x = -SIDE / 2; x < SIDE / 2; x++) {
            const dfx_shape slab = {sizeof slab, DFX_SHAPE_BOX, .half_size = {0.05f, 0.1f, 0.05f},
                                    .position = {(x + 0.5) * TILE, 0.4 - depth_in(x, z), (z + 0.5) * TILE}};
            assert_ok(dfx_field_press(here->field, &slab, 1));
        }
        assert_ok(dfx_field_advance(here->field, 1));
    }
    assert_ok(dfx_cache_init(&here->cache, &here->services, here->field, 4096));
    return 0;
}

static int close_site(void **state) {
    site *here = *state;
    dfx_cache_release(&here->cache);
    dfx_field_destroy(here->field);
    const int leaked = here->host.live != 0;
    free(here);
    return leaked;
}

static void update(site *here, double x) {
    assert_ok(dfx_cache_update(&here->cache, (double[]){x, 0, 0}, (float[]){0, 0, 0}, false));
    int pages = 0;
    for (int32_t slot = 0; slot < here->cache.end; slot++) {
        pages += here->cache.slots[slot].changed;
    }
    assert_in_range(pages, 0, MOST_PAGES);
    dfx_cache_uploaded(&here->cache);
}

static int updates_until_complete(site *here, double x) {
    int count = 0;
    do {
        update(here, x);
    } while (++count < 1000 && !dfx_cache_is_complete(&here->cache));
    return count;
}

/* The depth of the dent in the middle of a tile, in a page that the GPU's table names. */
static double shown(site *here, int level, int x, int z) {
    const int page[2] = {dfx_floor_divide(x, 1 << level), dfx_floor_divide(z, 1 << level)};
    const int slot = (int)here->cache.table[level][dfx_cache_wrap(page[1])][dfx_cache_wrap(page[0])].slot;
    const int column = (((x - page[0] * (1 << level)) * 32 + 16) >> level) + 1;
    const int row = (((z - page[1] * (1 << level)) * 32 + 16) >> level) + 1;
    return slot ? here->cache.slots[slot].texels->planes[DFX_PLANE_DEPTH][row * DFX_PAGE_SIDE + column] * 0.0004 : 0;
}

static void assert_shows_every_print(site *here) {
    for (int level = 0; level < DFX_CACHE_LEVELS; level++) {
        const dfx_rect window = here->cache.levels[level].window;
        assert_false(dfx_rect_is_empty(window));
        for (int z = dfx_max(window.y0 * (1 << level), -SIDE / 2); z < dfx_min(window.y1 * (1 << level), SIDE / 2);
             z++) {
            for (int x = dfx_max(window.x0 * (1 << level), -SIDE / 2); x < dfx_min(window.x1 * (1 << level), SIDE / 2);
                 x++) {
                const double expected = depth_in(x, z);
                assert_near(shown(here, level, x, z), expected, level < 2 ? 0.0005 : 0.25 * expected);
            }
        }
    }
}

static void the_nearest_tracks_show_at_once_and_all_within_a_second(void **state) {
    site *here = *state;
    updates_until_complete(here, 5000);
    update(here, 0);
    assert_near(shown(here, 0, 0, 0), depth_in(0, 0), 0.0005);
    assert_false(dfx_cache_is_complete(&here->cache));
    assert_in_range(updates_until_complete(here, 0), 2, 59);
    assert_shows_every_print(here);
}

static void a_flight_over_them_leaves_nothing_out(void **state) {
    site *here = *state;
    for (int frame = 0; frame < 41; frame++) {
        update(here, -60 + 1.7 * frame);
    }
    assert_in_range(updates_until_complete(here, 10), 1, 60);
    assert_shows_every_print(here);
}

static void a_load_blanks_nothing_that_it_keeps_and_takes_away_the_rest(void **state) {
    site *here = *state;
    size_t size = 0;
    assert_ok(dfx_field_save(here->field, NULL, 0, &size));
    void *bytes = malloc(size);
    assert_ok(dfx_field_save(here->field, bytes, size, &size));
    const dfx_shape later = {sizeof later, DFX_SHAPE_BOX, .position = {3, 0.15, 0}, .half_size = {1, 0.1f, 1}};
    assert_ok(dfx_field_press(here->field, &later, 1));
    updates_until_complete(here, 0);
    assert_near(shown(here, 0, 4, 0), 0.25, 0.0005);

    assert_ok(dfx_field_load(here->field, bytes, size));
    update(here, 0);
    assert_near(shown(here, 2, 30, 30), depth_in(30, 30), 0.25 * depth_in(30, 30));
    assert_in_range(updates_until_complete(here, 0), 1, 59);
    assert_shows_every_print(here);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_nearest_tracks_show_at_once_and_all_within_a_second, open_site, close_site),
        cmocka_unit_test_setup_teardown(a_flight_over_them_leaves_nothing_out, open_site, close_site),
        cmocka_unit_test_setup_teardown(a_load_blanks_nothing_that_it_keeps_and_takes_away_the_rest, open_site,
                                        close_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
