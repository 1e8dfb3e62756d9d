/* The scene keys of cut-outs and of the richer styles. */
#include "program.h"

#include <stb/stb_image_write.h>
#include <stdio.h>

enum { GREY = 0x808080 };

#define FLAT(color) "'unlit': true, 'color': '" color "'"
#define HERO "{'name': 'hero', 'shape': 'box', 'size': [1, 2, 0.2], 'style': 'marked', " FLAT("#0000ff")
#define WALL "{'shape': 'box', 'size': [9, 7, 0.2], 'position': [0, 0, 2], " FLAT("#808080")

static picture render_with(const char *style, const char *objects, const char *flags) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'styles': {'marked': {%s}}, 'objects': [%s]}", style, objects);
    return render(flags);
}

TEST(a_cuttable_wall_opens_to_the_radius_under_every_depth) {
    static const char *const flags[] = {"", "--msaa 4", "--depth reversed", "--depth log", "--time 2"};
    for (int i = 0; i < COUNT_OF(flags); i++) {
        write_scene("scene.json",
                    "{'camera': {'position': [0, 0, 6], 'target': [0, 0, 0], 'fov': 53.1301}, 'background': '#000000',"
                    "'styles': {'marked': {'cutout': {'radius': 1.5, 'edge_width': 0.001}}},"
                    "'objects': [" HERO "}, " WALL ", 'cuttable': true}]}");
        const picture image = render(flags[i]);
        assert_int_equal(color_at(image, 80, 60), BLUE);
        assert_in_range(find_color(image, BLACK).top, 60 - 30, 60 - 29);
    }
}

TEST(a_wall_stays_whole_unless_it_is_cuttable_and_effects_are_on) {
    assert_int_equal(find_color(render_with("'cutout': {}", HERO "}, " WALL "}", ""), GREY).count, 160 * 120);
    const picture plain = render_with("'cutout': {}", HERO "}, " WALL ", 'cuttable': true}", "--no-effects");
    assert_int_equal(find_color(plain, GREY).count, 160 * 120);
}

TEST(a_cut_wall_casts_the_shadow_that_it_did) {
    picture shots[2];
    for (int cuttable = 0; cuttable < 2; cuttable++) {
        write_scene("scene.json",
                    "{'camera': {'position': [0, 6, 9], 'target': [0, 1, 0]}, 'light': {'direction': [-2, 1, 1]},"
                    "'styles': {'marked': {'cutout': {}}}, 'objects': [{'shape': 'plane', 'size': [40, 0, 40]},"
                    "{'shape': 'figure', 'style': 'marked'},"
                    "{'shape': 'box', 'size': [2, 4, 0.2], 'position': [0, 2, 1.5], 'cuttable': %s}]}",
                    cuttable ? "true" : "false");
        shots[cuttable] = render("");
    }
    assert_true(picture_differences(shots[0], shots[1], 8) > 200);
    uint32_t darkest = WHITE;
    for (int i = 0; i < 55 * 60; i++) {
        const int x = 105 + i % 55, y = 45 + i / 55;
        assert_int_equal(color_at(shots[0], x, y), color_at(shots[1], x, y));
        darkest = color_at(shots[1], x, y) < darkest ? color_at(shots[1], x, y) : darkest;
    }
    assert_true((darkest >> 16) + 30 < color_at(shots[1], 10, 110) >> 16);
}

TEST(a_hole_eases_open_alike_at_any_frame_rate) {
    int tops[2];
    write_scene("scene.json",
                "{" FRONT_VIEW ", 'styles': {'marked': {'cutout': {'radius': 2.5, 'ease': 1, 'edge_width': 0.001}}},"
                "'objects': [" HERO ", 'path': [[0, 0, 0, 4], [0.25, 0, 0, 4], [0.25, 0, 0, 0]]}, " WALL
                ", 'cuttable': true}]}");
    for (int i = 0; i < 2; i++) {
        char last[32];
        assert_int_equal(run_viewer("render scene.json " PICTURE_SIZE " --time 0.75 --fps %d -o f%%d.png", 8 << i), 0);
        snprintf(last, sizeof last, "f%d.png", 6 << i);
        tops[i] = find_color(load_picture(last), BLACK).top;
    }
    /* Half-way, smoothstep is a half. */
    assert_in_range(tops[0], 60 - 26, 60 - 24);
    assert_int_equal(tops[0], tops[1]);
}

TEST(an_overlay_a_gap_and_a_width_in_metres_are_where_the_file_says) {
    const picture image = render_with("'overlay': {'color': '#00ff00'},"
                                      "'outline': {'color': '#ffffff', 'world_width': 0.2, 'width': 8, 'gap': 8}",
                                      HERO "}", "");
    assert_spans(image, GREEN, -0.5, 0.5, -1, 1);
    assert_spans(image, WHITE, -0.9, 0.9, -1.4, 1.4);
    assert_int_equal(color_at(image, 80 + 12, 60), BLACK);
}

TEST(a_pattern_comes_from_a_file_and_scrolls_with_time) {
    const uint8_t texels[] = {255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255, 0};
    assert_true(stbi_write_png("tile.png", 4, 1, 3, texels, 0));
    const char *const style = "'overlay': {'color': '#ffffff', 'texture': 'tile.png', 'size': 16, 'scroll': [8, 0]}";
    assert_int_equal(color_at(render_with(style, HERO "}", ""), 83, 60), RED);
    assert_int_equal(color_at(render_with(style, HERO "}", "--time 1"), 83, 60), GREEN);
    remove("tile.png");
    assert_int_equal(run_viewer("render scene.json -o out.png"), 1);
    assert_contains(viewer_errors(), "tile.png");
}

TEST(distance_and_opacity_fade_a_subject) {
    const char *const near = "'fill': {'color': '#ff0000'}, 'max_distance': 13";
    assert_int_equal(color_at(render_with(near, HERO "}, " WALL "}", ""), 80, 60), RED);
    assert_int_equal(color_at(render_with(near, HERO ", 'position': [0, 0, -4]}, " WALL "}", ""), 80, 60), GREY);
    assert_int_equal(color_at(render_with(near, HERO ", 'style_opacity': 0}, " WALL "}", ""), 80, 60), GREY);
}

/* One of the taps that look for a floor behind the figure lands just beside its arm. */
TEST(the_top_of_a_wall_hides_every_column_of_a_figure_under_msaa) {
    write_scene("scene.json",
                "{'camera': {'position': [0, 7.2, 12.3], 'target': [0, 0.95, -4.5], 'ortho_height': 6.25},"
                "'styles': {'marked': {'fill': {'color': '#ff0000'}}}, 'objects': ["
                "{'shape': 'figure', 'position': [0, 0, 0], 'rotation': [0, 25, 0], 'style': 'marked', " FLAT(
                    "#0000ff") "},"
                               "{'shape': 'box', 'size': [2.2, 1.15, 0.25], 'position': [0, 0.57, 0.6], " FLAT(
                                   "#808080") "}]}");
    assert_int_equal(run_viewer("render scene.json --size 96x600 --msaa 4 -o out.png"), 0);
    const picture image = load_picture("out.png");
    const int top = find_color(image, GREY).top;
    for (int i = 0; i < 24 * 6; i++) {
        assert_int_equal(color_at(image, 36 + i % 24, top + 2 + i / 24), RED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_cuttable_wall_opens_to_the_radius_under_every_depth),
                                       cmocka_unit_test(a_wall_stays_whole_unless_it_is_cuttable_and_effects_are_on),
                                       cmocka_unit_test(a_cut_wall_casts_the_shadow_that_it_did),
                                       cmocka_unit_test(a_hole_eases_open_alike_at_any_frame_rate),
                                       cmocka_unit_test(an_overlay_a_gap_and_a_width_in_metres_are_where_the_file_says),
                                       cmocka_unit_test(a_pattern_comes_from_a_file_and_scrolls_with_time),
                                       cmocka_unit_test(distance_and_opacity_fade_a_subject),
                                       cmocka_unit_test(the_top_of_a_wall_hides_every_column_of_a_figure_under_msaa)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
