/* The budget, steady ticks, and allocations that fail. */
#include "tracks.h"

#include <stdlib.h>

enum { MEBIBYTE = 1 << 20 };

TEST(untouched_ground_takes_no_memory_and_info_counts_every_byte) {
    dfx_field *field = FIELD(.refill = 0.01f);
    long allocations = host.allocations;
    wait_for(field, 10);
    assert_near(sample_at(field, 1e6, -1e6).height, DEPTH, 1e-6);
    assert_int_equal(host.allocations, allocations);
    walk(field, 0, 500);
    assert_int_equal(info_of(field).memory, host.live_bytes);
}

TEST(steady_ticks_allocate_nothing) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SAND, .refill = 0.05f);
    long allocations = 0;
    for (int tick = 0; tick < 1800; tick++) {
        allocations = tick == 900 ? host.allocations : allocations;
        wait_for(field, TICK);
        press(field, ball(1, tick * 0.04, 0, 0.15, 0.06));
        if (tick % 24 == 0) {
            press(field, boot(tick + 2, tick * 0.04, 3, 0.1));
        }
        sample_at(field, tick * 0.02, 0);
    }
    assert_int_equal(host.allocations, allocations);
}

TEST(a_kilometre_of_footprints_is_small_and_three_cost_at_most_three_times_as_much) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    size_t saved = 0;
    walk(field, 0, 1667);
    assert_ok(dfx_field_save(field, NULL, 0, &saved));
    size_t memory = host.peak_bytes;
    assert_between(memory, 0, 6e6);
    assert_between(saved, 0, 0.6e6);
    walk(field, 1667, 2 * 1667);
    assert_between(host.peak_bytes, 0, 3.0 * memory);
    assert_near(dent_at(field, 0, -0.1), 0.1, STEP);
}

TEST(ten_hours_of_walking_level_off_under_the_budget) {
    dfx_field *field = FIELD(.memory_budget = MEBIBYTE);
    size_t after_two_hours = 0;
    for (int step = 0; step < 6000; step++) {
        assert_ok(dfx_field_advance(field, 6));
        stamp(field, boot(1, step * 0.6, step % 2 * 0.2, 0.1));
        after_two_hours = step == 1200 ? host.peak_bytes : after_two_hours;
    }
    assert_between(host.peak_bytes, 0, MEBIBYTE);
    assert_between(host.peak_bytes, after_two_hours, 1.02 * after_two_hours);
    assert_near(dent_at(field, 0, 0), 0, 0);
    assert_near(dent_at(field, 5700 * 0.6, 0), 0.1, STEP);
}

/* Slowly the oldest tracks fade tick by tick; in a rush they must go at once. */
TEST(a_groove_that_outgrows_the_budget_fades_out_without_a_cliff) {
    for (int metres = 1; metres <= 50; metres += 49) {
        dfx_field *field = FIELD(.memory_budget = MEBIBYTE);
        for (int x = 0; x <= 400; x += metres) {
            wait_for(field, metres == 1 ? 0.5 : 0);
            press(field, ball(1, x * 0.96, x * 0.28, 0.3, 0.12));
            assert_between(info_of(field).memory, 0, MEBIBYTE);
        }
        assert_near(dent_at(field, 0, 0), 0, 0);
        assert_near(dent_at(field, 350 * 0.96, 350 * 0.28), 0.12, 0.001);
        double last = 0;
        for (int cell = 0; cell < 400 / CELL; cell++) {
            double dent = dent_at(field, cell * CELL * 0.96, cell * CELL * 0.28);
            assert_near(dent, last, 0.012);
            last = dent;
        }
    }
}

TEST(a_press_larger_than_the_budget_gives_its_tiles_back) {
    dfx_field *field = FIELD(.memory_budget = MEBIBYTE);
    press(field, slab(1, 0, 0, 12, 12, 0.1));
    assert_near(dent_at(field, 5, 5), 0.1, STEP);
    long blocks = host.live;
    assert_true(info_of(field).tiles > 400 && blocks < 100);
}

/* ---- Allocations that fail */

enum { STAGES = 12 };

static const float FLAT[] = {-9, 0, -9, 9, 0, -9, 0, 0, 900};
static const float HEIGHTS[4] = {0};
static const float SOLE[16] = {0.2f, 0.2f, 0.2f, 0.2f, 0.2f, 0.2f, 0.2f, 0.2f,
                               0.2f, 0.2f, 0.2f, 0.2f, 0.2f, 0.2f, 0.2f, 0.2f};

static dfx_result run_stage(dfx_field *field, int stage, save earlier) {
    dfx_shape shapes[] = {ball(1, 0, stage * 2.5, 0.15, 0.1), boot(2, 1, stage, 0.1)};
    dfx_capture capture = {sizeof capture,   3, DFX_PRESS_RIGID, {-100, stage * 50}, 4, 4, .position = {-2, 0, stage},
                           .underside = SOLE};
    switch (stage) {
    case 0:
        return dfx_field_set_height_map(field,
                                        &(dfx_height_map){sizeof(dfx_height_map), 2, 2, .spacing = {1, 1}, HEIGHTS});
    case 1:
        return dfx_field_set_mesh(field, &(dfx_ground_mesh){sizeof(dfx_ground_mesh), 3, .vertices = FLAT});
    case 2:
        return dfx_field_load(field, earlier.bytes, earlier.size);
    case 3:
    case 7:
        return dfx_field_advance(field, 0.05);
    case 4:
    case 5:
        return dfx_field_press_capture(field, &capture);
    default:
        return dfx_field_press(field, shapes, 2);
    }
}

/* False if no allocation failed. */
static bool survives_failure(long failing, save earlier) {
    dfx_field_settings settings = {sizeof settings, DFX_FIELD_SAND, .memory_budget = MEBIBYTE};
    dfx_field *field = NULL;
    long live = host.live;
    host.fail_at = host.allocations + failing;
    dfx_result result = dfx_field_create(&settings, &host.host, &field);
    assert_int_equal(result == DFX_OK, field != NULL);
    int stage = 0;
    for (; result == DFX_OK && stage < STAGES; stage++) {
        result = run_stage(field, stage, earlier);
    }
    assert_int_equal(result, host.allocations >= host.fail_at ? DFX_ERROR_MEMORY : DFX_OK);
    if (field && result != DFX_OK) {
        assert_contains(host.message, "could not allocate");
        assert_true(stage > 3 || info_of(field).tiles == 0);
        assert_volume_balances(field);
        assert_ok(run_stage(field, stage - 1, earlier));
        assert_ok(dfx_field_advance(field, TICK));
        assert_volume_balances(field);
    }
    dfx_field_destroy(field);
    assert_int_equal(host.live, live);
    return result != DFX_OK;
}

TEST(each_allocation_failing_in_turn_leaves_the_field_whole_and_leaks_nothing) {
    dfx_field *source = FIELD(.preset = DFX_FIELD_SAND);
    walk(source, 0, 3);
    save earlier = save_of(source);
    long failing = 1;
    while (survives_failure(failing, earlier)) {
        failing++;
    }
    assert_true(failing > 50);
    free(earlier.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(untouched_ground_takes_no_memory_and_info_counts_every_byte),
        FIELD_TEST(steady_ticks_allocate_nothing),
        FIELD_TEST(a_kilometre_of_footprints_is_small_and_three_cost_at_most_three_times_as_much),
        FIELD_TEST(ten_hours_of_walking_level_off_under_the_budget),
        FIELD_TEST(a_groove_that_outgrows_the_budget_fades_out_without_a_cliff),
        FIELD_TEST(a_press_larger_than_the_budget_gives_its_tiles_back),
        FIELD_TEST(each_allocation_failing_in_turn_leaves_the_field_whole_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
