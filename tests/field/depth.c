/* A layer that builds up and melts. */
#include "tracks.h"

static dfx_field *field_with_a_print(void) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    stamp(field, boot(7, 0, 0, 0.1));
    wait_for(field, 1);
    return field;
}

TEST(tracks_ride_up_and_down_with_the_surface) {
    dfx_field *field = field_with_a_print(), *still = field_with_a_print();
    const float depths[] = {0.5f, 2, 0.12f, 0.3f};
    for (int i = 0; i < COUNT_OF(depths); i++) {
        assert_ok(dfx_field_set_depth(field, depths[i]));
        assert_near(info_of(field).depth, depths[i], STEP / 2);
        assert_near(sample_at(field, 3, 3).height, depths[i], STEP / 2);
        assert_near(sample_at(field, 0, 0).height, depths[i] - 0.1, STEP);
        assert_same_tracks(field, still);
    }
    assert_same_fields(field, still);
}

TEST(a_press_meets_the_layer_as_it_now_is) {
    dfx_field *field = FIELD(CRISP);
    assert_ok(dfx_field_set_depth(field, 0.5f));
    stamp(field, boot(1, 0, 0, 0.1));
    stamp(field, boot(1, 1, 0, 0.4));
    assert_near(dent_at(field, 0, 0), 0.3, STEP);
    assert_near(dent_at(field, 1, 0), 0.5, STEP);
    assert_ok(dfx_field_set_depth(field, 0.15f));
    stamp(field, boot(1, 2, 0, 0.1));
    assert_near(dent_at(field, 2, 0), 0, 0);
    assert_near(sample_at(field, 1, 0).height, 0, 1e-6);
}

TEST(a_thaw_bares_the_prints_first_and_leaves_nothing_for_the_next_snow) {
    dfx_field *field = field_with_a_print();
    double last_rim = survey_of(field).highest;
    assert_true(last_rim > 0.005);
    for (int millimetres = 300; millimetres >= 0; millimetres--) {
        assert_ok(dfx_field_set_depth(field, 0.001f * (float)millimetres));
        const double rim = survey_of(field).highest;
        assert_between(last_rim - rim, 0, 0.005);
        last_rim = rim;
        if (millimetres == 80) {
            assert_near(sample_at(field, 0, 0).height, 0, 1e-6);
            assert_int_equal(sample_at(field, 0, 0).actor, 7);
        }
    }
    assert_between(sample_at(field, 0, 0.1).height, 0, 1.01 * STEP);
    assert_ok(dfx_field_set_depth(field, 0.3f));
    assert_int_equal(survey_of(field).tiles, 0);
}

TEST(the_depth_outlasts_a_save_a_restart_and_a_change_of_other_settings) {
    dfx_field *field = field_with_a_print(), *loaded = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(dfx_field_set_depth(field, 0.44f));
    assert_ok(load_from(loaded, field));
    assert_near(sample_at(loaded, 0, 0).height, 0.34, STEP);
    assert_ok(dfx_field_change_settings(loaded, &(dfx_field_settings){sizeof(dfx_field_settings), .softness = 1}));
    assert_ok(dfx_field_clear(loaded, NULL));
    assert_near(info_of(loaded).depth, 0.44, STEP / 2);
    assert_ok(dfx_field_change_settings(loaded, &(dfx_field_settings){sizeof(dfx_field_settings), .depth = 0.2f}));
    assert_near(info_of(loaded).depth, 0.2, 1e-6);
}

TEST(a_change_of_depth_touches_no_tile_and_allocates_nothing) {
    dfx_field *field = field_with_a_print();
    const uint64_t revision = info_of(field).revision;
    const long allocations = host.allocations;
    assert_ok(dfx_field_set_depth(field, 1));
    assert_ok(dfx_field_set_depth(field, 0));
    assert_true(info_of(field).revision == revision && host.allocations == allocations);
    assert_int_equal(dfx_field_set_depth(field, -1), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_set_depth(field, NAN), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_set_depth(field, 7), DFX_ERROR_ARGUMENT);
}

TEST(a_deck_stays_a_storey_however_deep_the_snow_gets) {
    dfx_field *field = field_with_a_deck();
    assert_ok(dfx_field_set_depth(field, 2.5f));
    assert_int_equal(sample_at(field, 0, 0).storey, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(tracks_ride_up_and_down_with_the_surface),
        FIELD_TEST(a_press_meets_the_layer_as_it_now_is),
        FIELD_TEST(a_thaw_bares_the_prints_first_and_leaves_nothing_for_the_next_snow),
        FIELD_TEST(the_depth_outlasts_a_save_a_restart_and_a_change_of_other_settings),
        FIELD_TEST(a_change_of_depth_touches_no_tile_and_allocates_nothing),
        FIELD_TEST(a_deck_stays_a_storey_however_deep_the_snow_gets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
