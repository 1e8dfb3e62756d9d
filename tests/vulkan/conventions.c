/* Every effect gives the same picture however the game has set Vulkan up. */
#include "vulkan/round.h"

static picture shoot(stage_desc desc) {
    yard y = round_open(desc);
    const picture shot = round_shoot(&y);
    dfx_visibility seen = {sizeof seen};
    assert_every_effect_in(shot);
    assert_near(yard_dent(&y, ROUND_PRINT), ROUND_DENT, 0.01);
    assert_ok(stage_measure(y.stage, HALF_HIDDEN, &seen));
    assert_near(seen.hidden, 0.5, desc.samples ? 0.07 : 0.001);
    round_close(&y);
    return shot;
}

static void assert_as_usual(stage_desc desc) {
    assert_int_equal(picture_differences(shoot(desc), shoot((stage_desc){0}), 8), 0);
}

TEST(with_a_viewport_of_negative_height) {
    assert_as_usual((stage_desc){.y_axis = DFX_VK_Y_FLIPPED_VIEWPORT});
}

TEST(with_the_bottom_row_first) {
    assert_as_usual((stage_desc){.y_axis = DFX_VK_Y_BOTTOM_FIRST});
}

TEST(with_dynamic_rendering_and_reversed_depth) {
    assert_true(stage_device.has_dynamic_rendering);
    assert_as_usual((stage_desc){.state_mode = DFX_GL_STATE_LEAVE, .depth = DEPTH_REVERSED_ZERO_TO_ONE});
}

/* Here a line also covers the subject's own blended edge, so only geometry can judge. */
TEST(with_multisampled_depth) {
    shoot((stage_desc){.samples = 4});
}

static void draw_floor(void *user, uint32_t index) {
    stage *s = user;
    (void)index;
    s->vulkan->output = TO_SUBJECT;
    stage_draw(s, &(solid){SOLID_BOX, {0, 0, -2}, {70, 50, 0.2f}}, 1);
    s->vulkan->output = TO_SCENE;
}

static dfx_result highlight_floor(stage *s, const dfx_vk_frame *frame) {
    const dfx_style style = {sizeof style, {1, 0, 0, 1}};
    const dfx_highlights all = {sizeof all, 1, &(dfx_mark){sizeof(dfx_mark), .style = &style}, draw_floor, s};
    return dfx_vk_highlight(s->vulkan->fx, s->vulkan->commands, frame, &all);
}

/* The layers follow each image's layout, and would object to the stage's next barrier. */
TEST(images_are_taken_and_left_in_any_layout_and_the_target_may_be_multisampled) {
    static const VkImageLayout layouts[][2] = {
        {VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_GENERAL},
        {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL},
        {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
    for (int i = 0; i < 2 * COUNT_OF(layouts); i++) {
        stage *s = stage_open(&(stage_desc){80, 60, {{0, 0, 5}, .ortho_height = 60}, .samples = i & 1 ? 4 : 1});
        vulkan_stage *v = s->vulkan;
        headless_image *target = i & 1 ? &v->multisampled : &v->color;
        stage_draw(s, &(solid){SOLID_BOX, {10, 5, 0}, {20, 10, 1}, .color = {0, 0, 1}}, 1);
        stage_set_in_pass(s, false);
        headless_vk_transition(v->commands, target, layouts[i / 2][0]);
        headless_vk_transition(v->commands, &v->depth, layouts[i / 2][1]);
        dfx_vk_frame frame = stage_frame(s);
        frame.target = target->image;
        assert_ok(highlight_floor(s, &frame));
        stage_set_in_pass(s, true);
        stage_resolve(s);
        assert_int_equal(picture_count(stage_read(s), RED), 20 * 10);
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_a_viewport_of_negative_height),
        cmocka_unit_test(with_the_bottom_row_first),
        cmocka_unit_test(with_dynamic_rendering_and_reversed_depth),
        cmocka_unit_test(with_multisampled_depth),
        cmocka_unit_test(images_are_taken_and_left_in_any_layout_and_the_target_may_be_multisampled),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
