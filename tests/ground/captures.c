/* What the game draws presses the field, in its true shape. */
#include "yard.h"

/* Queries at the centre of a cell are not blended with its neighbours. */
static double centre_of(int cell) {
    return (cell + 0.5) * CELL;
}

/* Compares the print with rays cast up at the solids, over the cells that no edge of theirs passes near. */
static int assert_print_is_underside(const yard *y, const solid *shapes, int count, double slope) {
    int pressed = 0;
    for (int i = 0; i < 60 * 60; i++) {
        double x = centre_of(i % 60 - 30), z = centre_of(i / 60 - 30);
        double least = INFINITY, most = -INFINITY;
        for (int corner = 0; corner < 9; corner++) {
            const int column = corner % 3 - 1, row = corner / 3 - 1;
            const ray up = {{x + CELL * column, -9, z + CELL * row}, {0, 1, 0}};
            double underside = solid_cast(shapes, count, up) - 9;
            double dent = fmin(fmax(slope * up.origin[0] + DEPTH - underside, 0), DEPTH);
            least = fmin(least, dent);
            most = fmax(most, dent);
        }
        assert_between(yard_dent(y, x, z), least - 0.002, most + 0.002);
        pressed += least > 0;
    }
    return pressed;
}

static const solid boot[] = {{SOLID_BOX, {0.1f, 0.25f, 0.12f}, {0.14f, 0.1f, 0.24f}},
                             {SOLID_BOX, {0.1f, 0.25f, -0.13f}, {0.12f, 0.2f, 0.1f}},
                             {SOLID_BOX, {0.1f, 0.6f, -0.08f}, {0.12f, 0.6f, 0.2f}}};

TEST(a_ball_a_box_a_ski_and_a_boot_each_leave_their_own_underside) {
    const solid ball = {SOLID_BALL, {0, 0.45f, 0}, {0.6f, 0.6f, 0.6f}};
    const solid box = {SOLID_BOX, {0, 0.4f, 0}, {0.5f, 0.4f, 0.3f}, {0, 25, 0}};
    const solid ski = {SOLID_BOX, {-0.2f, 0.24f, 0}, {0.1f, 0.02f, 1}, {-5, 0, 0}};
    const solid *shapes[] = {&ball, &box, &ski, boot};
    const int counts[] = {1, 1, 1, COUNT_OF(boot)};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        int count = counts[i];
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
        yard_stamp(&y, shapes[i], count);
        assert_true(assert_print_is_underside(&y, shapes[i], count, 0) > 40);
        yard_close(&y);
    }
}

TEST(a_foot_leaves_a_shallow_print_a_full_one_and_none_in_the_air) {
    const float soles[] = {0.25f, -0.1f, 0.32f};
    const double dents[] = {0.05, DEPTH, 0};
    for (int i = 0; i < COUNT_OF(soles); i++) {
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
        yard_stamp(&y, &(solid){SOLID_BOX, {0, soles[i] + 0.4f, 0}, {0.14f, 0.8f, 0.3f}}, 1);
        assert_near(yard_dent(&y, 0, 0), dents[i], 0.001);
        assert_int_equal(yard_stats(&y).tiles > 0, dents[i] > 0);
        yard_close(&y);
    }
}

TEST(every_depth_convention_and_hand_leaves_the_same_print) {
    const depth_kind kinds[] = {DEPTH_STANDARD, DEPTH_REVERSED, DEPTH_REVERSED_ZERO_TO_ONE};
    for (int i = 0; i < 2 * COUNT_OF(kinds); i++) {
        yard y =
            yard_open((stage_desc){.depth = kinds[i / 2], .camera.left_handed = i % 2}, (dfx_field_settings){CRISP});
        yard_stamp(&y, boot, COUNT_OF(boot));
        assert_true(assert_print_is_underside(&y, boot, COUNT_OF(boot), 0) > 40);
        yard_close(&y);
    }
}

TEST(a_capture_culls_the_back_faces_that_the_games_own_camera_does) {
    for (int i = 0; i < 4; i++) {
        const solid sheet = {SOLID_QUAD, {0, 0.2f, 0}, {0.8f, 0.8f, 1}, {i / 2 ? -90 : 90, 0, 0}, {1, 1, 1}};
        const lens below = {.position = {0.2f, -2, 0.1f}, .target = {0.2f, 0.2f, 0}, .left_handed = i % 2};
        yard y = yard_open((stage_desc){.camera = below}, (dfx_field_settings){CRISP});
        stage_set_culling(y.stage, GL_BACK);
        y.stage->frame.projection[0] *= i % 2 ? -1 : 1; /* a left-handed world is the mirror image of the stage's */
        stage_draw(y.stage, &sheet, 1);
        bool is_seen = picture_rgb(stage_read(y.stage), 80, 60) == 0xffffff;
        yard_stamp(&y, &sheet, 1);
        stage_set_culling(y.stage, GL_NONE);
        assert_near(yard_dent(&y, 0.2, 0), is_seen ? 0.1 : 0, 0.001);
        yard_close(&y);
    }
}

/* The stage winds the two triangles of a face in opposite ways, so culling would spare half of the sole. */
TEST(an_actor_presses_in_the_state_of_a_shadow_pass) {
    const solid post = {SOLID_BOX, {0, 1.1f, 0}, {0.4f, 2, 0.4f}};
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        yard y = yard_open((stage_desc){.state_mode = mode}, (dfx_field_settings){CRISP});
        stage_set_culling(y.stage, GL_FRONT);
        if (!stage_is_vulkan()) {
            glEnable(GL_POLYGON_OFFSET_FILL);
            glPolygonOffset(2, 4000);
        }
        yard_stamp(&y, &post, 1);
        assert_near(yard_dent(&y, 0.1, 0), 0.2, 0.001);
        assert_near(yard_dent(&y, -0.1, 0), 0.2, 0.001);
        if (!stage_is_vulkan()) {
            assert_int_equal(glIsEnabled(GL_CULL_FACE) + glIsEnabled(GL_POLYGON_OFFSET_FILL), mode ? 0 : 2);
            glDisable(GL_POLYGON_OFFSET_FILL);
        }
        stage_set_culling(y.stage, GL_NONE);
        assert_string_equal(stage_message(y.stage), "");
        yard_close(&y);
    }
}

TEST(draws_that_cull_front_faces_themselves_are_mentioned_once) {
    ONLY_ON_GL();
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    for (int frame = 0; frame < 2; frame++) {
        dfx_capture_camera camera = {sizeof camera};
        assert_true(stage_begin_capture(y.stage, &(dfx_actor){sizeof(dfx_actor), .max = {1, 1, 1}}, &camera));
        stage_set_culling(y.stage, GL_FRONT);
        stage_end_capture(y.stage, false);
    }
    stage_set_culling(y.stage, GL_NONE);
    assert_int_equal(y.stage->host.messages, 1);
    assert_contains(stage_message(y.stage), "front faces");
    yard_close(&y);
}

TEST(a_cut_out_presses_as_it_is_drawn) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    const solid disc = {SOLID_DISC, {0, 0.2f, 0}, {0.8f, 0.8f, 1}, {90, 0, 0}};
    yard_stamp(&y, &disc, 1);
    assert_near(yard_dent(&y, 0.35, 0), 0.1, 0.001);
    assert_near(yard_dent(&y, 0.35, 0.35), 0, 0.001);
    yard_close(&y);
}

static void capture_base(yard *y, const solid *shapes, int count) {
    dfx_capture_camera camera = {sizeof camera};
    assert_true(stage_begin_capture(y->stage, NULL, &camera));
    yard_draw_from(y, &camera, shapes, count);
    stage_end_capture(y->stage, true);
}

TEST(the_print_has_the_balls_shape_on_ramps_given_as_planes_or_captured_from_above) {
    const float angles[] = {0, 30, 50};
    for (int i = 0; i < 2 * COUNT_OF(angles); i++) {
        const float angle = glm_rad(angles[i / 2]);
        const solid ball = {SOLID_BALL, {0.1f, 0.5f + 0.1f * tanf(angle), 0.05f}, {0.6f, 0.6f, 0.6f}};
        const solid ramp = {SOLID_QUAD, {0, 0, 0}, {9, 9, 1}, {-90, 0, angles[i / 2]}};
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .ground_height = -50});
        assert_true(yard_capture(&y, 1, 0, &ball, 1));
        if (i % 2) {
            capture_base(&y, &ramp, 1);
        } else {
            assert_ok(dfx_field_set_plane(y.field, (double[]){0, 0, 0}, (float[]){-sinf(angle), cosf(angle), 0}));
        }
        yard_update(&y, DFX_GROUND_WAIT);
        assert_true(assert_print_is_underside(&y, &ball, 1, tanf(angle)) > 100);
        yard_close(&y);
    }
}

TEST(a_base_captured_from_above_leaves_out_a_bridge_overhead) {
    const solid world[] = {{SOLID_BOX, {0, -0.5f, 0}, {9, 1, 9}}, {SOLID_BOX, {0, 3, 0}, {9, 0.2f, 9}}};
    const solid foot = {SOLID_BOX, {0, 1, 0}, {0.2f, 1.6f, 0.3f}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .ground_height = -50});
    assert_true(yard_capture(&y, 1, 0, &foot, 1));
    capture_base(&y, world, COUNT_OF(world));
    yard_update(&y, DFX_GROUND_WAIT);
    assert_near(yard_dent(&y, 0, 0), 0.1, 0.001);
    yard_close(&y);
}

TEST(a_bridge_and_the_ground_under_it_keep_their_own_tracks) {
    const solid under = {SOLID_BOX, {-0.4f, 1, 0}, {0.2f, 1.6f, 0.3f}};
    const solid over = {SOLID_BOX, {0.4f, 3.95f, 0}, {0.2f, 1.6f, 0.3f}};
    for (int level = 0; level < 2; level++) {
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .ground_height = 3 * level});
        assert_true(yard_capture(&y, 1, 0, &under, 1) && yard_capture(&y, 2, 0, &over, 1));
        yard_update(&y, DFX_GROUND_WAIT);
        assert_near(yard_dent(&y, -0.4, 0), level ? 0 : 0.1, 0.001);
        assert_near(yard_dent(&y, 0.4, 0), level ? 0.15 : 0, 0.001);
        yard_close(&y);
    }
}

TEST(a_fast_ball_leaves_one_groove_and_none_along_a_teleport) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    for (int frame = 0; frame < 5; frame++) {
        const solid ball = {SOLID_BALL, {frame < 4 ? 2.0f * (float)frame : 12, 0.4f, 0}, {0.4f, 0.4f, 0.4f}};
        assert_ok(dfx_field_advance(y.field, 1 / 30.0));
        assert_true(yard_capture(&y, 1, DFX_PRESS_RIGID | (frame == 4 ? DFX_PRESS_TELEPORT : 0), &ball, 1));
        yard_update(&y, 0);
    }
    yard_update(&y, DFX_GROUND_WAIT);
    for (int cell = 0; cell < 300; cell++) {
        assert_near(yard_dent(&y, centre_of(cell), 0), 0.1, 0.003);
        assert_near(yard_dent(&y, 6.3 + 0.9 * centre_of(cell), 0), 0, 0);
    }
    assert_near(yard_dent(&y, 12, 0), 0.1, 0.003);
    yard_close(&y);
}

TEST(a_dragged_foot_leaves_an_even_trench_and_a_planted_one_its_tread) {
    for (uint32_t flags = 0; flags <= DFX_PRESS_TELEPORT; flags += DFX_PRESS_TELEPORT) {
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
        for (int frame = 0; frame < 8; frame++) {
            /* The ball sinks as it goes. The boot's heel lifts clear of the layer, which moves its middle. */
            const float gone = 0.1f * (float)frame;
            solid legs[] = {{SOLID_BALL, {-0.39f, 0.3f - 0.1f * gone, gone - 0.39f}, {0.12f, 0.12f, 0.12f}},
                            boot[0],
                            boot[1],
                            {SOLID_BOX, {0.1f, 0.3f, -0.04f}, {0.12f, 0.08f, 0.12f}}};
            legs[2].position[1] += frame < 4 ? 0 : 1;
            assert_true(yard_capture(&y, 1, flags, legs, COUNT_OF(legs)));
            yard_update(&y, DFX_GROUND_WAIT);
            assert_ok(dfx_field_advance(y.field, 1 / 30.0));
        }
        double roughest = 0;
        for (int cell = -20; cell <= 15; cell++) {
            const double z = centre_of(cell);
            roughest = fmax(roughest, fabs(yard_dent(&y, -0.39, z) - (0.06 + 0.1 * (z + 0.39))));
        }
        /* Balls of radius 6 that lie 10 apart leave ribs 2.7 cm high. */
        assert_between(roughest, flags ? 0.012 : 0, flags ? 0.03 : 0.003);
        assert_near(yard_dent(&y, 0.11, -0.05), 0.04, 0.001); /* under the arch */
        yard_close(&y);
    }
}

TEST(late_captures_keep_who_pressed_and_when_across_an_origin_shift) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .refill = 0.01f});
    assert_ok(dfx_field_advance(y.field, 2));
    assert_true(yard_capture(&y, 7, 0, &(solid){SOLID_BOX, {0, 0.4f, 0}, {1, 0.6f, 0.2f}}, 1));
    assert_ok(dfx_field_advance(y.field, 3));
    assert_true(yard_capture(&y, 4, 0, &(solid){SOLID_BOX, {0, 0.4f, 0}, {0.2f, 0.6f, 1}}, 1));
    assert_ok(dfx_field_advance(y.field, 1));
    assert_ok(dfx_field_shift_origin(y.field, (double[]){1000, 20, -3000}));
    memcpy(y.origin, (double[]){-1000, -20, 3000}, sizeof y.origin);
    yard_update(&y, DFX_GROUND_WAIT);
    const dfx_field_sample first = yard_sample(&y, 0.4, 0), crossing = yard_sample(&y, 0, 0);
    assert_int_equal(first.actor, 7);
    assert_near(first.time, 2, 0.25);
    assert_near(first.dent, 0.2 - 0.04, 0.001);
    assert_int_equal(crossing.actor, 4);
    assert_near(crossing.time, 5, 0.25);
    assert_near(crossing.dent, 0.2 - 0.01, 0.001);
    yard_close(&y);
}

/* Five of these are more than an atlas holds. */
static size_t save_after_wide_boxes(bool backwards, void *save, size_t capacity) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    for (int i = 0; i < 6; i++) {
        int id = backwards ? 6 - i : i + 1;
        const solid box = {SOLID_BOX, {0.3f * (float)id, 0.5f - 0.01f * (float)id, 0}, {4.6f, 0.5f, 4.6f}};
        assert_true(yard_capture(&y, id, 0, &box, 1));
    }
    yard_update(&y, DFX_GROUND_WAIT);
    assert_int_equal(yard_stats(&y).passes, 2);
    assert_near(yard_dent(&y, -1.9, 0), 0.06, 0.001);
    assert_near(yard_dent(&y, 4, 0), 0.11, 0.001);
    size_t size = 0;
    assert_ok(dfx_field_save(y.field, save, capacity, &size));
    yard_close(&y);
    return size;
}

TEST(the_order_of_actors_does_not_matter_even_through_a_full_atlas) {
    static uint8_t saves[2][1 << 20];
    size_t size = save_after_wide_boxes(false, saves[0], sizeof saves[0]);
    assert_int_equal(save_after_wide_boxes(true, saves[1], sizeof saves[1]), size);
    assert_memory_equal(saves[0], saves[1], size);
}

TEST(the_largest_actor_presses_to_its_corners) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    yard_stamp(&y, &(solid){SOLID_BOX, {0.013f, 0.5f, 0}, {19.9f, 0.5f, 19.9f}}, 1);
    assert_near(yard_dent(&y, 9.9, -9.9), 0.05, 0.001);
    assert_near(yard_dent(&y, 10.02, 0), 0, 0.001);
    yard_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_a_box_a_ski_and_a_boot_each_leave_their_own_underside),
        cmocka_unit_test(a_foot_leaves_a_shallow_print_a_full_one_and_none_in_the_air),
        cmocka_unit_test(every_depth_convention_and_hand_leaves_the_same_print),
        cmocka_unit_test(a_capture_culls_the_back_faces_that_the_games_own_camera_does),
        cmocka_unit_test(an_actor_presses_in_the_state_of_a_shadow_pass),
        cmocka_unit_test(draws_that_cull_front_faces_themselves_are_mentioned_once),
        cmocka_unit_test(a_cut_out_presses_as_it_is_drawn),
        cmocka_unit_test(the_print_has_the_balls_shape_on_ramps_given_as_planes_or_captured_from_above),
        cmocka_unit_test(a_base_captured_from_above_leaves_out_a_bridge_overhead),
        cmocka_unit_test(a_bridge_and_the_ground_under_it_keep_their_own_tracks),
        cmocka_unit_test(a_fast_ball_leaves_one_groove_and_none_along_a_teleport),
        cmocka_unit_test(a_dragged_foot_leaves_an_even_trench_and_a_planted_one_its_tread),
        cmocka_unit_test(late_captures_keep_who_pressed_and_when_across_an_origin_shift),
        cmocka_unit_test(the_order_of_actors_does_not_matter_even_through_a_full_atlas),
        cmocka_unit_test(the_largest_actor_presses_to_its_corners),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
