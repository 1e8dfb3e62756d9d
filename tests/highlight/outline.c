/* One subject's outline: its shape, and what hides it. */
#include "highlight/shots.h"

#include <stdlib.h>

enum { RED_CHANNEL, GREEN_CHANNEL };

static const lens front = {.position = {0, 0, 5}};
static const solid ball = {SOLID_BALL, .size = {1.5f, 1.5f, 1.5f}, .color = {0, 0, 1}};

static void check_outline(stage *s, const solid *shapes, int count, float width) {
    dfx_style style = outline_style(width);
    picture plain = shoot_plain(s, shapes, count);
    const double doubt = s->desc.camera.ortho_height ? ON_WHOLE_PIXELS : AT_ANY_ANGLE;
    float scale = s->frame.display_scale ? s->frame.display_scale : 1;
    assert_outlined(shoot(s, &style, shapes, count, count), plain, BLUE, width * scale, GREEN_CHANNEL, doubt);
}

TEST(every_width_matches_a_brute_force_distance) {
    stage *s = stage_open(&(stage_desc){403, 301, pixel_lens(301)});
    /* Specks and bars on whole pixels, none touching another, so that the silhouette is beyond doubt. */
    solid shapes[40];
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        const int cell = i * 11 % 42;
        shapes[i] = pixel_box(s, 110 + cell % 7 * 27 + i * 53 % 7, 60 + cell / 7 * 30 + i * i % 6, i % 7 ? 1 : 19,
                              i % 5 ? 1 : 23, 0);
        shapes[i].color[2] = 1;
    }
    const float widths[] = {0.5f, 1, 1.5f, 2, 3, 4, 7.25f, 8, 14, 15, 16, 31, 32, 33, 64, 100, 128};
    for (int i = 0; i < COUNT_OF(widths); i++) {
        check_outline(s, shapes, COUNT_OF(shapes), widths[i]);
        check_outline(s, shapes + i, 2, widths[i]);
    }
    s->frame.display_scale = 3.75f;
    check_outline(s, shapes, 1, 128);
    stage_close(s);
}

TEST(the_line_is_closed_round_a_flat_shaded_cube_a_torus_and_a_cut_out_disc) {
    stage *s = stage_open(&(stage_desc){.camera = front});
    check_outline(s, &(solid){SOLID_BOX, {0, 0, 0}, {1.5f, 1.5f, 1.5f}, {20, 30, 0}, {0, 0, 1}}, 1, 5);
    check_outline(s, &(solid){SOLID_TORUS, {0, 0, 0}, {3, 3, 3}, {30, 0, 0}, {0, 0, 1}}, 1, 5);
    check_outline(s, &(solid){SOLID_DISC, {0, 0, 0}, {2, 2}, .color = {0, 0, 1}}, 1, 5);
    check_outline(s, &(solid){SOLID_BOX, {0, 0, 0}, {-1, 2, 1}, .color = {0, 0, 1}, .bend = 0.8f}, 1, 24);
    stage_close(s);
}

TEST(display_scale_and_a_resize_are_right_on_the_first_frame) {
    stage *s = stage_open(&(stage_desc){.camera = front});
    check_outline(s, &ball, 1, 6);
    const int sizes[][3] = {{321, 243, 2}, {97, 61, 1}, {64, 300, 2}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        s->desc.width = sizes[i][0];
        s->desc.height = sizes[i][1];
        s->frame.display_scale = sizes[i][2];
        stage_resize(s);
        check_outline(s, &ball, 1, 6);
    }
    stage_close(s);
}

TEST(nothing_is_drawn_along_the_edge_that_cuts_a_subject_off) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    solid shapes[] = {pixel_box(s, -30, -30, 70, 70, 0), pixel_box(s, 130, 100, 70, 70, 0)};
    shapes[0].color[2] = shapes[1].color[2] = 1;
    check_outline(s, shapes, 2, 4);
    check_outline(s, shapes, 2, 30);
    stage_close(s);
}

TEST(two_touching_tiles_in_a_group_have_no_seam) {
    stage *s = stage_open(&(stage_desc){.camera = {{1, 4, 4}}});
    const solid tiles[] = {{SOLID_QUAD, {-0.5f, 0, 0}, {1, 1}, {90, 0, 0}, {0, 0, 1}},
                           {SOLID_QUAD, {0.5f, 0, 0}, {1, 1}, {90, 0, 0}, {0, 0, 1}}};
    check_outline(s, tiles, 2, 3);
    stage_close(s);
}

TEST(a_glow_fades_steadily_to_nothing_at_its_width) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    const solid box = pixel_box(s, 20, 40, 40, 40, 0);
    dfx_style style = outline_style(2);
    style.glow_width = 30;
    picture shot = shoot(s, &style, &box, 1, 1);
    assert_int_equal(picture_rgb(shot, 61, 60), GREEN);
    assert_between(picture_at(shot, 62, 60)[GREEN_CHANNEL], 100, 200);
    for (int x = 62; x < 92; x++) {
        assert_between(picture_at(shot, x, 60)[GREEN_CHANNEL] - picture_at(shot, x + 1, 60)[GREEN_CHANNEL], 0, 20);
    }
    assert_true(picture_at(shot, 80, 60)[GREEN_CHANNEL] > 0);
    assert_int_equal(picture_rgb(shot, 92, 60), BLACK);
    stage_close(s);
}

/* A wall `gap` in front of a square covers its left half. Each colour of line must keep to its side. */
static void check_wall_cuts_the_line(stage_desc desc, float distance, float gap, float min_gap) {
    desc.camera = (lens){{0, 0, distance}, .fov = glm_deg(2 * atanf(2 / distance))};
    const solid shapes[] = {{SOLID_QUAD, {0, 0, 0}, {2, 2}, .color = {0, 0, 1}},
                            {SOLID_QUAD, {-10, 0, gap}, {20, 20}, .color = {1, 1, 1}}};
    stage *s = stage_open(&desc);
    dfx_style style = outline_style(8);
    style.min_gap = min_gap;
    picture whole = shoot(s, &style, shapes, 1, 1);
    picture both = shoot(s, &style, shapes, 1, 2);
    style.hidden_outline_color[3] = 0;
    picture visible_only = shoot(s, &style, shapes, 1, 2);
    EACH_PIXEL(both) {
        bool on_wall = x < 80;
        if (picture_rgb(whole, x, y) == GREEN) {
            assert_int_equal(picture_rgb(both, x, y), on_wall ? RED : GREEN);
        }
        assert_int_equal(picture_rgb(visible_only, x, y), on_wall ? WHITE : picture_rgb(whole, x, y));
    }
    stage_close(s);
}

TEST(a_wall_cuts_the_line_at_every_distance) {
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        check_wall_cuts_the_line((stage_desc){.depth = depth}, 3, 1, 0);
        check_wall_cuts_the_line((stage_desc){.depth = depth}, 30, 1, 0);
        check_wall_cuts_the_line((stage_desc){.depth = depth}, 300, 1, 0);
    }
}

TEST(four_steps_of_the_depth_buffer_are_enough) {
    /* Stored depth is about 1 - near / distance, so a step is distance^2 / near / 2^bits. */
    for (int distance = 20; distance <= 80; distance += 15) {
        float step = distance * distance / 0.1f / 0x1p16f;
        check_wall_cuts_the_line((stage_desc){.depth_format = GL_DEPTH_COMPONENT16}, distance, 4 * step, 0);
    }
    for (int distance = 300; distance <= 900; distance += 150) {
        check_wall_cuts_the_line((stage_desc){0}, distance, 4 * distance * distance / 0.1f / 0x1p24f, 0);
    }
}

TEST(the_line_does_not_bleed_onto_a_wall_beside_a_visible_subject) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    const solid shapes[] = {pixel_box(s, 60, 40, 40, 40, 0), pixel_box(s, 0, 0, 57, 120, 20)};
    dfx_style style = outline_style(10);
    picture shot = shoot(s, &style, shapes, 1, 2);
    for (int x = 50; x < 60; x++) {
        assert_int_equal(picture_rgb(shot, x, 60), x < 57 ? RED : GREEN);
    }
    stage_close(s);
}

static void check_floor_spares_the_line(stage_desc desc, float distance, float height, float width) {
    desc.camera = (lens){{0, 0.4f + height, distance},
                         {0, 0.4f, 0},
                         .fov = glm_deg(2 * atanf(1.2f / distance)),
                         .near = distance > 100 ? 1 : 0.1f};
    const solid shapes[] = {{SOLID_BOX, {0, 0.47f, 0}, {0.6f, 1, 0.4f}, {0, 25, 0}, {0, 0, 1}},
                            {SOLID_BOX, {0, -0.5f, 0}, {60, 1, 60}}};
    stage *s = stage_open(&desc);
    dfx_style style = outline_style(width);
    picture plain = shoot_plain(s, shapes, 2);
    picture shot = shoot(s, &style, shapes, 1, 2);
    double *distances = distances_to(plain, BLUE);
    int gaps = 0;
    EACH_PIXEL(shot) {
        double away = distances[y * shot.width + x];
        bool green = picture_rgb(shot, x, y) == GREEN;
        gaps += away == 1 && !green;
        if (picture_at(shot, x, y)[RED_CHANNEL] || (away >= 2 && away <= width - 1 && !green) ||
            (away > width + 1.5 && green)) {
            picture_keep(shot, "eaten_outline");
            fail_msg("from %g m, pixel %d, %d is %06X", distance, x, y, picture_rgb(shot, x, y));
        }
    }
    /* The 35 pixels along the floor may be blended by MSAA, or, from afar, lie within the depth buffer's rounding. */
    assert_between(gaps, 0, desc.samples > 1 || distance > 2 ? INFINITY : 17);
    free(distances);
    stage_close(s);
}

TEST(the_floor_neither_eats_the_line_nor_lets_it_trace_sunk_feet) {
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        const stage_desc desc = {.depth = depth, .samples = depth == DEPTH_REVERSED ? 4 : 1};
        float width = depth % 2 ? 4 : 22;
        check_floor_spares_the_line(desc, 2, 0.73f, width);
        check_floor_spares_the_line(desc, 20, 7.3f, width);
        check_floor_spares_the_line(desc, 200, 73, width);
        check_floor_spares_the_line(desc, 20, 1.3f, width);
    }
    check_floor_spares_the_line((stage_desc){.depth_format = GL_DEPTH_COMPONENT16}, 10, 3.6f, 8);
}

TEST(a_weapon_held_across_the_body_gets_no_line_along_it) {
    stage *s = stage_open(&(stage_desc){.camera = front});
    const solid shapes[] = {{SOLID_BOX, .size = {2, 2, 1}, .color = {0, 0, 1}},
                            {SOLID_BOX, {0, 0, 0.53f}, {1.5f, 0.3f, 0.04f}, {0, 0, 30}, {0, 0, 1}}};
    const dfx_style style = outline_style(4);
    assert_int_equal(picture_differences(shoot(s, &style, shapes, 1, 2), shoot(s, &style, shapes, 1, 1), 0), 0);
    stage_close(s);
}

TEST(the_line_stands_still_under_taa_jitter) {
    stage *s = stage_open(&(stage_desc){.camera = front});
    solid shapes[] = {ball, {SOLID_BOX, {0, 0, -3}, {20, 20, 1}}};
    shapes[0].color[2] = 0;
    dfx_style style = outline_style(3);
    memcpy(style.fill_color, red_fill.fill_color, sizeof style.fill_color);
    s->frame.flags = DFX_FRAME_OFFSET_DEPTH;
    picture still = shoot(s, &style, shapes, 1, 2);
    for (int i = 0; i < 8; i++) {
        s->desc.camera.shift[0] = (i * 5 % 8 + 0.5f) / 8 - 0.5f;
        s->desc.camera.shift[1] = (i + 0.5f) / 8 - 0.5f;
        stage_clear(s);
        stage_draw(s, shapes, 2);
        lens_describe(&front, DEPTH_STANDARD, &s->frame);
        stage_begin_frame(s);
        stage_mark(s, &style, shapes, 1, 0);
        assert_ok(stage_end_frame(s));
        assert_int_equal(picture_differences(stage_read(s), still, 0), 0);
    }
    stage_close(s);
}

TEST(a_black_line_shows_on_white_and_leaves_a_transparent_target_transparent_elsewhere) {
    const dfx_style style = {.size = sizeof style, .outline_color = {0, 0, 0, 1}, .outline_width = 3};
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120), .background = {1, 1, 1, 1}});
    solid box = pixel_box(s, 60, 40, 40, 40, 0);
    box.color[2] = 1;
    assert_int_equal(picture_rgb(shoot(s, &style, &box, 1, 1), 58, 60), BLACK);
    memset(s->desc.background, 0, sizeof s->desc.background);
    picture plain = shoot_plain(s, &box, 1);
    picture shot = shoot(s, &style, &box, 1, 1);
    for (int i = 3; i < 160 * 120 * 4; i += 4) {
        shot.bytes[i] -= plain.bytes[i];
    }
    assert_outlined(shot, plain, BLUE, 3, 3, ON_WHOLE_PIXELS);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_matches_a_brute_force_distance),
        cmocka_unit_test(the_line_is_closed_round_a_flat_shaded_cube_a_torus_and_a_cut_out_disc),
        cmocka_unit_test(display_scale_and_a_resize_are_right_on_the_first_frame),
        cmocka_unit_test(nothing_is_drawn_along_the_edge_that_cuts_a_subject_off),
        cmocka_unit_test(two_touching_tiles_in_a_group_have_no_seam),
        cmocka_unit_test(a_glow_fades_steadily_to_nothing_at_its_width),
        cmocka_unit_test(a_wall_cuts_the_line_at_every_distance),
        cmocka_unit_test(four_steps_of_the_depth_buffer_are_enough),
        cmocka_unit_test(the_line_does_not_bleed_onto_a_wall_beside_a_visible_subject),
        cmocka_unit_test(the_floor_neither_eats_the_line_nor_lets_it_trace_sunk_feet),
        cmocka_unit_test(a_weapon_held_across_the_body_gets_no_line_along_it),
        cmocka_unit_test(the_line_stands_still_under_taa_jitter),
        cmocka_unit_test(a_black_line_shows_on_white_and_leaves_a_transparent_target_transparent_elsewhere),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
