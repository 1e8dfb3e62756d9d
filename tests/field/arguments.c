/* Mistakes are refused with a message that names them, and change nothing. */
#include "tracks.h"

#include <stdlib.h>

#define assert_refused(call, words)                                                                                    \
    do {                                                                                                               \
        assert_int_equal(call, DFX_ERROR_ARGUMENT);                                                                    \
        assert_contains(host.message, words);                                                                          \
    } while (0)

TEST(settings_that_make_no_sense_are_refused) {
    const struct {
        dfx_field_settings settings;
        const char *words;
    } mistakes[] = {
        {{.preset = 3}, "preset is 3"},           {{.cell_size = -1}, "cell_size is -1"},
        {{.cell_size = NAN}, "cell_size"},        {{.ground_height = INFINITY}, "ground_height"},
        {{.depth = 21}, "depth is 21"},           {{.depth = 1e-9f}, "depth"},
        {{.refill = -1}, "refill is -1"},         {{.compaction = 2}, "compaction"},
        {{.repose_angle = 0.6f}, "repose_angle"}, {{.softness = NAN}, "softness"},
        {{.roughness = -1}, "roughness"},         {{.memory_budget = 64}, "memory_budget is 64"},
    };
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        dfx_field_settings settings = mistakes[i].settings;
        dfx_field *field = (dfx_field *)&settings;
        assert_refused(dfx_field_create(&settings, &host.host, &field), "dfx_field_settings.size");
        settings.size = sizeof settings;
        assert_refused(dfx_field_create(&settings, &host.host, &field), mistakes[i].words);
        assert_null(field);
    }
    assert_refused(dfx_field_create(NULL, &host.host, NULL), "field is NULL");
    assert_int_equal(dfx_field_advance(NULL, 1), DFX_ERROR_ARGUMENT);
    dfx_field_destroy(NULL);
}

TEST(the_extremes_of_every_setting_work) {
    for (int i = 0; i < 32; i++) {
        float tiny = 1e-30f;
        dfx_field *field =
            FIELD(.depth = i & 1 ? 20 : 0.002f, .compaction = i & 2 ? 1 : tiny, .repose_angle = i & 4 ? 89.9f : 10,
                  .softness = i & 8 ? 1 : tiny, .roughness = i & 16 ? 1 : tiny);
        for (int tick = 0; tick < 2; tick++) {
            press(field, (dfx_shape){sizeof(dfx_shape), .actor = 1, .position = {tick * 0.1}, .radius = 0.1f});
            assert_near(sample_at(field, tick * 0.1, 0).height, 0, 1e-6);
            wait_for(field, 0.1);
        }
        assert_volume_balances(field);
        assert_between(survey_of(field).deepest, 0, info_of(field).depth * 1.000001);
    }
}

TEST(a_bad_shape_is_left_out_and_the_others_press) {
    const struct {
        dfx_shape shape;
        const char *words;
    } mistakes[] = {
        {{.kind = 3, .radius = 1}, "kind is 3"},
        {{.radius = 0}, "radius is 0"},
        {{.radius = NAN}, "radius"},
        {{.radius = 1, .position = {0, NAN}}, "position"},
        {{.radius = 1, .position = {1e12}}, "position"},
        {{.radius = 1, .rotation = {INFINITY}}, "rotation"},
        {{.radius = 1, .flags = 8}, "flags"},
        {{.kind = DFX_SHAPE_CAPSULE, .radius = 1, .half_length = -1}, "half_length"},
        {{.kind = DFX_SHAPE_BOX, .half_size = {1, 0, 1}}, "half_size"},
    };
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_shape shapes[2] = {boot(1, 0, 0, 0.1)};
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        shapes[1] = mistakes[i].shape;
        shapes[1].size = sizeof(dfx_shape);
        shapes[1].actor = 100 + i;
        shapes[0] = boot(0, i, 5, 0.1);
        assert_refused(dfx_field_press(field, shapes, 2), mistakes[i].words);
        assert_near(dent_at(field, i, 5), 0.1, STEP);
    }
    shapes[1] = ball(2, 0, 0, 11, 0.1);
    assert_int_equal(dfx_field_press(field, shapes, 2), DFX_ERROR_LIMIT);
    assert_contains(host.message, "actor 2 is left out: it is 22 across");
    assert_refused(dfx_field_press(field, NULL, 1), "shapes is NULL");
    assert_refused(dfx_field_press(field, shapes, UINT32_MAX), "count");
    assert_ok(dfx_field_press(field, NULL, 0));
    assert_near(dent_at(field, 0, 0), 0, 0);
}

TEST(each_ragdoll_gone_wrong_is_named_once) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    for (int tick = 0; tick < 20; tick++) {
        wait_for(field, TICK);
        for (uint32_t actor = 57; actor < 60; actor++) {
            dfx_shape lost = boot(actor, tick, NAN, 0.1);
            assert_int_equal(dfx_field_press(field, &lost, 1), DFX_ERROR_ARGUMENT);
        }
        dfx_capture drawn = {sizeof drawn,
                             60,
                             DFX_PRESS_RIGID,
                             .columns = 1,
                             .rows = 1,
                             .position = {tick, NAN},
                             .underside = (float[]){0}};
        assert_int_equal(dfx_field_press_capture(field, &drawn), DFX_ERROR_ARGUMENT);
    }
    assert_int_equal(host.messages, 4);
    assert_contains(host.message, "actor 60");
}

TEST(a_bad_capture_is_refused) {
    static const float sole[1] = {0.1f};
    const struct {
        dfx_capture capture;
        const char *words;
    } mistakes[] = {
        {{.columns = 0}, "columns is 0"},
        {{.columns = UINT32_MAX}, "columns"},
        {{.columns = 1, .samples = 5}, "samples"},
        {{.columns = 1, .first_cell = {INT32_MAX}}, "first_cell"},
        {{.columns = 1, .age = -1}, "age"},
        {{.columns = 1, .level = NAN}, "level"},
        {{.columns = 1, .top = NAN}, "top"},
        {{.columns = 1, .flags = DFX_PRESS_RIGID, .position = {NAN}}, "position"},
    };
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        dfx_capture capture = mistakes[i].capture;
        capture.size = sizeof capture;
        capture.rows = 1;
        capture.underside = sole;
        assert_refused(dfx_field_press_capture(field, &capture), mistakes[i].words);
    }
    assert_refused(dfx_field_press_capture(field, &(dfx_capture){sizeof(dfx_capture), .columns = 1, .rows = 1}),
                   "underside");
    assert_int_equal(info_of(field).tiles, 0);
}

TEST(a_bad_base_is_refused_and_the_old_one_stays) {
    dfx_field *field = FIELD(.ground_height = 4);
    const float values[9] = {0, 0, NAN};
    assert_refused(dfx_field_set_plane(field, (double[]){0, 0, 0}, (float[]){0, 0, 1}), "points up");
    assert_refused(dfx_field_set_plane(field, (double[]){0, NAN, 0}, (float[]){0, 1, 0}), "point is");
    assert_refused(dfx_field_set_plane(field, NULL, NULL), "NULL");
    dfx_height_map map = {sizeof map, 2, 2, .heights = values};
    assert_refused(dfx_field_set_height_map(field, &map), "spacing[0]");
    map.spacing[0] = map.spacing[1] = 1;
    assert_refused(dfx_field_set_height_map(field, &map), "column 0 of row 1");
    map.stride = 4;
    assert_refused(dfx_field_set_height_map(field, &map), "stride");
    map.rows = UINT32_MAX;
    assert_refused(dfx_field_set_height_map(field, &map), "rows");
    dfx_ground_mesh mesh = {sizeof mesh, 3, .vertices = values};
    assert_refused(dfx_field_set_mesh(field, &mesh), "vertex 0");
    mesh.indices = (uint32_t[]){1, 2, 3, 0};
    mesh.index_count = 3;
    assert_refused(dfx_field_set_mesh(field, &mesh), "indices[2] is 3");
    mesh.index_count = 4;
    assert_refused(dfx_field_set_mesh(field, &mesh), "three for each");
    assert_near(sample_at(field, 0, 0).ground_height, 4, 0);
}

static void never_visited(void *user, int32_t x, int32_t z) {
    (void)user;
    fail_msg("visited %d, %d", x, z);
}

TEST(bad_times_places_and_regions_are_refused) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    walk(field, 0, 2);
    save before = save_of(field);
    assert_refused(dfx_field_advance(field, -1), "dfx_field_advance: seconds is -1");
    assert_refused(dfx_field_advance(field, NAN), "seconds");
    assert_refused(dfx_field_advance(field, 1e300), "seconds");
    assert_refused(dfx_field_set_refill(field, INFINITY), "refill");
    assert_refused(dfx_field_shift_origin(field, (double[]){1, 1e300, 0}), "shift");
    assert_refused(dfx_field_query(field, NAN, 0, &(dfx_field_sample){sizeof(dfx_field_sample)}), "place");
    assert_refused(dfx_field_query(field, 0, 0, &(dfx_field_sample){0}), "dfx_field_sample.size");
    assert_refused(dfx_field_read_tile(field, 0, 0, NULL), "NULL");
    assert_refused(dfx_field_visit_tiles(field, (int32_t[]){INT32_MIN, 0, INT32_MAX, 0}, 0, never_visited, NULL),
                   "width");
    assert_refused(dfx_field_visit_tiles(field, (int32_t[]){0, 0, 1, 1}, UINT64_MAX, never_visited, NULL), "since");
    assert_ok(dfx_field_visit_tiles(field, (int32_t[]){INT32_MAX, 0, INT32_MAX, 0}, 0, never_visited, NULL));
    assert_refused(dfx_field_save(field, NULL, 0, NULL), "size is NULL");
    assert_refused(dfx_field_load(field, NULL, 9), "save is NULL");
    assert_near(info_of(field).origin[0], 0, 0);
    assert_saves_as(field, before);
    free(before.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(settings_that_make_no_sense_are_refused),
        FIELD_TEST(the_extremes_of_every_setting_work),
        FIELD_TEST(a_bad_shape_is_left_out_and_the_others_press),
        FIELD_TEST(each_ragdoll_gone_wrong_is_named_once),
        FIELD_TEST(a_bad_capture_is_refused),
        FIELD_TEST(a_bad_base_is_refused_and_the_old_one_stays),
        FIELD_TEST(bad_times_places_and_regions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
