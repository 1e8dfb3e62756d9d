/* Rims, compaction and slump. */
#include "tracks.h"

static survey settled_print(dfx_field *field) {
    press(field, slab(1, 0, 0, 0.4, 0.4, 0.12));
    wait_for(field, 3);
    assert_int_equal(info_of(field).unsettled_tiles, 0);
    return survey_of(field);
}

TEST(volume_balances_exactly_through_any_presses_and_slump) {
    for (uint32_t preset = DFX_FIELD_SNOW; preset <= DFX_FIELD_MUD; preset++) {
        dfx_field *field = FIELD(.preset = preset);
        for (int tick = 0; tick < 90; tick++) {
            double x = random_between(-1, 1);
            double z = random_between(-1, 1);
            double sunk = random_between(-0.05, 0.35);
            press(field, tick % 2 ? ball(tick % 3, x, z, 0.15, sunk) : boot(tick % 3, x, z, sunk));
            wait_for(field, TICK);
            if (tick % 30 == 29) {
                assert_volume_balances(field);
            }
        }
        assert_between(survey_of(field).deepest, 0.1, DEPTH + 1e-6);
    }
}

TEST(the_rim_holds_the_share_that_is_not_compacted) {
    const float shares[] = {1e-6f, 0.25f, 0.9f, 1};
    for (int i = 0; i < COUNT_OF(shares); i++) {
        dfx_field *field = FIELD(.compaction = shares[i], .repose_angle = 90, .softness = 1e-6f);
        press(field, ball(1, 0, 0, 0.3, 0.1));
        survey found = survey_of(field);
        double cap = PI * 0.1 * 0.1 * (0.3 - 0.1 / 3);
        assert_near(found.dent_volume, cap, 0.005 * cap);
        assert_near(found.rim_volume, (1 - shares[i]) * cap, 0.005 * cap);
        assert_volume_balances(field);
    }
}

TEST(snow_packs_sand_slides_and_mud_stands_in_a_high_lip) {
    dfx_field *fields[3];
    survey found[3];
    double compacted[3];
    for (uint32_t preset = DFX_FIELD_SNOW; preset <= DFX_FIELD_MUD; preset++) {
        fields[preset] = FIELD(.preset = preset);
        found[preset] = settled_print(fields[preset]);
        compacted[preset] = info_of(fields[preset]).compacted_volume / (0.4 * 0.4 * 0.12);
    }

    assert_between(found[DFX_FIELD_SNOW].steepest, 70, 77);
    assert_between(found[DFX_FIELD_SAND].steepest, 30, 34);
    assert_between(found[DFX_FIELD_MUD].steepest, 55, 66);
    assert_between(compacted[DFX_FIELD_SNOW], 0.7, 0.9);
    assert_between(compacted[DFX_FIELD_SAND], 0.1, 0.2);
    assert_between(compacted[DFX_FIELD_MUD], 0.02, 0.1);
    assert_between(found[DFX_FIELD_SNOW].highest, 0.01, 0.04);
    assert_true(found[DFX_FIELD_MUD].highest > 1.5 * found[DFX_FIELD_SNOW].highest);
    assert_true(found[DFX_FIELD_MUD].highest > 1.3 * found[DFX_FIELD_SAND].highest);
    assert_true(sample_at(fields[DFX_FIELD_SNOW], 0, 0).packing > 2 * sample_at(fields[DFX_FIELD_SAND], 0, 0).packing);
}

TEST(walls_settle_at_the_angle_of_repose) {
    for (int angle = 15; angle <= 65; angle += 25) {
        assert_near(settled_print(FIELD(.repose_angle = (float)angle)).steepest, angle, 1);
    }
}

/* The spread of the crest's height along a straight groove, relative to its mean. */
static double unevenness(dfx_field *field) {
    press(field, ball(1, -1, 0, 0.2, 0.1));
    press(field, ball(1, 4, 0, 0.2, 0.1));
    double sum = 0;
    double squares = 0;
    for (int x = 0; x < 150; x++) {
        double crest = 0;
        for (int z = 0; z < 25; z++) {
            crest = fmax(crest, -dent_at(field, (x + 0.5) * CELL, (z + 0.5) * CELL));
        }
        sum += crest / 150;
        squares += crest * crest / 150;
    }
    return sqrt(squares - sum * sum) / sum;
}

TEST(rims_are_as_uneven_as_the_roughness_says) {
    assert_between(unevenness(FIELD(.roughness = 1e-6f)), 0, 0.08);
    double snow = unevenness(FIELD(.preset = DFX_FIELD_SNOW));
    assert_between(snow, 0.15, 0.5);
    assert_true(unevenness(FIELD(.preset = DFX_FIELD_MUD)) < snow);
}

TEST(the_inside_of_a_tight_bend_grows_no_spike) {
    double highest[2];
    for (int bends = 0; bends < 2; bends++) {
        dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
        for (int tick = 0; tick <= 16; tick++) {
            double along = tick * 0.2 - 1.6;
            wait_for(field, 0.125);
            press(field, bends ? ball(1, 2 * cos(along), 0.6 * sin(along), 0.3, 0.1) : ball(1, along, 0, 0.3, 0.1));
        }
        highest[bends] = survey_of(field).highest;
    }

    assert_between(highest[1], 0.01, 2 * highest[0]);
}

TEST(softness_rounds_the_edge_outwards) {
    dfx_field *crisp = FIELD(CRISP);
    dfx_field *soft = FIELD(.compaction = 1, .repose_angle = 90, .softness = 1, .roughness = 1e-6f);
    press(crisp, slab(1, 0, 0, 0.4, 0.4, 0.1));
    press(soft, slab(1, 0, 0, 0.4, 0.4, 0.1));
    assert_near(dent_at(crisp, 0.21, 0), 0, 1e-6);
    assert_near(dent_at(soft, 0.19, 0), 0.1, STEP);
    assert_between(dent_at(soft, 0.21, 0), 0.02, 0.05);
    assert_between(dent_at(soft, 0.23, 0), 0.001, 0.01);
}

TEST(a_groove_has_a_smooth_floor_at_any_speed) {
    const double steps[] = {0.003, 0.05, 0.5};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        dfx_field *field = FIELD(.preset = DFX_FIELD_MUD);
        for (int tick = 0; tick * steps[i] < 1.6; tick++) {
            wait_for(field, TICK);
            press(field, ball(1, tick * steps[i], 0.01, 0.2, 0.08));
        }
        for (int x = 0; x < 70; x++) {
            assert_near(dent_at(field, x * CELL, 0.01), 0.08, STEP);
            assert_near(dent_at(field, x * CELL, 0.11), 0.08 - 0.2 + sqrt(0.03), 2 * STEP);
        }
    }
}

TEST(a_standing_foot_pumps_no_sand_and_its_print_caves_in_when_it_lifts) {
    const double ticks[] = {1.0 / 144, TICK, 0.1};
    for (int i = 0; i < COUNT_OF(ticks); i++) {
        dfx_field *field = FIELD(.preset = DFX_FIELD_SAND);
        uint64_t revision = 0;
        for (int tick = 0; tick * ticks[i] < 4; tick++) {
            revision = tick * ticks[i] < 2 ? info_of(field).revision : revision;
            assert_ok(dfx_field_advance(field, ticks[i]));
            press(field, boot(1, 0, 0, 0.1));
        }
        assert_int_equal(info_of(field).revision, revision);
        assert_near(dent_at(field, 0, 0), 0.1, STEP);
        wait_for(field, 2);
        assert_between(dent_at(field, 0, 0), 0.03, 0.09);
        assert_between(survey_of(field).steepest, 30, 34);
    }
}

TEST(a_thin_wall_between_two_grooves_falls) {
    dfx_field *field = FIELD(.repose_angle = 89, .compaction = 1, .softness = 1e-6f);
    press(field, slab(1, 0, -0.12, 1, 0.2, 0.25));
    press(field, slab(2, 0, 0.12, 1, 0.2, 0.25));
    assert_near(dent_at(field, 0, 0), 0, 0);
    wait_for(field, 1);
    assert_between(dent_at(field, 0, 0), 0.12, 0.25);
    assert_near(dent_at(field, 0, 0.23), 0, 0);
    assert_volume_balances(field);
}

TEST(one_long_advance_settles_a_footprint) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SAND);
    press(field, boot(1, 0, 0, 0.1));
    assert_ok(dfx_field_advance(field, 2));
    assert_int_equal(info_of(field).unsettled_tiles, 0);
    assert_between(survey_of(field).steepest, 30, 34);
}

TEST(a_footprint_in_sand_settles_within_two_seconds_even_beside_fast_vehicles) {
    for (int vehicles = 0; vehicles <= 20; vehicles += 20) {
        dfx_field *field = FIELD(.preset = DFX_FIELD_SAND);
        dfx_tile before = {sizeof before};
        dfx_tile after = {sizeof after};
        for (int tick = 0; tick < 140; tick++) {
            wait_for(field, TICK);
            for (int i = 1; i <= vehicles; i++) {
                press(field, slab(i, tick / 3.0, 2 * i, 0.3, 0.25, 0.08));
            }
            if (tick == 10) {
                press(field, boot(99, -4.8, -4.8, 0.1));
            }
            assert_ok(dfx_field_read_tile(field, -8, -8, tick < 130 ? &before : &after));
        }
        assert_memory_equal(before.offsets, after.offsets, sizeof before.offsets);
        for (int z = -10; z < 10; z++) {
            double rise = dent_at(field, -4.81, -4.81 + z * CELL) - dent_at(field, -4.81, -4.79 + z * CELL);
            assert_between(fabs(rise) / CELL, 0, tan(34 * PI / 180));
        }
        assert_true(dent_at(field, -4.8, -4.8) > 0.03);
        assert_int_equal(info_of(field).unsettled_tiles > 0, vehicles > 0);
    }
}

TEST(a_long_rut_settles_within_two_seconds) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SAND);
    press(field, slab(1, 0, 0, 0.3, 0.25, 0.06));
    press(field, slab(1, 120, 0, 0.3, 0.25, 0.06));
    wait_for(field, 5 * TICK);
    assert_true(survey_of(field).steepest > 50);
    assert_volume_balances(field);
    wait_for(field, 2 - 5 * TICK);
    assert_int_equal(info_of(field).unsettled_tiles, 0);
    assert_between(survey_of(field).steepest, 30, 34);
    assert_volume_balances(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(volume_balances_exactly_through_any_presses_and_slump),
        FIELD_TEST(the_rim_holds_the_share_that_is_not_compacted),
        FIELD_TEST(snow_packs_sand_slides_and_mud_stands_in_a_high_lip),
        FIELD_TEST(walls_settle_at_the_angle_of_repose),
        FIELD_TEST(rims_are_as_uneven_as_the_roughness_says),
        FIELD_TEST(the_inside_of_a_tight_bend_grows_no_spike),
        FIELD_TEST(softness_rounds_the_edge_outwards),
        FIELD_TEST(a_groove_has_a_smooth_floor_at_any_speed),
        FIELD_TEST(a_standing_foot_pumps_no_sand_and_its_print_caves_in_when_it_lifts),
        FIELD_TEST(a_thin_wall_between_two_grooves_falls),
        FIELD_TEST(one_long_advance_settles_a_footprint),
        FIELD_TEST(a_footprint_in_sand_settles_within_two_seconds_even_beside_fast_vehicles),
        FIELD_TEST(a_long_rut_settles_within_two_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
