/* Spheres, capsules and boxes, at rest and swept. */
#include "tracks.h"

static double ball_dent(double radius, double sunk, double aside) {
    return fmax(sunk - radius + sqrt(fmax(radius * radius - aside * aside, 0)), 0);
}

TEST(a_ball_a_box_a_ski_and_a_boot_leave_their_own_cross_sections) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_shape ski = slab(3, 4, 0.01, 1.6, 0.14, 0.03);
    dfx_shape toe = ball(4, 6.08, 0.01, 0.05, 0.08);
    toe.kind = DFX_SHAPE_CAPSULE;
    toe.half_length = 0.05f;
    toe.rotation[2] = toe.rotation[3] = 1;
    dfx_shape shapes[] = {ball(1, 0.01, 0.01, 0.3, 0.15), slab(2, 2, 0.01, 0.5, 0.5, 0.1), ski, toe,
                          slab(5, 5.9, 0.01, 0.1, 0.1, 0.1)};
    assert_ok(dfx_field_press(field, shapes, COUNT_OF(shapes)));
    for (int cell = -10; cell <= 10; cell++) {
        assert_near(dent_at(field, 0.01, 0.01 + cell * CELL), ball_dent(0.3, 0.15, cell * CELL), 0.002);
        assert_near(dent_at(field, 2, 0.01 + cell * CELL), 0.1, STEP);
        assert_near(dent_at(field, 4 + cell * 0.07, 0.05), 0.03, STEP);
    }
    assert_true(dent_at(field, 4, 0.13) <= 0);
    assert_near(dent_at(field, 6.09, 0.01), 0.08, 0.002);
    assert_near(dent_at(field, 6.09, 0.03), ball_dent(0.05, 0.08, CELL), 0.003);
    assert_near(dent_at(field, 5.9, 0.03), 0.1, STEP);
}

TEST(a_foot_leaves_a_shallow_print_a_full_one_and_none_in_the_air) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    stamp(field, boot(1, 2, 0, -0.001));
    assert_int_equal(survey_of(field).tiles, 0);
    stamp(field, boot(1, 0, 0, 0.05));
    stamp(field, boot(1, 1, 0, 0.45));
    assert_near(dent_at(field, 0, 0), 0.05, STEP);
    assert_near(sample_at(field, 1, 0).height, 0, 1e-6);
    assert_near(survey_of(field).deepest, DEPTH, 1e-6);
    assert_between(sample_at(field, 0, 0).packing, 0.2, 0.8);
    assert_near(sample_at(field, 1, 0).packing, 1, 0);
}

TEST(a_jump_leaves_a_gap) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    for (int tick = 0; tick <= 60; tick++) {
        wait_for(field, TICK);
        press(field, ball(1, tick * 0.05, 0, 0.1, 0.05 - 0.001 * tick * (60 - tick)));
    }
    assert_near(dent_at(field, 0, 0), 0.05, 0.002);
    assert_near(dent_at(field, 3, 0), 0.05, 0.002);
    for (int cell = 20; cell < 130; cell++) {
        assert_near(dent_at(field, cell * CELL, 0), 0, 0);
    }
}

TEST(a_fast_ball_leaves_one_unbroken_groove_and_none_along_a_teleport) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    for (int tick = 0; tick <= 3; tick++) {
        wait_for(field, TICK);
        press(field, ball(1, tick * 8.0, tick * 6.0, 0.2, 0.1));
    }
    stamp(field, ball(1, 24, 28, 0.2, 0.1));
    press(field, ball(1, 25, 28, 0.2, 0.1));
    for (int i = 0; i <= 3000; i++) {
        assert_near(dent_at(field, i * 0.008, i * 0.006), 0.1, 0.001);
    }
    for (int i = 50; i < 950; i++) {
        assert_near(dent_at(field, 24, 18 + i * 0.01), 0, 0);
    }
    assert_near(dent_at(field, 24.5, 28), 0.1, 0.001);
}

TEST(nobody_other_parts_long_absences_and_huge_leaps_are_not_swept) {
    dfx_field *field = FIELD(CRISP);
    press(field, ball(0, 0, 0, 0.1, 0.05));
    press(field, ball(0, 2, 0, 0.1, 0.05));
    dfx_shape other_part = ball(1, 2, 1, 0.1, 0.05);
    other_part.part = 1;
    press(field, ball(1, 0, 1, 0.1, 0.05));
    press(field, other_part);
    press(field, ball(2, 0, 2, 0.1, 0.05));
    wait_for(field, 1.1);
    press(field, ball(2, 2, 2, 0.1, 0.05));
    press(field, ball(3, 0, 3, 0.1, 0.05));
    press(field, ball(3, 2000, 3, 0.1, 0.05));
    for (int z = 0; z < 4; z++) {
        assert_near(dent_at(field, 1, z), 0, 0);
    }
    press(field, ball(4, 0, 4, 0.1, 0.05));
    assert_ok(dfx_field_advance(field, 5));
    press(field, ball(4, 2, 4, 0.1, 0.05));
    assert_near(dent_at(field, 1, 4), 0.05, 0.001);
}

TEST(a_turning_plank_sweeps_its_arc) {
    dfx_field *field = FIELD(CRISP);
    dfx_shape plank = slab(1, 0, 0, 1, 0.1, 0.05);
    press(field, plank);
    plank.rotation[1] = plank.rotation[3] = -1;
    press(field, plank);
    for (int degrees = 0; degrees <= 90; degrees++) {
        assert_near(dent_at(field, 0.45 * cos(degrees * PI / 180), -0.45 * sin(degrees * PI / 180)), 0.05, STEP);
    }
    assert_near(dent_at(field, 0.3, 0.3), 0, 0);
}

/* ---- Against distance functions */

/* From the shape to a point, which is measured from its centre. */
static double distance_to(const dfx_shape *shape, const double point[3]) {
    const float *q = shape->rotation;
    double squared = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        double local = point[i] * (2 * q[3] * q[3] - 1) - 2 * q[3] * (q[j] * point[k] - q[k] * point[j]) +
                       2 * q[i] * (q[0] * point[0] + q[1] * point[1] + q[2] * point[2]);
        double half = shape->half_size[i] + (i == 1 ? shape->half_length : 0);
        squared += pow(fmax(fabs(local) - half, 0), 2);
    }
    return sqrt(squared) - shape->radius;
}

/* The distance to a convex shape is convex along its path. */
static double distance_to_sweep(const dfx_shape *shape, const double travel[3], const double point[3]) {
    double ends[2] = {0, 1};
    double distances[2];
    for (int round = 0; round < 18; round++) {
        double thirds[2] = {(2 * ends[0] + ends[1]) / 3, (ends[0] + 2 * ends[1]) / 3};
        for (int i = 0; i < 2; i++) {
            double from_centre[3];
            for (int axis = 0; axis < 3; axis++) {
                from_centre[axis] = point[axis] - shape->position[axis] - travel[axis] * thirds[i];
            }
            distances[i] = distance_to(shape, from_centre);
        }
        int worse = distances[1] > distances[0];
        ends[worse] = thirds[worse];
    }
    return distances[0];
}

static dfx_shape random_shape(dfx_shape_kind kind) {
    dfx_shape shape = {sizeof shape, kind, 1, .position = {random_between(-0.1, 0.1), random_between(0.3, 0.35), 0}};
    double squared = 0;
    for (int i = 0; i < 4; i++) {
        shape.rotation[i] = (float)random_between(-1, 1);
        squared += shape.rotation[i] * shape.rotation[i];
    }
    for (int i = 0; i < 4; i++) {
        shape.rotation[i] /= (float)sqrt(squared);
    }
    for (int i = 0; kind == DFX_SHAPE_BOX && i < 3; i++) {
        shape.half_size[i] = (float)random_between(0.09, 0.15);
    }
    shape.radius = kind == DFX_SHAPE_BOX ? 0 : (float)random_between(0.09, 0.14);
    shape.half_length = kind == DFX_SHAPE_CAPSULE ? (float)random_between(0, 0.1) : 0;
    return shape;
}

TEST(the_dent_of_any_swept_shape_lies_on_that_shape) {
    for (int trial = 0; trial < 24; trial++) {
        dfx_field *field = FIELD(CRISP);
        dfx_shape shape = random_shape(trial % 3);
        double travel[3] = {random_between(-0.3, 0.3), random_between(-0.04, 0.2), random_between(-0.3, 0.3)};
        dfx_shape moved = shape;
        for (int axis = 0; axis < 3; axis++) {
            travel[axis] = trial >= 18 && axis != 1 ? 0 : travel[axis];
            moved.position[axis] += travel[axis];
        }
        press(field, shape);
        press(field, moved);
        assert_true(survey_of(field).deepest > 0.03);
        for (int z = -30; z < 30; z += 3) {
            for (int x = -30; x < 30; x += 3) {
                double point[3] = {(x + 0.5) * CELL, 0, (z + 0.5) * CELL};
                dfx_field_sample sample = sample_at(field, point[0], point[2]);
                /* The shape is in no part of the column that is left, and touches it if it is dented. */
                double distance = HUGE_VAL;
                for (int below = 0; below < 6; below++) {
                    point[1] = sample.height - below * CELL;
                    distance = fmin(distance, distance_to_sweep(&shape, travel, point));
                }
                assert_between(distance, -0.4 * CELL, sample.dent > 2 * STEP ? 0.5 * CELL : HUGE_VAL);
            }
        }
    }
}

TEST(the_order_of_the_array_changes_no_bit) {
    dfx_shape shapes[12];
    dfx_shape reversed[COUNT_OF(shapes)];
    dfx_field *forward = FIELD(.preset = DFX_FIELD_SAND);
    dfx_field *backward = FIELD(.preset = DFX_FIELD_SAND);
    for (int tick = 0; tick < 5; tick++) {
        for (int i = 0; i < COUNT_OF(shapes); i++) {
            shapes[i] = ball(i / 3, random_between(0, 1), random_between(0, 1), 0.15, random_between(0, 0.1));
            shapes[i].part = i < 3 ? 0 : i % 3;
            reversed[COUNT_OF(shapes) - 1 - i] = shapes[i];
        }
        assert_ok(dfx_field_press(forward, shapes, COUNT_OF(shapes)));
        assert_ok(dfx_field_press(backward, reversed, COUNT_OF(shapes)));
        wait_for(forward, TICK);
        wait_for(backward, TICK);
    }
    assert_same_fields(forward, backward);
}

TEST(the_largest_shape_presses_into_the_deepest_layer) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_MUD, .depth = 20, .memory_budget = 32 << 20);
    press(field, (dfx_shape){sizeof(dfx_shape), .position = {0, 10, 0}, .radius = 10.2f});
    wait_for(field, 2 * TICK);
    assert_near(dent_at(field, 0, 0), 20, 0.002);
    assert_near(dent_at(field, 6, 0), 10 + sqrt(10.2 * 10.2 - 36), 0.01);
    assert_volume_balances(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_ball_a_box_a_ski_and_a_boot_leave_their_own_cross_sections),
        FIELD_TEST(a_foot_leaves_a_shallow_print_a_full_one_and_none_in_the_air),
        FIELD_TEST(a_jump_leaves_a_gap),
        FIELD_TEST(a_fast_ball_leaves_one_unbroken_groove_and_none_along_a_teleport),
        FIELD_TEST(nobody_other_parts_long_absences_and_huge_leaps_are_not_swept),
        FIELD_TEST(a_turning_plank_sweeps_its_arc),
        FIELD_TEST(the_dent_of_any_swept_shape_lies_on_that_shape),
        FIELD_TEST(the_order_of_the_array_changes_no_bit),
        FIELD_TEST(the_largest_shape_presses_into_the_deepest_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
