/* The code that docs/field.md shows. */
#include "tracks.h"

#include <stdlib.h>

TEST(a_server_rolls_a_ball_asks_who_passed_and_saves) {
    dfx_field *snow;
    dfx_field_settings settings = {sizeof settings, DFX_FIELD_SNOW, .depth = 0.2f, .refill = 0.001f};
    dfx_field_create(&settings, NULL, &snow);

    for (int tick = 0; tick < 600; tick++) {
        dfx_field_advance(snow, 1.0 / 60);
        dfx_shape ball = {sizeof ball, .actor = 7, .position = {tick * 0.05, 0.4, 0}, .radius = 0.3f};
        dfx_field_press(snow, &ball, 1);
    }

    dfx_field_sample here = {sizeof here};
    dfx_field_query(snow, 15, 0, &here); /* actor 7 passed 5 s ago, and left a dent that is now 9.5 cm deep */
    assert_int_equal(here.actor, 7);
    assert_near(here.time, 5, 0.25);
    assert_near(here.dent, 0.095, 0.001);

    size_t size;
    dfx_field_save(snow, NULL, 0, &size);
    void *bytes = malloc(size);
    dfx_field_save(snow, bytes, size, &size);
    dfx_result result = dfx_field_load(snow, bytes, size);
    assert_ok(result);

    free(bytes);
    dfx_field_destroy(snow);
}

static void add_spray(void *user, const dfx_displacement *moved) {
    *(float *)user += moved->loose_volume;
}

TEST(a_step_throws_spray) {
    dfx_field *snow = FIELD(.preset = DFX_FIELD_SNOW);
    float spray = 0;
    dfx_field_set_listener(snow, add_spray, &spray);
    stamp(snow, boot(1, 0, 0, 0.1));
    assert_true(spray > 0);
    assert_near(spray, survey_of(snow).rim_volume, 1e-6);
}

TEST(a_shovel_moves_a_load) {
    dfx_field *snow = FIELD(.preset = DFX_FIELD_SNOW);
    double load = 0;
    dfx_field_dig(snow, &(dfx_brush){sizeof(dfx_brush), .position = {0, 0, 0}, .radius = 0.2f}, 0.1f, &load);
    dfx_field_heap(snow, &(dfx_brush){sizeof(dfx_brush), .position = {1, 0, 0}, .radius = 0.3f}, load);
    assert_near(load, PI * 0.2 * 0.2 * 0.1, 0.001);
    assert_near(survey_of(snow).rim_volume, load, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_server_rolls_a_ball_asks_who_passed_and_saves),
        FIELD_TEST(a_step_throws_spray),
        FIELD_TEST(a_shovel_moves_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
