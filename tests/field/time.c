/* Refill, frame rates, and who passed when. */
#include "tracks.h"

TEST(dents_lose_what_falls_at_any_frame_rate) {
    const int ticks[] = {1, 300, 600, 1440, 7919};
    for (int i = 0; i < COUNT_OF(ticks); i++) {
        dfx_field *field = FIELD(.depth = 0.6f, .ground_height = -0.3, .refill = 0.01f);
        stamp(field, slab(1, 0, 0, 0.6, 0.6, 0.05));
        stamp(field, slab(1, 2, 0, 0.6, 0.6, 0.2));
        stamp(field, slab(1, 4, 0, 0.6, 0.6, 0.5));
        for (int tick = 0; tick < ticks[i]; tick++) {
            assert_ok(dfx_field_advance(field, 10.0 / ticks[i]));
        }
        assert_near(dent_at(field, 0, 0), 0, 0);
        assert_near(dent_at(field, 2, 0), 0.1, 1e-6);
        assert_near(dent_at(field, 4, 0), 0.4, 1e-6);
    }
}

TEST(refill_follows_the_weather_and_shrinks_rims_too) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_MUD);
    press(field, slab(1, 0, 0, 0.4, 0.4, 0.2));
    wait_for(field, 2);
    double rim = survey_of(field).highest;
    uint64_t revision = info_of(field).revision;
    assert_ok(dfx_field_set_refill(field, 0.01f));
    wait_for(field, 1);
    assert_ok(dfx_field_set_refill(field, 0));
    wait_for(field, 5);
    assert_ok(dfx_field_set_refill(field, 0.002f));
    wait_for(field, 5);
    assert_near(dent_at(field, 0, 0), 0.18, 1e-6);
    assert_near(survey_of(field).highest, rim - 0.02, 1e-6);
    assert_int_equal(info_of(field).revision, revision);
}

TEST(fresh_snow_covers_packing_and_a_filled_dent_is_forgotten) {
    dfx_field *field = FIELD(.refill = 0.01f);
    press(field, boot(7, 0, 0, 0.2));
    wait_for(field, 5);
    assert_between(sample_at(field, 0, 0).packing, 0.3, 0.7);
    wait_for(field, 10);
    assert_near(sample_at(field, 0, 0).packing, 0, 0);
    assert_int_equal(sample_at(field, 0, 0).actor, 7);
    wait_for(field, 5.1);
    assert_int_equal(sample_at(field, 0, 0).actor, 0);
    assert_int_equal(info_of(field).tiles, 0);
}

TEST(refill_is_as_exact_after_a_year) {
    dfx_field *field = FIELD(.refill = 0.001f);
    assert_ok(dfx_field_advance(field, 365 * 86400.0));
    press(field, slab(1, 0, 0, 0.4, 0.4, 0.1));
    wait_for(field, 20);
    assert_near(dent_at(field, 0, 0), 0.08, STEP);
    assert_near(sample_at(field, 0, 0).time, 365 * 86400.0, 0);
}

/* A ball and a ski run straight for a second, turn, and run for another. The hitch starts at 0.25 s. */
static dfx_field *run_path(uint32_t preset, int rate, double hitch) {
    dfx_field *field = FIELD(.preset = preset, .refill = 0.004f);
    double last = 0;
    for (int frame = 0; frame <= 2 * rate; frame++) {
        double time = (double)frame / rate;
        if (time > 0.25 && time < 0.25 + hitch) {
            continue;
        }
        assert_ok(dfx_field_advance(field, time - last));
        last = time;
        double z = 0.7 * fmax(time - 1, 0);
        dfx_shape shapes[] = {ball(1, 1.5 * time, z, 0.2, 0.08), slab(2, 1.5 * time, z + 1, 0.6, 0.12, 0.05)};
        assert_ok(dfx_field_press(field, shapes, 2));
    }
    wait_for(field, 2);
    return field;
}

TEST(one_timed_path_leaves_the_same_tracks_at_any_frame_rate) {
    const struct {
        int rate;
        double hitch;
    } runs[] = {{30, 0}, {144, 0}, {60, 0.5}};
    for (uint32_t preset = DFX_FIELD_SNOW; preset <= DFX_FIELD_MUD; preset++) {
        dfx_field *expected = run_path(preset, 60, 0);
        survey whole = survey_of(expected);
        for (int i = 0; i < COUNT_OF(runs); i++) {
            dfx_field *field = run_path(preset, runs[i].rate, runs[i].hitch);
            double worst_floor = 0;
            double difference = 0;
            for (int z = -25; z < 110; z++) {
                for (int x = -25; x < 175; x++) {
                    dfx_field_sample sample = sample_at(expected, (x + 0.5) * CELL, (z + 0.5) * CELL);
                    double error = fabs(dent_at(field, (x + 0.5) * CELL, (z + 0.5) * CELL) - sample.dent);
                    worst_floor = sample.dent > 0.05 ? fmax(worst_floor, round(error / STEP) * STEP) : worst_floor;
                    difference += error * CELL * CELL;
                }
            }
            survey found = survey_of(field);

            /* Sand slides in behind a shape, so it has had less time to when a hitch ends. */
            assert_between(worst_floor, 0, preset == DFX_FIELD_SAND && runs[i].hitch ? 0.005 : 0.002);
            assert_near(found.dent_volume / whole.dent_volume, 1, 0.03);
            assert_near(found.rim_volume / whole.rim_volume, 1, 0.04);
            assert_between(difference / (whole.dent_volume + whole.rim_volume), 0, 0.05);
        }
    }
}

TEST(a_query_tells_which_of_two_crossing_walkers_passed_and_when) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    for (int tick = 1; tick <= 360; tick++) {
        wait_for(field, TICK);
        press(field, boot(41, tick * TICK - 2, 0, 0.1));
        press(field, boot(4000000000u, 0, tick * TICK - 4, 0.1));
    }
    assert_int_equal(sample_at(field, -1, 0).actor, 41);
    assert_near(sample_at(field, -1, 0).time, 1.13, 0.25);
    assert_near(sample_at(field, 3, 0).time, 5.13, 0.25);
    assert_int_equal(sample_at(field, 0, -3).actor, 4000000000u);
    /* The second pressed nothing deeper where they crossed, but touched it last. */
    assert_int_equal(sample_at(field, 0, 0).actor, 4000000000u);
    assert_near(sample_at(field, 0, 0).time, 4.05, 0.25);
    assert_int_equal(sample_at(field, 1, 1).actor, 0);
}

TEST(a_hitch_spreads_its_times_along_the_groove) {
    dfx_field *field = FIELD(.refill = 0.01f);
    press(field, ball(1, 0, 0, 0.1, 0.08));
    assert_ok(dfx_field_advance(field, 4));
    press(field, ball(1, 8, 0, 0.1, 0.08));
    for (int x = 1; x < 8; x++) {
        assert_near(sample_at(field, x, 0).time, x / 2.0, 0.25);
        assert_near(dent_at(field, x, 0), 0.04 + x * 0.005, 0.002);
    }
}

TEST(a_crowded_tile_remembers_each_of_a_hundred_visitors) {
    dfx_field *field = FIELD(CRISP);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 100; i++) {
            int row = i / 10;
            double x = 0.03 + i % 10 * 0.06;
            double z = 0.03 + row * 0.06;
            if (pass == 0) {
                assert_ok(dfx_field_advance(field, 1));
                press(field, ball(i + 1, x, z, 0.02, 0.02));
            } else {
                assert_int_equal(sample_at(field, x, z).actor, i + 1);
                assert_near(sample_at(field, x, z).time, i + 1, 0);
            }
        }
    }
}

/* A thousand marks of one cell each, by one actor or by as many, where the tile has room for 255. */
TEST(an_untouched_print_keeps_its_maker_whatever_else_crosses_its_tile) {
    for (uint32_t actors = 1; actors <= 1000; actors += 999) {
        dfx_field *field = FIELD(CRISP);
        assert_ok(dfx_field_advance(field, 5));
        press(field, boot(7, 0.2, 0.08, 0.1));
        for (int i = 0; i < 1000; i++) {
            int row = i / 32 % 20;
            assert_ok(dfx_field_advance(field, 0.25));
            stamp(field, slab(100 + i % actors, (i % 32 + 0.5) * CELL, (10.5 + row) * CELL, 0.018, 0.018, 0.05));
        }
        assert_int_equal(sample_at(field, 0.2, 0.08).actor, 7);
        assert_near(sample_at(field, 0.2, 0.08).time, 5, 0);
        for (int i = 400; i < 1000 && actors == 1; i++) {
            int row = i / 32 % 20;
            dfx_field_sample sample = sample_at(field, (i % 32 + 0.5) * CELL, (10.5 + row) * CELL);
            assert_int_equal(sample.actor, 100);
            assert_near(sample.time, 5.25 + i * 0.25, 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(dents_lose_what_falls_at_any_frame_rate),
        FIELD_TEST(refill_follows_the_weather_and_shrinks_rims_too),
        FIELD_TEST(fresh_snow_covers_packing_and_a_filled_dent_is_forgotten),
        FIELD_TEST(refill_is_as_exact_after_a_year),
        FIELD_TEST(one_timed_path_leaves_the_same_tracks_at_any_frame_rate),
        FIELD_TEST(a_query_tells_which_of_two_crossing_walkers_passed_and_when),
        FIELD_TEST(a_hitch_spreads_its_times_along_the_groove),
        FIELD_TEST(a_crowded_tile_remembers_each_of_a_hundred_visitors),
        FIELD_TEST(an_untouched_print_keeps_its_maker_whatever_else_crosses_its_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
