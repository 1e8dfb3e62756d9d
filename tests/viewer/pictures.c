/* Pictures and reports, against what the scene's geometry says they must be. */
#include "program.h"

#include <stdio.h>

enum { GREY = 0x808080 };

#define FLAT(color) "'unlit': true, 'color': '" color "'"
#define HERO "{'name': 'hero', 'shape': 'box', 'size': [2, 2, 0.2], 'style': 'marked', " FLAT("#0000ff") "}"
/* It covers the hero's left half. */
#define WALL_SHAPE "'shape': 'box', 'size': [2, 4, 0.2], 'position': [-1, 0, 2]"
#define WALL "{" WALL_SHAPE ", " FLAT("#808080") "}"
#define RED_FILL "'fill': {'color': '#ff0000'}"

static void write_front_scene(const char *style, const char *objects) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'styles': {'marked': {%s}}, 'objects': [%s]}", style, objects);
}

TEST(a_half_hidden_box_is_the_same_under_every_depth_and_msaa) {
    /* At a fov of 90, the box's front, 3 m away, shows at 20 pixels a metre. */
    write_scene("scene.json", "{'camera': {'position': [0, 0, 3.1], 'target': [0, 0, 0], 'fov': 90},"
                              "'styles': {'marked': {" RED_FILL "}}, 'objects': [" HERO ", " WALL "]}");
    static const char *const depths[] = {"standard", "reversed", "infinite", "log"};
    for (int i = 0; i < 2 * COUNT_OF(depths); i++) {
        char flags[128];
        snprintf(flags, sizeof flags, "--report report.json --depth %s --msaa %d", depths[i / 2], i % 2 ? 4 : 1);
        const picture image = render(flags);
        const region fill = find_color(image, RED);
        const int slack = i % 2; /* resolved depth may lie a pixel off */
        assert_true(fill.left == 60 && fill.top == 40 && fill.bottom == 80);
        assert_in_range(fill.count, (20 - slack) * 40, 20 * 40);
        assert_spans(image, BLUE, 0, 1, -1, 1);
        assert_near(reported_hidden("hero"), 0.5, 0.026 * slack);
    }
}

TEST(without_effects_the_wall_is_whole) {
    write_front_scene(RED_FILL ", 'outline': {'color': '#ffffff'}", HERO ", " WALL);
    const picture image = render("--no-effects");
    assert_int_equal(find_color(image, GREY).count, 40 * 80);
    assert_int_equal(find_color(image, BLUE).count, 20 * 40);
    assert_int_equal(find_color(image, BLACK).count, 160 * 120 - 40 * 80 - 20 * 40);
}

TEST(a_checker_is_counted_from_the_corner_and_shows_the_wall) {
    write_front_scene("'fill': {'color': '#ff0000', 'pattern': 'checker', 'size': 7}", HERO ", " WALL);
    const picture image = render("");
    for (int y = 40; y < 80; y++) {
        for (int x = 60; x < 80; x++) {
            assert_int_equal(color_at(image, x, y), (x / 7 + y / 7) % 2 ? GREY : RED);
        }
    }
}

TEST(an_outline_has_its_width_its_two_colours_and_the_display_scale) {
    write_front_scene("'outline': {'width': 4, 'color': '#ffffff', 'hidden_color': '#ffff00'}", HERO ", " WALL);
    assert_spans(render(""), WHITE, 0, 1.2, -1.2, 1.2);
    const picture doubled = render("--display-scale 2");
    assert_spans(doubled, WHITE, 0, 1.4, -1.4, 1.4);
    assert_spans(doubled, YELLOW, -1.4, 0, -1.4, 1.4);
    write_front_scene("'outline': {'width': 4, 'glow': 10, 'color': '#ffffff'}", HERO);
    const picture glowing = render("");
    assert_in_range(color_at(glowing, 107, 60) & 255, 20, 235);
    assert_int_equal(color_at(glowing, 115, 60), BLACK);
}

TEST(intensity_and_transparent_colours_blend_in_linear_light) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'intensity': 0.5, 'styles': {'marked': {" RED_FILL
                              "}}, 'objects': [" HERO ", {" WALL_SHAPE
                              ", " FLAT("#000000") "},"
                                                   "{'shape': 'box', 'position': [3, 0, 0], " FLAT("#00ff0080") "}]}");
    const picture image = render("");
    assert_in_range(color_at(image, 70, 60) >> 16, 187, 188);
    assert_in_range(color_at(image, 140, 60) >> 8, 187, 189);
}

TEST(glass_hides_nothing_a_blocker_shows_nothing_and_min_gap_forgives) {
    write_front_scene(RED_FILL, HERO ", {" WALL_SHAPE ", " FLAT("#808080c0") "}");
    assert_int_equal(find_color(render("--report report.json"), RED).count, 0);
    assert_near(reported_hidden("hero"), 0, 0);
    write_front_scene(RED_FILL, HERO ", {" WALL_SHAPE ", 'blocks': true, " FLAT("#808080") "}");
    assert_int_equal(find_color(render(""), GREY).count, 40 * 80);
    write_front_scene(RED_FILL ", 'min_gap': 2.1", HERO ", " WALL);
    assert_int_equal(find_color(render(""), RED).count, 0);
    write_front_scene(RED_FILL ", 'min_gap': 1.9", HERO ", " WALL);
    assert_int_equal(find_color(render(""), RED).count, 20 * 40);
}

TEST(the_report_names_groups_and_has_null_for_what_is_off_screen) {
    write_front_scene(RED_FILL,
                      WALL ", {'shape': 'box', 'position': [-1, 0, 0], 'group': 'crew', 'style': 'marked'},"
                           "{'shape': 'box', 'size': [1, 3, 1], 'position': [2, 0, 0], 'group': 'crew'},"
                           "{'name': 'far \\'off\\'', 'shape': 'box', 'position': [50, 0, 0], 'style': 'marked'}");
    render("--report report.json");
    assert_near(reported_hidden("crew"), 0.25, 1e-6);
    assert_true(isnan(reported_hidden("far \"off\"")));
    assert_contains(read_text("report.json"), "\"probes\":");
}

TEST(shapes_have_their_size_and_turn_about_x_then_y_then_z) {
    write_front_scene(
        "", "{'shape': 'box', 'size': [1, 2, 3], 'position': [-2, 1, 0], 'rotation': [90, 90, 0], " FLAT(
                "#ff0000") "},"
                           "{'shape': 'sphere', 'size': [2, 2, 2], 'position': [1, 2, 0], " FLAT(
                               "#00ff00") "},"
                                          "{'shape': 'capsule', 'size': [1, 3, 1], 'position': [3, 0, 0], " FLAT(
                                              "#0000ff") "},"
                                                         "{'shape': 'plane', 'size': [2, 0, 1], 'position': [0, -2, "
                                                         "0], 'rotation': [90, 0, 0], " FLAT(
                                                             "#ffffff") "},"
                                                                        "{'shape': 'figure', 'height': 2, 'position': "
                                                                        "[-3, -3, 0], " FLAT("#ffff00") "}");
    const picture image = render("");
    assert_spans(image, RED, -3, -1, -0.5, 2.5);
    assert_spans(image, GREEN, 0, 2, 1, 3);
    assert_near(find_color(image, GREEN).count, M_PI * 20 * 20, 15);
    assert_spans(image, BLUE, 2.5, 3.5, -1.5, 1.5);
    assert_near(find_color(image, BLUE).count, M_PI * 10 * 10 + 20 * 40, 10);
    assert_spans(image, WHITE, -1, 1, -2.5, -1.5);
    assert_near(find_color(image, YELLOW).top, 80, 1);
    assert_int_equal(find_color(image, YELLOW).bottom, 120);
}

TEST(a_path_waits_moves_teleports_and_stops) {
    write_front_scene(
        "", "{'shape': 'box', " FLAT("#ff0000") ", 'position': [9, 9, 9],"
                                                "'path': [[1, -3, 0, 0], [3, -1, 0, 0], [3, 1, 2, 0], [4, 3, 2, 0]]}");
    assert_int_equal(run_viewer("render scene.json -o %%d.png --time 5 --fps 1 " PICTURE_SIZE), 0);
    assert_spans(load_picture("0.png"), RED, -3.5, -2.5, -0.5, 0.5);
    assert_spans(load_picture("2.png"), RED, -2.5, -1.5, -0.5, 0.5);
    assert_spans(load_picture("3.png"), RED, 0.5, 1.5, 1.5, 2.5);
    assert_spans(load_picture("5.png"), RED, 2.5, 3.5, 1.5, 2.5);
}

TEST(the_sun_casts_a_shadow_where_its_direction_says) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'light': {'direction': [-1, 0, 1]}, 'objects': ["
                              "{'shape': 'box', 'size': [9, 9, 0.1]}, {'shape': 'box', 'position': [0, 0, 2]}]}");
    const picture image = render("");
    assert_true((color_at(image, 120, 60) >> 16) + 40 < color_at(image, 40, 60) >> 16);
    assert_near(color_at(image, 120, 30) >> 16, color_at(image, 40, 60) >> 16, 3);
}

static int colors_along_an_edge(picture image) {
    int changes = 0;
    for (int x = 62; x < 98; x++) {
        changes += color_at(image, x, 39) != color_at(image, x + 1, 39);
    }
    return changes;
}

TEST(edges_are_smoothed_unless_something_is_unlit) {
    static const char tilted_box[] = "{'shape': 'box', 'size': [2, 2, 2], 'rotation': [0, 0, 4]}";
    write_front_scene("", tilted_box);
    assert_true(colors_along_an_edge(render("")) >= 8);
    write_scene("scene.json", "{" FRONT_VIEW ", 'objects': [%s, {'shape': 'box', 'unlit': true}]}", tilted_box);
    assert_int_equal(colors_along_an_edge(render("")), 1);
    assert_true(colors_along_an_edge(render("--msaa 4")) >= 3);
}

TEST(a_clear_background_gives_a_picture_with_alpha) {
    write_scene("scene.json", "{'background': '#00000000', 'objects': [{'shape': 'box', 'position': [0, 1, 0]}]}");
    const picture image = render("");
    assert_int_equal(picture_at(image, 0, 0)[3], 0);
    assert_int_equal(picture_at(image, 80, 60)[3], 255);
}

TEST(the_documented_scene_hides_its_figure_halfway) {
    write_scene("scene.json", "%s", read_text(SOURCE_FOLDER "/tests/viewer/scenes/first.json"));
    const picture plain = render("--report report.json");
    assert_near(reported_hidden("player"), 0, 0.01);
    assert_true(picture_differences(render("--debug-view"), plain, 0) > 1000);
    render("--report report.json --time 2");
    assert_near(reported_hidden("player"), 1, 0.01);
}

TEST(the_highlight_demos_show_their_effects_and_move) {
    static const char *const names[] = {"see-through", "outline"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(run_viewer("render %s -o demo%%d.png --time 1 --fps 1 --size 320x180", names[i]), 0);
        assert_int_equal(run_viewer("render %s -o plain.png --no-effects --size 320x180", names[i]), 0);
        const picture first = load_picture("demo0.png");
        assert_in_range(picture_differences(first, load_picture("plain.png"), 0), 500, 320 * 180 / 3);
        assert_true(picture_differences(first, load_picture("demo1.png"), 0) > 1000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_half_hidden_box_is_the_same_under_every_depth_and_msaa),
        cmocka_unit_test(without_effects_the_wall_is_whole),
        cmocka_unit_test(a_checker_is_counted_from_the_corner_and_shows_the_wall),
        cmocka_unit_test(an_outline_has_its_width_its_two_colours_and_the_display_scale),
        cmocka_unit_test(intensity_and_transparent_colours_blend_in_linear_light),
        cmocka_unit_test(glass_hides_nothing_a_blocker_shows_nothing_and_min_gap_forgives),
        cmocka_unit_test(the_report_names_groups_and_has_null_for_what_is_off_screen),
        cmocka_unit_test(shapes_have_their_size_and_turn_about_x_then_y_then_z),
        cmocka_unit_test(a_path_waits_moves_teleports_and_stops),
        cmocka_unit_test(the_sun_casts_a_shadow_where_its_direction_says),
        cmocka_unit_test(edges_are_smoothed_unless_something_is_unlit),
        cmocka_unit_test(a_clear_background_gives_a_picture_with_alpha),
        cmocka_unit_test(the_documented_scene_hides_its_figure_halfway),
        cmocka_unit_test(the_highlight_demos_show_their_effects_and_move),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
