/* What a renderer relies on to keep a copy of the field. */
#include "tracks.h"

#include <stdlib.h>

enum { SIDE = 8 };

static const int32_t REGION[4] = {-SIDE / 2, -SIDE / 2, SIDE / 2 - 1, SIDE / 2 - 1};

typedef struct mirror {
    dfx_field *field;
    uint64_t revision;
    int visits;
    dfx_tile tiles[SIDE][SIDE];
} mirror;

static mirror copy;

static void fetch(void *user, int32_t x, int32_t z) {
    (void)user;
    assert_true(x >= REGION[0] && z >= REGION[1] && x <= REGION[2] && z <= REGION[3]);
    dfx_tile *tile = &copy.tiles[z - REGION[1]][x - REGION[0]];
    tile->size = sizeof *tile;
    assert_ok(dfx_field_read_tile(copy.field, x, z, tile));
    copy.visits++;
}

/* Returns the number of tiles fetched, having checked that the copy is the field once refill is applied to it. */
static int update_copy(void) {
    copy.visits = 0;
    assert_ok(dfx_field_visit_tiles(copy.field, REGION, copy.revision, fetch, NULL));
    dfx_field_info info = info_of(copy.field);
    copy.revision = info.revision;
    for (int place = 0; place < SIDE * SIDE; place++) {
        const dfx_tile *old = &copy.tiles[place / SIDE][place % SIDE];
        dfx_tile now = {sizeof now};
        assert_ok(dfx_field_read_tile(copy.field, REGION[0] + place % SIDE, REGION[1] + place / SIDE, &now));
        int fallen = (int)(info.snowfall - old->snowfall);
        int peak = 0;
        int wrong = 0;
        for (int i = 0; i < COUNT_OF(now.offsets); i++) {
            int size = abs(old->offsets[i]) > fallen ? abs(old->offsets[i]) - fallen : 0;
            wrong += now.offsets[i] != (old->offsets[i] < 0 ? -size : size);
            wrong += now.packing[i] != (old->packing[i] > fallen ? old->packing[i] - fallen : 0);
            peak = size > peak ? size : peak;
        }
        assert_int_equal(wrong, 0);
        assert_int_equal(now.peak, peak);
    }
    return copy.visits;
}

TEST(a_copy_that_fetches_only_changes_stays_exact) {
    copy = (mirror){FIELD(.preset = DFX_FIELD_SAND, .refill = 0.05f)};
    for (int tick = 0; tick < 100; tick++) {
        wait_for(copy.field, 3 * TICK);
        stamp(copy.field, boot(1, random_between(-3, 3), random_between(-3, 3), 0.1));
        assert_true(update_copy() < SIDE * SIDE / 2);
    }
}

TEST(a_press_is_fetched_once_and_snowfall_not_at_all) {
    copy = (mirror){FIELD(CRISP, .refill = 0.05f)};
    assert_int_equal(update_copy(), 0);
    stamp(copy.field, boot(1, 0.3, 0.3, 0.05));
    stamp(copy.field, boot(1, 0.3, 0.3, 0.1));
    stamp(copy.field, boot(1, 50, 0.3, 0.1));
    assert_int_equal(update_copy(), 1);
    for (int i = 0; i < 5; i++) {
        wait_for(copy.field, 0.5);
        assert_int_equal(update_copy(), 0);
    }
    assert_int_equal(info_of(copy.field).tiles, 0);
}

TEST(a_new_copy_fetches_only_tiles_with_tracks_however_large_the_field) {
    dfx_field *field = FIELD(CRISP);
    stamp(field, boot(1, 0.3, 1, 0.1));
    for (int size = 0; size < 2; size++) {
        copy = (mirror){field};
        assert_int_equal(update_copy(), 1);
        walk(field, 10, 200);
    }
}

TEST(a_copy_recovers_from_a_load_from_fading_and_from_falling_far_behind) {
    copy = (mirror){FIELD(CRISP, .memory_budget = 1 << 20)};
    save empty = save_of(copy.field);
    stamp(copy.field, boot(1, 0.3, 0.3, 0.1));
    update_copy();
    assert_ok(dfx_field_load(copy.field, empty.bytes, empty.size));
    free(empty.bytes);
    assert_int_equal(update_copy(), SIDE * SIDE);
    assert_int_equal(update_copy(), 0);

    walk(copy.field, 0, 5);
    for (int step = 5; step < 2005; step += 200) {
        update_copy();
        walk(copy.field, step, 200);
    }
    assert_near(dent_at(copy.field, 0, -0.1), 0, 0);
    stamp(copy.field, boot(1, 0.3, 1, 0.1));
    walk(copy.field, 2005, 3000);
    assert_int_equal(update_copy(), SIDE * SIDE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_copy_that_fetches_only_changes_stays_exact),
        FIELD_TEST(a_press_is_fetched_once_and_snowfall_not_at_all),
        FIELD_TEST(a_new_copy_fetches_only_tiles_with_tracks_however_large_the_field),
        FIELD_TEST(a_copy_recovers_from_a_load_from_fading_and_from_falling_far_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
