/* What each preset promises. */
#include "overlap/pool.h"

static const lens from_above = {.position = {0, 10, 0}, .ortho_height = 6};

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

/* It falls by 1 in 4 towards +X, from a shore at x = -3. */
static picture water_on_a_beach(stage *s, const dfx_overlap *water) {
    const solid beach = {SOLID_BOX, .position = {-3.1213f, -0.4851f, 0}, .size = {40, 1, 40},
                         .rotation = {0, 0, -14.036f}};
    pool_begin(s, &beach, 1);
    return draw_preset(s, level(0, 200), water);
}

/* The share of foam in a band of the picture, from_above. */
static double foam_between(picture shot, double left, double right) {
    const int first = (int)(80 + 20 * left), last = (int)(80 + 20 * right);
    int count = 0;
    for (int i = 0; i < (last - first) * 120; i++) {
        count += red_at(shot, first + i / 120, i % 120) > 128;
    }
    return count / (120.0 * (last - first));
}

TEST(water_is_white_at_the_shore_broken_further_out_and_blue_past_a_metre) {
    const dfx_overlap water = preset(DFX_OVERLAP_WATER);
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    const picture shot = water_on_a_beach(s, &water);
    assert_between(foam_between(shot, -2.95, -2.8), 1, 1);
    assert_between(foam_between(shot, -2.4, -1.9), 0.2, 0.9);
    assert_between(foam_between(shot, -1.7, -1), 0.001, 0.2);
    assert_between(foam_between(shot, 1, 4), 0, 0);
    const picture deep = water_over(s, 60, &water);
    for (int channel = 0; channel < 3; channel++) {
        assert_near(mean(deep, channel), water.base_color[channel], 0.004);
    }
    assert_true(water.base_color[2] > 2 * water.base_color[1]);
    stage_close(s);
}

TEST(a_level_pond_has_foam_only_round_what_breaks_its_surface) {
    const dfx_overlap water = preset(DFX_OVERLAP_WATER);
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    const float depths[] = {0.03f, 0.1f, 0.4f, 0.9f};
    for (int i = 0; i < COUNT_OF(depths); i++) {
        const solid pond[] = {level(-depths[i], 200),
                              {SOLID_BALL, .position = {-2.55f, -0.3f, 0}, .size = {2.6f, 1, 30}}};
        pool_begin(s, pond, COUNT_OF(pond));
        const picture shot = draw_preset(s, level(0, 200), &water);
        assert_between(foam_between(shot, -1.5, -1.3), 0.3, 1);
        assert_between(foam_between(shot, -0.7, 4), 0, 0);
    }
    stage_close(s);
}

TEST(foam_moves_with_time_and_only_with_time) {
    dfx_overlap water = preset(DFX_OVERLAP_WATER);
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    const picture first = water_on_a_beach(s, &water);
    assert_int_equal(picture_differences(first, water_on_a_beach(s, &water), 0), 0);
    water.time = 1 / 60.0f;
    assert_between(picture_differences(first, water_on_a_beach(s, &water), 64), 0, 0.003 * 160 * 120);
    water.time = 2;
    assert_between(picture_differences(first, water_on_a_beach(s, &water), 64), 0.03 * 160 * 120, 160 * 120);
    stage_close(s);
}

TEST(a_glint_fades_over_several_pixels) {
    const dfx_overlap water = preset(DFX_OVERLAP_WATER);
    /* Pixels of 1 cm, with the sun's mirror image in the middle. */
    stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 10, 0}, .ortho_height = 1.2f}});
    pool_begin(s, NULL, 0);
    const char *glints = "dfx_overlap_shine(vec4(0, 0, 0, 1), vec3(0, 1, 0), vec3(0, 1, 0), vec3(0.6), vec3(0))";
    const picture shot = pool_draw_as(s, glints, level(0, 200), &water);
    int brightest = 0;
    for (int i = 0; i < 159 * 119; i++) {
        const int x = i % 159, y = i / 159, here = red_at(shot, x, y);
        brightest = here > brightest ? here : brightest;
        assert_near(red_at(shot, x + 1, y), here, 255 / 3.0);
        assert_near(red_at(shot, x, y + 1), here, 255 / 3.0);
    }
    assert_between(brightest, 150, 254);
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
    /* Lace has holes, so it is counted at every pixel of two strips that lead away from the post. */
    for (int step = 0; step < 100; step++) {
        beside += seen_at(s, shot, step & 1 ? 0.52f : -0.52f, 0, 0.4f + 0.0045f * (float)step)[0] > 60;
        assert_between(seen_at(s, shot, step & 1 ? 1.3f : -1.3f, 0, 0.01f * (float)step)[0], 0, 2);
    }
    assert_between(beside, 30, 100);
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
        assert_ok(second ? stage_snapshot_left_out(s) : DFX_OK);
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
        cmocka_unit_test(a_level_pond_has_foam_only_round_what_breaks_its_surface),
        cmocka_unit_test(a_glint_fades_over_several_pixels),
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
