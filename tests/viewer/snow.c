/* The keys snow, presses and probes, against what the scene's geometry says. */
#include "program.h"

#include <stdio.h>

#define LEVEL(layer) "{'shape': 'plane', 'size': [40, 0, 40], 'snow': {" layer "}}"
#define CRISP "'compaction': 1, 'softness': 0.001, 'roughness': 0.001, 'repose_angle': 90"
#define BALL "'shape': 'sphere', 'size': [0.6, 0.6, 0.6], 'presses': true"
#define FROM_ABOVE "'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 3}"

static void assert_dents(const char *flags, const double *dents, int count, double tolerance) {
    char all_flags[128];
    snprintf(all_flags, sizeof all_flags, "--report report.json %s", flags);
    render(all_flags);
    for (int i = 0; i < count; i++) {
        assert_near(reported_dent(i), dents[i], tolerance);
    }
}

TEST(dents_of_5_20_and_50_cm_each_lose_10_cm_at_any_frame_rate) {
#define STAMP(x, y)                                                                                                    \
    "{'shape': 'box', 'presses': true, 'path': [[0, " #x ", " #y ", 0], [0.01, " #x ", " #y ", 0], [0.01, 0, 9, 0]]}"
    write_scene("scene.json",
                "{'objects': [" LEVEL("'depth': 0.6, 'refill': 0.01") ", " STAMP(-2, 1.05) ", " STAMP(
                    0, 0.9) ", " STAMP(2, 0.6) "],"
                                               "'probes': [[-2, 0, 0], [0, 0, 0], [2, 0, 0], [5, 0, 0], [50, 0, 0]]}");
    assert_dents("", (double[]){0.05, 0.2, 0.5, 0, 0}, 5, 0.001);
    assert_dents("--time 10 --fps 7", (double[]){0, 0.1, 0.4, 0, 0}, 5, 0.001);
    assert_dents("--time 10 --no-effects", (double[]){0, 0, 0, 0, 0}, 5, 0);
}

TEST(a_walk_leaves_the_same_picture_at_any_frame_rate_and_whichever_frames_are_drawn) {
    write_scene("scene.json",
                "{" FROM_ABOVE ", 'objects': [" LEVEL(
                    "'preset': 'sand', 'depth': 0.1, 'refill': 0.01") ","
                                                                      "{'shape': 'figure', 'presses': true, 'path': "
                                                                      "[[0, -1.5, 0, 0], [1, 0.5, 0, 0]]}]}");
    const picture first = render("--time 1 --fps 144");
    assert_int_equal(run_viewer("render scene.json " PICTURE_SIZE " --time 1 --fps 3 -o frame%%d.png"), 0);
    assert_in_range(picture_differences(first, load_picture("frame3.png"), 0), 0, 5);
    assert_in_range(picture_differences(first, render("--time 1 --no-effects"), 0), 300, 5000);
}

/* From the side, against the sky, and above the ball and its rim. */
static int spray_pixels(const char *spray, double speed, const char *flags) {
    write_scene(
        "scene.json",
        "{'camera': {'position': [0, 0.9, 9], 'target': [0, 0.9, 0], 'ortho_height': 1.2}, 'objects': [" LEVEL(
            "'depth': 0.2, 'compaction': 1, 'spray': %s") ", {'shape': 'box', 'size': [0.3, 0.1, 0.6], 'presses': "
                                                          "true, 'path': [[0, %g, 0.1, 0], [0.2, 0, 0.1, 0]]}]}",
        spray, -0.2 * speed);
    const picture shot = render(flags);
    return shot.width * shot.height - picture_count(shot, picture_rgb(shot, 0, shot.height / 2));
}

TEST(spray_flies_from_what_ploughs_the_more_the_faster_and_settles) {
    const int slow = spray_pixels("true", 0.5, "--time 0.2");
    assert_in_range(spray_pixels("true", 3, "--time 0.2"), 2 * slow + 100, 20000);
    assert_int_equal(spray_pixels("true", 3, "--time 1.2"), 0);
    assert_int_equal(spray_pixels("false", 3, "--time 0.2"), 0);
}

TEST(a_fast_ball_leaves_one_groove_round_its_corner_and_none_along_a_teleport) {
    write_scene("scene.json", "{'objects': [" LEVEL(CRISP) ", {" BALL ", 'path': [[0, -9, 0.5, 0], [0.075, 0, 0.5, 0],"
                                                           "[0.125, 0, 0.5, 6], [0.125, 8, 0.5, 6], [0.14, 8, 0.5, "
                                                           "4]]}], 'probes': [[-8.3, 0, 0], [-4.1, 0, 0],"
                                                           "[0, 0, 0], [0, 0, 2.7], [0, 0, 6], [8, 0, 6], [8, 0, 4.9], "
                                                           "[4, 0, 6], [-0.5, 0, 0.5], [1, 0, 5.3]]}");
    assert_dents("--time 0.2", (double[]){0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0, 0, 0}, 10, 0.003);
}

TEST(the_print_has_the_balls_shape_on_ramps_and_100_km_out) {
    const double angles[] = {0, 30, 50}, across[] = {-0.09, 0.01, 0.11};
    for (int i = 0; i < 2 * COUNT_OF(angles); i++) {
        const double slope = tan(angles[i / 2] * M_PI / 180), out = i % 2 * 1e5;
        write_scene("scene.json",
                    "{'objects': [{'shape': 'plane', 'size': [9, 0, 9], 'rotation': [0, 0, %g], 'position': [%f, 0, 0],"
                    "'snow': {" CRISP "}}, {" BALL ", 'position': [%f, 0.46, 0]}],"
                    "'probes': [[%f, 0, 0], [%f, 0, 0], [%f, 0, 0]]}",
                    angles[i / 2], out, out, out + across[0], out + across[1], out + across[2]);
        double dents[3];
        for (int probe = 0; probe < 3; probe++) {
            dents[probe] = fmax(slope * across[probe] + 0.3 - 0.46 + sqrt(0.09 - pow(across[probe], 2)), 0);
        }
        assert_dents("", dents, 3, 0.005);
    }
}

TEST(a_bridge_and_the_ground_under_it_keep_their_own_tracks) {
    write_scene("scene.json", "{'objects': [" LEVEL(
                                  "") ", {'shape': 'box', 'size': [6, 0.4, 2], 'position': [0, 2.8, 0], 'snow': {}},"
                                      "{" BALL ", 'position': [-1, 0.5, 0]}, {" BALL ", 'position': [1, 3.4, 0]}],"
                                      "'probes': [[-1, 0, 0], [-1, 3, 0], [1, 0, 0], [1, 3, 0]]}");
    assert_dents("", (double[]){0.1, 0, 0, 0.2}, 4, 0.004);
}

TEST(tracks_ride_on_a_layer_that_moves) {
    write_scene(
        "scene.json",
        "{'objects': [{'shape': 'plane', 'size': [4, 0, 4], 'snow': {}, 'path': [[0.1, 0, 0, 0], [0.3, 9, 2, 0]]},"
        "{" BALL ", 'path': [[0.05, 1, 0.5, 0], [0.05, 0, 9, 0]]}], 'probes': [[10, 2, 0], [9, 2, 0]]}");
    assert_dents("--time 0.5", (double[]){0.1, 0}, 2, 0.004);
}

TEST(an_object_wider_than_a_capture_presses_in_parts) {
    write_scene("scene.json",
                "{'objects': [" LEVEL("") ", {'shape': 'box', 'size': [100, 1, 0.5], 'position': [0, 0.7, 0],"
                                          "'presses': true}], 'probes': [[-19, 0, 0], [-0.2, 0, 0], [19.7, 0, 0]]}");
    assert_dents("", (double[]){0.1, 0.1, 0.1}, 3, 0.004);
}

TEST(a_boot_in_a_full_print_shows_whole_under_every_depth) {
    static const char *const depths[] = {"standard", "reversed", "infinite", "log"};
    write_scene("scene.json",
                "{'camera': {'position': [0, 3.1, 0], 'target': [0, 0, 0], 'fov': 90},"
                "'styles': {'marked': {'fill': {'color': '#00ff00'}}}, 'objects': ["
                "{'shape': 'plane', 'size': [40, 0, 40], 'unlit': true, 'color': '#0000ff', 'snow': {" CRISP "}},"
                "{'shape': 'box', 'size': [2, 1, 2], 'presses': true, 'path': [[0.01, 0, 0, 0], [0.01, 0, 9, 0]]},"
                "{'name': 'boot', 'shape': 'box', 'size': [1, 0.1, 1], 'position': [0, 0.05, 0], 'unlit': true,"
                "'color': '#ff0000', 'style': 'marked'}]}");
    for (int i = 0; i < COUNT_OF(depths); i++) {
        char flags[128];
        snprintf(flags, sizeof flags, "--time 0.1 --report report.json --depth %s", depths[i]);
        const picture image = render(flags);
        assert_int_equal(find_color(image, RED).count, 20 * 20);
        assert_int_equal(find_color(image, BLUE).count, 0);
        assert_near(reported_hidden("boot"), 0, 0);
    }
    assert_int_equal(find_color(render("--time 0.1 --no-effects"), RED).count, 0);
}

TEST(a_layer_stands_on_its_object_with_a_wall_round_it) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'objects': [{'shape': 'box', 'size': [2, 1, 2], 'unlit': true,"
                              "'color': '#ff0000', 'snow': {'depth': 0.5}}]}");
    const picture image = render("");
    assert_spans(image, RED, -1, 1, -0.5, 0.5);
    assert_int_equal(find_color(image, BLACK).count, 160 * 120 - 40 * 30);
}

TEST(edits_come_at_their_times_in_a_layer_that_has_built_up) {
    write_scene("scene.json", "%s", read_text(SOURCE_FOLDER "/tests/viewer/scenes/weather.json"));
    assert_dents("--time 0.9", (double[]){0, 0, 0, 0}, 4, 0);
    assert_dents("--time 1", (double[]){0.3, 0.3, 0}, 3, 0.001);
    const double mean_rise = 0.2 / (M_PI * 0.8 * 0.8);
    assert_between(-reported_dent(3), mean_rise, 4 * mean_rise);
    assert_dents("--time 1.5", (double[]){0.3, 0, 0}, 3, 0.001);
    assert_dents("--time 2", (double[]){0, 0, 0, 0}, 4, 0);
}

TEST(a_layer_is_drawn_as_deep_as_its_weather_says_in_any_unit) {
    write_scene("scene.json",
                "{'units_per_meter': 100, 'background': '#000000', 'camera': {'position': [0, 0, 1000],"
                "'target': [0, 0, 0], 'ortho_height': 600}, 'objects': [{'shape': 'plane', 'size': [200, 0, 200],"
                "'snow': {'weather': [{'depth': 200}, {'time': 0.5, 'depth': 0}]}}]}");
    for (int i = 0; i < 2; i++) {
        const int covered = 160 * 120 - find_color(render(i ? "--time 0.25" : ""), 0).count;
        assert_near(covered, 2 * (2 - i) * PIXELS_A_METRE * PIXELS_A_METRE, 2 * PIXELS_A_METRE);
    }
}

TEST(layers_that_make_no_sense_are_refused_by_name) {
    static const char *const cases[][2] = {
        {"{'objects': [" LEVEL("'preset': 'slush'") "]}", "objects[0].snow.preset"},
        {"{'objects': [" LEVEL("'depth': -1") "]}", "objects[0].snow.depth"},
        {"{'objects': [" LEVEL("'refil': 1") "]}", "refill"},
        {"{'objects': [{'shape': 'plane', 'rotation': [90, 0, 0], 'snow': {}}]}", "faces up"},
        {"{'objects': [" LEVEL("'weather': [{'time': 1}]") "]}", "weather[0]: needs a depth"},
        {"{'objects': [" LEVEL("'edits': [{'time': 1}, {'time': 0}]") "]}", "edits[1].time"},
        {"{'objects': [" LEVEL("'edits': [{'tool': 'heap'}]") "]}", "needs a volume"},
        {"{'objects': [" LEVEL("'edits': [{}, {'radius': 99}]") "]}", "edits[1]: "},
        {"{'probes': [[0, 0]]}", "probes[0]"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_scene("scene.json", "%s", cases[i][0]);
        assert_int_equal(run_viewer("render scene.json -o refused.png"), 1);
        assert_contains(viewer_errors(), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dents_of_5_20_and_50_cm_each_lose_10_cm_at_any_frame_rate),
        cmocka_unit_test(a_walk_leaves_the_same_picture_at_any_frame_rate_and_whichever_frames_are_drawn),
        cmocka_unit_test(spray_flies_from_what_ploughs_the_more_the_faster_and_settles),
        cmocka_unit_test(a_fast_ball_leaves_one_groove_round_its_corner_and_none_along_a_teleport),
        cmocka_unit_test(the_print_has_the_balls_shape_on_ramps_and_100_km_out),
        cmocka_unit_test(a_bridge_and_the_ground_under_it_keep_their_own_tracks),
        cmocka_unit_test(tracks_ride_on_a_layer_that_moves),
        cmocka_unit_test(an_object_wider_than_a_capture_presses_in_parts),
        cmocka_unit_test(a_boot_in_a_full_print_shows_whole_under_every_depth),
        cmocka_unit_test(a_layer_stands_on_its_object_with_a_wall_round_it),
        cmocka_unit_test(edits_come_at_their_times_in_a_layer_that_has_built_up),
        cmocka_unit_test(a_layer_is_drawn_as_deep_as_its_weather_says_in_any_unit),
        cmocka_unit_test(layers_that_make_no_sense_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
