/* The walker and the camera of the viewer's window and the playground. */
#include "play/controls.h"
#include "program.h"

static scene world;
static stage set;
static controls hands;

/* A figure at the origin of a floor 8 m square, seen from +Z, and one more object. */
static void open_with(scene_object other) {
    scene_init(&world);
    world.camera.position = VEC3(1, 3, 3);
    world.camera.target = VEC3(1, 1, 0);
    scene_add(&world, (scene_object){.shape = SHAPE_FIGURE});
    scene_add(&world, (scene_object){.shape = SHAPE_PLANE, .size = VEC3(8, 0, 8)});
    scene_add(&world, other);
    problem why;
    assert_true(stage_init(&set, &world, NULL, &why));
    stage_pose(&set, 0);
    controls_init(&hands, &set);
}

static void close_stage(void) {
    stage_free(&set);
    scene_free(&world);
}

static vec3s walk(float right, float forward, int tenths) {
    for (int i = 0; i < tenths; i++) {
        controls_walk(&hands, right, forward, false, 0.1f);
        stage_pose(&set, 0);
    }
    return hands.walker->motion.position;
}

static const scene_object wall = {.shape = SHAPE_BOX, .size = {{0.04f, 2, 8}}, .position = {{2, 1, 0}}};

TEST(a_wall_stops_the_walker_who_slides_along_it_and_so_does_a_brink) {
    open_with(wall);
    assert_near(walk(1, 0, 30).x, 1.6, 0.2);
    const vec3s slid = walk(1, 1, 10);
    assert_near(slid.x, 1.6, 0.2);
    assert_near(slid.z, -1.6 * sqrt(0.5), 0.01);
    assert_near(walk(-1, 0, 60).x, -3.9, 0.1);
    close_stage();
}

TEST(the_walker_keeps_its_feet_on_a_dune) {
    open_with((scene_object){.shape = SHAPE_SPHERE, .size = VEC3(4, 1, 4), .position = VEC3(2, -0.1f, 0)});
    for (int i = 0; i < 24; i++) {
        const vec3s at = walk(1, 0, 1);
        assert_near(at.x, 0.16 * (i + 1), 1e-4);
        assert_near(at.y, fmax(0.5 * sqrt(1 - pow(at.x / 2 - 1, 2)) - 0.1, 0), 0.01);
    }
    close_stage();
}

TEST(the_camera_stays_above_the_ground_even_beyond_its_edge) {
    open_with(wall);
    for (int i = 0; i < 2; i++) {
        controls_orbit(&hands, 0, -0.4f);
        assert_near(hands.camera.position.y, 0.3, 0.29);
        controls_zoom(&hands, -10);
    }
    close_stage();
}

TEST(zoom_keeps_the_walker_in_the_same_direction) {
    open_with(wall);
    const vec3s middle = VEC3(0, 0.9f, 0), before = glms_vec3_sub(middle, hands.camera.position);
    controls_zoom(&hands, 6);
    const vec3s after = glms_vec3_sub(middle, hands.camera.position);
    assert_near(glms_vec3_norm(after) / glms_vec3_norm(before), pow(0.89, 6), 0.02);
    assert_near(glms_vec3_angle(before, after), 0, 0.03);
    close_stage();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_the_walker_who_slides_along_it_and_so_does_a_brink),
        cmocka_unit_test(the_walker_keeps_its_feet_on_a_dune),
        cmocka_unit_test(the_camera_stays_above_the_ground_even_beyond_its_edge),
        cmocka_unit_test(zoom_keeps_the_walker_in_the_same_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
