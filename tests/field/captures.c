/* Captures, drawn here by formula. */
#include "tracks.h"

#include <stdlib.h>

enum { CELLS = 40, MOST_SAMPLES = 4 };

static float underside[CELLS * CELLS * MOST_SAMPLES * MOST_SAMPLES];
static float ground[COUNT_OF(underside)];

/* Of spheres, in a window round the first. `ground` gets a slope that rises along +X, but is not handed in. */
static dfx_capture capture_of(const dfx_shape *balls, int count, int samples, double slope) {
    const double *center = balls[0].position;
    dfx_capture capture = {
        sizeof capture,
        balls[0].actor,
        .first_cell = {(int)floor(center[0] / CELL) - CELLS / 2, (int)floor(center[2] / CELL) - CELLS / 2},
        .columns = CELLS,
        .rows = CELLS,
        .samples = samples,
        .top = balls[0].radius,
        .level = center[1],
        .position = {center[0], center[1], center[2]},
        .underside = underside};
    int side = CELLS * samples;
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        double x = (capture.first_cell[0] + (i % side + 0.5) / samples) * CELL;
        double z = (capture.first_cell[1] + (row + 0.5) / samples) * CELL;
        ground[i] = (float)(slope * x - capture.level);
        underside[i] = DFX_NO_HEIGHT;
        for (const dfx_shape *each = balls; each < balls + count; each++) {
            double drop = pow(each->radius, 2) - pow(x - each->position[0], 2) - pow(z - each->position[2], 2);
            underside[i] = drop > 0 ? (float)(each->position[1] - sqrt(drop) - capture.level) : underside[i];
        }
    }
    return capture;
}

static void press_drawn(dfx_field *field, dfx_shape shape, uint32_t flags) {
    dfx_capture capture = capture_of(&shape, 1, 2, 0);
    capture.flags = flags;
    assert_ok(dfx_field_press_capture(field, &capture));
}

TEST(a_drawn_ball_leaves_the_dent_of_a_ball_at_any_sampling) {
    dfx_shape shape = ball(5, -3.013, 7.007, 0.3, 0.1);
    dfx_field *expected = FIELD(CRISP);
    press(expected, shape);
    for (int samples = 1; samples <= MOST_SAMPLES; samples++) {
        dfx_field *field = FIELD(CRISP);
        dfx_capture capture = capture_of(&shape, 1, samples, 0);
        assert_ok(dfx_field_press_capture(field, &capture));
        for (int i = 0; i < 1000; i++) {
            double x = random_between(-3.4, -2.6);
            double z = random_between(6.6, 7.4);
            assert_near(dent_at(field, x, z), dent_at(expected, x, z), 0.002);
        }
        assert_int_equal(sample_at(field, -3, 7).actor, 5);
    }
}

TEST(a_window_that_creeps_neither_moves_nor_blurs_the_print) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_shape balls[] = {ball(1, 0, 0, 0.001, -1), ball(1, 0.005, 0.003, 0.1, 0.05)};
    uint64_t revision = 0;
    for (int frame = 0; frame < 1000; frame++) {
        balls[0].position[0] = (frame % 60 - 30) * CELL / 3;
        dfx_capture capture = capture_of(balls, 2, 2, 0);
        wait_for(field, TICK);
        assert_ok(dfx_field_press_capture(field, &capture));
        revision = frame == 10 ? info_of(field).revision : revision;
    }
    assert_int_equal(info_of(field).revision, revision);
    assert_near(dent_at(field, 0.005, 0.003), 0.05, 0.002);
}

TEST(captured_ground_replaces_the_base_and_a_walker_under_it_presses_nothing) {
    dfx_field *field = FIELD(CRISP);
    dfx_shape under = ball(1, 10, 0, 0.2, 0.1 - 2);
    dfx_capture capture = capture_of(&under, 1, 2, 0.5);
    capture.ground = ground;
    assert_ok(dfx_field_press_capture(field, &capture));
    assert_int_equal(survey_of(field).tiles, 0);

    dfx_shape above = ball(1, 10, 0, 0.2, 0.1 - 5);
    capture = capture_of(&above, 1, 2, 0.5);
    capture.ground = ground;
    assert_ok(dfx_field_press_capture(field, &capture));
    assert_near(dent_at(field, 10.1, 0), 0.1 - 0.2 + sqrt(0.03) + 0.05, 0.002);
}

TEST(a_capture_finds_the_layer_on_a_sloping_base) {
    dfx_field *field = FIELD(CRISP);
    assert_ok(dfx_field_set_plane(field, (double[]){0, 0, 0}, (float[]){0, 1, 1}));
    press_drawn(field, ball(1, 0, -2, 0.3, -2), 0);
    assert_near(dent_at(field, 0, -2.18), 0.18 - 0.3 + 0.24, 0.002);
}

TEST(only_a_rigid_capture_is_swept_and_not_across_a_teleport) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    for (int i = 0; i < 3; i++) {
        wait_for(field, TICK);
        press_drawn(field, ball(1, 4.0 * i, 3.0 * i, 0.2, 0.04 + 0.04 * i), DFX_PRESS_RIGID);
        press_drawn(field, ball(2, 2.0 * i, -5, 0.2, 0.1), 0);
        press_drawn(field, ball(3, 2.0 * i, -7, 0.2, 0.1), DFX_PRESS_RIGID | DFX_PRESS_TELEPORT);
    }
    for (int i = 0; i <= 1000; i++) {
        assert_near(dent_at(field, i * 0.008, i * 0.006), 0.04 + i * 0.00008, 0.003);
    }
    assert_true(dent_at(field, 4 + 0.6 * 0.22, 3 - 0.8 * 0.22) <= 0);
    assert_near(dent_at(field, 1, -5), 0, 0);
    assert_near(dent_at(field, 1, -7), 0, 0);
    assert_volume_balances(field);
}

/* A flat block 20 cm square, centred on `x`, whose underside is `sunk` below the layer's top. */
static dfx_capture capture_block(double x, double sunk) {
    const dfx_shape place = ball(1, x, 0, 0.1, sunk);
    dfx_capture capture = capture_of(&place, 1, 2, 0);
    capture.flags = DFX_PRESS_RIGID;
    for (int i = 0; i < 4 * CELLS * CELLS; i++) {
        const bool is_inside = abs(i % (2 * CELLS) - CELLS) <= 10 && abs(i / (2 * CELLS) - CELLS) <= 10;
        underside[i] = is_inside ? -0.1f : DFX_NO_HEIGHT;
    }
    return capture;
}

/* Rasterisers give one where a face that is seen edge-on covers a pixel's centre. */
TEST(a_stray_sample_neither_sinks_nor_lifts_a_sweep) {
    dfx_field *field = FIELD(CRISP);
    for (int i = 0; i < 6; i++) {
        wait_for(field, TICK);
        const dfx_capture capture = capture_block(0.5 * i, 0.05);
        underside[(CELLS + 10) * 2 * CELLS + CELLS] = i % 3 ? -0.1f : -1;
        assert_ok(dfx_field_press_capture(field, &capture));
    }
    for (int i = 0; i <= 250; i++) {
        assert_near(dent_at(field, i * 0.01, 0), 0.05, 0.002);
    }
}

TEST(a_peg_that_covers_one_sample_or_two_does_not_sink_its_body) {
    dfx_field *field = FIELD(CRISP);
    for (int i = 0; i < 6; i++) {
        wait_for(field, TICK);
        const dfx_capture capture = capture_block(0.5 * i, -0.05);
        for (int sample = 0; sample <= i % 2; sample++) {
            underside[(CELLS + 10) * 2 * CELLS + CELLS + sample] = -0.25f;
        }
        assert_ok(dfx_field_press_capture(field, &capture));
    }
    for (int i = 0; i <= 250; i++) {
        assert_true(dent_at(field, i * 0.01, 0) <= 0);
    }
}

TEST(a_late_capture_has_its_own_time_and_has_been_snowed_on) {
    dfx_field *field = FIELD(.refill = 0.02f);
    wait_for(field, 3);
    dfx_shape shape = ball(1, 0, 0, 0.3, 0.1);
    dfx_capture capture = capture_of(&shape, 1, 2, 0);
    capture.age = 1;
    assert_ok(dfx_field_press_capture(field, &capture));
    assert_near(sample_at(field, 0, 0).time, 2, 0);
    assert_near(dent_at(field, 0, 0), 0.08, 0.001);
}

TEST(each_foot_builds_its_own_rim) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_MUD);
    dfx_shape feet[] = {ball(1, 0, 0, 0.001, -1), ball(1, -0.28, 0, 0.08, 0.05), ball(1, 0.28, 0, 0.08, -0.1)};
    double rims[2];
    for (int landed = 0; landed < 2; landed++) {
        feet[2].position[1] = feet[1].position[1] + (landed ? 0 : 0.2);
        dfx_capture capture = capture_of(feet, 3, 2, 0);
        assert_ok(dfx_field_press_capture(field, &capture));
        rims[landed] = -dent_at(field, -0.28, 0.12);
    }
    assert_true(rims[0] > 0.002);
    assert_near(rims[1], rims[0], 0);
    assert_near(-dent_at(field, 0.28, 0.12), rims[0], rims[0] / 2);
}

TEST(values_that_are_not_heights_press_nothing) {
    const float values[] = {NAN, INFINITY, 1e29f, 3e38f};
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_shape shape = ball(1, 0, 0, 0.3, 0.1);
    for (int spoilt = 0; spoilt < 2; spoilt++) {
        dfx_capture capture = capture_of(&shape, 1, 2, 0);
        capture.ground = ground;
        capture.top = 0;
        for (int i = 0; i < COUNT_OF(underside); i++) {
            (spoilt ? ground : underside)[i] = values[i % COUNT_OF(values)];
        }
        assert_ok(dfx_field_press_capture(field, &capture));
    }
    assert_int_equal(info_of(field).tiles, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_drawn_ball_leaves_the_dent_of_a_ball_at_any_sampling),
        FIELD_TEST(a_window_that_creeps_neither_moves_nor_blurs_the_print),
        FIELD_TEST(captured_ground_replaces_the_base_and_a_walker_under_it_presses_nothing),
        FIELD_TEST(a_capture_finds_the_layer_on_a_sloping_base),
        FIELD_TEST(only_a_rigid_capture_is_swept_and_not_across_a_teleport),
        FIELD_TEST(a_stray_sample_neither_sinks_nor_lifts_a_sweep),
        FIELD_TEST(a_peg_that_covers_one_sample_or_two_does_not_sink_its_body),
        FIELD_TEST(a_late_capture_has_its_own_time_and_has_been_snowed_on),
        FIELD_TEST(each_foot_builds_its_own_rim),
        FIELD_TEST(values_that_are_not_heights_press_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
