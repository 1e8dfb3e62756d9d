/* Scene depth of another size than the target, as with an upscaler or dynamic resolution. */
#include "targets/effects.h"

static const int32_t whole[4] = {0, 0, STAGE_WIDTH, STAGE_HEIGHT};
static const int32_t parts[][4] = {{0, 0, 80, 60}, {7, 3, 107, 80}, {90, 70, 54, 40}};
static const lens camera = {{0, 2, 4}, {0, 0.6f, 0}};
static const dfx_style style = {sizeof style, {1, 0, 0, 1}};

/* A figure with an arm before its body and its feet in the floor, then the floor, and a wall before a part of it. */
static const solid scene[] = {{SOLID_BALL, {0, 0.7f, 0}, {1.4f, 1.6f, 1}, .color = {0, 0, 1}},
                              {SOLID_BOX, {-0.3f, 0.8f, 0.9f}, {0.9f, 0.25f, 0.2f}, {0, 0, 30}, {0, 0, 1}},
                              {SOLID_BOX, {0, -0.5f, 0}, {30, 1, 30}, .color = {0, 0.3f, 0}},
                              {SOLID_BOX, {0.9f, 0.8f, 1.5f}, {1.4f, 2, 0.1f}, {0, 0, 8}, {0, 1, 1}}};

/* Leaves the frame with the whole viewport, and its depth in `part`. */
static void draw_small(stage *s, const int32_t part[4], const solid *shapes, int count) {
    memcpy(s->frame.viewport, whole, sizeof whole);
    stage_clear(s);
    memcpy(s->frame.viewport, part, sizeof whole);
    const dfx_gl_frame before = s->frame;
    stage_clear(s);
    s->frame = before; /* the same projection, whatever the part's shape */
    stage_draw(s, shapes, count);
    memcpy(s->frame.depth_viewport, part, sizeof whole);
    memcpy(s->frame.viewport, whole, sizeof whole);
}

static picture fill(stage *s) {
    stage_begin_frame(s);
    stage_mark(s, &style, scene, 2, 0);
    assert_ok(stage_end_frame(s));
    return stage_read(s);
}

static bool is_hidden(const stage *s, int x, int y) {
    const double figure = stage_cast(s, scene, 2, x, y);
    return isfinite(figure) && stage_cast(s, &scene[3], 1, x, y) < figure && figure < stage_cast(s, &scene[2], 1, x, y);
}

/* Further than two pixels from the edge of what the wall hides, each pixel is right. */
static void assert_filled(const stage *s, picture shot) {
    int filled = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++) {
        for (int x = 0; x < STAGE_WIDTH; x++) {
            int hidden = 0;
            for (int i = 0; i < 9; i++) {
                hidden += is_hidden(s, x + i % 3 * 2 - 2, y + i / 3 * 2 - 2);
            }
            const uint8_t red = picture_at(shot, x, y)[0];
            /* Behind the wall, the sunk feet are hidden too. */
            const bool is_walled = isfinite(stage_cast(s, &scene[3], 1, x + 2, y));
            if ((hidden == 9 && red != 255) || (hidden == 0 && red != 0 && !is_walled)) {
                picture_keep(shot, "upscaled");
                fail_msg("pixel %d, %d has red %d", x, y, red);
            }
            filled += red > 127;
        }
    }
    assert_between(filled, 350, 900);
}

TEST(a_fill_is_right_with_depth_down_to_a_third_of_the_size) {
    for (int i = 0; i < 3; i++) {
        const depth_kind depths[] = {DEPTH_STANDARD, DEPTH_REVERSED_ZERO_TO_ONE, DEPTH_LOG};
        stage *s = stage_open(&(stage_desc){.camera = camera, .depth = depths[i], .state_mode = i % 2});
        for (int part = 0; part < COUNT_OF(parts); part++) {
            draw_small(s, parts[part], scene, COUNT_OF(scene));
            assert_filled(s, fill(s));
        }
        stage_close(s);
    }
}

TEST(depth_that_cannot_be_sampled_is_scaled_too) {
    for (int samples = 0; samples <= 4; samples += 4) {
        stage *s = stage_open(&(stage_desc){.camera = camera, .samples = samples});
        s->frame.scene_depth = 0;
        draw_small(s, parts[1], scene, COUNT_OF(scene));
        assert_filled(s, fill(s));
        stage_close(s);
    }
}

TEST(a_sloping_bed_gives_water_no_stairs) {
    const solid bed = {SOLID_BOX, {0, -1, 0}, {9, 0.2f, 9}, {8, 0, 12}, {0, 0, 0, 1}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    stage *s = y.stage;
    picture shots[1 + COUNT_OF(parts)];
    for (int i = 0; i < COUNT_OF(shots); i++) {
        s->frame.scene_depth = i % 2 ? 0 : s->depth;
        draw_small(s, i ? parts[i - 1] : whole, &bed, 1);
        assert_ok(stage_snapshot(s));
        if (!stage_is_vulkan()) {
            glViewport(0, 0, STAGE_WIDTH, STAGE_HEIGHT);
        }
        assert_ok(effect_draw(&y, READY_WATER));
        shots[i] = stage_read(s);
        assert_int_equal(picture_differences(shots[i], shots[0], 1), 0);
    }
    assert_between(abs(picture_at(shots[0], 10, 60)[1] - picture_at(shots[0], 150, 60)[1]), 30, 255);
    effects_close(&y);
}

TEST(a_smaller_texture_of_the_viewports_shape_needs_no_setting) {
    ONLY_ON_GL();
    stage *small = stage_open(&(stage_desc){80, 60, camera});
    stage_draw(small, scene, COUNT_OF(scene));
    stage *s = stage_open(&(stage_desc){.camera = camera});
    s->frame.scene_depth = small->depth;
    assert_filled(s, fill(s));

    memcpy(s->frame.depth_viewport, parts[1], sizeof whole);
    assert_int_equal(dfx_gl_begin_frame(s->fx, &s->frame), DFX_ERROR_ARGUMENT);
    dfx_gl_end_frame(s->fx);
    assert_contains(s->host.message, "depth_viewport reaches 114x83");
    stage_close(s);
    stage_close(small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fill_is_right_with_depth_down_to_a_third_of_the_size),
        cmocka_unit_test(depth_that_cannot_be_sampled_is_scaled_too),
        cmocka_unit_test(a_sloping_bed_gives_water_no_stairs),
        cmocka_unit_test(a_smaller_texture_of_the_viewports_shape_needs_no_setting),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
