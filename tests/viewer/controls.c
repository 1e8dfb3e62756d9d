/* The walker and the camera of the viewer's window and the playground. */
#include "play/controls.h"
#include "base/memory.h"
#include "demos/demos.h"
#include "demos/house.h"
#include "program.h"
#include "stage/recast.h"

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

/* As a player with keys does it: in the nearest of eight directions from the camera. */
static vec3s steer_to(float x, float z) {
    const vec3s back = glms_vec3_sub(hands.camera.position, hands.camera.target);
    for (int frame = 0; frame < 600; frame++) {
        const vec3s at = hands.walker->motion.position;
        if (hypotf(x - at.x, z - at.z) < 0.1f) {
            return at;
        }
        const float angle = GLM_PI_4f * roundf((atan2f(x - at.x, z - at.z) - atan2f(back.x, back.z)) / GLM_PI_4f);
        controls_walk(&hands, sinf(angle), -cosf(angle), false, 1 / 30.0f);
        stage_pose_actor(hands.walker, 0);
    }
    const vec3s at = hands.walker->motion.position;
    fail_msg("the walker is stuck at %g, %g, %g on the way to %g, %g", at.x, at.y, at.z, x, z);
    return at;
}

TEST(the_walker_goes_out_of_the_house_and_in_again_and_up_its_stairs_and_down) {
    problem why;
    scene_init(&world);
    demo_cut_out(&world);
    assert_true(stage_init(&set, &world, NULL, &why));
    controls_init(&hands, &set);
    steer_to(HOUSE_DOOR_X, 1.6f);
    assert_near(steer_to(HOUSE_DOOR_X, 6).y, 0, 0.06);
    assert_near(steer_to(HOUSE_DOOR_X, 1.6f).y, HOUSE_DOWNSTAIRS, 0.05);
    steer_to(-2.1f, 0.3f);
    steer_to(-2.1f, STAIRS_Z);
    steer_to(STAIRS_HEAD + 0.5f, STAIRS_Z);
    assert_near(steer_to(3, 0).y, HOUSE_UPSTAIRS, 0.05);
    steer_to(STAIRS_HEAD + 0.5f, STAIRS_Z);
    assert_near(steer_to(-2.1f, STAIRS_Z).y, HOUSE_DOWNSTAIRS, 0.05);
    close_stage();
}

/* A triangle that is 1 m from back to front at a quarter and at three quarters of its clip, and 3 m in between. */
static model make_strider(void) {
    const model_vertex corners[] = {{.position = {{0, 0, 0}}}, {.position = {{0, 0, 1}}}, {.position = {{0, 2, 0}}}};
    const uint32_t face[] = {0, 1, 2};
    const float times[] = {0, 1, 2, 3, 4}, scales[] = {1, 1, 3, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 3};
    model_node node = {.parent = -1, .rotation = glms_quat_identity(), .scale = VEC3(1, 1, 1)};
    model_clip clip = {.name = format_text("walk"), .duration = 4};
    model made = {0};
    node.rest = node_matrix(&node);
    APPEND(clip.tracks, clip.track_count,
           (model_track){0, TRACK_SCALE, CURVE_LINEAR, 5, 3, duplicate(times, 5, sizeof *times),
                         duplicate(scales, 15, sizeof *scales)});
    APPEND(made.clips, made.clip_count, clip);
    APPEND(made.nodes, made.node_count, node);
    APPEND(made.meshes, made.mesh_count,
           (model_mesh){.vertices = duplicate(corners, 3, sizeof *corners),
                        .vertex_count = 3,
                        .indices = duplicate(face, 3, sizeof *face),
                        .index_count = 3});
    APPEND(made.parts, made.part_count, (model_part){0, 0});
    model_measure(&made);
    return made;
}

static float walkers_length(void) {
    return bounds_size(pose_exact_bounds(&hands.walker->pose, glms_mat4_identity())).z;
}

TEST(a_model_that_stops_walking_brings_its_feet_together) {
    const scene_object guest = {.shape = SHAPE_MODEL, .model_file = "it", .fits_demo = true, .stride = 2};
    problem why;
    open_with(wall);
    assert_true(stage_recast(&set, hands.walker, &guest, make_strider(), &why));
    for (int tenths = 5; tenths < 9; tenths++) {
        walk(0, tenths % 2 ? 1 : -1, tenths);
        const float quarters = 4 * hands.walker->motion.distance / guest.stride;
        assert_near(walkers_length(), 3 - 2 * fabsf(remainderf(quarters, 2)), 0.01);
        walk(0, 0, 10);
        assert_near(walkers_length(), 1, 0.01);
    }
    close_stage();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_the_walker_who_slides_along_it_and_so_does_a_brink),
        cmocka_unit_test(the_walker_keeps_its_feet_on_a_dune),
        cmocka_unit_test(the_camera_stays_above_the_ground_even_beyond_its_edge),
        cmocka_unit_test(zoom_keeps_the_walker_in_the_same_direction),
        cmocka_unit_test(the_walker_goes_out_of_the_house_and_in_again_and_up_its_stairs_and_down),
        cmocka_unit_test(a_model_that_stops_walking_brings_its_feet_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
