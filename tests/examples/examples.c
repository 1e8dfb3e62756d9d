/* Runs each example without a window and looks for its effect, and runs the benchmark's command line. */
#include "program.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

enum { ORANGE = 0xff9500 };                                                     /* the examples' fill, in sRGB */
enum { HERO_FILL = 0x27cbff, VISIBLE_LINE = 0xff7c00, HIDDEN_LINE = 0xffe759 }; /* of those with all four effects */

static const char *folder = EXAMPLES_FOLDER;

static picture run_example(const char *name) {
    const char *arguments = strstr(name, "vulkan") ? "--validate example.png" : "example.png";
    char program[512];
    snprintf(program, sizeof program, "%s/%s", folder, name);
    assert_int_equal(finish_program(start_program(program, "example", arguments)), 0);
    assert_null(strstr(read_text("example.err"), "depthfx:"));
    return load_picture("example.png");
}

static int count_red_between(picture image, region box, int least, int most) {
    int count = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            int red = (int)(color_at(image, x, y) >> 16);
            count += red >= least && red <= most;
        }
    }
    return count;
}

TEST(the_hero_shows_through_the_wall_in_both_renderers) {
    region forward = find_color(run_example("forward"), ORANGE);
    region deferred = find_color(run_example("deferred"), ORANGE);
    assert_true(forward.count > 1500 && deferred.count > 1500);
    /* The forward one adds an outline of two pixels. */
    assert_near(forward.left, deferred.left - 2, 2);
    assert_near(forward.bottom, deferred.bottom + 2, 2);
}

TEST(a_player_on_a_bad_network_ends_with_the_servers_tracks) {
    assert_int_equal(finish_program(start_program(EXAMPLES_FOLDER "/network", "example", "")), 0);
    assert_contains(read_text("example.out"), " tiles differ");
}

TEST(each_army_of_one_draw_has_its_own_colour) {
    enum { LEFT_LINE = 0x00ffff, RIGHT_LINE = 0xffff00 };
    picture image = run_example("crowd");
    const region left = find_color(image, LEFT_LINE);
    const region right = find_color(image, RIGHT_LINE);
    assert_true(left.count > 2000 && right.count > 2000);
    assert_true(left.right < image.width * 0.55 && right.left > image.width * 0.45);
}

/* The wall covers the whole top of the picture, and the hero is in the middle. */
TEST(the_sky_shows_through_a_hole_round_the_hero) {
    const picture image = run_example("cut_out");
    const region sky = find_color(image, color_at(image, 420, 150));
    assert_int_equal(color_at(image, 420, 150), color_at(run_example("forward"), 420, 5));
    assert_near(sky.left + sky.right, image.width, 20);
    assert_in_range(sky.right - sky.left, 200, 300);
}

TEST(foam_lies_along_the_wall_and_not_in_open_water) {
    picture image = run_example("foam");
    assert_true(count_red_between(image, (region){0, 450, 300, 720, 340}, 230, 255) > 2000);
    assert_int_equal(count_red_between(image, (region){0, 50, 420, 500, 520}, 230, 255), 0);
}

TEST(prints_lie_behind_the_hero_and_not_ahead) {
    picture image = run_example("tracks");
    assert_true(count_red_between(image, (region){0, 140, 260, 440, 340}, 0, 190) > 300);
    assert_int_equal(count_red_between(image, (region){0, 540, 260, 840, 340}, 0, 190), 0);
}

TEST(a_games_own_material_shows_the_groove) {
    picture image = run_example("tracks_material");
    assert_true(count_red_between(image, (region){0, 180, 280, 940, 530}, 0, 190) > 1000);
    assert_int_equal(count_red_between(image, (region){0, 0, 440, 400, 530}, 0, 190), 0);
}

TEST(prints_under_a_deferred_sun_are_lit_in_the_open_and_shaded_behind_a_hill) {
    picture image = run_example("snow_hills");
    const region in_the_open = {0, 375, 385, 520, 415}, behind_the_hill = {0, 180, 342, 290, 392};
    assert_true(count_red_between(image, in_the_open, 0, 170) > 200);
    assert_true(count_red_between(image, in_the_open, 205, 255) > 1500);
    assert_true(count_red_between(image, behind_the_hill, 0, 120) > 100);
    assert_int_equal(count_red_between(image, behind_the_hill, 170, 255), 0);
}

TEST(snow_patrol_shows_all_four_effects_in_one_frame) {
    picture image = run_example("snow_patrol");
    const region wall = {0, 400, 130, 655, 270};
    region hero = find_color(image, HERO_FILL);
    region hidden_gold = find_color(image, HIDDEN_LINE);
    assert_true(hero.count > 1500 && hero.left > wall.left && hero.right < wall.right);
    assert_true(hidden_gold.count > 100 && hidden_gold.left > hero.right && hidden_gold.right < wall.right);
    assert_true(find_color(image, VISIBLE_LINE).count > 300);

    /* Foam at the foot of the crate in the pond, and none in open water. */
    assert_true(count_red_between(image, (region){0, 775, 374, 825, 386}, 200, 255) > 100);
    assert_int_equal(count_red_between(image, (region){0, 680, 360, 740, 410}, 200, 255), 0);

    /* Shadows in the tracks, and none in the snow beside them. */
    assert_true(count_red_between(image, (region){0, 130, 230, 330, 370}, 0, 170) > 300);
    assert_int_equal(count_red_between(image, (region){0, 100, 410, 300, 530}, 0, 170), 0);
}

/* The two examples have the same wall, hero and camera. */
TEST(the_hero_shows_through_the_wall_on_vulkan_as_on_opengl) {
    region vulkan = find_color(run_example("vulkan_highlight"), ORANGE);
    region opengl = find_color(run_example("forward"), ORANGE);
    assert_near(vulkan.count, opengl.count, 0.03 * opengl.count);
    assert_near(vulkan.left, opengl.left, 1);
    assert_near(vulkan.bottom, opengl.bottom, 1);
}

TEST(all_four_effects_share_a_frame_on_vulkan) {
    picture image = run_example("vulkan_all_effects");
    const region wall = {0, 428, 114, 690, 255};
    region hero = find_color(image, HERO_FILL);
    region hidden_gold = find_color(image, HIDDEN_LINE);
    assert_true(hero.count > 1500 && hero.left > wall.left && hero.right < wall.right && hero.top >= wall.top);
    assert_true(hidden_gold.count > 100 && hidden_gold.left > hero.right && hidden_gold.right < wall.right);
    assert_true(find_color(image, VISIBLE_LINE).count > 300);

    /* Foam at the foot of the crate in the pond, and none in open water. */
    assert_true(count_red_between(image, (region){0, 765, 387, 825, 400}, 200, 255) > 100);
    assert_int_equal(count_red_between(image, (region){0, 660, 350, 720, 410}, 200, 255), 0);

    /* Shadows in the tracks, and none in the snow beside them. */
    assert_true(count_red_between(image, (region){0, 230, 190, 425, 245}, 0, 170) > 100);
    assert_int_equal(count_red_between(image, (region){0, 40, 330, 300, 530}, 0, 170), 0);
}

static void assert_benchmark_reports(const char *arguments) {
    assert_int_equal(finish_program(start_program(BENCH_PROGRAM, "bench", arguments)), 0);
    cJSON *line = cJSON_Parse(read_text("bench.out"));
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(line, "case")), "outline/8x16");
    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(line, "ms")) > 0);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(line, "baselines")), 2);
    assert_between(cJSON_GetNumberValue(cJSON_GetObjectItem(line, "like_jfa_screen_percent")), 98, 100);
    assert_between(cJSON_GetNumberValue(cJSON_GetObjectItem(line, "like_jfa_each_percent")), 98, 100);
    cJSON_Delete(line);
}

TEST(the_benchmark_reports_a_case_beside_baselines_that_draw_the_same_picture) {
    assert_benchmark_reports("--quick outline/8x16");
    assert_benchmark_reports("--api vulkan --validate --quick outline/8x16");
    assert_int_equal(finish_program(start_program(BENCH_PROGRAM, "bench", "nothing")), 2);
    assert_contains(read_text("bench.err"), "no case starts with");
}

TEST(the_examples_of_version_0_1_0_draw_the_same_unchanged) {
    folder = RELEASED_FOLDER;
    the_hero_shows_through_the_wall_in_both_renderers(NULL);
    foam_lies_along_the_wall_and_not_in_open_water(NULL);
    prints_lie_behind_the_hero_and_not_ahead(NULL);
    a_games_own_material_shows_the_groove(NULL);
    snow_patrol_shows_all_four_effects_in_one_frame(NULL);
}

/* The validation layers leak a little of their own. */
static int set_up(void **state) {
    const int failed = enter_scratch_folder(state);
    write_bytes("leaks.txt", DRIVERS_LEAKS, strlen(DRIVERS_LEAKS));
    return failed || setenv("LSAN_OPTIONS", "suppressions=leaks.txt:print_suppressions=0", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_shows_through_the_wall_in_both_renderers),
        cmocka_unit_test(a_player_on_a_bad_network_ends_with_the_servers_tracks),
        cmocka_unit_test(each_army_of_one_draw_has_its_own_colour),
        cmocka_unit_test(the_sky_shows_through_a_hole_round_the_hero),
        cmocka_unit_test(foam_lies_along_the_wall_and_not_in_open_water),
        cmocka_unit_test(prints_lie_behind_the_hero_and_not_ahead),
        cmocka_unit_test(a_games_own_material_shows_the_groove),
        cmocka_unit_test(prints_under_a_deferred_sun_are_lit_in_the_open_and_shaded_behind_a_hill),
        cmocka_unit_test(snow_patrol_shows_all_four_effects_in_one_frame),
        cmocka_unit_test(the_hero_shows_through_the_wall_on_vulkan_as_on_opengl),
        cmocka_unit_test(all_four_effects_share_a_frame_on_vulkan),
        cmocka_unit_test(the_benchmark_reports_a_case_beside_baselines_that_draw_the_same_picture),
        cmocka_unit_test(the_examples_of_version_0_1_0_draw_the_same_unchanged), /* last: it changes the folder */
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
