/* Thickness and materials that vary. */
#include "field/tracks.h"

#include <depthfx/terrain.h>

#define RULES(...) (&(dfx_cover_rules){sizeof(dfx_cover_rules), __VA_ARGS__})

static double thickness_at(dfx_field *field, double x, double z) {
    return sample_at(field, x, z).thickness;
}

/* From nothing at x = 0 to the full depth at x = 10, for z from 0 to 10. */
static dfx_cover_map wedge(void) {
    static const uint8_t thickness[] = {0, 255, 0, 255};
    return (dfx_cover_map){sizeof(dfx_cover_map), 2, 2, .spacing = {10, 10}, .thickness = thickness};
}

/* Snow, then mud from x = 10, then sand from x = 20. */
static void three_bands(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    (void)user;
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        double x = grid->first[0] + i % grid->columns * grid->spacing;
        covers[i].mud = x >= 10 && x < 20;
        covers[i].sand = x >= 20;
    }
}

static void snow_line(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        covers[i].thickness *= covers[i].ground * *(float *)user;
    }
}

TEST(a_map_sets_the_thickness_and_beyond_it_the_layer_is_whole) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    assert_false(info_of(field).varies);
    const dfx_cover_map map = wedge();
    assert_ok(dfx_field_set_cover_map(field, &map));
    assert_true(info_of(field).varies);
    dfx_field_sample sample = sample_at(field, 2.5, 5);
    assert_near(sample.thickness, DEPTH / 4, 1e-5);
    assert_near(sample.height, DEPTH / 4, 1e-5);
    assert_near(sample.normal[0] / sample.normal[1], -DEPTH / 10, 1e-4);
    assert_near(thickness_at(field, 2.5, 11), DEPTH, 1e-6);
    assert_ok(dfx_field_shift_origin(field, (double[]){-2.5, 0, 0}));
    assert_near(thickness_at(field, 5, 5), DEPTH / 4, 1e-5);
}

TEST(a_groove_reaches_what_made_it_and_never_goes_below_the_ground) {
    dfx_field *field = FIELD(CRISP);
    const dfx_cover_map map = wedge();
    assert_ok(dfx_field_set_cover_map(field, &map));
    stamp(field, slab(1, 5, 3, 9.6, 0.5, 0.2)); /* its underside is at 0.1 */
    stamp(field, slab(2, 5, 6, 9.6, 0.5, 0.5));
    for (int i = 1; i < 20; i++) {
        double x = i * 0.5;
        assert_near(sample_at(field, x, 3).height, fmin(0.1, DEPTH * x / 10), 2 * STEP);
        assert_near(sample_at(field, x, 6).height, 0, STEP);
        assert_near(dent_at(field, x, 6), DEPTH * x / 10, STEP);
    }
    assert_int_equal(sample_at(field, 2, 3).actor, 0);
    assert_int_equal(sample_at(field, 8, 3).actor, 1);
}

TEST(the_highest_numbered_map_counts_and_channels_may_be_interleaved) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    const uint8_t pixels[] = {51, 255, 51, 255, 51, 255, 51, 255};
    dfx_cover_map road = {sizeof road, 2, 2, 2, 9, {4, 0, 4}, {2, 2}, .thickness = pixels, .mud = pixels + 1};
    const dfx_cover_map map = wedge();
    assert_ok(dfx_field_set_cover_map(field, &road));
    assert_ok(dfx_field_set_cover_map(field, &map));
    assert_near(thickness_at(field, 5, 5), DEPTH / 5, 1e-6);
    assert_int_equal(sample_at(field, 5, 5).preset, DFX_FIELD_MUD);
    assert_ok(dfx_field_remove_part(field, 9));
    assert_near(thickness_at(field, 5, 5), DEPTH / 2, 1e-5);
    assert_near(sample_at(field, 5, 5).shares[DFX_FIELD_SNOW], 1, 0);
}

TEST(a_callback_sees_the_ground_and_the_maps_and_cannot_spoil_the_field) {
    dfx_field *field = FIELD(.ground_height = 50);
    const dfx_cover_map map = wedge();
    float gain = 0.01f;
    assert_ok(dfx_field_set_cover_map(field, &map));
    assert_ok(dfx_field_set_cover(field, RULES(.callback = snow_line, .user = &gain)));
    assert_near(thickness_at(field, 5, 5), DEPTH / 4, 1e-5);
    const float answers[][2] = {{NAN, 0}, {-1, 0}, {INFINITY, 1}};
    for (int i = 0; i < COUNT_OF(answers); i++) {
        gain = answers[i][0];
        press(field, (dfx_shape){sizeof(dfx_shape), .position = {5, 50, 5}, .radius = 0.3f});
        assert_near(thickness_at(field, 5, 5), DEPTH * answers[i][1], 1e-6);
    }
}

TEST(each_material_in_one_field_takes_the_print_of_a_field_of_its_own) {
    dfx_field *mixed = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(dfx_field_set_cover(mixed, RULES(.callback = three_bands)));
    const uint32_t presets[] = {DFX_FIELD_SNOW, DFX_FIELD_MUD, DFX_FIELD_SAND};
    for (int band = 0; band < 3; band++) {
        dfx_field *pure = FIELD(.preset = presets[band]);
        double x = 5 + 10 * band;
        stamp(mixed, boot(1, x, 0, 0.15));
        stamp(pure, boot(1, x, 0, 0.15));
        wait_for(mixed, 3);
        wait_for(pure, 3);
        assert_int_equal(sample_at(mixed, x, 0).preset, presets[band]);
        for (int i = -15; i <= 15; i++) {
            assert_near(dent_at(mixed, x, i * CELL), dent_at(pure, x, i * CELL), 0.002);
        }
    }
}

TEST(steep_slopes_are_bare) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(dfx_field_set_cover(field, RULES(.steepest = 45)));
    const double cases[][3] = {{0, 1, 1}, {34, 1, 1}, {40, 0.3, 0.7}, {46, 0, 0}, {80, 0, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        float rise = (float)tan(cases[i][0] * PI / 180);
        assert_ok(dfx_field_set_plane(field, (double[]){0, 0, 0}, (float[]){0.6f * rise, 1, 0.8f * rise}));
        assert_between(thickness_at(field, 1, 2) / DEPTH, cases[i][1] - 1e-6, cases[i][2] + 1e-6);
    }
}

/* A floor 20 m square, and a roof 3 m over it from x = 0 to 4. */
static dfx_field *porch(void) {
    dfx_field *field = FIELD(.storeys = 2);
    const float level[4] = {0};
    dfx_height_map floor = {sizeof floor, 2, 2, .position = {-10, 0, -10}, .spacing = {20, 20}, level};
    dfx_height_map roof = {sizeof roof, 2, 2, .position = {0, 3, -5}, .spacing = {4, 10}, level, .part = 1};
    assert_ok(dfx_field_set_height_map(field, &floor));
    assert_ok(dfx_field_set_height_map(field, &roof));
    return field;
}

static double thickness_near(dfx_field *field, double x, double y) {
    dfx_field_sample sample = {sizeof sample};
    assert_ok(dfx_field_query_at(field, (double[]){x, y, 0}, &sample));
    return sample.thickness;
}

TEST(the_layer_thins_softly_towards_a_roofs_shelter_its_eaves_and_the_end_of_the_ground) {
    dfx_field *field = porch();
    assert_near(thickness_near(field, 2, 0), DEPTH, 1e-6);
    assert_ok(dfx_field_set_cover(field, RULES(DFX_COVER_BARE_UNDER_ROOFS, .edge_width = 0.8f)));
    assert_near(thickness_near(field, 2, 0), 0, 0);
    const double edges[][3] = {{0, 0, -1}, {0, 3, 1}, {4, 3, -1}, {10, 0, -1}}; /* x, y, and the way inwards */
    for (int i = 0; i < COUNT_OF(edges); i++) {
        double last = thickness_near(field, edges[i][0] + 0.01 * edges[i][2], edges[i][1]);
        assert_between(last, 0, 0.1 * DEPTH);
        for (int step = 1; step <= 20; step++) {
            double here = thickness_near(field, edges[i][0] + 0.05 * step * edges[i][2], edges[i][1]);
            assert_between(here - last, -1e-6, 0.15 * DEPTH);
            last = here;
        }
        assert_near(last, DEPTH, 1e-6);
    }
}

TEST(a_grid_reads_as_single_queries_do) {
    static dfx_cover covers[40 * 20];
    dfx_field *field = porch();
    assert_ok(dfx_field_set_cover(field, RULES(DFX_COVER_BARE_UNDER_ROOFS, .edge_width = 0.5f)));
    for (int pass = 0; pass < 3; pass++) {
        uint32_t storey = pass == 1;
        const dfx_terrain_grid grid = {sizeof grid, storey, 40, 20, {-0.8, -1.6}, pass == 2 ? 0.05 : 8 * CELL};
        assert_ok(dfx_field_read_cover(field, &grid, covers));
        for (int i = 0; i < 40 * 20; i += 3) {
            double x = -0.8 + i % 40 * grid.spacing;
            if (storey == 1 && (x < -0.01 || x > 4.01)) {
                assert_near(covers[i].ground, DFX_NO_HEIGHT, 0);
            } else {
                assert_near(covers[i].ground, 3 * storey, 1e-6);
                assert_near(covers[i].thickness * DEPTH, thickness_near(field, x, 3 * storey), 1e-5);
            }
        }
    }
}

TEST(bad_cover_is_refused_by_name) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    const dfx_cover_rules *const rules[] = {RULES(.steepest = 5), RULES(.edge_width = 1.1f), RULES(.edge_width = NAN),
                                            RULES(.flags = 2), RULES(DFX_COVER_BARE_UNDER_ROOFS)};
    const char *const names[] = {"steepest", "edge_width", "edge_width", "flags", "storeys"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(dfx_field_set_cover(field, rules[i]), DFX_ERROR_ARGUMENT);
        assert_contains(host.message, names[i]);
    }
    dfx_cover_map map = wedge();
    map.thickness = NULL;
    assert_int_equal(dfx_field_set_cover_map(field, &map), DFX_ERROR_ARGUMENT);
    assert_false(info_of(field).varies);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_map_sets_the_thickness_and_beyond_it_the_layer_is_whole),
        FIELD_TEST(a_groove_reaches_what_made_it_and_never_goes_below_the_ground),
        FIELD_TEST(the_highest_numbered_map_counts_and_channels_may_be_interleaved),
        FIELD_TEST(a_callback_sees_the_ground_and_the_maps_and_cannot_spoil_the_field),
        FIELD_TEST(each_material_in_one_field_takes_the_print_of_a_field_of_its_own),
        FIELD_TEST(steep_slopes_are_bare),
        FIELD_TEST(the_layer_thins_softly_towards_a_roofs_shelter_its_eaves_and_the_end_of_the_ground),
        FIELD_TEST(a_grid_reads_as_single_queries_do),
        FIELD_TEST(bad_cover_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
