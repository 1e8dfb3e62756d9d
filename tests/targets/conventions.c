/* A partial depth range, a 0..1 clip range that the frame does not mention, and an upper-left origin. */
#include "targets/effects.h"

static const float ranges[][2] = {{0.1f, 1}, {0, 0.9f}, {0.25f, 0.75f}};
static const solid foot = {SOLID_BOX, {0.4f, 0.6f, -0.5f}, {0.4f, 1, 0.3f}, .color = {1, 0, 0}};

static void assert_same(picture shot, picture expected) {
    assert_int_equal(picture_differences(shot, expected, 2), 0);
}

static void set_range(stage *s, const float range[2], bool is_told) {
    for (int end = 0; end < 2; end++) {
        s->desc.depth_range[end] = range[end];
        s->frame.depth_range[end] = is_told ? range[end] : 0;
    }
}

/* The ready ground's depth shows in a box that slopes through it. */
static picture shoot(yard *y, effect which) {
    effect_prepare(y, which);
    assert_ok(effect_draw(y, which));
    if (which == READY_GROUND) {
        stage_draw(y->stage, &(solid){SOLID_BOX, {0, 0.29f, 0}, {2, 0.02f, 1}, {0, 0, 3}, {1, 0, 0}}, 1);
        assert_near(picture_count(stage_read(y->stage), RED), 25 * 25, 60);
    }
    return stage_read(y->stage);
}

static void check_ranges(uint32_t mode, depth_kind depth, bool is_told) {
    yard y = effects_open((stage_desc){.state_mode = mode, .depth = depth});
    for (effect which = 0; which < EFFECTS; which++) {
        set_range(y.stage, (float[2]){0}, false);
        const picture whole = shoot(&y, which);
        for (int i = 0; i < COUNT_OF(ranges); i++) {
            set_range(y.stage, ranges[i], is_told);
            assert_same(shoot(&y, which), whole);
        }
    }
    assert_string_equal(stage_message(y.stage), "");
    effects_close(&y);
}

TEST(every_effect_is_the_same_in_a_partial_depth_range) {
    check_ranges(DFX_GL_STATE_RESTORE, DEPTH_REVERSED_ZERO_TO_ONE, true);
    check_ranges(DFX_GL_STATE_LEAVE, DEPTH_STANDARD, true);
}

TEST(opengl_is_asked_for_a_range_that_the_frame_does_not_give) {
    ONLY_ON_GL();
    check_ranges(DFX_GL_STATE_RESTORE, DEPTH_STANDARD, false);
}

TEST(a_range_that_is_turned_round_is_reversed_depth) {
    yard y = effects_open((stage_desc){0});
    stage *s = y.stage;
    const dfx_style style = {sizeof style, {1, 0, 0, 1}};
    const solid scene[] = {{SOLID_BOX, {0, -2, 0}, {2, 0.2f, 1}}, {SOLID_BOX, {0.5f, 0, 0}, {1, 0.2f, 2}}};
    const dfx_gl_frame standard = s->frame;
    s->desc.depth = DEPTH_REVERSED;
    set_range(s, (float[]){1, 0}, true);
    stage_clear(s);
    memcpy(s->frame.projection, standard.projection, sizeof standard.projection);
    stage_draw(s, scene, 2);
    stage_begin_frame(s);
    stage_mark(s, &style, scene, 1, 1);
    assert_ok(stage_end_frame(s));
    dfx_visibility seen = {sizeof seen};
    assert_ok(stage_measure(s, 1, &seen));
    assert_near(seen.hidden, 0.5, 0.001);
    effects_close(&y);
}

TEST(what_lies_beyond_the_range_is_sky_to_water) {
    yard y = effects_open((stage_desc){.camera = {{0, 2, 3}}, .depth = DEPTH_INFINITE});
    picture shots[2];
    for (int i = 0; i < 2; i++) {
        set_range(y.stage, (float[]){0, i ? 0.9f : 1}, true);
        stage_clear(y.stage);
        assert_ok(stage_snapshot(y.stage));
        assert_ok(effect_draw(&y, READY_WATER));
        shots[i] = stage_read(y.stage);
    }
    assert_same(shots[1], shots[0]);
    assert_between(picture_count(shots[0], picture_rgb(shots[0], 40, 30)), 3000, 4800);
    assert_int_not_equal(picture_rgb(shots[0], 40, 30), BLACK);
    effects_close(&y);
}

TEST(a_range_that_cannot_be_the_scenes_is_named) {
    yard y = effects_open((stage_desc){0});
    const picture expected = effect_shoot(&y, ONE_SUBJECT);
    if (!stage_is_vulkan()) {
        effect_prepare(&y, ONE_SUBJECT);
        glDepthRangef(0, 0.1f); /* a weapon's */
        assert_ok(effect_draw(&y, ONE_SUBJECT));
        assert_same(stage_read(y.stage), expected);
        assert_contains(y.stage->host.message, "Set the frame's depth_range");
    }
    y.stage->frame.depth_range[0] = y.stage->frame.depth_range[1] = 0.5f;
    assert_int_equal(stage_snapshot(y.stage), DFX_ERROR_ARGUMENT);
    assert_contains(stage_message(y.stage), "depth_range is empty");
    y.stage->frame.depth_range[1] = 2;
    assert_int_equal(stage_snapshot(y.stage), DFX_ERROR_ARGUMENT);
    effects_close(&y);
}

static void assert_foot_pressed(yard *y) {
    yard_stamp(y, &foot, 1);
    assert_near(yard_dent(y, 0.4, -0.5), 0.2, 0.002);
}

TEST(an_actor_presses_as_deep_in_a_partial_depth_range) {
    yard y = yard_open((stage_desc){.depth_range = {0.25f, 0.75f}}, (dfx_field_settings){CRISP});
    assert_foot_pressed(&y);
    yard_close(&y);
}

static void skip_without_clip_control(void) {
    if (stage_is_vulkan() ||
        !(epoxy_has_gl_extension("GL_ARB_clip_control") || epoxy_has_gl_extension("GL_EXT_clip_control"))) {
        skip();
    }
}

static void set_clip_control(GLenum origin, GLenum depth) {
    (stage_is_es() ? glClipControlEXT : glClipControl)(origin, depth);
}

static picture shoot_with(yard *y, effect which, GLenum origin) {
    /* Off centre, so that no flip goes unseen. Edges lie between pixels, since a driver may break a tie either way. */
    const solid scene[] = {{SOLID_BOX, {0, -0.8f, -0.4f}, {2.56f, 0.2f, 0.96f}, .color = {0, 0, 1}},
                           {SOLID_BOX, {0, -0.3f, -0.8f}, {0.96f, 0.2f, 0.96f}, .color = {0, 1, 1}}};
    stage *s = y->stage;
    yard_update(y, DFX_GROUND_WAIT);
    stage_clear(s);
    set_clip_control(origin, GL_ZERO_TO_ONE);
    for (float *column = s->frame.projection; column < s->frame.projection + 16; column += 4) {
        column[2] = (column[2] + column[3]) / 2;
    }
    s->frame.clip_depth = origin == GL_LOWER_LEFT ? DFX_CLIP_ZERO_TO_ONE : 0;
    stage_draw(s, scene, COUNT_OF(scene));
    if (which <= CROSSING_SUBJECTS) {
        stage_begin_frame(s);
        for (int i = 0; i <= (which == CROSSING_SUBJECTS); i++) {
            stage_mark(s, &(dfx_style){sizeof(dfx_style), {1, 0, 0, 1}, .outline_color = {1, 1, 0, 1}}, &scene[i], 1,
                       0);
        }
        assert_ok(stage_end_frame(s));
    } else {
        assert_ok(stage_snapshot(s));
        assert_ok(effect_draw(y, which));
    }
    GLint left = 0;
    glGetIntegerv(GL_CLIP_ORIGIN, &left);
    assert_int_equal(left, origin);
    set_clip_control(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    return stage_read(s);
}

TEST(an_upper_left_origin_and_an_unmentioned_clip_range_only_turn_the_picture_over) {
    skip_without_clip_control();
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        yard y = effects_open((stage_desc){.state_mode = mode});
        yard_press_ball(&y, 0.3, -0.5, 0.4f, 0.2f);
        for (effect which = 0; which < EFFECTS; which++) {
            const picture expected = shoot_with(&y, which, GL_LOWER_LEFT);
            const picture shot = shoot_with(&y, which, GL_UPPER_LEFT);
            const picture turned = picture_make(shot.width, shot.height);
            for (int row = 0; row < shot.height; row++) {
                memcpy(turned.bytes + 4 * shot.width * row, picture_at(shot, 0, shot.height - 1 - row), 4 * shot.width);
            }
            assert_between(picture_differences(shot, expected, 2), 200, 4800);
            assert_same(turned, expected);
        }
        effects_close(&y);
    }
}

TEST(an_actor_presses_the_same_under_any_clip_control) {
    skip_without_clip_control();
    const solid toe = {SOLID_BOX, {0.4f, 0.7f, -0.9f}, {0.4f, 1, 0.3f}};
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        yard y = yard_open((stage_desc){.state_mode = mode}, (dfx_field_settings){CRISP});
        set_clip_control(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        yard_stamp(&y, (solid[]){foot, toe}, 2);
        GLint left = 0;
        glGetIntegerv(GL_CLIP_ORIGIN, &left);
        set_clip_control(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        assert_int_equal(left, GL_UPPER_LEFT);
        assert_near(yard_dent(&y, 0.4, -0.5), 0.2, 0.002);
        assert_near(yard_dent(&y, 0.4, -0.9), 0.1, 0.002);
        yard_close(&y);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_is_the_same_in_a_partial_depth_range),
        cmocka_unit_test(opengl_is_asked_for_a_range_that_the_frame_does_not_give),
        cmocka_unit_test(a_range_that_is_turned_round_is_reversed_depth),
        cmocka_unit_test(what_lies_beyond_the_range_is_sky_to_water),
        cmocka_unit_test(a_range_that_cannot_be_the_scenes_is_named),
        cmocka_unit_test(an_actor_presses_as_deep_in_a_partial_depth_range),
        cmocka_unit_test(an_upper_left_origin_and_an_unmentioned_clip_range_only_turn_the_picture_over),
        cmocka_unit_test(an_actor_presses_the_same_under_any_clip_control),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
