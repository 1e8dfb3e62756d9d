/* What a full budget takes, what it never does, and how a game keeps it all. */
#include "tracks.h"

#include <stdlib.h>

enum { MEBIBYTE = 1 << 20, MOST_PARCELS = 4000 };

static double print_at(dfx_field *field, int step) {
    return dent_at(field, step * 0.6, step % 2 ? 0.1 : -0.1);
}

/* 100 walkers leave 432,000 prints in half an hour. This is a hundredth of them, in a hundredth of the default budget
 * beside the 688 KiB that any field takes. */
TEST(the_budget_holds_a_hundred_walkers_prints_for_half_an_hour) {
    dfx_field *field = FIELD(.memory_budget = (256 * MEBIBYTE) / 100 + (688 << 10));
    for (int step = 0; step < 4320; step++) {
        const double turn = step / 700.0;
        dfx_shape shape = boot(1 + step % 100, 420 * sin(turn), 420 * cos(turn), 0.1);
        memcpy(shape.rotation, (float[]){0, (float)sin(turn / 2), 0, (float)cos(turn / 2)}, sizeof shape.rotation);
        assert_ok(dfx_field_advance(field, 0.4));
        stamp(field, shape);
    }
    assert_near(dent_at(field, 0, 420), 0.1, STEP);
    assert_int_equal(info_of(field).lost_tiles, 0);
}

TEST(only_the_oldest_go_and_the_loss_is_counted_and_logged_once) {
    dfx_field *field = FIELD(.memory_budget = 4 * MEBIBYTE);
    int steps = 0;
    for (; print_at(field, 0) > 0.099 || steps == 0; steps++) {
        assert_true(host.messages == 0 || info_of(field).lost_tiles > 0);
        walk(field, steps, 1);
    }
    assert_in_range(info_of(field).lost_tiles, 1, 4);
    assert_between(info_of(field).memory, 0.85 * 4 * MEBIBYTE, 4 * MEBIBYTE);
    walk(field, steps, 200);
    for (int step = 0; step < steps + 200; step++) {
        assert_true(step > 180 || print_at(field, step) == 0);
        assert_true(step < 220 || fabs(print_at(field, step) - 0.1) < STEP);
    }
    assert_int_equal(host.messages, 1);
    assert_contains(host.message, "memory_budget");
}

TEST(tiles_that_have_filled_in_go_before_a_live_track) {
    dfx_field *field = FIELD(.memory_budget = MEBIBYTE, .refill = 0.001f);
    stamp(field, boot(1, -5, 0, 0.3));
    for (int round = 0; round < 10; round++) {
        for (int i = 0; i < 500; i++) {
            stamp(field, boot(2, i * 0.64 + 0.32, round * 0.64 + 0.32, 0.01));
        }
        assert_ok(dfx_field_advance(field, 11));
    }
    assert_near(dent_at(field, -5, 0), 0.19, 2 * STEP);
    assert_int_equal(info_of(field).lost_tiles, 0);
}

TEST(a_watched_place_keeps_its_tracks_until_the_watch_moves_on) {
    dfx_field *field = FIELD(.memory_budget = MEBIBYTE);
    assert_ok(dfx_field_watch(field, (double[]){-1, -1, 6.2, 1}, 1));
    walk(field, 0, 1500);
    for (int step = 0; step <= 10; step++) {
        assert_near(print_at(field, step), 0.1, STEP);
    }
    assert_near(print_at(field, 20), 0, 0);
    assert_ok(dfx_field_watch(field, NULL, 0));
    walk(field, 1500, 30);
    assert_near(print_at(field, 5), 0, 0);
}

TEST(watched_tracks_outgrow_the_budget_and_say_so_and_no_fresh_print_goes_for_them) {
    dfx_field *field = FIELD(.memory_budget = MEBIBYTE);
    assert_ok(dfx_field_watch(field, (double[]){-1, -1, 1e4, 1}, 1));
    walk(field, 0, 1500);
    stamp(field, boot(2, 0, 50, 0.1));
    wait_for(field, 5);
    assert_near(print_at(field, 0), 0.1, STEP);
    assert_near(dent_at(field, 0, 50), 0.1, STEP);
    assert_int_equal(host.messages, 1);
    assert_contains(host.message, "outgrown");
}

typedef struct depot {
    int count;
    save parcels[MOST_PARCELS];
    double centers[MOST_PARCELS];
} depot;

static bool keep(void *user, const dfx_parcel *parcel) {
    depot *kept = user;
    assert_true(kept->count < MOST_PARCELS);
    kept->centers[kept->count] = parcel->center[0];
    kept->parcels[kept->count++] =
        (save){memcpy(malloc(parcel->byte_count), parcel->bytes, parcel->byte_count), parcel->byte_count};
    return true;
}

static void hand_back(dfx_field *field, const depot *kept, double before_x) {
    for (int i = kept->count; i-- > 0;) {
        if (kept->centers[i] < before_x) {
            assert_ok(dfx_field_return_parcel(field, kept->parcels[i].bytes, kept->parcels[i].size));
        }
    }
}

TEST(a_keeper_loses_nothing_and_its_parcels_come_back_snowed_on) {
    static depot kept;
    dfx_field *small = FIELD(.memory_budget = MEBIBYTE, .refill = 0.00005f), *roomy = FIELD(.refill = 0.00005f);
    assert_ok(dfx_field_set_keeper(small, keep, &kept));
    walk(small, 0, 1200);
    walk(roomy, 0, 1200);
    assert_near(print_at(small, 3), 0, 0);
    stamp(small, boot(9, 0.6, 0.1, 0.2));
    hand_back(small, &kept, 10);
    hand_back(small, &kept, 10);
    assert_near(print_at(small, 1), 0.2, STEP);
    for (int step = 3; step < 15; step++) {
        const dfx_field_sample back = sample_at(small, step * 0.6, step % 2 ? 0.1 : -0.1);
        assert_near(back.dent, 0.1 - 0.00005 * 0.4 * (1199 - step), 2 * STEP);
        assert_true(back.dent == print_at(roomy, step) && back.actor == 1);
        assert_near(back.time, 0.4 * (step + 1), 0.125);
    }
    assert_int_equal(info_of(small).lost_tiles, 0);
    assert_int_equal(host.messages, 0);

    dfx_field *patched = FIELD(.cell_size = 0.025, .depth = 0.3f);
    hand_back(patched, &kept, 10);
    assert_between(print_at(patched, 4), 0.07, 0.1);
    kept.parcels[0].bytes[40] ^= 1;
    assert_int_equal(dfx_field_return_parcel(small, kept.parcels[0].bytes, kept.parcels[0].size), DFX_ERROR_DATA);
    while (kept.count > 0) {
        free(kept.parcels[--kept.count].bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(the_budget_holds_a_hundred_walkers_prints_for_half_an_hour),
        FIELD_TEST(only_the_oldest_go_and_the_loss_is_counted_and_logged_once),
        FIELD_TEST(tiles_that_have_filled_in_go_before_a_live_track),
        FIELD_TEST(a_watched_place_keeps_its_tracks_until_the_watch_moves_on),
        FIELD_TEST(watched_tracks_outgrow_the_budget_and_say_so_and_no_fresh_print_goes_for_them),
        FIELD_TEST(a_keeper_loses_nothing_and_its_parcels_come_back_snowed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
