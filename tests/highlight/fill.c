/* What counts as hidden. */
#include "highlight/shots.h"

static const lens front = {.position = {0, 0, 5}};
static const solid cube = {SOLID_BOX, {0, 0, 0}, {1.5f, 1.5f, 1.5f}, {20, 30, 0}, {0, 0, 1}};
static const solid left_wall = {SOLID_BOX, {-2, 0, 2}, {4, 6, 0.1f}, .color = {0, 1, 0}};
static const solid whole_wall = {SOLID_BOX, {0, 0, 2}, {8, 6, 0.1f}};

/* `level` is the red of the fill. An edge is soft, but keeps to the side of a half that each pixel's centre is on. */
static void assert_filled_as_drawn(picture filled, picture drawn, int level) {
    int flipped = 0;
    EACH_PIXEL(drawn) {
        const int red = picture_at(filled, x, y)[0];
        const int around = count_around(drawn, x, y, 1);
        const bool is_inside = picture_rgb(drawn, x, y) != BLACK;
        assert_between(red, around == 9 ? level : 0, around == 0 ? 0 : level);
        flipped += is_inside ? red < level / 2 : red > (level + 1) / 2;
    }
    assert_between(flipped, 0, 2); /* by the rounding of a moved viewport */
}

TEST(an_arm_and_a_sword_across_the_torso_hide_nothing_and_tint_evenly) {
    const solid shapes[] = {{SOLID_BOX, {0, 0, 0}, {1, 2, 0.5f}, .color = {0, 0, 1}},
                            {SOLID_BOX, {0, 0.3f, 0.6f}, {1.8f, 0.3f, 0.3f}, {0, 10, 20}, {0, 0, 1}},
                            {SOLID_BOX, {0.2f, 0, 1.1f}, {0.1f, 2.2f, 0.05f}, {0, 0, 30}, {0, 0, 1}},
                            whole_wall};
    stage *s = stage_open(&(stage_desc){.camera = front});
    picture plain = shoot_plain(s, shapes, 3);
    assert_int_equal(picture_differences(shoot(s, &red_fill, shapes, 3, 3), plain, 0), 0);

    dfx_style tint = red_fill;
    tint.fill_color[3] = 0.4f;
    picture behind = shoot(s, &tint, shapes, 3, 4);
    assert_filled_as_drawn(behind, plain, 0x66);
    stage_close(s);
}

static void check_sunk_feet(float distance, float height, depth_kind depth, int samples) {
    const solid shapes[] = {{SOLID_BOX, {0, 0.47f, 0}, {0.6f, 1, 0.4f}, {0, 25, 0}, {0, 0, 1}},
                            {SOLID_BOX, {0, -0.5f, 0}, {40, 1, 40}},
                            {SOLID_BOX, {0, 1, 1.2f}, {3, 4, 0.05f}, .color = {0, 1, 0}}};
    const lens camera = {{0, 0.4f + height, distance},
                         {0, 0.4f, 0},
                         .fov = glm_deg(2 * atanf(0.9f / distance)),
                         .near = distance > 100 ? 1 : 0.1f};
    stage *s = stage_open(&(stage_desc){.camera = camera, .depth = depth, .samples = samples});
    assert_int_equal(picture_count(shoot(s, &red_fill, shapes, 1, 2), RED), 0);
    assert_true(measure(s, 1).hidden == 0);
    picture walled = shoot(s, &red_fill, shapes, 1, 3);
    assert_true(assert_filled_where_hidden(s, walled, (solid[]){shapes[0], shapes[2]}, 1, 2) > 1500);
    stage_close(s);
}

TEST(sunk_feet_stay_untinted_and_a_wall_hides_at_every_distance) {
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        int samples = depth == DEPTH_REVERSED ? 4 : 1;
        check_sunk_feet(2, 0.73f, depth, samples);
        check_sunk_feet(20, 7.3f, depth, samples);
        check_sunk_feet(200, 73, depth, samples);
        check_sunk_feet(20, 1.3f, depth, samples);
    }
}

TEST(min_gap_is_measured_in_world_units) {
    const float distances[] = {3, 30, 120};
    for (int i = 0; i < COUNT_OF(distances); i++) {
        const lens camera = {{0, 0, distances[i]}, .fov = glm_deg(2 * atanf(1 / distances[i])), .near = 1};
        const solid shapes[] = {{SOLID_QUAD, {0, 0, 0}, {1, 1}}, {SOLID_QUAD, {0, 0, 0.3f}, {4, 4}}};
        stage *s = stage_open(&(stage_desc){.camera = camera});
        dfx_style style = red_fill;
        style.min_gap = 0.33f;
        assert_int_equal(picture_count(shoot(s, &style, shapes, 1, 2), RED), 0);
        style.min_gap = 0.27f;
        assert_int_equal(picture_count(shoot(s, &style, shapes, 1, 2), RED), 60 * 60);
        stage_close(s);
    }
}

TEST(a_wall_seen_nearly_edge_on_still_hides) {
    /* The wall's plane passes through the subject, so the gap along its normal is nothing. */
    const solid shapes[] = {{SOLID_BALL, {0, 0, -3}, {0.5f, 0.5f, 0.5f}},
                            {SOLID_BOX, {0.01f, 0, 1}, {0.02f, 3, 3}, .color = {0, 1, 0}}};
    stage *s = stage_open(&(stage_desc){320, 240, {{0.1f, 0, 5}, {0, 0, 0}, .fov = 10}});
    assert_true(assert_filled_where_hidden(s, shoot(s, &red_fill, shapes, 1, 2), shapes, 1, 2) > 500);
    stage_close(s);
}

TEST(a_wall_with_cracks_a_pixel_wide_leaves_no_holes) {
    stage *s = stage_open(&(stage_desc){.camera = {{0, 0, 10}, .ortho_height = 1.2f}});
    solid shapes[18] = {{SOLID_QUAD, {0, 0, -1}, {1, 1}}, {SOLID_QUAD, {0, 0, 0}, {2, 2}}};
    for (int i = 0; i < 16; i++) {
        shapes[2 + i] = (solid){SOLID_QUAD, {0, 0.07f * (i - 8) + 0.005f, 0.15f}, {2, 0.06f}};
    }
    assert_int_equal(picture_count(shoot(s, &red_fill, shapes, 1, 18), RED), 100 * 100);
    stage_close(s);
}

TEST(a_large_wall_hides_one_who_leans_against_it) {
    const solid shapes[] = {{SOLID_BOX, {0, 0, -0.3f}, {1, 1.8f, 0.4f}}, {SOLID_BOX, {0, 0, 0}, {40, 40, 0.2f}}};
    stage *s = stage_open(&(stage_desc){.camera = {{4, 1, 3}}});
    assert_true(assert_filled_where_hidden(s, shoot(s, &red_fill, shapes, 1, 2), shapes, 1, 2) > 800);
    stage_close(s);
}

static void check_fill_has_the_drawn_shape(stage *s, const solid *shapes, int count) {
    solid scene[4];
    dfx_style styles[3];
    for (int i = 0; i < count; i++) {
        scene[i] = shapes[i];
        scene[i].color[0] = 1;
        styles[i] = red_fill;
    }
    scene[count] = whole_wall;
    picture drawn = shoot_plain(s, scene, count);
    assert_true(picture_count(drawn, RED) > 200);
    assert_filled_as_drawn(shoot_each(s, styles, scene, count, count + 1), drawn, 0xFF);
}

TEST(the_fill_follows_poses_morphs_mirrors_instances_and_cut_outs) {
    stage *s = stage_open(&(stage_desc){.camera = front});
    check_fill_has_the_drawn_shape(
        s,
        (solid[]){{SOLID_BOX, {-1, 0, 0}, {1, 2, 1}, .bend = 0.8f}, {SOLID_BOX, {1, 0, 0}, {1, 2, 1}, .bend = -0.3f}},
        2);
    check_fill_has_the_drawn_shape(s, &(solid){SOLID_BOX, .size = {2, 2, 1}, .morph = 0.9f}, 1);
    check_fill_has_the_drawn_shape(s, &(solid){SOLID_BOX, .size = {-1, 2, 1}, .bend = 0.8f}, 1);
    check_fill_has_the_drawn_shape(s, &(solid){SOLID_BALL, {-1, -1, 0}, {0.5f, 0.5f, 0.5f}, .instances = 9}, 1);
    check_fill_has_the_drawn_shape(s, &(solid){SOLID_DISC, .size = {2, 2}}, 1);
    stage_close(s);
}

TEST(the_fifth_of_nine_instances_can_be_marked_alone) {
    const solid nine = {SOLID_BOX, {-1, -1, 0}, {0.5f, 0.5f, 0.5f}, .instances = 9};
    const solid shapes[] = {{SOLID_BOX, {0, 0, 0}, {0.5f, 0.5f, 0.5f}}, whole_wall};
    stage *s = stage_open(&(stage_desc){.camera = front});
    stage_draw(s, (solid[]){nine, whole_wall}, 2);
    stage_begin_frame(s);
    stage_mark(s, &red_fill, shapes, 1, 0);
    assert_ok(stage_end_frame(s));
    assert_true(assert_filled_where_hidden(s, stage_read(s), shapes, 1, 2) > 150);
    stage_close(s);
}

TEST(a_cut_out_disc_hides_only_behind_the_disc) {
    const solid shapes[] = {{SOLID_BOX, .size = {3, 3, 0.2f}}, {SOLID_DISC, {0, 0, 2}, {1.2f, 1.2f}}};
    stage *s = stage_open(&(stage_desc){.camera = front});
    assert_true(assert_filled_where_hidden(s, shoot(s, &red_fill, shapes, 1, 2), shapes, 1, 2) > 2000);
    stage_close(s);
}

TEST(a_transparent_pane_hides_nothing) {
    const solid shapes[] = {cube, {SOLID_QUAD, {0, 0, 2}, {4, 4}, .color = {1, 1, 1, 0.5f}}};
    stage *s = stage_open(&(stage_desc){.camera = front});
    assert_int_equal(picture_differences(shoot(s, &red_fill, shapes, 1, 2), shoot_plain(s, shapes, 2), 0), 0);
    stage_close(s);
}

TEST(a_wall_behind_hides_nothing_from_an_orthographic_camera) {
    const solid shapes[] = {cube, {SOLID_BOX, {0, 0, -3}, {9, 9, 0.1f}}};
    stage *s = stage_open(&(stage_desc){.camera = {{0, 0, 5}, .ortho_height = 4}});
    assert_int_equal(picture_count(shoot(s, &red_fill, shapes, 1, 2), RED), 0);
    assert_true(measure(s, 1).pixels > 2000);
    stage_close(s);
}

TEST(a_half_hidden_cube_looks_the_same_under_every_camera_and_depth) {
    const solid shapes[] = {cube, left_wall};
    const lens cameras[] = {front,
                            {{0, 0, 5}, .ortho_height = 4},
                            {{0, 0, 0.5f}, .ortho_height = 4, .near = -20, .far = 20},
                            {{0, 0, 5}, .shift = {31, -17}},
                            {{0, 0, 5}, .oblique = 0.3f},
                            {{0, 0, 5}, .left_handed = true}};
    for (int i = 0; i < COUNT_OF(cameras); i++) {
        picture standard = {0};
        for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
            if (depth == DEPTH_LOG && cameras[i].ortho_height) {
                continue;
            }
            stage *s = stage_open(&(stage_desc){.camera = cameras[i], .depth = depth});
            picture shot = shoot(s, &red_fill, shapes, 1, 2);
            s->desc.camera.position[2] = 5; /* rays start at the camera, which may stand inside the scene */
            assert_true(assert_filled_where_hidden(s, shot, shapes, 1, 2) > 1000);
            standard = depth == DEPTH_STANDARD ? shot : standard;
            assert_int_equal(picture_differences(shot, standard, 0), 0);
            stage_close(s);
        }
    }
}

TEST(a_subject_alone_never_hides_itself) {
    const stage_desc stages[] = {{.samples = 4},
                                 {.samples = 4, .depth = DEPTH_REVERSED_ZERO_TO_ONE},
                                 {.samples = 4, .depth = DEPTH_LOG},
                                 {.depth_format = GL_DEPTH_COMPONENT16},
                                 {.depth_format = GL_DEPTH_COMPONENT16, .samples = 4},
                                 {.depth_format = GL_DEPTH_COMPONENT32F},
                                 {.depth = DEPTH_REVERSED_ZERO_TO_ONE}};
    dfx_style style = red_fill;
    style.min_gap = DFX_NO_GAP;
    for (int i = 0; i < COUNT_OF(stages); i++) {
        stage_desc desc = stages[i];
        desc.camera = front;
        stage *s = stage_open(&desc);
        for (int turn = 0; turn < 12; turn++) {
            const solid shapes[] = {{SOLID_QUAD, {0.3f, 0, -4}, {3, 12}, {76 + turn, 0, 31 * turn}},
                                    {SOLID_TORUS, {0.4f, 0.1f, 0}, {3, 3, 3}, {17 * turn, 29 * turn, 0}}};
            for (int shape = 0; shape < 2; shape++) {
                picture shot = shoot(s, &style, &shapes[shape], 1, 1);
                if (measure(s, 1).hidden != 0 || measure(s, 1).pixels == 0) {
                    fail_msg("stage %d, turn %d, shape %d: %d hidden", i, turn, shape, picture_count(shot, RED));
                }
            }
        }
        stage_close(s);
    }
}

TEST(a_plane_seen_on_edge_never_hides_itself_or_its_line) {
    const dfx_style style = outline_style(3);
    for (int samples = 1; samples <= 4; samples += 3) {
        stage *s = stage_open(&(stage_desc){.camera = front, .samples = samples});
        int line = 0;
        for (int turn = 0; turn < 160; turn++) {
            const float aside = 0.003f * (float)(turn % 11);
            const float tilt = 87 + 0.04f * (float)turn;
            const solid lying = {SOLID_QUAD, {aside, aside, 0}, {2, 2}, {tilt, 0, 0}};
            const solid standing = {SOLID_QUAD, {aside, aside, 0}, {2, 2}, {0, tilt, 0}};
            const solid rolled = {SOLID_QUAD, {1, aside - 0.3f, 0}, {2, 2}, {tilt - 3, 0, 0.5f}};
            picture shot = shoot(s, &style, turn % 3 == 0 ? &lying : turn % 3 == 1 ? &standing : &rolled, 1, 1);
            if (sum_channel(shot, 0) > 0) {
                fail_msg("%d samples, turn %d: %g pixels of hidden line", samples, turn, sum_channel(shot, 0));
            }
            line += picture_count(shot, GREEN);
        }
        assert_true(line > 160 * 100);
        stage_close(s);
    }
}

TEST(a_unit_shows_through_a_tree_but_not_through_a_hill_that_blocks) {
    const solid shapes[] = {{SOLID_BOX, {-1.2f, 0, 0}, {0.8f, 0.8f, 0.8f}},
                            {SOLID_DISC, {-0.8f, 0, 2}, {1.4f, 1.4f}, .color = {0, 1, 0}},
                            {SOLID_BOX, {1.2f, 0, 0}, {0.8f, 0.8f, 0.8f}},
                            {SOLID_BALL, {0.8f, 0, 2}, {1.4f, 1.4f, 1}, .color = {0, 0, 1}}};
    dfx_style style = outline_style(3);
    memcpy(style.fill_color, red_fill.fill_color, sizeof style.fill_color);
    stage *s = stage_open(&(stage_desc){.camera = front});
    picture expected = shoot(s, &style, shapes, 1, 4);
    assert_true(picture_count(expected, RED) > 500);
    stage_clear(s);
    stage_draw(s, shapes, 4);
    stage_begin_frame(s);
    stage_block(s, &shapes[3], 1);
    stage_mark(s, &style, &shapes[0], 1, 0);
    stage_mark(s, &style, &shapes[2], 1, 2);
    assert_ok(stage_end_frame(s));
    assert_int_equal(picture_differences(stage_read(s), expected, 0), 0);
    assert_true(measure(s, 2).hidden == 1);
    stage_close(s);
}

TEST(bounds_that_are_unknown_or_cross_the_near_plane_lose_nothing) {
    const solid shapes[] = {{SOLID_BOX, {0.8f, -0.5f, 0}, {0.4f, 0.4f, 30}}, {SOLID_QUAD, {0, 0, 4.5f}, {4, 4}}};
    stage *s = stage_open(&(stage_desc){.camera = front});
    picture bounded = shoot(s, &red_fill, shapes, 1, 2);
    assert_true(assert_filled_where_hidden(s, bounded, shapes, 1, 2) > 1000);
    stage_clear(s);
    stage_draw(s, shapes, 2);
    stage_begin_frame(s);
    assert_true(stage_mark_as(s, &red_fill, shapes, 1, NULL));
    assert_ok(stage_end_frame(s));
    assert_between(picture_differences(stage_read(s), bounded, 0), 0, 2);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arm_and_a_sword_across_the_torso_hide_nothing_and_tint_evenly),
        cmocka_unit_test(sunk_feet_stay_untinted_and_a_wall_hides_at_every_distance),
        cmocka_unit_test(min_gap_is_measured_in_world_units),
        cmocka_unit_test(a_wall_seen_nearly_edge_on_still_hides),
        cmocka_unit_test(a_wall_with_cracks_a_pixel_wide_leaves_no_holes),
        cmocka_unit_test(a_large_wall_hides_one_who_leans_against_it),
        cmocka_unit_test(the_fill_follows_poses_morphs_mirrors_instances_and_cut_outs),
        cmocka_unit_test(the_fifth_of_nine_instances_can_be_marked_alone),
        cmocka_unit_test(a_cut_out_disc_hides_only_behind_the_disc),
        cmocka_unit_test(a_transparent_pane_hides_nothing),
        cmocka_unit_test(a_wall_behind_hides_nothing_from_an_orthographic_camera),
        cmocka_unit_test(a_half_hidden_cube_looks_the_same_under_every_camera_and_depth),
        cmocka_unit_test(a_subject_alone_never_hides_itself),
        cmocka_unit_test(a_plane_seen_on_edge_never_hides_itself_or_its_line),
        cmocka_unit_test(a_unit_shows_through_a_tree_but_not_through_a_hill_that_blocks),
        cmocka_unit_test(bounds_that_are_unknown_or_cross_the_near_plane_lose_nothing),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
