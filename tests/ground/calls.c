/* Misuse is refused with its cause, and the game's GL state survives. */
#include "support/gl_state.h"
#include "yard.h"

static const solid foot = {SOLID_BOX, {0, 0.4f, 0}, {0.12f, 0.4f, 0.3f}};
static const dfx_actor walker = {sizeof walker, 1, .min = {-1, 0, -1}, .max = {1, 2, 1}};
static const dfx_ground_view at_zero = {sizeof at_zero};

static void assert_said(const yard *y, const char *part) {
    assert_contains(dfx_gl_message(y->stage->fx), part);
}

TEST(a_ground_needs_an_instance_a_field_and_known_conventions) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    dfx_gl_ground *made = y.ground;
    assert_int_equal(dfx_gl_create_ground(NULL, y.field, NULL, &made), DFX_ERROR_ARGUMENT);
    assert_null(made);
    assert_int_equal(dfx_gl_create_ground(y.stage->fx, NULL, NULL, &made), DFX_ERROR_ARGUMENT);
    assert_said(&y, "field is NULL");
    assert_int_equal(dfx_gl_create_ground(y.stage->fx, y.field, NULL, NULL), DFX_ERROR_ARGUMENT);
    const struct {
        dfx_gl_ground_desc desc;
        const char *cause;
    } cases[] = {{{4}, "dfx_gl_ground_desc.size"},
                 {{sizeof(dfx_gl_ground_desc), DFX_DEPTH_LOG}, "orthographic"},
                 {{sizeof(dfx_gl_ground_desc), 7}, "depth_mode"},
                 {{sizeof(dfx_gl_ground_desc), .clip_depth = 2}, "clip_depth"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(dfx_gl_create_ground(y.stage->fx, y.field, &cases[i].desc, &made), DFX_ERROR_ARGUMENT);
        assert_said(&y, cases[i].cause);
    }
    assert_false(dfx_gl_begin_actor(NULL, &walker, NULL) || dfx_gl_begin_base(NULL, NULL));
    assert_int_equal(dfx_gl_update_ground(NULL, &at_zero), DFX_ERROR_ARGUMENT);
    dfx_gl_end_actor(NULL);
    dfx_gl_destroy_ground(NULL);
    yard_close(&y);
}

TEST(an_actor_that_makes_no_sense_is_refused_and_costs_no_other) {
    const struct {
        dfx_actor actor;
        const char *cause;
    } cases[] = {{{0}, "dfx_actor.size"},
                 {{sizeof walker}, "max[0] is not above min[0]"},
                 {{sizeof walker, .flags = 4, .max = {1, 1, 1}}, "flags"},
                 {{sizeof walker, .max = {1, NAN, 1}}, "max[1]"},
                 {{sizeof walker, .max = {1, 1, 21}}, "along Z"},
                 {{sizeof walker, .max = {1, 1, 1}, .origin = {1e12}}, "in cells"},
                 {{sizeof walker, .max = {1, 1, 1}, .origin = {0, INFINITY}}, "origin"}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    dfx_capture_camera camera = {sizeof camera};
    assert_true(yard_capture(&y, 1, 0, &foot, 1));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(dfx_gl_begin_actor(y.ground, &cases[i].actor, &camera));
        assert_said(&y, cases[i].cause);
    }
    assert_false(dfx_gl_begin_actor(y.ground, &walker, &(dfx_capture_camera){0}));
    assert_said(&y, "dfx_capture_camera.size");
    yard_update(&y, DFX_GROUND_WAIT);
    assert_int_equal(yard_stats(&y).captures, 1);
    assert_near(yard_dent(&y, 0, 0), 0.1, 0.001);
    yard_close(&y);
}

TEST(too_many_actors_between_updates_are_refused) {
    const dfx_actor pebble = {sizeof pebble, .max = {0.01f, 0.01f, 0.01f}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    dfx_capture_camera camera = {sizeof camera};
    for (int i = 0; i < DFX_MAX_ACTORS; i++) {
        assert_true(dfx_gl_begin_actor(y.ground, &pebble, &camera));
        dfx_gl_end_actor(y.ground);
    }
    assert_false(dfx_gl_begin_actor(y.ground, &pebble, &camera));
    assert_said(&y, "dfx_gl_update_ground");
    yard_update(&y, DFX_GROUND_WAIT);
    assert_int_equal(yard_stats(&y).captures, DFX_MAX_ACTORS);
    yard_close(&y);
}

TEST(views_looks_and_programs_that_make_no_sense_are_refused_by_name) {
    const struct {
        dfx_ground_view view;
        const char *cause;
    } views[] = {{{0}, "dfx_ground_view.size"},
                 {{sizeof at_zero, 2}, "flags"},
                 {{sizeof at_zero, .center = {NAN}}, "center[0]"},
                 {{sizeof at_zero, .origin = {0, 0, NAN}}, "origin"}};
    const struct {
        dfx_ground_look look;
        const char *cause;
    } looks[] = {{{8}, "dfx_ground_look.size"},
                 {{sizeof(dfx_ground_look), DFX_GROUND_WAIT}, "flags"},
                 {{sizeof(dfx_ground_look), .area = {1, 0, -1, 1}}, "area"},
                 {{sizeof(dfx_ground_look), .color = {255, 255, 255, 255}}, "color[3]"},
                 {{sizeof(dfx_ground_look), .texture = 999}, "texture (999)"},
                 {{sizeof(dfx_ground_look), .texture_size = -1}, "texture_size"},
                 {{sizeof(dfx_ground_look), .light.to_sun = {INFINITY}}, "light.to_sun"}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    yard_update(&y, 0);
    for (int i = 0; i < COUNT_OF(views); i++) {
        assert_int_equal(dfx_gl_update_ground(y.ground, &views[i].view), DFX_ERROR_ARGUMENT);
        assert_said(&y, views[i].cause);
    }
    for (int i = 0; i < COUNT_OF(looks); i++) {
        assert_int_equal(dfx_gl_draw_ground(y.ground, &y.stage->frame, &looks[i].look), DFX_ERROR_ARGUMENT);
        assert_said(&y, looks[i].cause);
    }
    assert_int_equal(dfx_gl_set_ground(y.ground, 999), DFX_ERROR_ARGUMENT);
    assert_said(&y, "not a linked program");
    assert_int_equal(dfx_gl_set_ground(y.ground, y.stage->program), DFX_ERROR_ARGUMENT);
    assert_said(&y, "depthfx/ground.glsl");
    assert_int_equal(picture_count(stage_read(y.stage), 0), 160 * 120);
    yard_close(&y);
}

TEST(calls_out_of_turn_are_refused_and_give_the_framebuffer_back) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    dfx_capture_camera camera = {sizeof camera};
    assert_int_equal(dfx_gl_draw_ground(y.ground, &y.stage->frame, NULL), DFX_ERROR_ORDER);
    assert_int_equal(dfx_gl_draw_ground_debug(y.ground, &y.stage->frame), DFX_ERROR_ORDER);
    assert_said(&y, "Call dfx_gl_update_ground first");
    assert_false(dfx_gl_begin_base(y.ground, &camera));
    assert_said(&y, "right after dfx_gl_end_actor");
    dfx_gl_end_actor(y.ground);
    assert_said(&y, "nothing to end");
    assert_true(dfx_gl_begin_actor(y.ground, &walker, &camera));
    dfx_gl_end_base(y.ground);
    assert_said(&y, "dfx_gl_begin_base returned true");
    assert_int_equal(dfx_gl_update_ground(y.ground, &at_zero), DFX_ERROR_ORDER);
    assert_said(&y, "Call dfx_gl_end_actor first");
    assert_int_equal(gl_asked(GL_DRAW_FRAMEBUFFER_BINDING), y.stage->target);
    assert_ok(dfx_gl_update_ground(y.ground, &at_zero));
    assert_true(dfx_gl_begin_actor(y.ground, &walker, &camera));
    yard_close(&y);
}

/* State that would spoil an upload, a read or a draw that took it over. */
static void set_awkward_state(bool on, GLuint buffer) {
    const GLenum switches[] = {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD};
    for (int i = 0; i < COUNT_OF(switches); i++) {
        (on ? glEnable : glDisable)(switches[i]);
    }
    glBlendFunc(GL_ZERO, GL_ZERO);
    glCullFace(on ? GL_FRONT_AND_BACK : GL_BACK);
    glScissor(1, 2, 3, 4);
    glColorMask(!on, !on, !on, !on);
    glDepthMask(!on);
    (on ? glDisable : glEnable)(GL_DEPTH_TEST); /* with it, the scissor would be a portal */
    glActiveTexture(on ? GL_TEXTURE3 : GL_TEXTURE0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, on ? buffer : 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, on ? buffer : 0);
    glPixelStorei(GL_PACK_ROW_LENGTH, on ? 999 : 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, on ? 9 : 0);
}

/* One frame with every call in it. */
static picture play(uint32_t state_mode, bool awkward) {
    yard y = yard_open((stage_desc){.state_mode = state_mode}, (dfx_field_settings){0});
    const GLuint program = yard_height_program("");
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    stage_draw(y.stage, NULL, 0);
    assert_true(yard_capture(&y, 1, 0, &foot, 1));
    set_awkward_state(awkward, buffer);
    gl_state before;
    gl_state_read(&before, y.stage);
    dfx_capture_camera camera = {sizeof camera};
    assert_true(dfx_gl_begin_actor(y.ground, &walker, &camera));
    dfx_gl_end_actor(y.ground);
    assert_true(dfx_gl_begin_base(y.ground, &camera));
    dfx_gl_end_base(y.ground);
    yard_update(&y, DFX_GROUND_WAIT);
    assert_ok(dfx_gl_set_ground(y.ground, program));
    assert_ok(dfx_gl_draw_ground(y.ground, &y.stage->frame, NULL));
    assert_ok(dfx_gl_draw_ground_debug(y.ground, &y.stage->frame));
    if (state_mode == DFX_GL_STATE_RESTORE) {
        gl_state_check(&before, y.stage, STATE_RESTORED, "the ground's calls");
    } else {
        assert_int_equal(gl_asked(GL_DRAW_FRAMEBUFFER_BINDING), y.stage->target);
        assert_true(gl_asked(GL_DEPTH_TEST) && gl_asked(GL_DEPTH_WRITEMASK) && !gl_asked(GL_BLEND));
    }
    set_awkward_state(false, buffer);
    assert_near(yard_dent(&y, 0, 0), 0.1, 0.001);
    const picture shot = stage_read(y.stage);
    glDeleteBuffers(1, &buffer);
    glDeleteProgram(program);
    yard_close(&y);
    return shot;
}

TEST(the_games_state_changes_no_pixel_and_is_put_back_or_left_as_stated) {
    const picture plain = play(DFX_GL_STATE_RESTORE, false);
    assert_int_equal(picture_count(plain, 0), 0);
    assert_int_equal(picture_differences(plain, play(DFX_GL_STATE_RESTORE, true), 0), 0);
    assert_int_equal(picture_differences(plain, play(DFX_GL_STATE_LEAVE, true), 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ground_needs_an_instance_a_field_and_known_conventions),
        cmocka_unit_test(an_actor_that_makes_no_sense_is_refused_and_costs_no_other),
        cmocka_unit_test(too_many_actors_between_updates_are_refused),
        cmocka_unit_test(views_looks_and_programs_that_make_no_sense_are_refused_by_name),
        cmocka_unit_test(calls_out_of_turn_are_refused_and_give_the_framebuffer_back),
        cmocka_unit_test(the_games_state_changes_no_pixel_and_is_put_back_or_left_as_stated),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
