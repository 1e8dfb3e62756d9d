/* What the game is told of each press. */
#include "tracks.h"

typedef struct ear {
    int count;
    double volume, loose_volume;
    dfx_displacement last;
} ear;

static void hear(void *user, const dfx_displacement *moved) {
    ear *heard = user;
    heard->count++;
    heard->volume += moved->volume;
    heard->loose_volume += moved->loose_volume;
    heard->last = *moved;
}

static dfx_field *listened_to(dfx_field *field, ear *heard) {
    *heard = (ear){0};
    assert_ok(dfx_field_set_listener(field, hear, heard));
    return field;
}

TEST(a_footfall_is_reported_once_with_its_place_and_volume) {
    ear heard;
    dfx_field *field = listened_to(FIELD(CRISP, .ground_height = 2), &heard);
    assert_ok(dfx_field_shift_origin(field, (double[]){100, 2, -50}));
    dfx_shape foot = slab(7, 3.2, -1.5, 0.4, 0.2, 0.1);
    foot.part = 2;
    for (int tick = 0; tick < 30; tick++) {
        assert_ok(dfx_field_advance(field, 0.02));
        press(field, foot);
    }
    assert_true(heard.count == 1 && heard.last.actor == 7 && heard.last.part == 2);
    assert_near(heard.last.volume, 0.4 * 0.2 * 0.1, 1e-5);
    assert_near(heard.last.loose_volume, 0, 0);
    assert_near(heard.last.depth, 0.1, STEP);
    assert_near(heard.last.radius, sqrt((0.16 + 0.04) / 6), 0.002);
    assert_near(heard.last.velocity[1], -0.1 / 0.02, 0.02);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(heard.last.position[axis], ((double[]){3.2, DEPTH, -1.5})[axis], 0.001);
    }
}

TEST(a_sledge_reports_its_speed_and_its_grooves_volume_at_any_frame_rate) {
    for (int rate = 10; rate <= 160; rate *= 4) {
        ear heard;
        dfx_field *field = listened_to(FIELD(CRISP), &heard);
        for (int tick = 0; tick <= rate; tick++) {
            assert_ok(dfx_field_advance(field, 1.0 / rate));
            press(field, slab(1, 0, -12.0 * tick / rate, 0.2, 0.4, 0.1));
        }
        assert_near(heard.volume, 12.4 * 0.2 * 0.1, 0.001);
        assert_near(heard.last.velocity[2], -12, 0.001);
        assert_near(heard.last.volume / heard.last.seconds, 12 * 0.2 * 0.1, 0.04);
        assert_between(heard.last.position[2], -12.2, -11.8);
    }
}

TEST(the_loose_volume_is_the_rims) {
    ear heard;
    dfx_field *field = listened_to(FIELD(.preset = DFX_FIELD_MUD), &heard);
    stamp(field, ball(1, 0, 0, 0.2, 0.1));
    assert_near(heard.volume, survey_of(field).dent_volume, 1e-7);
    assert_near(heard.loose_volume, survey_of(field).rim_volume, 1e-7);
    assert_int_equal(heard.last.preset, DFX_FIELD_MUD);
    assert_ok(dfx_field_set_listener(field, NULL, NULL));
    stamp(field, ball(1, 2, 0, 0.2, 0.1));
    assert_int_equal(heard.count, 1);
}

TEST(a_late_capture_has_its_age_and_the_games_axes) {
    static const float sole[4] = {0.2f, 0.2f, 0.2f, 0.2f};
    ear heard;
    dfx_field *field = listened_to(FIELD(CRISP, .up = DFX_UP_Z), &heard);
    wait_for(field, 1);
    const dfx_capture capture = {sizeof capture, 3, 0, {49, 99}, 2, 2, .age = 0.05f, .underside = sole};
    assert_ok(dfx_field_press_capture(field, &capture));
    assert_near(heard.last.age, 0.05, 1e-6);
    assert_near(heard.last.velocity[2], -0.1 / TICK, 0.03);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(heard.last.position[axis], ((double[]){1, 2, DEPTH})[axis], 0.001);
    }
}

TEST(a_step_on_a_deck_is_reported_up_there) {
    ear heard;
    dfx_field *field = listened_to(field_with_a_deck(), &heard);
    stamp(field, boot(1, 0, 0, -2.9));
    assert_int_equal(heard.count, 1);
    assert_near(heard.last.position[1], 3 + DEPTH, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_footfall_is_reported_once_with_its_place_and_volume),
        FIELD_TEST(a_sledge_reports_its_speed_and_its_grooves_volume_at_any_frame_rate),
        FIELD_TEST(the_loose_volume_is_the_rims),
        FIELD_TEST(a_late_capture_has_its_age_and_the_games_axes),
        FIELD_TEST(a_step_on_a_deck_is_reported_up_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
