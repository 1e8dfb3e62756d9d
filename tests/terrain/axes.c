/* Up axes, units, and fields that move. */
#include "field/tracks.h"

#include <depthfx/terrain.h>

/* For each dfx_up: the game's axes that are level, up and level, and the sign of the second. */
static const int AXES[6][4] = {{0, 1, 2, 1}, {0, 2, 1, 1}, {1, 0, 2, 1}, {0, 1, 2, -1}, {0, 2, 1, -1}, {1, 0, 2, -1}};

static void place(uint32_t up, double first, double height, double second, double position[3]) {
    position[AXES[up][0]] = first;
    position[AXES[up][1]] = height * AXES[up][3];
    position[AXES[up][2]] = second;
}

static dfx_field_sample sample_near(dfx_field *field, const double point[3]) {
    dfx_field_sample sample = {sizeof sample};
    assert_ok(dfx_field_query_at(field, point, &sample));
    return sample;
}

static void turn(const double axis[3], double angle, const double given[3], double turned[3]) {
    double along = (axis[0] * given[0] + axis[1] * given[1] + axis[2] * given[2]) * (1 - cos(angle));
    for (int i = 0; i < 3; i++) {
        double across = axis[(i + 1) % 3] * given[(i + 2) % 3] - axis[(i + 2) % 3] * given[(i + 1) % 3];
        turned[i] = given[i] * cos(angle) + across * sin(angle) + axis[i] * along;
    }
}

static void set_rotation(float rotation[4], const double axis[3], double angle) {
    for (int i = 0; i < 3; i++) {
        rotation[i] = (float)(axis[i] * sin(angle / 2));
    }
    rotation[3] = (float)cos(angle / 2);
}

TEST(a_ball_dents_a_sloping_mesh_whichever_way_is_up) {
    for (uint32_t up = 0; up < 6; up++) {
        dfx_field *field = FIELD(CRISP, .up = up);
        const double corners[3][2] = {{-9, -9}, {9, -9}, {0, 9}};
        float vertices[9];
        for (int i = 0; i < 9; i++) {
            double vertex[3];
            place(up, corners[i / 3][0], 0.1 * corners[i / 3][1], corners[i / 3][1], vertex);
            vertices[i] = (float)vertex[i % 3];
        }
        dfx_ground_mesh mesh = {sizeof mesh, 3, .vertices = vertices};
        place(up, 0, 5, 0, mesh.position);
        assert_ok(dfx_field_set_mesh(field, &mesh));
        dfx_shape shape = {sizeof shape, .actor = 3, .radius = 0.5f};
        place(up, 1, 5.2 + DEPTH - 0.1 + 0.5, 2, shape.position);
        press(field, shape);

        dfx_field_sample sample = sample_at(field, 1, 2);
        assert_near(sample.dent, 0.1, 0.003);
        assert_near(sample.ground_height, 5.2, 1e-5);
        assert_near(dent_at(field, 2, 1), 0, 0);
        double surface[3];
        double normal[3];
        place(up, 1, 5.4, 2, surface);
        place(up, 0, 1 / sqrt(1.01), -0.1 / sqrt(1.01), normal);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(sample_near(field, shape.position).position[axis], surface[axis], 0.003);
            assert_near(sample_at(field, -1, 0).normal[axis], normal[axis], 1e-4);
        }
    }
}

TEST(a_turned_box_leaves_a_print_turned_the_same_way) {
    for (uint32_t up = 0; up < 6; up++) {
        dfx_field *field = FIELD(CRISP, .up = up);
        double axis[3];
        double end[3];
        double tip[3];
        double size[3];
        place(up, 0, 1, 0, axis);
        place(up, 0.9, 0, 0, end);
        place(up, 1, 0.2, 0.1, size);
        dfx_shape ski = {sizeof ski, DFX_SHAPE_BOX, .half_size = {fabs(size[0]), fabs(size[1]), fabs(size[2])}};
        place(up, 0, DEPTH + 0.1, 0, ski.position);
        set_rotation(ski.rotation, axis, 0.6);
        press(field, ski);
        turn(axis, 0.6, end, tip);
        assert_near(sample_near(field, tip).dent, 0.1, STEP);
        turn(axis, -0.6, end, tip);
        assert_near(sample_near(field, tip).dent, 0, 0);
    }
}

TEST(planes_height_maps_and_shifts_follow_the_up_axis) {
    dfx_field *field = FIELD(.up = DFX_UP_Z, .ground_height = 2);
    assert_near(sample_at(field, 4, 4).ground_height, 2, 0);
    assert_ok(dfx_field_set_plane(field, (double[]){0, 0, 1}, (float[]){0, -0.5f, 1}));
    assert_near(sample_at(field, 7, 4).ground_height, 3, 1e-6);
    dfx_height_map map = {
        sizeof map, 2, 2, .position = {10, 20, 30}, .spacing = {1, 2}, .heights = (float[]){0, 1, 4, 5}};
    assert_ok(dfx_field_set_height_map(field, &map));
    assert_near(sample_at(field, 10.5, 21.5).ground_height, 33.5, 1e-6);
    assert_ok(dfx_field_shift_origin(field, (double[]){10, 20, 30}));
    assert_near(sample_at(field, 0.5, 1.5).ground_height, 3.5, 1e-6);
}

TEST(ground_for_another_up_axis_is_refused_with_the_remedy) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_ground_mesh level = {sizeof level, 3, .vertices = (float[]){-9, -9, 0, 9, -9, 0, 0, 9, 0}};
    assert_int_equal(dfx_field_set_mesh(field, &level), DFX_ERROR_ARGUMENT);
    assert_contains(host.message, "dfx_field_settings.up");
    assert_int_equal(dfx_field_set_plane(field, (double[]){0, 0, 0}, (float[]){0, 0, 1}), DFX_ERROR_ARGUMENT);
    assert_contains(host.message, "dfx_field_settings.up");
    assert_true(sample_at(field, 50, 50).covered);
    assert_int_equal(dfx_field_create(&(dfx_field_settings){sizeof(dfx_field_settings), .up = 6}, &host.host, &field),
                     DFX_ERROR_ARGUMENT);
}

TEST(a_world_in_centimetres_gets_the_tracks_of_one_in_metres) {
    dfx_field *fields[2] = {FIELD(.units_per_meter = 1), FIELD(.units_per_meter = 100)};
    for (int tick = 0; tick < 30; tick++) {
        for (int i = 0; i < 2; i++) {
            double unit = i ? 100 : 1;
            assert_ok(dfx_field_advance(fields[i], TICK));
            press(fields[i],
                  (dfx_shape){sizeof(dfx_shape), .actor = 1, .position = {tick * 0.11 * unit, 0.45 * unit, 0},
                              .radius = (float)(0.3 * unit)});
        }
    }
    assert_near(info_of(fields[1]).depth, 30, 1e-5);
    assert_near(dent_at(fields[1], 150, 0), 15, 0.1);
    for (int i = -30; i <= 30; i++) {
        assert_near(dent_at(fields[1], 150, i * 2) / 100, dent_at(fields[0], 1.5, i * 0.02), 0.004);
    }
}

/* A boat that sails, turns and heels. Writes where a point of its deck is in the world. */
static void sail(dfx_field *field, double time, const double aboard[3], double world[3], float rotation[4]) {
    const double axis[3] = {0.28, 0.96, 0};
    const double position[3] = {1000 + 20 * time, sin(time), -5 * time};
    set_rotation(rotation, axis, time);
    assert_ok(dfx_field_set_pose(field, position, rotation));
    turn(axis, time, aboard, world);
    for (int i = 0; i < 3; i++) {
        world[i] += position[i];
    }
}

TEST(a_rider_who_stands_still_leaves_one_print_that_rides_along) {
    dfx_field *boat = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_field *quay = FIELD(.preset = DFX_FIELD_SNOW);
    const dfx_shape standing = boot(1, 2.003, 1.004, 0.1);
    dfx_shape rider = standing;
    for (int tick = 0; tick < 90; tick++) {
        assert_ok(dfx_field_advance(boat, TICK));
        assert_ok(dfx_field_advance(quay, TICK));
        sail(boat, tick * TICK, standing.position, rider.position, rider.rotation);
        press(boat, rider);
        press(quay, standing);
    }
    assert_near(survey_of(boat).dent_volume, survey_of(quay).dent_volume, 0.01 * survey_of(quay).dent_volume);
    double world[3];
    sail(boat, 40, (double[]){2, DEPTH - 0.1, 1}, world, rider.rotation);
    dfx_field_sample sample = sample_near(boat, world);
    assert_int_equal(sample.actor, 1);
    double up[3];
    turn((double[]){0.28, 0.96, 0}, 40, (double[]){0, 1, 0}, up);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(sample.position[axis], world[axis], 0.001);
        assert_near(sample.normal[axis], up[axis], 0.01);
    }
}

TEST(a_post_that_a_train_passes_cuts_a_groove_in_its_roof) {
    dfx_field *train = FIELD(CRISP);
    for (int tick = 0; tick <= 30; tick++) {
        assert_ok(dfx_field_advance(train, TICK));
        assert_ok(dfx_field_set_pose(train, (double[]){tick * 0.2, 0, 0}, NULL));
        press(train, ball(1, 0, 0, 0.3, 0.1));
    }
    for (int i = 0; i <= 60; i++) {
        assert_near(dent_at(train, -0.1 * i, 0), 0.1, 0.002);
    }
}

TEST(an_origin_shift_moves_a_vehicle_and_not_its_own_coordinates) {
    dfx_field *lift = FIELD(CRISP);
    assert_ok(dfx_field_set_pose(lift, (double[]){100, 50, 0}, NULL));
    press(lift, (dfx_shape){sizeof(dfx_shape), .position = {101, 50.5, 0}, .radius = 0.3f});
    assert_ok(dfx_field_shift_origin(lift, (double[]){100, 0, 0}));
    assert_near(sample_near(lift, (double[]){1, 50, 0}).position[1], 50.2, 0.002);
    assert_near(dent_at(lift, 1, 0), 0.1, 0.002);
    assert_int_equal(dfx_field_set_pose(lift, (double[]){NAN, 0, 0}, NULL), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_set_pose(lift, (double[]){0, 0, 0}, (float[]){0, NAN, 0, 1}), DFX_ERROR_ARGUMENT);
    assert_near(info_of(lift).pivot[1], 50, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_ball_dents_a_sloping_mesh_whichever_way_is_up),
        FIELD_TEST(a_turned_box_leaves_a_print_turned_the_same_way),
        FIELD_TEST(planes_height_maps_and_shifts_follow_the_up_axis),
        FIELD_TEST(ground_for_another_up_axis_is_refused_with_the_remedy),
        FIELD_TEST(a_world_in_centimetres_gets_the_tracks_of_one_in_metres),
        FIELD_TEST(a_rider_who_stands_still_leaves_one_print_that_rides_along),
        FIELD_TEST(a_post_that_a_train_passes_cuts_a_groove_in_its_roof),
        FIELD_TEST(an_origin_shift_moves_a_vehicle_and_not_its_own_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
