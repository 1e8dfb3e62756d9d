/* The gap, against geometry. Surfaces are black and overlap is white, so red is 255 * (1 - gap / distance). */
#include "overlap/pool.h"

static const lens from_above = {.position = {0, 10, 0}};
static const lens from_the_side = {.position = {1, 3, 6}};

static double gap_by_rays(const stage *s, const solid *scene, int count, solid surface, dfx_measure measure, int x,
                          int y) {
    const ray line = lens_ray(&s->desc.camera, s->frame.viewport[2], s->frame.viewport[3], x + 0.5, y + 0.5);
    const double *direction = line.direction;
    const double per_depth[] = {[DFX_MEASURE_VIEW] = 1,
                                [DFX_MEASURE_RAY] = hypot(hypot(direction[0], direction[1]), direction[2]),
                                [DFX_MEASURE_VERTICAL] = fabs(direction[1])};
    const double gap = solid_cast(scene, count, line) - solid_cast(&surface, 1, line);
    return gap >= 0 ? gap * per_depth[measure] : INFINITY;
}

/* The scene is black too. A few pixels may differ, where rays and the rasteriser disagree about an edge. */
static void expect_gaps(stage *s, const solid *scene, int count, solid surface, dfx_overlap overlap, int tolerance) {
    pool_begin(s, scene, count);
    const picture shot = pool_draw(s, surface, &overlap);
    const int32_t *box = s->frame.viewport;
    int wrong = 0;
    int shaded = 0;
    for (int y = 0; y < box[3]; y++) {
        for (int x = 0; x < box[2]; x++) {
            const double gap = gap_by_rays(s, scene, count, surface, overlap.measure, x, y);
            const double expected = 255 * fmax(0, 1 - gap / overlap.distance);
            wrong += fabs(red_at(shot, box[0] + x, box[1] + y) - expected) > tolerance;
            shaded += expected > 20;
        }
    }
    assert_between(shaded, 150, box[2] * box[3]);
    assert_between(wrong, 0, 3 + shaded / 100.0);
}

TEST(water_half_a_metre_over_a_floor_reads_half_a_metre) {
    const solid floor = level(0, 40);
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 10, 0}, .ortho_height = 8.0f * orthographic}});
        for (dfx_measure measure = DFX_MEASURE_VIEW; measure <= DFX_MEASURE_VERTICAL; measure++) {
            const dfx_overlap overlap = white_within(1, measure);
            pool_begin(s, &floor, 1);
            const picture shot = pool_draw_as(s, "vec4(dfx_overlap_gap())", level(0.5f, 40), &overlap);
            assert_near(red_at(shot, 80, 60) / 255.0, 0.5, 0.004);
            /* The corner's ray leans by 0.549 and 0.411, so it is 1.213 times as long. */
            const double lean = measure == DFX_MEASURE_RAY && !orthographic ? 1.213 : 1;
            assert_near(red_at(shot, 0, 0) / 255.0, 0.5 * lean, 0.004);
        }
        stage_close(s);
    }
}

static void expect_half_sunk_box(stage_desc desc, int tolerance) {
    const solid box = {SOLID_BOX, .size = {2, 2, 2}, .rotation = {0, 30, 10}};
    stage *s = stage_open(&desc);
    for (dfx_measure measure = DFX_MEASURE_VIEW; measure <= DFX_MEASURE_VERTICAL; measure++) {
        expect_gaps(s, &box, 1, level(0, 9), white_within(1.5f, measure), tolerance);
    }
    stage_close(s);
}

TEST(a_half_sunk_box_has_the_same_band_under_every_depth_convention) {
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        expect_half_sunk_box((stage_desc){.camera = from_the_side, .depth = depth}, 2);
    }
    expect_half_sunk_box((stage_desc){.camera = from_the_side, .depth_format = GL_DEPTH24_STENCIL8}, 2);
    /* Half a step of 16 bits is 5 mm at 8 m. */
    expect_half_sunk_box((stage_desc){.camera = from_the_side, .depth_format = GL_DEPTH_COMPONENT16}, 3);
}

TEST(a_half_sunk_box_has_the_same_band_under_every_camera) {
    const lens cameras[] = {{.position = {1, 3, 6}, .oblique = 0.3f},
                            {.position = {1, 3, 6}, .ortho_height = 5},
                            {.position = {1, 3, 6}, .left_handed = true},
                            {.position = {1, 3, 6}, .shift = {25, -15}},
                            {.position = {1, -3, 6}}};
    for (int i = 0; i < COUNT_OF(cameras); i++) {
        expect_half_sunk_box((stage_desc){.camera = cameras[i]}, 2);
        expect_half_sunk_box((stage_desc){.camera = cameras[i], .depth = DEPTH_REVERSED}, 2);
    }
}

TEST(nothing_shows_against_the_sky_even_beside_the_far_plane) {
    const solid pane = {SOLID_QUAD, .size = {50, 50}};
    const dfx_overlap overlap = white_within(1e6f, DFX_MEASURE_VIEW);
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        stage *s = stage_open(
            &(stage_desc){.camera = {.position = {0, 0, 9.9f}, .far = 10}, .depth = depth, .background = {0, 0, 1, 1}});
        pool_begin(s, NULL, 0);
        assert_int_equal(picture_count(pool_draw(s, pane, &overlap), 0x000000), 160 * 120);
        stage_close(s);
    }
}

TEST(the_vertical_measure_gives_a_beach_the_same_band_from_every_angle) {
    /* It falls towards +Z, and is 0.5 m under water 1.374 m out. */
    const solid beach = {SOLID_QUAD, .size = {30, 30}, .rotation = {-70}};
    const dfx_overlap overlap = white_within(0.5f, DFX_MEASURE_VERTICAL);
    const float angles[] = {10, 45, 90};
    for (int i = 0; i < COUNT_OF(angles); i++) {
        const float up = glm_rad(angles[i]);
        const lens camera = {.position = {0, 10 * sinf(up), angles[i] < 90 ? 10 * cosf(up) : 0}, .fov = 24};
        stage *s = stage_open(&(stage_desc){.width = 40, .height = 400, .camera = camera});
        pool_begin(s, &beach, 1);
        const picture shot = pool_draw(s, level(0, 30), &overlap);
        for (int quarter = 1; quarter <= 5; quarter++) {
            const float out = 1.374f * (float)quarter / 4;
            assert_near(seen_at(s, shot, 0, -0.364f * out, out)[0], fmax(0, 255 - 63.75 * quarter), 4);
        }
        stage_close(s);
    }
}

TEST(a_pole_above_deep_water_makes_no_foam) {
    const solid scene[] = {level(-20, 200), {SOLID_BOX, .position = {0, 3, 0}, .size = {0.3f, 2, 0.3f}}};
    stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 8, 6}, .target = {0, 2, 0}}});
    for (int trial = 0; trial < 6; trial++) {
        const dfx_overlap overlap = white_within(5, trial % 3);
        pool_begin(s, scene, COUNT_OF(scene));
        /* With no depth test the water is drawn over the pole too, where its gap is negative. */
        stage_set_depth_test(s, trial < 3 ? GL_LESS : GL_NONE);
        assert_int_equal(picture_count(pool_draw(s, level(0, 200), &overlap), 0x000000), 160 * 120);
    }
    stage_close(s);
}

/* Returns how many pixels lie strictly between the bar's red and the water's, and fails on any outside them. */
static int blended_edge_pixels(float floor_y, float bar_red, int water_red) {
    const solid scene[] = {level(floor_y, 200),
                           {SOLID_BOX, {0, 0.3f, 0}, {20, 0.1f, 0.5f}, {0, 17, 0}, {bar_red, 0, 0, 1}}};
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VERTICAL);
    solid water = level(0, 200);
    water.color[0] = 0.2f;
    stage *s = stage_open(&(stage_desc){.camera = from_above, .samples = 4});
    pool_begin(s, scene, COUNT_OF(scene));
    const picture shot = pool_draw(s, water, &overlap);
    const double low = fmin(255 * bar_red, water_red);
    const double high = fmax(255 * bar_red, water_red);
    int blended = 0;
    for (int i = 0; i < 160 * 100; i++) {
        const int red = red_at(shot, i % 160, 10 + i / 160);
        assert_between(red, low - 1, high + 1);
        blended += red > low + 1 && red < high - 1;
    }
    stage_close(s);
    return blended;
}

TEST(msaa_leaves_no_bright_fringe_round_a_bar_before_deep_water) {
    assert_between(blended_edge_pixels(-20, 0, 51), 100, 700);
}

TEST(msaa_leaves_no_dark_fringe_round_a_bar_before_foam) {
    /* 0.25 m deep: 0.2 + 0.75 * 0.8 = 0.8. */
    assert_between(blended_edge_pixels(-0.25f, 1, 204), 100, 700);
}

TEST(a_fish_that_is_left_out_makes_no_foam) {
    const solid scene[] = {level(-20, 200), {SOLID_BOX, .position = {-2, -0.6f, 0}, .size = {1, 1, 1}}};
    const solid fish = {SOLID_BOX, .position = {2, -0.6f, 0}, .size = {1, 1, 1}};
    const dfx_overlap overlap = white_within(0.5f, DFX_MEASURE_VERTICAL);
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    pool_begin(s, scene, COUNT_OF(scene));
    stage_draw(s, &fish, 1);
    assert_ok(stage_snapshot_left_out(s));
    const picture shot = pool_draw(s, level(0, 200), &overlap);
    assert_near(seen_at(s, shot, -2, -0.1f, 0)[0], 255 * 0.8, 1);
    assert_int_equal(seen_at(s, shot, 2, -0.1f, 0)[0], 0);
    stage_close(s);
}

TEST(a_shield_has_the_same_ring_opaque_and_blended) {
    const solid floor = level(0, 40);
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_RAY);
    solid shield = {SOLID_BALL, .size = {4, 4, 4}, .color = {0, 0, 0, 1}};
    stage *s = stage_open(&(stage_desc){.camera = from_the_side});
    /* Opaque, it writes depth while it reads the snapshot. Its facets lie up to 5 mm inside the sphere. */
    expect_gaps(s, &floor, 1, shield, white_within(3, DFX_MEASURE_VERTICAL), 6);
    picture shots[2];
    for (int i = 0; i < 2; i++) {
        shield.color[3] = i ? 0.99f : 1;
        pool_begin(s, &floor, 1);
        /* Its own depth keeps its far side out of both pictures. */
        stage_draw(s, &(solid){SOLID_BALL, .size = {4, 4, 4}}, 1);
        stage_set_depth_test(s, GL_LEQUAL);
        shots[i] = pool_draw(s, shield, &overlap);
    }
    assert_between(seen_at(s, shots[0], 0, 0.08f, 2)[0], 200, 255);
    assert_int_equal(picture_differences(shots[0], shots[1], 3), 0);
    stage_close(s);
}

TEST(a_box_of_water_is_measured_through_each_face) {
    const solid scene[] = {level(0, 40), {SOLID_BOX, .position = {0, 1, 0}, .size = {1, 1, 1}, .rotation = {0, 40}}};
    const solid tank = {SOLID_BOX, .position = {0, 0.9f, 0}, .size = {3, 2, 3}};
    stage *s = stage_open(&(stage_desc){.camera = from_the_side});
    expect_gaps(s, scene, COUNT_OF(scene), tank, white_within(4, DFX_MEASURE_RAY), 2);
    stage_close(s);
}

TEST(a_surface_that_lies_on_the_scene_has_a_gap_of_zero_everywhere) {
    const solid floor = level(0, 400);
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VERTICAL);
    for (int coarse = 0; coarse < 2; coarse++) {
        stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 6, 3}},
                                            .depth_format = coarse ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24});
        pool_begin(s, &floor, 1);
        stage_set_depth_test(s, GL_LEQUAL);
        const picture shot = pool_draw(s, floor, &overlap);
        for (int i = 0; i < 160 * 120; i++) {
            assert_between(red_at(shot, i % 160, i / 160), 252, 255);
        }
        stage_close(s);
    }
}

TEST(each_viewport_of_a_split_screen_has_its_own_camera) {
    const solid box = {SOLID_BOX, .size = {2, 2, 2}};
    stage *s = stage_open(&(stage_desc){.width = 240, .height = 140, .camera = from_the_side});
    for (int side = 0; side < 2; side++) {
        memcpy(s->frame.viewport, (int32_t[]){117 * side, 19 * side, 117, 120}, sizeof s->frame.viewport);
        s->desc.camera.position[0] = side ? -4 : 1;
        expect_gaps(s, &box, 1, level(0, 9), white_within(1.5f, DFX_MEASURE_RAY), 2);
    }
    stage_close(s);
}

TEST(a_resize_is_right_on_its_first_frame) {
    const solid box = {SOLID_BOX, .size = {2, 2, 2}};
    const int widths[] = {120, 260, 90};
    stage *s = stage_open(&(stage_desc){.camera = from_the_side});
    for (int i = 0; i < COUNT_OF(widths); i++) {
        s->desc.width = s->desc.height = widths[i];
        stage_resize(s);
        expect_gaps(s, &box, 1, level(0, 9), white_within(1.5f, DFX_MEASURE_VERTICAL), 2);
    }
    stage_close(s);
}

TEST(the_vertical_may_be_any_axis) {
    const solid wall = {SOLID_QUAD, .size = {80, 80}};
    const solid pane = {SOLID_QUAD, .position = {0, 0, 0.25f}, .size = {80, 80}};
    dfx_overlap overlap = white_within(1, DFX_MEASURE_VERTICAL);
    overlap.up[2] = 9.8f;
    stage *s = stage_open(&(stage_desc){.camera = from_the_side});
    pool_begin(s, &wall, 1);
    const picture shot = pool_draw(s, pane, &overlap);
    assert_near(red_at(shot, 5, 5), 255 * 0.75, 1);
    assert_near(red_at(shot, 150, 110), 255 * 0.75, 1);
    stage_close(s);
}

TEST(with_no_scene_depth_the_windows_own_is_used) {
    ONLY_ON_GL();
    const solid box = {SOLID_BOX, .size = {2, 2, 2}};
    stage *s = stage_open(&(stage_desc){.camera = from_the_side});
    s->scene = s->frame.target = s->frame.scene_depth = 0;
    const GLuint target = s->target;
    s->target = 0;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT); /* Mesa ignores glClearBufferfv on this window */
    expect_gaps(s, &box, 1, level(0, 9), white_within(1.5f, DFX_MEASURE_VIEW), 2);
    s->target = target;
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_half_a_metre_over_a_floor_reads_half_a_metre),
        cmocka_unit_test(a_half_sunk_box_has_the_same_band_under_every_depth_convention),
        cmocka_unit_test(a_half_sunk_box_has_the_same_band_under_every_camera),
        cmocka_unit_test(nothing_shows_against_the_sky_even_beside_the_far_plane),
        cmocka_unit_test(the_vertical_measure_gives_a_beach_the_same_band_from_every_angle),
        cmocka_unit_test(a_pole_above_deep_water_makes_no_foam),
        cmocka_unit_test(msaa_leaves_no_bright_fringe_round_a_bar_before_deep_water),
        cmocka_unit_test(msaa_leaves_no_dark_fringe_round_a_bar_before_foam),
        cmocka_unit_test(a_fish_that_is_left_out_makes_no_foam),
        cmocka_unit_test(a_shield_has_the_same_ring_opaque_and_blended),
        cmocka_unit_test(a_box_of_water_is_measured_through_each_face),
        cmocka_unit_test(a_surface_that_lies_on_the_scene_has_a_gap_of_zero_everywhere),
        cmocka_unit_test(each_viewport_of_a_split_screen_has_its_own_camera),
        cmocka_unit_test(a_resize_is_right_on_its_first_frame),
        cmocka_unit_test(the_vertical_may_be_any_axis),
        cmocka_unit_test(with_no_scene_depth_the_windows_own_is_used),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
