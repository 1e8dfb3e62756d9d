/* Runs an unchanged example on a fixed clock, and checks its last frame. The linker puts these functions in place of
 * raylib's. The frame is also saved as NAME.png. */
#include "pixels.h"

#include <stdlib.h>

#define FRAME_SECONDS 0.125f

typedef struct watch {
    struct CMUnitTest test;
    const char *example;
    int last_frame;
} watch;

/* After 1.75 s the hero is 1.05 rad round its circle, with the wall's edge across it. */
TEST(see_through_example_fills_and_outlines_its_hero) {
    assert_color(pixel_at((Vector3){-0.8f, 1, 0.15f}), DARKGRAY);
    assert_color(pixel_at((Vector3){2 * cosf(1.05f) - 0.15f, 1.1f, -2 * sinf(1.05f) + 0.1f}), SKYBLUE);
    assert_between(count_pixels(SKYBLUE), 1000, 8000);
    assert_between(count_pixels(WHITE), 150, 1500);
    assert_between(count_pixels(BLACK), 50, 1500);
    assert_string_equal(take_warnings(), "");
}

TEST(outline_example_draws_one_line_round_its_crates) {
    assert_color(pixel_beside((Vector3){-2.6f, 0.5f, 0.5f}, -2), GREEN);
    assert_color(pixel_beside((Vector3){-1, 1.5f, -0.5f}, 2), GREEN);
    assert_false(is_color(pixel_beside((Vector3){-1.5f, 0.5f, 0.7f}, -2), GREEN, 60));
    assert_between(count_pixels(GOLD), 400, 3000);
    assert_string_equal(take_warnings(), "");
}

/* The soldiers stand at whole multiples of 1.1 m from x = 0, and 1.3 m from z = 12. */
TEST(crowd_example_shows_each_army_through_its_wall_in_its_colour) {
    assert_color(pixel_at((Vector3){-5.5f, 1.1f, 8.1f}), SKYBLUE);
    assert_color(pixel_at((Vector3){6.6f, 1.1f, 4.2f}), ORANGE);
    assert_false(is_color(pixel_at((Vector3){-2.2f, 1.1f, 12}), SKYBLUE, 30));
    assert_between(count_pixels(GREEN), 1000, 10000);
    assert_string_equal(take_warnings(), "");
}

/* After 1 s the hero is 0.8 m from the wall's middle. */
TEST(cut_out_example_shows_its_hero_through_the_near_wall_alone) {
    const Color coat = pixel_at((Vector3){0.8f, 1.05f, 0.15f});
    assert_true(coat.r > coat.b + 100);
    assert_color(pixel_at((Vector3){1.5f, 1, -1.45f}), BROWN);
    assert_color(pixel_at((Vector3){-2, 2, 1.75f}), BEIGE);
    assert_string_equal(take_warnings(), "");
}

TEST(overlap_example_has_foam_at_the_pillar_and_none_in_open_water) {
    const Color foam = pixel_at((Vector3){2.2f, 0, 1.95f}), open = pixel_at((Vector3){0.5f, 0, 4.5f});
    assert_true(foam.r > 200 && foam.g > 200 && foam.b > 200);
    assert_true(open.b > open.r + 60);
    assert_string_equal(take_warnings(), "");
}

static int darkest_on_circle(float radius, float from_angle, float to_angle) {
    int darkest = 255;
    for (int step = 0; step <= 100; step++) {
        const float angle = from_angle + (to_angle - from_angle) * (float)step / 100;
        const int red = pixel_at((Vector3){radius * cosf(angle), 0.1f, -radius * sinf(angle)}).r;
        darkest = red < darkest ? red : darkest;
    }
    return darkest;
}

/* After 5 s the hero is 3 rad round its circle. */
TEST(snow_example_has_prints_behind_its_hero_and_none_ahead) {
    assert_true(darkest_on_circle(1.9f, 0.2f, 1.8f) < darkest_on_circle(1.9f, 4, 5.6f) - 25);
    assert_string_equal(take_warnings(), "");
}

static const watch watches[] = {
    {cmocka_unit_test(see_through_example_fills_and_outlines_its_hero), "see_through", 14},
    {cmocka_unit_test(outline_example_draws_one_line_round_its_crates), "outline", 1},
    {cmocka_unit_test(crowd_example_shows_each_army_through_its_wall_in_its_colour), "crowd", 0},
    {cmocka_unit_test(cut_out_example_shows_its_hero_through_the_near_wall_alone), "cut_out", 8},
    {cmocka_unit_test(overlap_example_has_foam_at_the_pillar_and_none_in_open_water), "overlap", 1},
    {cmocka_unit_test(snow_example_has_prints_behind_its_hero_and_none_ahead), "snow", 40},
};

static const watch *watching;
static int frame;
static Camera3D last_camera;

__attribute__((constructor)) static void begin_watch(void) {
    catch_warnings();
    watching = watches;
    while (strcmp(watching->example, EXAMPLE) != 0) {
        watching++;
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void __real_BeginMode3D(Camera3D camera);
void __real_EndDrawing(void);

void __wrap_BeginMode3D(Camera3D camera) {
    last_camera = camera;
    __real_BeginMode3D(camera);
}

void __wrap_EndDrawing(void) {
    if (frame++ == watching->last_frame) {
        take_picture(last_camera);
        ExportImage(last_picture(), EXAMPLE ".png");
        const struct CMUnitTest tests[] = {watching->test};
        if (cmocka_run_group_tests_name(EXAMPLE, tests, NULL, NULL) != 0) {
            exit(1);
        }
    }
    __real_EndDrawing();
}

bool __wrap_WindowShouldClose(void) {
    return frame > watching->last_frame;
}

double __wrap_GetTime(void) {
    return (float)frame * FRAME_SECONDS;
}

float __wrap_GetFrameTime(void) {
    return FRAME_SECONDS;
}
/* NOLINTEND(bugprone-reserved-identifier) */
