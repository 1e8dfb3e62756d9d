/* Clearing, digging, heaping and smoothing. */
#include "tracks.h"

#define BRUSH(...) (&(dfx_brush){sizeof(dfx_brush), __VA_ARGS__})

static double net_volume(dfx_field *field) {
    return (double)survey_of(field).net_steps * info_of(field).height_step * CELL * CELL;
}

TEST(clearing_an_area_erases_its_cells_and_no_other) {
    dfx_field *field = FIELD(CRISP);
    stamp(field, slab(1, 0, 0, 6, 6, 0.1));
    assert_ok(dfx_field_clear(field, (double[]){-1.1, -0.3, 2.5, 1.9}));
    assert_near(net_volume(field), -(36 - 3.6 * 2.2) * 0.1, 1e-4);
    assert_near(dent_at(field, -1.09, 1.89), 0, 1e-6);
    assert_near(dent_at(field, -1.11, 1.89), 0.1, STEP);
    assert_int_equal(sample_at(field, 0, 0).actor, 0);
    assert_near(sample_at(field, 0, 0).packing, 0, 0);
    stamp(field, boot(1, 1e6, -1e6, 0.1));
    assert_ok(dfx_field_clear(field, (double[]){-1e12, -1e12, 1e12, 1e12}));
    assert_int_equal(info_of(field).tiles, 0);
}

TEST(a_restart_frees_the_tracks_and_sweeps_nobody_from_before_it) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SAND);
    walk(field, 0, 1000);
    press(field, ball(2, 0, 5, 0.1, 0.05));
    const dfx_field_info before = info_of(field);
    assert_ok(dfx_field_clear(field, NULL));
    const dfx_field_info after = info_of(field);
    assert_true(after.tiles == 0 && after.unsettled_tiles == 0 && after.memory < before.memory / 2);
    assert_true(after.time == before.time && after.generation > before.generation && after.revision > before.revision);
    wait_for(field, TICK);
    press(field, ball(2, 1, 5, 0.1, 0.05));
    assert_near(dent_at(field, 0.5, 5), 0, 0);
    assert_volume_balances(field);
}

TEST(a_shovel_moves_exactly_what_it_takes) {
    for (uint32_t preset = DFX_FIELD_SNOW; preset <= DFX_FIELD_MUD; preset++) {
        dfx_field *field = FIELD(.preset = preset);
        double load = 0;
        assert_ok(dfx_field_dig(field, BRUSH(.actor = 4, .radius = 0.4f), 0.1f, &load));
        assert_near(load, PI * 0.16 * 0.1, 0.002);
        assert_near(net_volume(field), -load, 1e-9);
        assert_near(dent_at(field, 0, 0), 0.1, STEP);
        assert_true(survey_of(field).highest == 0 && sample_at(field, 0, 0).actor == 4);
        assert_ok(dfx_field_heap(field, BRUSH(.position = {2, 0, 0}, .radius = 0.3f), load));
        assert_between(-dent_at(field, 2, 0), 0.4, 0.8);
        wait_for(field, 4);
        assert_int_equal(survey_of(field).net_steps, 0);
        assert_int_equal(info_of(field).unsettled_tiles, 0);
        assert_true(preset != DFX_FIELD_SAND || survey_of(field).steepest < 34);
    }
}

TEST(a_plough_clears_a_slanting_strip_down_to_the_base) {
    dfx_field *field = FIELD(.up = DFX_UP_Z);
    double load = 0;
    const dfx_brush blade = {sizeof blade, .position = {1, 2, 0}, .direction = {3, 4, 9}, .half_size = {2, 0.5f}};
    assert_ok(dfx_field_dig(field, &blade, INFINITY, &load));
    assert_near(load, 4 * DEPTH, 0.02);
    assert_near(sample_at(field, 1 + 0.6 * 1.9, 2 + 0.8 * 1.9).height, 0, 1e-6);
    assert_near(dent_at(field, 1 + 0.8 * 0.6, 2 - 0.6 * 0.6), 0, 0);
    assert_ok(dfx_field_dig(field, BRUSH(.position = {1, 2, 0}, .radius = 0.3f), 1, &load));
    assert_near(load, 0, 0);
}

TEST(a_dig_takes_only_what_lies_there) {
    dfx_field *field = field_with_a_deck();
    const uint8_t thin[4] = {51, 51, 51, 51};
    const dfx_cover_map map = {sizeof map, 2, 2, .position = {-20, 0, -20}, .spacing = {40, 40}, .thickness = thin};
    assert_ok(dfx_field_set_cover_map(field, &map));
    double load = 0;
    assert_ok(dfx_field_dig(field, BRUSH(.position = {9, 0, 0}, .half_size = {1, 1}), 1, &load));
    assert_near(load, 2 * 0.2 * DEPTH, 0.004);
}

TEST(a_brush_keeps_to_its_storey_and_a_clearing_takes_all) {
    dfx_field *field = field_with_a_deck();
    dfx_field_sample below = {sizeof below};
    assert_ok(dfx_field_dig(field, BRUSH(.position = {0, 3.2, 0}, .radius = 0.3f), 0.1f, NULL));
    assert_ok(dfx_field_dig(field, BRUSH(.position = {0, 0.2, 0}, .radius = 0.3f), 0.2f, NULL));
    assert_ok(dfx_field_query_at(field, (double[]){0, 0.2, 0}, &below));
    assert_near(dent_at(field, 0, 0), 0.1, STEP);
    assert_near(below.dent, 0.2, STEP);
    assert_ok(dfx_field_clear(field, (double[]){-1, -1, 1, 1}));
    assert_near(dent_at(field, 0, 0), 0, 0);
    assert_int_equal(survey_of(field).tiles, 0);
}

TEST(a_groomer_smooths_its_own_width_and_makes_no_tile_on_untouched_ground) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(dfx_field_smooth(field, BRUSH(.radius = 2)));
    assert_int_equal(info_of(field).tiles, 0);
    walk(field, 0, 6);
    assert_ok(dfx_field_smooth(field, BRUSH(.position = {1.5, 0, 0}, .direction = {0, 0, 1}, .half_size = {1, 0.6f})));
    for (int step = 0; step < 6; step++) {
        assert_near(dent_at(field, step * 0.6, step % 2 ? 0.1 : -0.1), step == 2 || step == 3 ? 0 : 0.1, STEP);
    }
    assert_near(dent_at(field, 1.2, 0.02), 0, 0);
}

TEST(a_bad_brush_is_refused_and_changes_nothing) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    assert_int_equal(dfx_field_smooth(field, NULL), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_smooth(field, BRUSH(.half_size = {1, 0})), DFX_ERROR_ARGUMENT);
    assert_contains(host.message, "0 across");
    assert_int_equal(dfx_field_dig(field, BRUSH(.radius = 11), 1, NULL), DFX_ERROR_LIMIT);
    assert_int_equal(dfx_field_dig(field, BRUSH(.radius = 1), NAN, NULL), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_dig(field, BRUSH(.radius = 1, .position = {NAN}), 1, NULL), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_heap(field, BRUSH(.radius = 1, .direction = {NAN}), 1), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_heap(field, BRUSH(.radius = 1), -1), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_heap(field, BRUSH(.radius = 0.1f), 1), DFX_ERROR_LIMIT);
    assert_contains(host.message, "wider brush");
    assert_int_equal(dfx_field_clear(field, (double[]){1, 0, 0, 1}), DFX_ERROR_ARGUMENT);
    assert_int_equal(info_of(field).tiles, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(clearing_an_area_erases_its_cells_and_no_other),
        FIELD_TEST(a_restart_frees_the_tracks_and_sweeps_nobody_from_before_it),
        FIELD_TEST(a_shovel_moves_exactly_what_it_takes),
        FIELD_TEST(a_plough_clears_a_slanting_strip_down_to_the_base),
        FIELD_TEST(a_dig_takes_only_what_lies_there),
        FIELD_TEST(a_brush_keeps_to_its_storey_and_a_clearing_takes_all),
        FIELD_TEST(a_groomer_smooths_its_own_width_and_makes_no_tile_on_untouched_ground),
        FIELD_TEST(a_bad_brush_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
