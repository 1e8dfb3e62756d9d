/* What each preset promises. */
#include "overlap/pool.h"

static const lens from_above = {.position = {0, 10, 0}, .ortho_height = 6};

static dfx_overlap preset(dfx_overlap_preset which) {
    dfx_overlap overlap = {sizeof overlap};
    assert_ok(dfx_overlap_set_preset(&overlap, which));
    return overlap;
}

static picture draw_preset(stage *s, solid surface, const dfx_overlap *overlap) {
    surface.color[3] = 0.5f; /* turns blending on */
    return pool_draw_as(s, "dfx_overlap(dfx_overlap_base_color())", surface, overlap);
}

static double mean(picture shot, int channel) {
    double sum = 0;
    for (int i = 0; i < shot.width * shot.height; i++) {
        sum += shot.bytes[4 * i + channel];
    }
    return sum / (255.0 * shot.width * shot.height);
}

/* Over a black bed, red comes from foam alone, and a little from the light on the bed. */
static int foamy(picture shot) {
    int count = 0;
    for (int i = 0; i < shot.width * shot.height; i++) {
        count += shot.bytes[4 * i] > 128;
    }
    return count;
}

static picture water_over(stage *s, float depth, const dfx_overlap *water) {
    const solid bed = level(-depth, 200);
    pool_begin(s, &bed, 1);
    return draw_preset(s, level(0, 200), water);
}

TEST(water_is_white_at_the_shore_broken_further_out_and_blue_past_a_metre) {
    const dfx_overlap water = preset(DFX_OVERLAP_WATER);
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    assert_int_equal(picture_count(water_over(s, 0.03f, &water), 0xFFFFFF), 160 * 120);
    const int near = foamy(water_over(s, 0.25f, &water));
    const int far = foamy(water_over(s, 0.65f, &water));
    assert_between(near, 0.3 * 160 * 120, 0.95 * 160 * 120);
    assert_between(far, 0.01 * 160 * 120, near / 2.0);
    assert_int_equal(foamy(water_over(s, 1, &water)), 0);
    const picture deep = water_over(s, 60, &water);
    for (int channel = 0; channel < 3; channel++) {
        assert_near(mean(deep, channel), water.base_color[channel], 0.004);
    }
    assert_true(water.base_color[2] > 2 * water.base_color[1]);
    stage_close(s);
}

TEST(foam_moves_with_time_and_only_with_time) {
    dfx_overlap water = preset(DFX_OVERLAP_WATER);
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    const picture first = water_over(s, 0.35f, &water);
    assert_int_equal(picture_differences(first, water_over(s, 0.35f, &water), 0), 0);
    water.time = 1 / 60.0f;
    assert_between(picture_differences(first, water_over(s, 0.35f, &water), 64), 0, 0.01 * 160 * 120);
    water.time = 2;
    assert_between(picture_differences(first, water_over(s, 0.35f, &water), 64), 0.1 * 160 * 120, 160 * 120);
    stage_close(s);
}

TEST(water_hides_a_red_bed_by_its_thickness) {
    dfx_overlap water = preset(DFX_OVERLAP_WATER);
    memset(water.shallow_color, 0, sizeof water.shallow_color);
    water.base_color[0] = 0;
    water.clarity = 4;
    water.pattern_size = 0.01f; /* too fine to show */
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    for (int depth = 2; depth <= 8; depth *= 2) {
        solid bed = level((float)-depth, 200);
        bed.color[0] = 1;
        pool_begin(s, &bed, 1);
        assert_near(mean(draw_preset(s, level(0, 200), &water), 0), exp(-3.0 * depth / 4), 0.005);
    }
    stage_close(s);
}

TEST(foam_spreads_round_a_post_in_the_water_but_not_round_a_pole_above_it) {
    const dfx_overlap water = preset(DFX_OVERLAP_WATER);
    stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 5, 6}, .target = {0, 1, 0}}, .samples = 4});
    solid post = {SOLID_BOX, .size = {0.8f, 2, 0.8f}};
    pool_begin(s, &post, 1);
    picture shot = draw_preset(s, level(0, 200), &water);
    int beside = 0;
    for (int step = 0; step < 10; step++) {
        beside += seen_at(s, shot, step & 1 ? 0.52f : -0.52f, 0, 0.4f + 0.05f * (float)step)[0] > 60;
        assert_between(seen_at(s, shot, step & 1 ? 1.3f : -1.3f, 0, 0.1f * (float)step)[0], 0, 2);
    }
    assert_between(beside, 3, 10);
    post.position[1] = 3;
    pool_begin(s, &post, 1);
    shot = draw_preset(s, level(0, 200), &water);
    assert_between(mean(shot, 0), 0, water.base_color[0] + 0.001);
    assert_int_equal(foamy(shot), 0);
    stage_close(s);
}

TEST(the_side_of_a_box_of_water_has_no_foam_at_eye_level) {
    const solid wall = {SOLID_QUAD, .position = {0, 0, -3}, .size = {40, 40}};
    const dfx_overlap water = preset(DFX_OVERLAP_WATER);
    stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 0, 5}}});
    pool_begin(s, &wall, 1);
    assert_int_equal(foamy(draw_preset(s, (solid){SOLID_QUAD, .size = {40, 40}}, &water)), 0);
    stage_close(s);
}

TEST(a_fish_that_is_left_out_shows_clearly_after_the_second_snapshot) {
    const solid fish = {SOLID_BOX, {0, -0.6f, 0}, {20, 1, 20}, .color = {1, 0, 0, 1}};
    const dfx_overlap water = preset(DFX_OVERLAP_WATER);
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    for (int second = 1; second >= 0; second--) {
        pool_begin(s, NULL, 0);
        stage_draw(s, &fish, 1);
        assert_ok(second ? dfx_gl_snapshot_left_out(s->fx) : DFX_OK);
        const picture shot = draw_preset(s, level(0, 200), &water);
        assert_between(mean(shot, 0), second ? 0.6 : 0, second ? 0.9 : 0.01);
        assert_between(mean(shot, 1), 0, 0.2);
    }
    stage_close(s);
}

TEST(night_vision_goes_from_green_to_black_over_ten_metres) {
    const dfx_overlap goggles = preset(DFX_OVERLAP_NIGHT_VISION);
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    for (int metres = 3; metres <= 12; metres += 3) {
        const picture shot = water_over(s, (float)metres, &goggles);
        assert_near(mean(shot, 1), fmax(0, 1 - metres / 10.0), 0.01);
        assert_between(mean(shot, 0) + mean(shot, 2), 0, 0.1 * mean(shot, 1));
    }
    stage_close(s);
}

TEST(a_shield_draws_a_line_where_its_near_and_its_far_side_cut_the_floor) {
    const solid floor = level(0, 40);
    const dfx_overlap shield = preset(DFX_OVERLAP_SHIELD);
    stage *s = stage_open(&(stage_desc){.width = 480, .height = 360, .camera = {.position = {0, 4, 6}}});
    pool_begin(s, &floor, 1);
    const picture shot = draw_preset(s, (solid){SOLID_BALL, .size = {4, 4, 4}}, &shield);
    assert_between(seen_at(s, shot, 0, 0.04f, 1.99f)[1], 180, 255);
    assert_between(seen_at(s, shot, 0, 0.02f, -2)[1], 180, 255);
    assert_between(seen_at(s, shot, 0, 0, 0.5f)[1], 0, 110);
    assert_int_equal(seen_at(s, shot, 0, 0, 2.2f)[2], 0);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_is_white_at_the_shore_broken_further_out_and_blue_past_a_metre),
        cmocka_unit_test(foam_moves_with_time_and_only_with_time),
        cmocka_unit_test(water_hides_a_red_bed_by_its_thickness),
        cmocka_unit_test(foam_spreads_round_a_post_in_the_water_but_not_round_a_pole_above_it),
        cmocka_unit_test(the_side_of_a_box_of_water_has_no_foam_at_eye_level),
        cmocka_unit_test(a_fish_that_is_left_out_shows_clearly_after_the_second_snapshot),
        cmocka_unit_test(night_vision_goes_from_green_to_black_over_ten_metres),
        cmocka_unit_test(a_shield_draws_a_line_where_its_near_and_its_far_side_cut_the_floor),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
