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

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_server_rolls_a_ball_asks_who_passed_and_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
