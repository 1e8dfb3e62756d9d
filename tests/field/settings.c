/* Tracks outlast a change of settings, live or through a save, and an origin shift. */
#include "tracks.h"

static const dfx_field_settings PATCHES[] = {{sizeof *PATCHES, .depth = 0.31f},
                                             {sizeof *PATCHES, .depth = 0.15f},
                                             {sizeof *PATCHES, .cell_size = 0.02f},
                                             {sizeof *PATCHES, .cell_size = 0.025, .depth = 0.3f},
                                             {sizeof *PATCHES, DFX_FIELD_MUD, .cell_size = 0.007, .depth = 0.3f}};

static dfx_field *field_with_two_prints(void) {
    dfx_field *field = FIELD(CRISP);
    wait_for(field, 2);
    stamp(field, slab(7, 1, 1, 0.4, 0.2, 0.1));
    stamp(field, slab(8, -500.3, 300.7, 0.4, 0.2, 0.05));
    return field;
}

static void assert_has_both_prints(dfx_field *field) {
    assert_near(dent_at(field, 1, 1), 0.1, 2 * STEP);
    assert_near(dent_at(field, 1.2, 1), 0.05, 0.01);
    assert_near(dent_at(field, -500.3, 300.8), 0.025, 0.005);
    assert_near(dent_at(field, 1.3, 1), 0, 0);
    assert_int_equal(sample_at(field, -500.3, 300.7).actor, 8);
    assert_near(sample_at(field, 1, 1).time, 2, 0);
    assert_between(sample_at(field, 1, 1).packing, 0.78, 1); /* a print is packed by as many steps as it is deep */
}

TEST(a_save_opens_under_other_settings_with_its_tracks_in_place) {
    dfx_field *saved = field_with_two_prints();
    for (int i = 0; i < COUNT_OF(PATCHES); i++) {
        dfx_field *patched = make_field(PATCHES[i]);
        assert_ok(load_from(patched, saved));
        assert_has_both_prints(patched);
    }
}

TEST(a_live_field_keeps_its_tracks_through_one_change_after_another) {
    dfx_field *field = field_with_two_prints();
    for (int i = 0; i < COUNT_OF(PATCHES); i++) {
        assert_ok(dfx_field_change_settings(field, &PATCHES[i]));
        assert_has_both_prints(field);
        assert_near(sample_at(field, 5, 5).height, PATCHES[i].depth ? PATCHES[i].depth : DEPTH, 1e-6);
    }
}

TEST(a_change_that_is_refused_changes_nothing) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW), *twin = FIELD(.preset = DFX_FIELD_SNOW);
    walk(field, 0, 1500);
    walk(twin, 0, 1500);
    const dfx_field_settings refused[] = {{sizeof *refused, .memory_budget = 1 << 20},
                                          {sizeof *refused, .cell_size = 0.01, .memory_budget = 1 << 20},
                                          {sizeof *refused, .depth = NAN},
                                          {sizeof *refused, .up = DFX_UP_Z}};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(dfx_field_change_settings(field, &refused[i]), i < 2 ? DFX_ERROR_LIMIT : DFX_ERROR_ARGUMENT);
        assert_same_fields(field, twin);
    }
}

TEST(a_save_made_after_an_origin_shift_puts_tracks_and_base_where_they_were) {
    dfx_field *saved = FIELD(.ground_height = 2), *fresh = FIELD(.ground_height = 2);
    assert_ok(dfx_field_shift_origin(saved, (double[]){5000, 2, -300}));
    stamp(saved, boot(1, 3, 3, 0.1));
    assert_ok(load_from(fresh, saved));
    assert_near(sample_at(fresh, 3, 3).height, 0.2, STEP);
    assert_near(dent_at(fresh, 5003, -297), 0, 0);
    assert_near(info_of(fresh).origin[0], 5000, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_save_opens_under_other_settings_with_its_tracks_in_place),
        FIELD_TEST(a_live_field_keeps_its_tracks_through_one_change_after_another),
        FIELD_TEST(a_change_that_is_refused_changes_nothing),
        FIELD_TEST(a_save_made_after_an_origin_shift_puts_tracks_and_base_where_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
