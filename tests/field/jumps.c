/* Which moves are swept when the game gives no flag. */
#include "tracks.h"

/* A ball goes along +X at `speed` for a few ticks, and then `jump` further in `seconds`. */
static bool is_swept(double speed, double jump, double seconds, uint32_t flags) {
    dfx_field *field = FIELD(CRISP);
    for (int tick = -3; tick <= 0; tick++) {
        wait_for(field, TICK);
        press(field, ball(1, speed * tick * TICK, 0, 0.1, 0.05));
    }
    assert_ok(dfx_field_advance(field, seconds));
    dfx_shape landed = ball(1, jump, 0, 0.1, 0.05);
    landed.flags = flags;
    press(field, landed);
    assert_near(dent_at(field, jump, 0), 0.05, 0.002);
    const bool swept = dent_at(field, jump / 2, 0) > 0;
    for (int i = 1; i < 20; i++) {
        assert_near(dent_at(field, jump * i / 20, 0), swept ? 0.05 : 0, 0.002);
    }
    return swept;
}

TEST(a_respawn_digs_no_trench) {
    assert_false(is_swept(0, 1000, TICK, 0));
    assert_false(is_swept(0, 5, TICK, 0));
    assert_false(is_swept(30, 20, TICK, 0));
    assert_false(is_swept(1.4, 200, 5, 0)); /* behind a loading screen */
}

TEST(fast_vehicles_long_frames_and_bullets_leave_whole_grooves) {
    assert_true(is_swept(300, 5, TICK, 0));
    assert_true(is_swept(80, 40, 0.5, 0));
    assert_true(is_swept(30, 90, 3, 0));
    assert_true(is_swept(0, 3, 0.25, 0));
    assert_true(is_swept(0, 100, TICK, DFX_PRESS_SWEEP));
}

TEST(a_car_that_a_slow_network_moves_five_times_a_second_leaves_a_whole_groove) {
    dfx_field *field = FIELD(CRISP);
    for (int tick = 11; tick < 120; tick++) {
        wait_for(field, TICK);
        press(field, ball(1, floor(tick / 12.0) * 8, 0, 0.1, 0.05));
    }
    for (int x = 1; x < 72; x++) {
        assert_near(dent_at(field, x, 0), 0.05, 0.002);
    }
}

TEST(a_respawn_on_an_actors_second_tick_digs_no_trench) {
    dfx_field *field = FIELD(CRISP);
    drive(field, 1, 0, 0);
    wait_for(field, TICK);
    drive(field, 1, 400, 300);
    assert_in_range(survey_of(field).tiles, 8, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_respawn_digs_no_trench),
        FIELD_TEST(fast_vehicles_long_frames_and_bullets_leave_whole_grooves),
        FIELD_TEST(a_car_that_a_slow_network_moves_five_times_a_second_leaves_a_whole_groove),
        FIELD_TEST(a_respawn_on_an_actors_second_tick_digs_no_trench),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
