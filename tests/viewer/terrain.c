/* Lands, cover, storeys, vehicles, axes and units in scene files, and the valley. */
#include "program.h"

#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

#define CRISP "'compaction': 1, 'softness': 0.001, 'roughness': 0.001, 'repose_angle': 90"
#define BALL "'shape': 'sphere', 'size': [0.6, 0.6, 0.6], 'presses': true"
/* It sinks to the ground everywhere, so that its dent is the layer's thickness. */
#define SLAB "{'shape': 'box', 'size': [4.4, 1, 4.4], 'presses': true, 'position': [0, 0.4, 0]}"

static void assert_dents(const char *flags, const double *dents, int count, double tolerance) {
    char all_flags[128];
    snprintf(all_flags, sizeof all_flags, "--report report.json %s", flags);
    render(all_flags);
    for (int i = 0; i < count; i++) {
        assert_near(reported_dent(i), dents[i], tolerance);
    }
}

TEST(a_thickness_map_lies_on_its_object_with_its_top_towards_minus_z) {
    const uint8_t gray_and_alpha[] = {0, 255, 255, 255, 102, 255, 0, 0};
    assert_true(stbi_write_png("thick.png", 2, 2, 2, gray_and_alpha, 0));
    write_scene("scene.json",
                "{'objects': [{'shape': 'plane', 'size': [4, 0, 4], 'snow': {'thickness_map': 'thick.png'}}, " SLAB "],"
                "'probes': [[-1.99, 0, -1.99], [1.99, 0, -1.99], [-1.99, 0, 1.99], [1.99, 0, 1.99], [0, 0, -1.99]]}");
    assert_dents("", (double[]){0, 0.3, 0.12, 0.3, 0.15}, 5, 0.01);
}

TEST(a_material_map_makes_mud_of_one_side_even_with_the_effect_off) {
    const uint8_t colors[] = {255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0};
    assert_true(stbi_write_png("mix.png", 4, 1, 3, colors, 0));
    write_scene("scene.json", "{'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'ortho_height': 3}, 'objects': ["
                              "{'shape': 'plane', 'size': [4, 0, 4], 'snow': {'material_map': 'mix.png'}}]}");
    for (int i = 0; i < 2; i++) {
        const picture image = render(i ? "--no-effects" : "");
        assert_in_range(color_at(image, 20, 60) & 0xff, 1, 120);
        assert_in_range(color_at(image, 140, 60) & 0xff, 200, 255);
    }
}

TEST(one_object_keeps_tracks_on_each_storey_unless_its_roof_leaves_the_floor_bare) {
    for (int is_bare = 0; is_bare < 2; is_bare++) {
        write_scene("scene.json",
                    "{'objects': [{'shape': 'plane', 'size': [8, 0, 8], 'instances': [[0, 0, 0], [0, 3, 0, 0, 0.5]],"
                    "'snow': {'bare_under_roofs': %s}}, {" BALL ", 'position': [-1, 0.5, 0]}, {" BALL
                    ", 'position': [1, 3.4, 0]}],"
                    "'probes': [[-1, 0, 0], [-1, 3, 0], [1, 0, 0], [1, 3, 0]]}",
                    is_bare ? "true" : "false");
        assert_dents("", (double[]){is_bare ? 0 : 0.1, 0, 0, 0.2}, 4, 0.004);
    }
}

TEST(tracks_turn_with_a_layer_that_faces_its_path) {
    write_scene("scene.json",
                "{'objects': [{'shape': 'plane', 'size': [4, 0, 4], 'snow': {}, 'face_path': true,"
                "'path': [[-1, 0, 0, -1], [0.5, 0, 0, 0.5], [1.5, 1, 0, 0.5]]},"
                "{" BALL ", 'path': [[0.001, 0, 0.5, 1], [0.001, 0, 9, 0]]}], 'probes': [[2, 0, 0.5], [1, 0, 1.5]]}");
    assert_dents("--time 1.5 --fps 2", (double[]){0.1, 0}, 2, 0.004);
}

TEST(a_land_streams_in_under_a_ball_far_from_the_camera_and_keeps_16_bits) {
    /* The map's sample there is 1000 of 65535, which 8 bits would put 0.35 m lower. */
    write_scene("scene.json",
                "{'objects': [{'shape': 'land', 'height_map': '" SOURCE_FOLDER
                "/tests/viewer/scenes/hills.png', 'size': [1024, 100, 1024],"
                "'snow': {" CRISP "}}, {" BALL ", 'position': [0, %f, 256]}], 'probes': [[0, 0, 256]],"
                "'camera': {'position': [500, 120, -500], 'target': [490, 120, -500]}}",
                100 * 1000 / 65535.0 + 0.5);
    assert_dents("", (double[]){0.1}, 1, 0.004);
}

TEST(a_scene_in_centimetres_with_z_up_is_the_same_scene) {
    write_scene("scene.json",
                "{'camera': {'position': [1, 3, 5], 'target': [0, 0.5, 0], 'far': 50}, 'haze': 20, 'light': "
                "{'direction': [1, 2, 3]},"
                "'objects': [{'shape': 'plane', 'size': [6, 0, 4], 'snow': {'depth': 0.25, 'refill': 0.125, "
                "'edge_width': 0.5}},"
                "{'shape': 'box', 'size': [1, 2, 0.5], 'rotation': [20, 0, -90], 'position': [-1, 1, -1]},"
                "{'shape': 'box', 'size': [1, 0.25, 0.5], 'rotation': [20, 90, 0], 'position': [2, 1, -1]},"
                "{'shape': 'figure', 'height': 1, 'instances': [[1, 0, -1, 30, 1.5]]},"
                "{" BALL ", 'path': [[0, 0, 0.4, 1], [0.1, 1, 0.4, 0.5]]}], 'probes': [[0, 0, 1]]}");
    const picture expected = render("--time 0.2 --report report.json");
    assert_near(reported_dent(0), 0.125, 0.004);
    write_scene(
        "scene.json",
        "{'up': 'z', 'units_per_meter': 100,"
        "'camera': {'position': [100, -500, 300], 'target': [0, 0, 50], 'far': 5000}, 'haze': 2000, 'light': "
        "{'direction': [1, -3, 2]},"
        "'objects': [{'shape': 'plane', 'size': [600, 400, 0], 'snow': {'depth': 25, 'refill': 12.5, 'edge_width': "
        "50}},"
        "{'shape': 'box', 'size': [100, 50, 200], 'rotation': [20, 90, 0], 'position': [-100, 100, 100]},"
        "{'shape': 'box', 'size': [100, 50, 25], 'rotation': [20, 0, 90], 'position': [200, 100, 100]},"
        "{'shape': 'figure', 'height': 100, 'instances': [[100, 100, 0, 30, 1.5]]},"
        "{'shape': 'sphere', 'size': [60, 60, 60], 'presses': true, 'path': [[0, 0, -100, 40], [0.1, 100, -50, 40]]}],"
        "'probes': [[0, -100, 0]]}");
    assert_in_range(picture_differences(expected, render("--time 0.2 --report report.json"), 2), 0, 5);
    assert_near(reported_dent(0), 12.5, 0.4);
}

TEST(the_manuals_scene_has_bare_rock_on_its_steep_slopes) {
    assert_int_equal(run_viewer("render " SOURCE_FOLDER "/tests/viewer/scenes/terrain.json -o out.png " PICTURE_SIZE),
                     0);
    const picture image = load_picture("out.png");
    int rock = 0, snow = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        const uint32_t color = color_at(image, i % image.width, i / image.width);
        rock += (color & 0xff) < 140;
        snow += color >> 16 > 200;
    }
    assert_true(rock > 500 && snow > 2000);
}

TEST(terrain_that_makes_no_sense_is_refused_by_name) {
    static const char *const cases[][2] = {
        {"{'objects': [{'shape': 'land', 'size': [9, 9, 9]}]}", "height_map"},
        {"{'objects': [{'shape': 'land', 'size': [9, 9, 9], 'heightmap': 'a.png'}]}", "heightmap"},
        {"{'objects': [{'shape': 'land', 'height_map': 'a.png'}]}", "three extents"},
        {"{'objects': [{'shape': 'land', 'height_map': 'a.png', 'size': [9, 9, 9], 'rotation': [0, 9, 0]}]}",
         "objects[0].rotation"},
        {"{'objects': [{'shape': 'land', 'height_map': 'scene.json', 'size': [9, 9, 9]}]}", "objects[0].height_map"},
        {"{'objects': [{'shape': 'box', 'height_map': 'a.png'}]}", "objects[0].height_map"},
        {"{'objects': [{'shape': 'box', 'snow': {'material_map': 'none.png'}}]}", "objects[0].snow.material_map"},
        {"{'objects': [{'shape': 'box', 'snow': {'edge_width': 2}}]}", "objects[0].snow.edge_width"},
        {"{'up': 'w'}", "up"},
        {"{'units_per_meter': 0}", "units_per_meter"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_scene("scene.json", "%s", cases[i][0]);
        assert_int_equal(run_viewer("render scene.json -o refused.png"), 1);
        assert_contains(viewer_errors(), cases[i][1]);
    }
}

TEST(the_valley_shows_its_herds_tracks) {
    assert_int_equal(run_viewer("render valley -o on.png --size 240x135"), 0);
    assert_int_equal(run_viewer("render valley -o off.png --size 240x135 --no-effects"), 0);
    const picture on = load_picture("on.png"), off = load_picture("off.png");
    int in_the_snow = 0;
    for (int i = 0; i < 60 * 25; i++) {
        in_the_snow += abs((int)(color_at(on, 100 + i % 60, 95 + i / 60) >> 16) -
                           (int)(color_at(off, 100 + i % 60, 95 + i / 60) >> 16)) > 8;
    }
    assert_in_range(in_the_snow, 100, 1200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thickness_map_lies_on_its_object_with_its_top_towards_minus_z),
        cmocka_unit_test(a_material_map_makes_mud_of_one_side_even_with_the_effect_off),
        cmocka_unit_test(one_object_keeps_tracks_on_each_storey_unless_its_roof_leaves_the_floor_bare),
        cmocka_unit_test(tracks_turn_with_a_layer_that_faces_its_path),
        cmocka_unit_test(a_land_streams_in_under_a_ball_far_from_the_camera_and_keeps_16_bits),
        cmocka_unit_test(a_scene_in_centimetres_with_z_up_is_the_same_scene),
        cmocka_unit_test(the_manuals_scene_has_bare_rock_on_its_steep_slopes),
        cmocka_unit_test(terrain_that_makes_no_sense_is_refused_by_name),
        cmocka_unit_test(the_valley_shows_its_herds_tracks),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
