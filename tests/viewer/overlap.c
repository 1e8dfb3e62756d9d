/* Overlap from scene files, against values worked out by hand. */
#include "program.h"

#include <stb/stb_image_write.h>
#include <stdio.h>

/* FRONT_VIEW looks along -Z. The wall's face is at z = 0, and the pane's left half is before it. */
#define WALL "{'shape': 'box', 'size': [4, 6, 1], 'position': [-2, 0, -0.5], 'unlit': true, 'color': '#0000ff'%s}"
#define PANE "{'shape': 'plane', 'size': [6, 0, 4], 'rotation': [90, 0, 0], 'position': [0, 0, 0.5], %s}"
#define BLACK_PANE "'unlit': true, 'color': '#000000', "

static picture render_pane(const char *wall_keys, const char *pane_keys, const char *flags) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'objects': [" WALL ", " PANE "]}", wall_keys, pane_keys);
    return render(flags);
}

/* In linear light. */
static double red_of(uint32_t color) {
    const double encoded = (color >> 16) / 255.0;
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double share_before_the_wall(const char *wall_keys, const char *pane_keys, const char *flags) {
    const picture image = render_pane(wall_keys, pane_keys, flags);
    assert_int_equal(color_at(image, 110, 60), BLACK);
    return red_of(color_at(image, 50, 60));
}

TEST(a_pane_goes_linearly_to_its_own_colour_unless_told_otherwise) {
    assert_near(share_before_the_wall("", BLACK_PANE "'overlap': {'distance': 2}", ""), 0.75, 0.01);
    assert_near(share_before_the_wall("", BLACK_PANE "'overlap': {'curve': 'narrow'}", ""), 0.25, 0.01);
    /* sRGB 0x80 is 0.216. */
    assert_near(share_before_the_wall("", BLACK_PANE "'overlap': {'color': '#800000'}", ""), 0.108, 0.005);
}

TEST(it_can_be_switched_off_and_things_left_out) {
    assert_near(share_before_the_wall("", BLACK_PANE "'overlap': {'enabled': false}", ""), 0, 0);
    assert_near(share_before_the_wall("", BLACK_PANE "'overlap': {}", "--no-effects"), 0, 0);
    assert_near(share_before_the_wall(", 'left_out': true", BLACK_PANE "'overlap': {}", ""), 0, 0);
}

TEST(each_measure_is_right_under_every_depth_and_msaa) {
    /* The middle ray falls 3 in 5, so water 0.3 m deep is 0.5 m thick along it. */
    static const char *const depths[] = {"standard", "reversed", "infinite", "log"};
    static const char *const measures[] = {"view", "ray", "vertical"};
    for (int i = 0; i < 2 * COUNT_OF(depths); i++) {
        write_scene("scene.json",
                    "{'camera': {'position': [0, 3, 4], 'target': [0, 0, 0], 'fov': 10}, 'objects': ["
                    "{'shape': 'plane', 'size': [20, 0, 20], 'position': [0, -0.3, 0], 'unlit': true},"
                    "{'shape': 'plane', 'size': [20, 0, 20], " BLACK_PANE "'overlap': {'measure': '%s'}}]}",
                    measures[i % 3]);
        char flags[64];
        snprintf(flags, sizeof flags, "--depth %s --msaa %d", depths[i / 2], i % 2 ? 4 : 1);
        assert_near(red_of(color_at(render(flags), 80, 60)), i % 3 == 2 ? 0.7 : 0.5, 0.012);
    }
}

TEST(a_texture_is_the_surfaces_own_colour) {
    const uint8_t rows[4][3] = {{0, 255, 0}, {0, 255, 0}, {0, 0, 255}, {0, 0, 255}};
    assert_true(stbi_write_png("skin.png", 1, 4, 3, rows, 3));
    const picture image = render_pane("", "'unlit': true, 'texture': 'skin.png', 'overlap': {'color': '#ff0000'}", "");
    assert_int_equal(color_at(image, 110, 30), GREEN);
    assert_int_equal(color_at(image, 110, 90), BLUE);
    assert_near(red_of(color_at(image, 50, 30)), 0.5, 0.01);
    assert_near(red_of((color_at(image, 50, 30) & GREEN) << 8), 0.5, 0.01);

    write_scene("scene.json", "{'objects': [{'shape': 'box', 'texture': 'lost.png'}]}");
    assert_int_equal(run_viewer("render scene.json -o out.png"), 1);
    assert_contains(viewer_errors(), "objects[0].texture");
}

TEST(a_preset_brings_its_colours_and_other_keys_override_it) {
    picture image = render_pane("", "'overlap': {'preset': 'night-vision', 'look': 'plain'}", "");
    assert_near(red_of((color_at(image, 50, 60) & GREEN) << 8), 0.95, 0.01);
    assert_int_equal(color_at(image, 110, 60), BLACK);
    image = render_pane("", "'unlit': true, 'color': '#ff0000', 'overlap': {'preset': 'soft-particles'}", "");
    assert_near(red_of(color_at(image, 50, 60)), 0.5, 0.01);
    assert_int_equal(color_at(image, 110, 60), RED);
}

TEST(a_shield_has_the_same_ring_at_alpha_1_and_just_under) {
    picture images[2];
    for (int i = 0; i < 2; i++) {
        write_scene("scene.json",
                    "{" FRONT_VIEW ", 'objects': [" WALL ", {'shape': 'sphere', 'size': [4, 4, 4], 'unlit': true,"
                    "'color': '#000000%s', 'overlap': {'both_sides': true, 'curve': 'step'}}]}",
                    "", i ? "fc" : "ff");
        images[i] = render("");
    }
    /* The gap is under 1 from a radius of sqrt(3) out to 2: half a ring of 1.57 square metres. */
    const region ring = find_color(images[0], WHITE);
    assert_near(ring.count, 1.57 * PIXELS_A_METRE * PIXELS_A_METRE, 20);
    assert_int_equal(find_color(images[1], WHITE).count, ring.count);
}

TEST(a_bobbing_thing_rises_and_sinks_by_its_height) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'objects': [{'shape': 'box', 'unlit': true, 'color': '#ff0000',"
                              "'bob': {'height': 0.5, 'tilt': 0, 'period': 4}}]}");
    assert_spans(render("--time 1"), RED, -0.5, 0.5, 0, 1);
    assert_spans(render("--time 3"), RED, -0.5, 0.5, -1, 0);
}

TEST(a_puff_faces_the_camera_from_any_side) {
    picture images[2];
    for (int i = 0; i < 2; i++) {
        write_scene("scene.json",
                    "{'camera': {'position': [%s], 'target': [0, 0, 0], 'ortho_height': 6}, 'background': '#000000',"
                    "'objects': [{'shape': 'puff', 'height': 4, 'unlit': true}]}",
                    i ? "10, 0, 0" : "0, 0, 10");
        images[i] = render("");
    }
    assert_between(160 * 120 - find_color(images[0], BLACK).count, 2000, 3.15 * 40 * 40);
    assert_between(picture_differences(images[0], images[1], 0), 0, 20);
}

TEST(each_demo_shows_its_effect) {
    static const char *const demos[] = {"water", "night-vision", "shield", "soft-particles"};
    for (int i = 0; i < COUNT_OF(demos); i++) {
        assert_int_equal(run_viewer("render %s -o on.png " PICTURE_SIZE, demos[i]), 0);
        assert_int_equal(run_viewer("render %s -o off.png --no-effects " PICTURE_SIZE, demos[i]), 0);
        assert_between(picture_differences(load_picture("on.png"), load_picture("off.png"), 0), 1500, 160 * 120);
    }
}

TEST(settings_that_make_no_sense_are_refused_with_their_key) {
    static const char *const cases[][2] = {{"'overlap': {'distance': 0}", "overlap.distance"},
                                           {"'overlap': {'distance': -1}", "overlap.distance"},
                                           {"'overlap': {'measure': 'height'}", "overlap.measure"},
                                           {"'overlap': {'preset': 'lava'}", "overlap.preset"},
                                           {"'dry': true", "dry: is for a box"},
                                           {"'overlap': {'clip_fade': -1}", "overlap.clip_fade"},
                                           {"'bob': {'period': 0}", "bob.period"},
                                           {"'texture_repeat': 2", "texture_repeat"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_scene("scene.json", "{'objects': [" PANE "]}", cases[i][0]);
        assert_int_equal(run_viewer("render scene.json -o out.png"), 1);
        assert_contains(viewer_errors(), cases[i][1]);
    }
}

#define FROM_ABOVE "'camera': {'position': [0, 10, 0], 'target': [0, 0, 0], 'up': [0, 0, -1], 'ortho_height': 6}"
#define GREEN_BED "{'shape': 'plane', 'size': [99, 0, 99], 'position': [0, -30, 0], 'unlit': true, 'color': '#00ff00'}"
#define SEA "{'shape': 'plane', 'size': [400, 0, 400], 'position': [0, 0, %d], 'overlap': {'preset': 'water'%s}}"

TEST(a_dry_object_is_unseen_and_keeps_water_out_of_its_shape) {
    static const struct {
        const char *keys;
        double area;
    } cases[] = {{"'shape': 'box', 'size': [4, 1, 2], 'rotation': [0, 30, 0]", 8},
                 {"'shape': 'sphere', 'size': [4, 1, 2]", 6.283},
                 {"'shape': 'capsule', 'size': [5, 2, 2]", 9.142},
                 {"'shape': 'box', 'instances': [[-2, 0, 0], [2, 0, 0, 45, 2], [900, 0, 0]]", 5},
                 {"'shape': 'box', 'position': [0, 0.6, 0]", 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_scene("scene.json", "{" FROM_ABOVE ", 'objects': [" GREEN_BED ", " SEA ", {'dry': true, %s}]}", 0, "",
                    cases[i].keys);
        assert_near(find_color(render("--msaa 1"), GREEN).count / 400.0, cases[i].area, 0.03 * cases[i].area);
    }
}

static double red_of_puff(const char *kind, double height, int sea_middle, const char *sea_keys) {
    write_scene("scene.json",
                "{'camera': {'position': [0, 6, 8], 'target': [0, %g, 0]}, 'objects': [" GREEN_BED ", " SEA
                ", {%s, 'position': [0, %g, 0], 'unlit': true}]}",
                height, sea_middle, sea_keys, kind, height);
    return red_of(color_at(render(""), 80, 60));
}

TEST(smoke_and_glass_are_over_or_under_water_wherever_its_middle_is) {
    static const char *const kinds[] = {
        "'shape': 'sphere', 'size': [0.2, 0.2, 0.2], 'color': '#ff0000fe'",
        "'shape': 'sphere', 'size': [0.2, 0.2, 0.2], 'color': '#ff0000', 'overlap': {}"};
    for (int i = 0; i < 4; i++) {
        const int middle = i & 1 ? 30 : -30;
        assert_near(red_of_puff(kinds[i / 2], 1, middle, ""), 1, 0.02);
        /* The ray falls 6.6 in 10.37, so 0.943 m of water lie before the middle, and 0.843 before the front. */
        assert_near(red_of_puff(kinds[i / 2], -0.6, middle, ""), exp(-3 * 0.843 / 3.5), 0.03);
    }
    assert_near(red_of_puff(kinds[1], 1, 30, ", 'look': 'plain'"), 1, 0.02);
    assert_near(red_of_puff(kinds[1], -1, -30, ", 'look': 'plain'"), 0, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pane_goes_linearly_to_its_own_colour_unless_told_otherwise),
        cmocka_unit_test(it_can_be_switched_off_and_things_left_out),
        cmocka_unit_test(each_measure_is_right_under_every_depth_and_msaa),
        cmocka_unit_test(a_texture_is_the_surfaces_own_colour),
        cmocka_unit_test(a_preset_brings_its_colours_and_other_keys_override_it),
        cmocka_unit_test(a_shield_has_the_same_ring_at_alpha_1_and_just_under),
        cmocka_unit_test(a_bobbing_thing_rises_and_sinks_by_its_height),
        cmocka_unit_test(a_puff_faces_the_camera_from_any_side),
        cmocka_unit_test(each_demo_shows_its_effect),
        cmocka_unit_test(settings_that_make_no_sense_are_refused_with_their_key),
        cmocka_unit_test(a_dry_object_is_unseen_and_keeps_water_out_of_its_shape),
        cmocka_unit_test(smoke_and_glass_are_over_or_under_water_wherever_its_middle_is),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
