/* Bases, slopes, bridges, and places far from the origin. */
#include "tracks.h"

#include <stdlib.h>

enum { MAP_SIDE = 21 };

typedef enum base_kind { PLANE, HEIGHT_MAP, MESH, BASE_KINDS } base_kind;

/* Rises along +X through `center`, and is 4 m square unless it is a plane. */
static void set_ramp(dfx_field *field, base_kind kind, const double center[3], double slope) {
    if (kind == PLANE) {
        assert_ok(dfx_field_set_plane(field, center, (float[]){(float)-slope, 1, 0}));
        return;
    }
    float rise = (float)(2 * slope);
    const float heights[] = {-rise, rise, -rise, rise};
    const float corners[] = {-2, -rise, -2, 2, rise, -2, -2, -rise, 2, 2, rise, 2};
    dfx_height_map map = {sizeof map, 2, 2, 0, {center[0] - 2, center[1], center[2] - 2}, {4, 4}, heights};
    dfx_ground_mesh mesh = {sizeof mesh,
                            4,
                            0,
                            6,
                            {center[0], center[1], center[2]},
                            .vertices = corners,
                            .indices = (uint32_t[]){0, 1, 2, 1, 2, 3}};
    assert_ok(kind == MESH ? dfx_field_set_mesh(field, &mesh) : dfx_field_set_height_map(field, &map));
}

TEST(a_print_has_the_balls_shape_on_ramps_of_every_kind_of_base) {
    const double angles[] = {0, 30, 50};
    for (int i = 0; i < COUNT_OF(angles) * BASE_KINDS; i++) {
        double angle = angles[i / BASE_KINDS] * PI / 180;
        dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
        set_ramp(field, i % BASE_KINDS, (double[]){0, 5, 0}, tan(angle));
        dfx_field_sample untouched = sample_at(field, 1, 1);
        assert_near(untouched.height, 5 + tan(angle) + DEPTH, 1e-6);
        assert_near(untouched.normal[0], -sin(angle), 1e-4);

        /* Sunk by 10 cm along the normal, over the origin. */
        dfx_shape shape = {sizeof shape, .position = {-0.3 * sin(angle), 5 + DEPTH + 0.3 * cos(angle), 0},
                           .radius = 0.4f};
        press(field, shape);
        for (int z = -4; z <= 4; z++) {
            for (int x = -4; x <= 3; x++) {
                dfx_field_sample sample = sample_at(field, x * CELL, z * CELL);
                const double to_centre[3] = {shape.position[0] - x * CELL, shape.position[1] - sample.height,
                                             -z * CELL};
                assert_near(hypot(hypot(to_centre[0], to_centre[1]), to_centre[2]), 0.4, 0.002);
                for (int axis = 0; axis < 3; axis++) {
                    assert_near(sample.normal[axis], to_centre[axis] / 0.4, 0.03);
                }
            }
        }
    }
}

TEST(a_dent_in_a_steep_dune_starts_no_avalanche) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SAND);
    set_ramp(field, PLANE, (double[]){0, 0, 0}, tan(50 * PI / 180));
    press(field, ball(1, 0, 0, 0.15, 0.05));
    wait_for(field, 2);
    survey found = survey_of(field);
    assert_int_equal(info_of(field).unsettled_tiles, 0);
    assert_true(found.deepest > 0.03 && found.extent[0] > -0.4 && found.extent[2] < 0.4);
}

TEST(a_bridge_and_the_ground_under_it_keep_their_own_tracks) {
    dfx_field *ground = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_field *bridge = FIELD(.preset = DFX_FIELD_SNOW);
    set_ramp(bridge, MESH, (double[]){0, 3, 0}, 0);
    for (int x = -3; x <= 3; x++) {
        dfx_shape walkers[] = {ball(1, x, 0, 0.2, 0.1), ball(2, 0, x, 0.2, 0.1 - 3)};
        assert_ok(dfx_field_press(ground, walkers, 2));
        assert_ok(dfx_field_press(bridge, walkers, 2));
    }
    assert_int_equal(sample_at(ground, 0, 0).actor, 1);
    assert_int_equal(sample_at(bridge, 0, 0).actor, 2);
    assert_near(sample_at(bridge, 0, 1).height, 3.2, 0.001);
    assert_near(dent_at(ground, 1, 0), 0.1, 0.001);
    assert_near(dent_at(ground, 0, 1), 0, 0);
    assert_near(dent_at(bridge, 1, 0), 0, 0);
    assert_int_equal(sample_at(bridge, 0, 2.5).covered, 0);
    assert_near(survey_of(bridge).extent[3], 2, 3 * CELL);
}

TEST(a_height_map_has_a_stride_holes_and_edges) {
    const float heights[2][5] = {{0, 1, NAN, 5, -99}, {2, 7, 4, 5, -99}};
    const uint8_t holes[] = {0, 0, 1, 0, 0, 0, 0, 0};
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    uint64_t revision = info_of(field).base_revision;
    dfx_height_map map = {sizeof map, 4, 2, sizeof heights[0], {10, 100, 20}, {1, 2}, heights[0], holes};
    assert_ok(dfx_field_set_height_map(field, &map));
    assert_true(info_of(field).base_revision > revision);
    assert_near(sample_at(field, 10.5, 21).ground_height, 102.5, 1e-6);
    assert_near(sample_at(field, 10, 22).ground_height, 102, 1e-6);
    assert_near(sample_at(field, 10, 22).normal[2] / sample_at(field, 10, 22).normal[1], -1, 1e-3);
    assert_int_equal(sample_at(field, 11.5, 21).covered, 0);
    assert_int_equal(sample_at(field, 9.99, 21).covered, 0);
    assert_near(sample_at(field, 9.99, 21).height, 0, 0);
}

TEST(a_mesh_of_many_triangles_has_no_cracks_and_its_highest_surface_counts) {
    enum { QUADS = MAP_SIDE * MAP_SIDE, CORNERS = 6 * QUADS + 3 };
    static const int offsets[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}};
    static float vertices[CORNERS][4] = {[CORNERS - 3] = {0, 500, 0}, {2, 500, 0}, {0, 500, 2}};
    for (int i = 0; i < 6 * QUADS; i++) {
        int quad = i / 6 * 100 % QUADS;
        int row = quad / MAP_SIDE;
        vertices[i][0] = (float)(quad % MAP_SIDE + offsets[i % 6][0]);
        vertices[i][2] = (float)(row + offsets[i % 6][1]);
        vertices[i][1] = vertices[i][0] * vertices[i][0] - vertices[i][2];
    }
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_ground_mesh mesh = {sizeof mesh,
                            CORNERS,
                            sizeof vertices[0],
                            .position = {0, 7, 0},
                            .transform = {-0.5f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.5f, 0, 3, 0, 0, 1},
                            .vertices = vertices[0]};
    assert_ok(dfx_field_set_mesh(field, &mesh));
    for (int row = 0; row <= 4 * MAP_SIDE; row++) {
        for (int column = 0; column <= 4 * MAP_SIDE; column++) {
            double x = column / 4.0;
            double z = row / 4.0;
            double expected = x + z <= 2 ? 500 : floor(x) * floor(x) + (x - floor(x)) * (2 * floor(x) + 1) - z;
            assert_near(sample_at(field, 3 - x / 2, z / 2).ground_height, 7 + expected, 1e-4);
        }
    }
    assert_int_equal(sample_at(field, 3.01, 1).covered, 0);
}

TEST(a_print_is_unchanged_by_a_long_walk_across_zero) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    stamp(field, boot(9, -100.2, 5.4, 0.1));
    wait_for(field, 1);
    dfx_tile before = {sizeof before};
    dfx_tile after = {sizeof after};
    assert_ok(dfx_field_read_tile(field, -157, 8, &before));
    walk(field, -167, 834);
    assert_ok(dfx_field_read_tile(field, -157, 8, &after));
    assert_true(before.peak > 0);
    assert_memory_equal(&before, &after, sizeof before);
    int prints = 0;
    for (int x = -10000; x < 10000; x++) {
        prints += sample_at(field, x * 0.05, 5.4).actor == 9 && sample_at(field, x * 0.05 - 0.05, 5.4).actor != 9;
    }
    assert_int_equal(prints, 1);
}

static void cross_ramp(dfx_field *field, const double center[3], int first_tick, int ticks) {
    for (int tick = first_tick; tick < first_tick + ticks; tick++) {
        double along = tick * 0.0371 - 1;
        dfx_shape shape = ball(1, center[0] + along, center[2] + 0.31 * along, 0.2, 0.07 - 0.25 * along - center[1]);
        wait_for(field, TICK);
        press(field, shape);
    }
}

TEST(a_world_100_km_away_gives_the_same_answers_before_and_after_an_origin_shift) {
    const double home[3] = {0, 0, 0};
    const double far[3] = {100000, 3000, -100000};
    for (base_kind kind = PLANE; kind < BASE_KINDS; kind++) {
        dfx_field *expected = FIELD(.preset = DFX_FIELD_SNOW);
        dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
        set_ramp(expected, kind, home, 0.25);
        set_ramp(field, kind, far, 0.25);
        cross_ramp(expected, home, 0, 50);
        cross_ramp(field, far, 0, 25);
        double before_shift = sample_at(field, far[0] - 0.8, far[2] - 0.2).height;
        assert_ok(dfx_field_shift_origin(field, far));
        assert_near(sample_at(field, -0.8, -0.2).height, before_shift - far[1], 1e-7);
        cross_ramp(field, home, 25, 25);
        assert_true(survey_of(expected).deepest > 0.07);
        for (int i = 0; i < 5000; i++) {
            double x = random_between(-1.4, 1.4);
            double z = random_between(-0.7, 0.7);
            dfx_field_sample near = sample_at(expected, x, z);
            dfx_field_sample sample = sample_at(field, x, z);
            assert_near(sample.height, near.height, 1e-6);
            assert_near(sample.packing, near.packing, 1e-6);
            assert_near(sample.time, near.time, 0);
        }
    }
}

TEST(a_world_in_centimetres_gets_the_same_dent) {
    dfx_field *metres = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_field *centimetres = FIELD(.cell_size = 2);
    press(metres, ball(1, 0, 0, 0.25, 0.1));
    press(centimetres, (dfx_shape){sizeof(dfx_shape), .position = {0, 45, 0}, .radius = 25});
    for (int x = -40; x < 40; x++) {
        assert_near(dent_at(centimetres, x, 3) / 100, dent_at(metres, x / 100.0, 0.03), 2 * STEP);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_print_has_the_balls_shape_on_ramps_of_every_kind_of_base),
        FIELD_TEST(a_dent_in_a_steep_dune_starts_no_avalanche),
        FIELD_TEST(a_bridge_and_the_ground_under_it_keep_their_own_tracks),
        FIELD_TEST(a_height_map_has_a_stride_holes_and_edges),
        FIELD_TEST(a_mesh_of_many_triangles_has_no_cracks_and_its_highest_surface_counts),
        FIELD_TEST(a_print_is_unchanged_by_a_long_walk_across_zero),
        FIELD_TEST(a_world_100_km_away_gives_the_same_answers_before_and_after_an_origin_shift),
        FIELD_TEST(a_world_in_centimetres_gets_the_same_dent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
