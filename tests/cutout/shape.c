/* What a hole cuts, and how its edge looks. */
#include "cutout/house.h"

static const lens FROM_THE_FRONT = {.position = {0, 0.9f, 8}, .target = {0, 0.9f, 0}, .ortho_height = 6};
enum { PIXELS_A_METRE = 20 };

static house open_behind_wall(stage_desc desc) {
    house game = house_open(&desc);
    house_add_person(&game, 0, 0, 0);
    house_add(&game, RED, -9, -3, 1, 9, 6, 1.2f);
    return game;
}

/* From the middle of the picture, at that lens. */
static double metres_out(int x, int y) {
    return hypot(x + 0.5 - STAGE_WIDTH / 2.0, y + 0.5 - STAGE_HEIGHT / 2.0) / PIXELS_A_METRE;
}

TEST(a_hole_has_its_radius_at_the_subject_under_every_camera) {
    for (int kind = 0; kind <= DEPTH_KINDS; kind++) {
        lens camera = FROM_THE_FRONT;
        camera.ortho_height = kind == DEPTH_KINDS ? 6 : 0;
        camera.fov = glm_deg(2 * atanf(3 / 8.0f));
        camera.left_handed = kind == DEPTH_INFINITE;
        house game = open_behind_wall((stage_desc){.camera = camera, .depth = kind % DEPTH_KINDS, .y_axis = kind % 3});
        house_add(&game, RED, -9, 0, 5, 9, 6, 5.2f);
        game.settings.edge_width = 1e-3f;
        picture shot = house_settle(&game);
        EACH_PIXEL(shot) {
            /* Lower down, the floor's limit narrows it. */
            if (y > STAGE_HEIGHT / 2 + 12 && fabs(metres_out(x, y) - 1.5) > 0.02) {
                assert_int_equal(picture_rgb(shot, x, y) == RED, metres_out(x, y) > 1.5);
            }
        }
        house_close(&game);
    }
}

TEST(a_hole_works_far_from_the_origin) {
    house game = house_open(&(stage_desc){.camera = {.position = {9000, 2, 9006}, .target = {9000, 0.9f, 9000}}});
    house_add_person(&game, 9000, 0, 9000);
    house_add(&game, RED, 8995, 0, 9004, 9005, 4, 9004.25f);
    assert_int_equal(picture_count(house_plain(&game), GREEN), 0);
    assert_int_equal(house_color_at(&game, house_settle(&game), 9000, 1, 9000), GREEN);
    house_close(&game);
}

/* The red boxes come last. What shows through their hole is what would show without them. */
static void assert_only_red_is_cut(house *game) {
    picture shot = house_settle(game);
    assert_int_equal(stage_count_holes(game->s, 0), 1);
    const int count = game->part_count;
    while (game->parts[game->part_count - 1].color[2] == 0) {
        game->part_count--;
    }
    picture open = house_plain(game);
    game->part_count = count;
    int shown = 0;
    EACH_PIXEL(shot) {
        const uint32_t rgb = picture_rgb(shot, x, y);
        if (rgb != RED && rgb != YELLOW && picture_rgb(open, x, y) != YELLOW && rgb != picture_rgb(open, x, y)) {
            picture_keep(shot, "wrong_cut");
            fail_msg("pixel %d, %d is %06X, not %06X", x, y, rgb, picture_rgb(open, x, y));
        }
        shown += rgb == BLUE || rgb == WHITE;
    }
    assert_true(picture_count(shot, GREEN) > 0.75 * picture_count(open, GREEN));
    assert_true(shown > 100);
}

static lens pitched(float degrees, bool is_orthographic) {
    return (lens){.position = {0, 0.9f + 12 * sinf(glm_rad(degrees)), 12 * cosf(glm_rad(degrees))},
                  .target = {0, 0.9f, 0},
                  .fov = 25,
                  .ortho_height = is_orthographic ? 5.5f : 0};
}

TEST(walls_and_upper_storeys_are_cut_but_neither_the_floor_nor_the_wall_behind) {
    for (int i = 0; i < 6; i++) {
        const int degrees = 10 + 17 * (i / 2);
        house game = house_open(&(stage_desc){.camera = pitched(degrees, i % 2)});
        house_add_person(&game, 0, 0, 0);
        house_add(&game, BLUE, -9, -0.3f, -9, 9, 0, 9);
        house_add(&game, WHITE, -9, -0.1f, -0.7f, 9, 6, -0.4f);
        house_add(&game, RED, -9, -0.1f, 2, 9, 6, 2.3f);
        house_add(&game, RED, -9, 2.6f, -0.5f, 9, 2.9f, 2.1f);
        house_add(&game, RED, -9, 5.5f, -0.5f, 9, 5.8f, 2.1f);
        assert_int_equal(picture_count(house_plain(&game), GREEN), 0);
        assert_only_red_is_cut(&game);
        house_close(&game);
    }
}

TEST(the_floor_stays_though_the_box_reaches_under_it) {
    house game = house_open(&(stage_desc){.camera = pitched(40, false)});
    house_add_person(&game, 0, 0, 0);
    house_add(&game, BLUE, -9, -0.05f, -9, 9, 0, 9);
    house_add(&game, RED, -9, 2.6f, -9, 9, 2.9f, 9);
    game.looseness = 0.7f;
    assert_only_red_is_cut(&game);
    assert_false(stage_is_cut(game.s, 0, (float[]){0, 0, 0.3f}));
    house_close(&game);
}

TEST(from_above_a_roof_opens_all_round) {
    for (int degrees = 70; degrees <= 90; degrees += 10) {
        house game = house_open(&(stage_desc){.camera = pitched(degrees, degrees == 80)});
        game.s->desc.camera.position[2] *= degrees < 90;
        house_add_person(&game, 0, 0, 0);
        house_add(&game, BLUE, -9, -0.3f, -9, 9, 0, 9);
        house_add(&game, RED, -9, 2.6f, -9, 9, 2.9f, 9);
        assert_only_red_is_cut(&game);
        picture shot = house_frame(&game, 0);
        for (int side = 0; side < 4; side++) {
            assert_int_equal(
                picture_rgb(shot, 80 + (side == 0) * 20 - (side == 1) * 20, 60 + (side == 2) * 20 - (side == 3) * 20),
                BLUE);
        }
        house_close(&game);
    }
}

TEST(the_stairs_under_a_subject_stay_whichever_way_they_rise) {
    for (int way = 0; way < 4; way++) {
        house game = house_open(&(stage_desc){.camera = pitched(44, way % 2)});
        house_add_person(&game, 0, 0, 0);
        for (int step = -6; step <= 6; step++) {
            solid *tread = house_add(&game, step % 2 ? BLUE : WHITE, -0.6f, -3, -0.14f, 0.6f, 0.18f * step, 0.14f);
            tread->position[0] = 0.28f * step * sinf(way * GLM_PI_2f);
            tread->position[2] = 0.28f * step * cosf(way * GLM_PI_2f);
            tread->rotation[1] = 90 * way;
        }
        house_add(&game, RED, -9, 3, -9, 9, 3.2f, 9);
        assert_only_red_is_cut(&game);
        house_close(&game);
    }
}

/* The upper one is on the roof, in the open, and beside the line of sight to the lower one. */
TEST(a_subject_keeps_its_floor_in_the_hole_of_one_below) {
    for (int i = 0; i < 4; i++) {
        house game = house_open(&(stage_desc){.camera = pitched(45, i % 2)});
        house_add_person(&game, 0, 0, 0);
        house_add_person(&game, 0.75f, 2.9f, 2);
        house_add(&game, BLUE, -9, -0.3f, -9, 9, 0, 9);
        house_add(&game, RED, -9, 2.6f, -9, 9, 2.9f, 9);
        game.settings.radius = 2;
        game.is_highlighted = i / 2;
        game.looseness = i / 2 ? 0.3f : 0;
        house_settle(&game);
        picture shot = house_settle(&game);
        assert_int_equal(stage_count_holes(game.s, 0), 1);
        assert_int_equal(house_color_at(&game, shot, 0.75f, 2.9f, 2.31f), RED);
        assert_false(stage_is_cut(game.s, 0, (float[]){0.75f, 2.9f, 2}));
        assert_true(stage_is_cut(game.s, 0, (float[]){-0.75f, 2.9f, 2}));
        assert_int_equal(house_color_at(&game, shot, -0.75f, 2.9f, 2.31f), BLUE);
        assert_int_equal(house_color_at(&game, shot, -0.2f, 1.5f, 0.25f), GREEN);
        house_close(&game);
    }
}

TEST(a_tunnel_opens_from_outside_the_hill) {
    house game = house_open(&(stage_desc){.camera = pitched(35, false)});
    house_add_person(&game, 0, 0, 0);
    house_add(&game, BLUE, -9, -2, -9, 9, 0, 9);
    house_add(&game, WHITE, -9, -1, -5, 9, 2.2f, -1);
    house_add(&game, RED, -9, -1, 1, 9, 2.3f, 5);
    house_add(&game, RED, -9, 2.2f, -5, 9, 5, 5);
    assert_only_red_is_cut(&game);
    house_close(&game);
}

TEST(a_cut_wall_is_capped_where_its_inside_would_show) {
    house game = house_open(&(stage_desc){.camera = pitched(40, true)});
    house_add_person(&game, 0, 0, 0);
    house_add(&game, BLUE, -9, -0.3f, -9, 9, 0, 9);
    house_add(&game, RED, -9, -0.1f, 0.6f, 9, 6, 1.1f);
    game.settings.floor_slope = 20;
    game.settings.edge_width = 1e-3f;
    picture shot = house_settle(&game);
    for (int row = 7; row <= 10; row++) {
        for (int column = -4; column <= 4; column++) {
            const float x = 0.2f * column, z = 0.1f * row;
            /* Where the kept part of the wall ends. */
            float top = 0;
            while (!stage_is_cut(game.s, 0, (float[]){x, top, z})) {
                top += 0.01f;
                assert_true(top < 1);
            }
            assert_int_equal(house_color_at(&game, shot, x, top, z), YELLOW);
        }
    }
    house_close(&game);
}

/* A ceiling or a doll's house's wall, seen from behind. Here it is the far side of a box round the camera. */
TEST(a_face_that_is_culled_gets_no_cap_round_the_hole) {
    house game = open_behind_wall((stage_desc){.camera = FROM_THE_FRONT});
    house_add(&game, WHITE, -9, 1.9f, 3, 9, 6, 20);
    for (game.settings.edge = 0; game.settings.edge <= DFX_EDGE_NOISY; game.settings.edge++) {
        picture shot = house_settle(&game);
        const double hole = game.settings.edge == DFX_EDGE_NOISY ? 1.5 : 0;
        EACH_PIXEL(shot) {
            const bool is_cap = picture_at(shot, x, y)[0] > 0 && picture_at(shot, x, y)[1] > 0;
            assert_false(is_cap && y > STAGE_HEIGHT / 2 + 12 && metres_out(x, y) > hole);
        }
    }
    house_close(&game);
}

TEST(the_query_agrees_with_the_picture_and_holes_merge) {
    house game = open_behind_wall((stage_desc){.camera = {.position = {1, 3, 9}, .target = {1, 0.9f, 0}, .fov = 35}});
    house_add_person(&game, 2.06f, 0, 0);
    game.settings.radius = 1;
    game.settings.edge_width = 1e-3f;
    picture shot = house_settle(&game);
    int wrong = 0;
    EACH_PIXEL(shot) {
        const ray line = lens_ray(&game.s->desc.camera, shot.width, shot.height, x + 0.5, y + 0.5);
        const double along = (1.2 - line.origin[2]) / line.direction[2];
        const float point[] = {line.origin[0] + along * line.direction[0], line.origin[1] + along * line.direction[1],
                               1.2f};
        wrong += stage_is_cut(game.s, 0, point) == (picture_rgb(shot, x, y) == RED);
    }
    assert_between(wrong, 0, 4); /* on the edge, which is a thousandth of a metre wide */
    assert_between(picture_count(shot, RED), 1000, shot.width * shot.height - 1000);
    assert_int_equal(house_color_at(&game, shot, 1.03f, 1.05f, 0), BLACK);
    house_close(&game);
}

/* Of red, between two distances from the middle, in the hole's upper part. */
static double mean_red(picture shot, double from, double to) {
    double sum = 0;
    int count = 0;
    EACH_PIXEL(shot) {
        if (y > STAGE_HEIGHT / 2 + 22 && metres_out(x, y) >= from && metres_out(x, y) < to) {
            sum += (picture_at(shot, x, y)[0] - picture_at(shot, x, y)[1]) / 255.0;
            count++;
        }
    }
    return sum / count;
}

TEST(each_edge_lies_inside_the_radius_and_leaves_half_at_its_middle) {
    house game = open_behind_wall((stage_desc){.camera = FROM_THE_FRONT});
    game.settings.radius = 2.5f;
    game.settings.edge_width = 0.8f;
    for (game.settings.edge = 0; game.settings.edge <= DFX_EDGE_NOISY; game.settings.edge++) {
        picture shot = house_settle(&game);
        const int partial = shot.width * shot.height - picture_count(shot, RED) - picture_count(shot, BLACK) -
                            picture_count(shot, GREEN) - picture_count(shot, YELLOW);
        assert_near(mean_red(shot, 0, 1.7), 0, 0);
        assert_near(mean_red(shot, 2, 2.2), 0.5, game.settings.edge == DFX_EDGE_NOISY ? 0.25 : 0.05);
        assert_near(mean_red(shot, 2.5, 9), 1, 0);
        assert_int_equal(partial > 0, game.settings.edge == DFX_EDGE_SOFT);
    }
    house_close(&game);
}

TEST(a_rim_glows_round_the_hole_and_not_on_the_floor) {
    house game = open_behind_wall((stage_desc){.camera = FROM_THE_FRONT});
    game.settings = (dfx_cutout){sizeof(dfx_cutout), .edge_width = 1e-3f, .rim_color = {0, 0, 1, 1}, .rim_width = 0.5f};
    picture shot = house_settle(&game);
    EACH_PIXEL(shot) {
        if (y > STAGE_HEIGHT / 2 + 22 && metres_out(x, y) > 1.51) {
            assert_near(picture_at(shot, x, y)[2], 255 * pow(fmax(1 - (metres_out(x, y) - 1.5) / 0.5, 0), 2), 2);
        }
    }
    game.s->desc.camera = pitched(60, false);
    game.part_count = 0;
    house_add(&game, RED, -9, -0.3f, -9, 9, 0, 9);
    house_add(&game, WHITE, -0.4f, 2.6f, 0, 0.4f, 2.9f, 2);
    shot = house_settle(&game);
    assert_int_equal(picture_count(shot, RED) + picture_count(shot, GREEN), shot.width * shot.height);
    house_close(&game);
}

/* A jitter of half a pixel moves the edge's level by half a pixel's worth, which flips that share of its dots. */
TEST(a_dithered_edge_keeps_its_dots_under_jitter) {
    house game = open_behind_wall((stage_desc){.camera = FROM_THE_FRONT});
    game.settings.edge_width = 1;
    picture still = house_settle(&game);
    game.s->desc.camera.shift[0] = 0.45f;
    const double flipped = 0.45 * 2 * (2 * 1.5 * PIXELS_A_METRE);
    assert_between(picture_differences(still, house_frame(&game, 0.02f), 0), 1, flipped);
    house_close(&game);
}

TEST(another_camera_sees_no_hole_with_the_same_shader_and_inputs) {
    for (int i = 0; i < 4; i++) {
        house game = open_behind_wall((stage_desc){.camera = pitched(20, i % 2)});
        house_settle(&game);
        assert_int_equal(stage_count_holes(game.s, 0), 1);
        game.s->desc.camera = pitched(25, i / 2);
        game.s->desc.camera.position[0] = 3;
        picture whole = house_plain(&game);
        stage_clear(game.s);
        stage_draw(game.s, game.people, 1);
        house_draw_parts(&game);
        assert_int_equal(picture_differences(whole, stage_read(game.s), 0), 0);
        house_close(&game);
    }
}

TEST(what_cannot_be_cut_still_gets_the_silhouette) {
    house game = open_behind_wall((stage_desc){.camera = FROM_THE_FRONT, .samples = 4});
    game.fixed[game.fixed_count++] = (solid){SOLID_BOX, {0, 1.55f, 2}, {3, 0.6f, 0.2f}};
    house_settle(&game);
    stage_begin_frame(game.s);
    stage_mark(game.s, &(dfx_style){sizeof(dfx_style), .fill_color = {0, 0, 1, 1}}, game.people, 1, 0);
    assert_ok(stage_end_frame(game.s));
    picture shot = stage_read(game.s);
    assert_int_equal(house_color_at(&game, shot, 0, 1.55f, 0), BLUE);
    assert_int_equal(house_color_at(&game, shot, 0, 0.9f, 0), GREEN);
    house_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_has_its_radius_at_the_subject_under_every_camera),
        cmocka_unit_test(a_hole_works_far_from_the_origin),
        cmocka_unit_test(walls_and_upper_storeys_are_cut_but_neither_the_floor_nor_the_wall_behind),
        cmocka_unit_test(the_floor_stays_though_the_box_reaches_under_it),
        cmocka_unit_test(from_above_a_roof_opens_all_round),
        cmocka_unit_test(the_stairs_under_a_subject_stay_whichever_way_they_rise),
        cmocka_unit_test(a_subject_keeps_its_floor_in_the_hole_of_one_below),
        cmocka_unit_test(a_tunnel_opens_from_outside_the_hill),
        cmocka_unit_test(a_cut_wall_is_capped_where_its_inside_would_show),
        cmocka_unit_test(a_face_that_is_culled_gets_no_cap_round_the_hole),
        cmocka_unit_test(the_query_agrees_with_the_picture_and_holes_merge),
        cmocka_unit_test(each_edge_lies_inside_the_radius_and_leaves_half_at_its_middle),
        cmocka_unit_test(a_rim_glows_round_the_hole_and_not_on_the_floor),
        cmocka_unit_test(a_dithered_edge_keeps_its_dots_under_jitter),
        cmocka_unit_test(another_camera_sees_no_hole_with_the_same_shader_and_inputs),
        cmocka_unit_test(what_cannot_be_cut_still_gets_the_silhouette)};
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
