/* What a frame reads from the game and hands back: viewports, depth sources, stencil, measurements, masks, debugging.
 */
#include "highlight/shots.h"
#include "support/gl_state.h"

static const lens front = {.position = {0, 0, 5}};
static const solid half_hidden[] = {{SOLID_BOX, {0, 0, 0}, {1.5f, 1.5f, 1.5f}, {20, 30, 0}, {0, 0, 1}},
                                    {SOLID_BOX, {-2, 0, 2}, {4, 6, 0.1f}}};

static dfx_style fill_and_line(void) {
    dfx_style style = outline_style(5);
    glm_vec4_ucopy((vec4){1, 1, 0, 1}, style.fill_color);
    style.pattern = DFX_PATTERN_CHECKER;
    return style;
}

TEST(two_viewports_in_one_target_are_each_right_and_leak_nothing) {
    const int32_t viewports[2][4] = {{3, 5, 70, 101}, {73, 13, 83, 90}};
    const dfx_style style = fill_and_line();
    picture expected = picture_make(160, 120);
    stage *s = stage_open(&(stage_desc){0});
    for (int i = 0; i < 2; i++) {
        /* The cube reaches past the edge that the viewports share. */
        const lens camera = {{i ? 0.9f : -0.9f, 0, 5}, {i ? 0.9f : -0.9f, 0, 0}};
        const int32_t *box = viewports[i];
        stage *alone = stage_open(&(stage_desc){box[2], box[3], camera});
        picture part = shoot(alone, &style, half_hidden, 1, 2);
        stage_close(alone);
        for (int y = 0; y < box[3]; y++) {
            memcpy(expected.bytes + 4 * ((box[1] + y) * 160 + box[0]), picture_at(part, 0, y), 4 * (size_t)box[2]);
        }
        s->desc.camera = camera;
        memcpy(s->frame.viewport, box, sizeof s->frame.viewport);
        assert_int_equal(picture_differences(shoot(s, &style, half_hidden, 1, 2), expected, 1), 0);
    }
    stage_close(s);
}

static picture mark_and_read(stage *s, const dfx_style *style) {
    assert_ok(dfx_gl_begin_frame(s->fx, &s->frame));
    stage_mark(s, style, half_hidden, 1, 0);
    assert_ok(dfx_gl_end_frame(s->fx));
    return stage_read(s);
}

TEST(the_depth_of_the_window_can_be_copied) {
    ONLY_ON_GL();
    const dfx_style style = fill_and_line();
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        stage *s = stage_open(&(stage_desc){.camera = front, .state_mode = mode, .background = {0, 0, 0, 1}});
        picture expected = shoot(s, &style, half_hidden, 1, 2);
        s->scene = s->frame.target = 0;
        stage_clear(s);
        stage_draw(s, half_hidden, 2);
        assert_ok(dfx_gl_copy_depth(s->fx, 0, &s->frame));
        assert_int_equal(s->frame.depth_bits, 24);
        assert_int_equal(picture_differences(mark_and_read(s, &style), expected, 1), 0);
        stage_close(s);
    }
}

TEST(the_targets_own_depth_is_copied_only_when_a_subject_is_on_screen) {
    ONLY_ON_GL();
    const dfx_style style = fill_and_line();
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        stage *s = stage_open(&(stage_desc){.camera = front, .depth_format = GL_DEPTH_COMPONENT16, .state_mode = mode});
        picture expected = shoot(s, &style, half_hidden, 1, 2);
        s->frame.scene_depth = 0;
        assert_int_equal(picture_differences(shoot(s, &style, half_hidden, 1, 2), expected, 1), 0);
        shoot(s, &style, &(solid){SOLID_BOX, {50, 0, 0}, {1, 1, 1}}, 1, 1);
        dfx_gl_stats stats = {.size = sizeof stats};
        assert_ok(dfx_gl_get_stats(s->fx, &stats));
        assert_int_equal(stats.passes, 0);
        stage_close(s);
    }
}

TEST(a_multisampled_target_takes_the_effect_before_its_resolve) {
    ONLY_ON_GL();
    stage *s = stage_open(&(stage_desc){.camera = front, .samples = 4});
    GLuint texture = 0;
    if (!stage_is_es()) {
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_DEPTH_COMPONENT24, 160, 120, GL_TRUE);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0);
    }
    stage_clear(s);
    stage_draw(s, half_hidden, 2);
    s->frame.target = s->scene;
    s->frame.scene_depth = texture;
    assert_ok(dfx_gl_begin_frame(s->fx, &s->frame));
    stage_mark(s, &red_fill, half_hidden, 1, 0);
    assert_ok(dfx_gl_end_frame(s->fx));
    s->frame.target = s->target;
    stage_resolve(s);
    assert_true(assert_filled_where_hidden(s, stage_read(s), half_hidden, 1, 2) > 1000);
    glDeleteTextures(1, &texture);
    stage_close(s);
}

TEST(a_multisampled_window_needs_no_depth_texture) {
    ONLY_ON_GL();
    stage *s = stage_open(&(stage_desc){.camera = front, .background = {0, 0, 0, 1}});
    s->scene = s->frame.target = s->frame.scene_depth = 0;
    s->desc.samples = 4;
    stage_clear(s);
    assert_int_equal(gl_asked(GL_SAMPLES), 4);
    stage_draw(s, half_hidden, 2);
    assert_true(assert_filled_where_hidden(s, mark_and_read(s, &red_fill), half_hidden, 1, 2) > 1000);
    stage_close(s);
}

TEST(all_eight_stencil_bits_are_left_alone) {
    ONLY_ON_GL();
    stage *s = stage_open(&(stage_desc){.camera = front, .depth_format = GL_DEPTH24_STENCIL8});
    const dfx_style style = fill_and_line();
    picture expected = shoot(s, &style, half_hidden, 1, 2);
    stage_clear(s);
    stage_draw(s, half_hidden, 2);
    /* Every value has a tile, and any draw that reached the stencil would change it or be refused by it. */
    glEnable(GL_SCISSOR_TEST);
    for (int value = 0; value < 256; value++) {
        glScissor(value % 16 * 10, value / 16 * 8, 10, 8);
        glClearBufferiv(GL_STENCIL, 0, &value);
    }
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 7, 0xFF);
    glStencilOp(GL_INVERT, GL_INVERT, GL_INVERT);
    glDisable(GL_DEPTH_TEST); /* as in a lighting pass, whose stencil test is no portal */
    assert_int_equal(picture_differences(mark_and_read(s, &style), expected, 0), 0);
    glEnable(GL_DEPTH_TEST);
    mark_and_read(s, &style);

    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glDisable(GL_DEPTH_TEST);
    for (int value = 0; value < 256; value++) {
        glStencilFunc(GL_EQUAL, value, 0xFF);
        stage_draw(s, &(solid){SOLID_QUAD, .size = {9, 9}, .color = {value / 255.0f, 1, 1}}, 1);
    }
    glDisable(GL_STENCIL_TEST);
    picture values = stage_read(s);
    EACH_PIXEL(values) {
        assert_int_equal(picture_rgb(values, x, y), (y / 8 * 16 + x / 10) << 16 | 0xFFFF);
    }
    stage_close(s);
}

TEST(the_hidden_fraction_is_counted_exactly_and_tagged_with_its_frame) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    const solid shapes[] = {pixel_box(s, 10, 10, 100, 90, 0), pixel_box(s, 120, 10, 33, 101, 0),
                            pixel_box(s, 500, 10, 10, 10, 0), pixel_box(s, 0, 0, 35, 120, 10)};
    dfx_visibility visibility = {.size = sizeof visibility};
    assert_int_equal(stage_measure(s, 1, &visibility), DFX_NOT_READY);
    s->frame.number = 41;
    shoot_each(s, (dfx_style[]){red_fill, {sizeof(dfx_style)}, red_fill}, shapes, 3, 4);
    assert_int_equal(measure(s, 1).pixels, 100 * 90);
    assert_near(measure(s, 1).hidden, 0.25, 1e-6);
    assert_int_equal(measure(s, 1).frame, 41);
    assert_int_equal(measure(s, 2).pixels, 33 * 101);
    assert_true(measure(s, 2).hidden == 0);
    assert_int_equal(measure(s, 3).pixels, 0);
    assert_int_equal(stage_measure(s, 4, &visibility), DFX_NOT_READY);
    stage_close(s);
}

TEST(measurements_arrive_without_a_wait_and_belong_to_the_frame_that_they_name) {
    ONLY_ON_GL();
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    dfx_visibility visibility = {.size = sizeof visibility};
    for (int frame = 1; frame <= 40; frame++) {
        const solid shapes[] = {pixel_box(s, 10, 10, 100, 50, 0), pixel_box(s, 0, 0, 12 + frame, 120, 10)};
        shoot(s, &red_fill, shapes, 1, 2);
        if (dfx_gl_get_visibility(s->fx, 1, &visibility) == DFX_OK) {
            assert_near(visibility.hidden, (visibility.frame + 2) / 100.0, 1e-6);
        }
    }
    assert_between(visibility.frame, 36, 39);
    stage_close(s);
}

TEST(masks_are_red_where_visible_and_green_where_hidden) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    const solid shapes[] = {pixel_box(s, 10, 10, 100, 90, 0), pixel_box(s, 0, 0, 35, 120, 10)};
    shoot(s, &red_fill, shapes, 1, 2);
    assert_int_equal(stage_read_masks(s).width, 0);
    s->frame.flags = DFX_FRAME_MASKS;
    for (int marked = 1; marked >= 0; marked--) {
        shoot_each(s, &red_fill, shapes, marked, 2);
        picture masks = stage_read_masks(s);
        assert_int_equal(masks.width, 160);
        EACH_PIXEL(masks) {
            bool inside = marked && x >= 10 && x < 110 && y >= 10 && y < 100;
            assert_int_equal(picture_rgb(masks, x, y), !inside ? BLACK : x < 35 ? GREEN : RED);
        }
    }
    stage_close(s);
}

static picture shoot_debug_view(depth_kind depth, bool writes_depth) {
    stage *s = stage_open(&(stage_desc){480, 360, front, depth});
    s->frame.flags = DFX_FRAME_DEBUG_VIEW;
    stage_draw(s, half_hidden, 2);
    stage_begin_frame(s);
    solid subject = half_hidden[0];
    subject.color[3] = writes_depth ? 1 : 0.5f;
    stage_mark(s, &(dfx_style){sizeof(dfx_style)}, &subject, 1, 0);
    assert_ok(stage_end_frame(s));
    picture shot = stage_read(s);
    stage_close(s);
    return shot;
}

TEST(the_debug_view_shows_linear_depth_and_an_empty_slot) {
    picture standard = shoot_debug_view(DEPTH_STANDARD, true);
    picture empty = shoot_debug_view(DEPTH_STANDARD, false);
    picture_keep(standard, "debug_view");
    picture_keep(empty, "debug_view_empty");
    /* The left panel is two fifths of the picture: wall, cube and sky from left to right. */
    assert_int_not_equal(picture_rgb(standard, 40, 72), picture_rgb(standard, 105, 72));
    assert_int_not_equal(picture_rgb(standard, 105, 72), picture_rgb(standard, 180, 72));
    assert_between(picture_differences(shoot_debug_view(DEPTH_LOG, true), standard, 3), 0, 50);
    assert_between(picture_differences(shoot_debug_view(DEPTH_REVERSED, true), standard, 3), 0, 50);
    assert_true(picture_differences(empty, standard, 30) > 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_viewports_in_one_target_are_each_right_and_leak_nothing),
        cmocka_unit_test(the_depth_of_the_window_can_be_copied),
        cmocka_unit_test(the_targets_own_depth_is_copied_only_when_a_subject_is_on_screen),
        cmocka_unit_test(a_multisampled_target_takes_the_effect_before_its_resolve),
        cmocka_unit_test(all_eight_stencil_bits_are_left_alone),
        cmocka_unit_test(the_hidden_fraction_is_counted_exactly_and_tagged_with_its_frame),
        cmocka_unit_test(measurements_arrive_without_a_wait_and_belong_to_the_frame_that_they_name),
        cmocka_unit_test(masks_are_red_where_visible_and_green_where_hidden),
        cmocka_unit_test(the_debug_view_shows_linear_depth_and_an_empty_slot),
    };
    const struct CMUnitTest with_msaa[] = {cmocka_unit_test(a_multisampled_window_needs_no_depth_texture)};
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down) +
           cmocka_run_group_tests(with_msaa, stage_set_up_with_msaa, stage_tear_down);
}
