/* What limits the game's own draws limits the library's: clip planes, a scissor and a stencil. */
#include "targets/effects.h"

static const int32_t portal[4] = {13, 10, 41, 27};

static bool is_anywhere(int x, int y) {
    return x >= 0 && y >= 0;
}

static bool is_in_portal(int x, int y) {
    return x >= portal[0] && x < portal[0] + portal[2] && y >= portal[1] && y < portal[1] + portal[3];
}

/* A pixel is 0.04 wide, and Z runs down the picture. */
static bool is_before_planes(int x, int y) {
    const double world_x = (x + 0.5 - 40) * 0.04, world_z = (30 - y - 0.5) * 0.04;
    return world_x < 0.6 && world_x + world_z > -0.7;
}

typedef struct references {
    picture without, whole;
} references;

static references shoot_references(yard *y, effect which) {
    y->stage->frame.clipping = (dfx_clipping){0};
    effect_prepare(y, which);
    const picture without = stage_read(y->stage);
    return (references){without, effect_shoot(y, which)};
}

static void assert_cut(picture shot, references both, bool (*is_kept)(int x, int y)) {
    int changed = 0;
    for (int y = 0; y < shot.height; y++) {
        for (int x = 0; x < shot.width; x++) {
            assert_int_equal(picture_rgb(shot, x, y), picture_rgb(is_kept(x, y) ? both.whole : both.without, x, y));
            changed += picture_rgb(shot, x, y) != picture_rgb(both.without, x, y);
        }
    }
    assert_between(changed, 900, 4800);
    assert_between(picture_differences(both.whole, both.without, 0), 2800, 4800);
}

TEST(every_effect_keeps_to_a_scissor_and_to_the_masked_bits_of_a_stencil) {
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        yard y = effects_open((stage_desc){.state_mode = mode});
        stage *s = y.stage;
        for (effect which = 0; which < EFFECTS; which++) {
            const references both = shoot_references(&y, which);
            memcpy(s->frame.clipping.scissor, portal, sizeof portal);
            assert_cut(effect_shoot(&y, which), both, is_in_portal);

            s->frame.clipping = (dfx_clipping){.stencil_value = 0x02, .stencil_mask = 0x0F};
            effect_prepare(&y, which);
            stage_fill_stencil(s, s->frame.viewport, 0x03);
            stage_fill_stencil(s, portal, 0x52);
            assert_ok(effect_draw(&y, which));
            assert_cut(stage_read(s), both, is_in_portal);

            s->frame.clipping = (dfx_clipping){.scissor = {500, 0, 9, 9}};
            assert_int_equal(picture_differences(effect_shoot(&y, which), both.without, 0), 0);
        }
        assert_string_equal(stage_message(s), "");
        effects_close(&y);
    }
}

TEST(clip_planes_cut_the_ready_water_and_ground) {
    yard y = effects_open((stage_desc){0});
    for (effect which = READY_WATER; which <= READY_GROUND; which++) {
        const references both = shoot_references(&y, which);
        y.stage->frame.clipping = (dfx_clipping){.clip_planes = {{-1, 0, 0, 0.6f}, [3] = {2, 0, 2, 1.4f}}};
        assert_cut(effect_shoot(&y, which), both, is_before_planes);
    }
    effects_close(&y);
}

TEST(the_ready_ground_is_cut_at_the_height_of_its_dents) {
    yard y = effects_open((stage_desc){0});
    yard_press_ball(&y, 0, 0, 0.6f, 0.25f);
    const references both = shoot_references(&y, READY_GROUND);
    y.stage->frame.clipping = (dfx_clipping){.clip_planes = {{0, -1, 0, 0.2f}}};
    const picture shot = effect_shoot(&y, READY_GROUND);
    assert_int_equal(picture_rgb(shot, 40, 30), picture_rgb(both.whole, 40, 30));
    /* The ball is 0.15 above its lowest point within a radius of 0.397. */
    assert_near(sqrt(picture_differences(shot, both.without, 0) / GLM_PI) * 0.04, 0.397, 0.04);
    effects_close(&y);
}

TEST(clipping_that_makes_no_sense_is_refused) {
    yard y = effects_open((stage_desc){.depth_format = GL_DEPTH_COMPONENT24});
    const dfx_clipping wrong[] = {{.clip_planes[2][1] = NAN},
                                  {.scissor = {0, 0, -1, 4}},
                                  {.stencil_value = 256},
                                  {.stencil_mask = 256},
                                  {.stencil_mask = 1}};
    const char *const said[] = {"clip_planes", "scissor", "stencil_value", "stencil_mask", "no stencil"};
    effect_prepare(&y, READY_GROUND);
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        const effect which = wrong[i].stencil_mask == 1 ? ONE_SUBJECT : READY_GROUND;
        y.stage->frame.clipping = wrong[i];
        assert_int_equal(effect_draw(&y, which), DFX_ERROR_ARGUMENT);
        assert_contains(stage_message(y.stage), said[i]);
    }
    effects_close(&y);
}

static void switch_on_portal(stage *s, GLenum test) {
    stage_fill_stencil(s, s->frame.viewport, 1);
    stage_fill_stencil(s, portal, 2);
    glScissor(portal[0], portal[1], portal[2], portal[3]);
    glStencilFunc(GL_LEQUAL, 2, 0xFF);
    glEnable(test);
}

TEST(so_do_opengls_own_tests_in_the_middle_of_a_view) {
    ONLY_ON_GL();
    yard y = effects_open((stage_desc){0});
    for (int trial = 0; trial < 2 * EFFECTS; trial++) {
        const GLenum test = trial % 2 ? GL_STENCIL_TEST : GL_SCISSOR_TEST;
        const references both = shoot_references(&y, trial / 2);
        effect_prepare(&y, trial / 2);
        switch_on_portal(y.stage, test);
        assert_ok(effect_draw(&y, trial / 2));
        assert_true(glIsEnabled(test));
        GLint reference = 0;
        glGetIntegerv(GL_STENCIL_REF, &reference);
        assert_int_equal(reference, 2);
        glDisable(test);
        assert_cut(stage_read(y.stage), both, is_in_portal);
    }
    effects_close(&y);
}

TEST(tests_left_on_by_a_lighting_pass_or_by_another_view_limit_nothing) {
    ONLY_ON_GL();
    yard y = effects_open((stage_desc){0});
    const references both = shoot_references(&y, READY_GROUND);
    for (int trial = 0; trial < 3; trial++) {
        effect_prepare(&y, READY_GROUND);
        switch_on_portal(y.stage, GL_STENCIL_TEST);
        glEnable(GL_SCISSOR_TEST);
        (trial == 0 ? glDisable : glEnable)(GL_DEPTH_TEST);
        glViewport(0, 0, trial == 1 ? 40 : 80, 60);
        glBindFramebuffer(GL_FRAMEBUFFER, trial == 2 ? 0 : y.stage->target);
        assert_ok(effect_draw(&y, READY_GROUND));
        glDisable(GL_STENCIL_TEST);
        glDisable(GL_SCISSOR_TEST);
        assert_cut(stage_read(y.stage), both, is_anywhere);
    }
    effects_close(&y);
}

TEST(a_clip_distance_whose_plane_the_frame_lacks_is_mentioned_once) {
    if (stage_is_vulkan() || stage_is_es()) {
        skip();
    }
    for (effect which = READY_WATER; which <= READY_GROUND; which++) {
        yard y = effects_open((stage_desc){0});
        const picture whole = effect_shoot(&y, which);
        for (int frame = 0; frame < 2; frame++) {
            effect_prepare(&y, which);
            glEnable(GL_CLIP_DISTANCE3);
            assert_ok(effect_draw(&y, which));
            assert_true(glIsEnabled(GL_CLIP_DISTANCE3));
            glDisable(GL_CLIP_DISTANCE3);
            assert_int_equal(picture_differences(stage_read(y.stage), whole, 0), 0);
        }
        assert_int_equal(y.stage->host.messages, 1);
        assert_contains(stage_message(y.stage), "clipping.clip_planes");
        effects_close(&y);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_keeps_to_a_scissor_and_to_the_masked_bits_of_a_stencil),
        cmocka_unit_test(clip_planes_cut_the_ready_water_and_ground),
        cmocka_unit_test(the_ready_ground_is_cut_at_the_height_of_its_dents),
        cmocka_unit_test(clipping_that_makes_no_sense_is_refused),
        cmocka_unit_test(so_do_opengls_own_tests_in_the_middle_of_a_view),
        cmocka_unit_test(tests_left_on_by_a_lighting_pass_or_by_another_view_limit_nothing),
        cmocka_unit_test(a_clip_distance_whose_plane_the_frame_lacks_is_mentioned_once),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
