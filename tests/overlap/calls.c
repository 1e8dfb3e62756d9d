/* Refusals, the order of calls, memory, and the state that GL is left in. */
#include "overlap/pool.h"
#include "support/gl_state.h"

static const dfx_gl_surface plain_surface = {sizeof plain_surface};

static stage *open_with_snapshot(uint32_t state_mode) {
    const solid floor = level(0, 40);
    stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 10, 0}}, .state_mode = state_mode});
    pool_begin(s, &floor, 1);
    return s;
}

#define assert_refused(field, value)                                                                                   \
    do {                                                                                                               \
        dfx_overlap bad = white_within(1, DFX_MEASURE_VIEW);                                                           \
        bad.field = value;                                                                                             \
        expect_refusal(s, program, &bad, "overlap." #field " is ");                                                    \
    } while (0)

static void expect_refusal(stage *s, GLuint program, const dfx_overlap *bad, const char *message) {
    assert_int_equal(dfx_overlap_check(bad, &s->host.host), DFX_ERROR_ARGUMENT);
    assert_contains(s->host.message, message);
    assert_int_equal(dfx_gl_set_overlap(s->fx, program, bad), DFX_ERROR_ARGUMENT);
    assert_contains(dfx_gl_message(s->fx), message);
    assert_false(dfx_gl_begin_surface(s->fx, bad, &plain_surface));
    assert_contains(dfx_gl_message(s->fx), "dfx_gl_begin_surface");
}

TEST(settings_that_make_no_sense_are_refused_by_name) {
    stage *s = open_with_snapshot(DFX_GL_STATE_RESTORE);
    const GLuint program = pool_program(s, "dfx_overlap(u_color)");
    assert_refused(distance, 0);
    assert_refused(distance, -1);
    assert_refused(distance, NAN);
    assert_refused(distance, INFINITY);
    assert_refused(color[1], NAN);
    assert_refused(color[3], 255);
    assert_refused(base_color[0], -1);
    assert_refused(shallow_color[2], INFINITY);
    assert_refused(measure, 3);
    assert_refused(curve, 5);
    assert_refused(look, 4);
    assert_refused(flags, 2);
    assert_refused(up[0], NAN);
    assert_refused(time, NAN);
    assert_refused(pattern_size, -1);
    assert_refused(clarity, NAN);
    assert_refused(size, 0);
    expect_refusal(s, program, NULL, "is NULL");
    glDeleteProgram(program);
    stage_close(s);
}

TEST(presets_are_valid_and_need_a_size) {
    dfx_overlap overlap = {0};
    assert_int_equal(dfx_overlap_set_preset(&overlap, DFX_OVERLAP_WATER), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_overlap_set_preset(NULL, DFX_OVERLAP_WATER), DFX_ERROR_ARGUMENT);
    overlap.size = sizeof overlap;
    for (uint32_t preset = 0; preset <= DFX_OVERLAP_SOFT_PARTICLES; preset++) {
        assert_ok(dfx_overlap_set_preset(&overlap, preset));
        assert_ok(dfx_overlap_check(&overlap, NULL));
    }
    assert_int_equal(dfx_overlap_set_preset(&overlap, 4), DFX_ERROR_ARGUMENT);
    assert_int_equal(overlap.curve, DFX_CURVE_SMOOTH);
}

TEST(after_a_refusal_the_surface_has_its_own_colour) {
    stage *s = open_with_snapshot(DFX_GL_STATE_RESTORE);
    dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    solid water = level(0.5f, 40);
    water.color[2] = 1;
    glDeleteProgram(s->program);
    s->program = pool_program(s, "dfx_overlap(u_color)");
    assert_ok(dfx_gl_set_overlap(s->fx, s->program, &overlap));
    overlap.distance = 0;
    assert_int_equal(dfx_gl_set_overlap(s->fx, s->program, &overlap), DFX_ERROR_ARGUMENT);
    stage_draw(s, &water, 1);
    assert_int_equal(picture_count(stage_read(s), 0x0000FF), 160 * 120);
    stage_close(s);
}

TEST(a_program_without_the_include_is_refused) {
    stage *s = open_with_snapshot(DFX_GL_STATE_RESTORE);
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    assert_int_equal(dfx_gl_set_overlap(s->fx, s->program, &overlap), DFX_ERROR_ARGUMENT);
    assert_contains(s->host.message, "does not use depthfx/overlap.glsl");
    const GLuint others[] = {0, 12345, glCreateProgram()};
    for (int i = 0; i < COUNT_OF(others); i++) {
        assert_int_equal(dfx_gl_set_overlap(s->fx, others[i], &overlap), DFX_ERROR_ARGUMENT);
        assert_contains(s->host.message, "is not a linked program");
    }
    glDeleteProgram(others[2]);
    stage_close(s);
}

TEST(surfaces_that_make_no_sense_are_refused_by_name) {
    const struct {
        dfx_gl_surface surface;
        const char *message;
    } cases[] = {{{.model = {NAN}}, "surface.model[0]"},
                 {{.light.to_sun = {0, INFINITY}}, "light.to_sun[1]"},
                 {{.light.sun_color = {-1}}, "light.sun_color"},
                 {{.light.sky_color = {NAN}}, "light.sky_color"},
                 {{.normal_attribute = 16}, "surface.normal_attribute"},
                 {{.uv_attribute = 2, .color_attribute = 2}, "one attribute twice"},
                 {{.uv_attribute = 1, .texture = 9999}, "is not a texture"}};
    stage *s = open_with_snapshot(DFX_GL_STATE_RESTORE);
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        dfx_gl_surface surface = cases[i].surface;
        surface.size = sizeof surface;
        assert_false(dfx_gl_begin_surface(s->fx, &overlap, &surface));
        assert_contains(s->host.message, cases[i].message);
    }
    assert_false(dfx_gl_begin_surface(s->fx, &overlap, &(dfx_gl_surface){sizeof(dfx_gl_surface), .texture = s->color}));
    assert_contains(s->host.message, "no uv_attribute");
    stage_close(s);
}

TEST(calls_out_of_turn_are_refused) {
    stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 10, 0}}});
    const GLuint program = pool_program(s, "dfx_overlap(u_color)");
    dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    assert_int_equal(dfx_gl_set_overlap(s->fx, program, &overlap), DFX_ERROR_ORDER);
    assert_contains(s->host.message, "Call dfx_gl_snapshot_depth first");
    assert_int_equal(dfx_gl_snapshot_left_out(s->fx), DFX_ERROR_ORDER);
    assert_false(dfx_gl_begin_surface(s->fx, &overlap, &plain_surface));
    dfx_gl_end_surface(s->fx);
    assert_contains(s->host.message, "nothing to end");
    overlap.flags = DFX_OVERLAP_OFF;
    assert_ok(dfx_gl_set_overlap(s->fx, program, &overlap));

    pool_begin(s, NULL, 0);
    assert_true(dfx_gl_begin_surface(s->fx, &overlap, &plain_surface));
    assert_false(dfx_gl_begin_surface(s->fx, &overlap, &plain_surface));
    assert_contains(s->host.message, "still open");
    assert_false(glIsEnabled(GL_BLEND));
    assert_int_equal(dfx_gl_snapshot_depth(NULL, &s->frame), DFX_ERROR_ARGUMENT);
    assert_false(dfx_gl_begin_surface(NULL, &overlap, &plain_surface));
    glDeleteProgram(program);
    stage_close(s);
}

TEST(a_refused_snapshot_is_logged_once_and_refuses_its_surfaces) {
    stage *s = open_with_snapshot(DFX_GL_STATE_RESTORE);
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    s->frame.view[0] = NAN;
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(dfx_gl_snapshot_depth(s->fx, &s->frame), DFX_ERROR_ARGUMENT);
        assert_false(dfx_gl_begin_surface(s->fx, &overlap, &plain_surface));
    }
    assert_int_equal(s->host.messages, 1);
    assert_contains(s->host.message, "dfx_gl_snapshot_depth: view[0]");
    stage_close(s);
}

TEST(a_failed_allocation_costs_one_surface_and_a_steady_frame_makes_none) {
    stage *s = open_with_snapshot(DFX_GL_STATE_RESTORE);
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    s->host.fail_at = s->host.allocations + 1;
    assert_false(dfx_gl_begin_surface(s->fx, &overlap, &plain_surface));
    assert_false(glIsEnabled(GL_BLEND));
    for (int frame = 0; frame < 4; frame++) {
        pool_begin(s, NULL, 0);
        assert_true(dfx_gl_begin_surface(s->fx, &overlap, &plain_surface));
        dfx_gl_end_surface(s->fx);
    }
    assert_int_equal(s->host.allocations, s->host.fail_at + 1);
    stage_close(s);
}

TEST(every_call_puts_back_the_games_state) {
    stage *s = open_with_snapshot(DFX_GL_STATE_RESTORE);
    const GLuint program = pool_program(s, "dfx_overlap(u_color)");
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, s->color);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glBlendFunc(GL_DST_COLOR, GL_ONE);
    glBlendEquation(GL_MIN);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_SCISSOR_TEST);
    gl_state before;
    gl_state_read(&before, s);
    assert_ok(dfx_gl_snapshot_depth(s->fx, &s->frame));
    gl_state_check(&before, s, STATE_RESTORED, "a snapshot");
    assert_ok(dfx_gl_snapshot_left_out(s->fx));
    gl_state_check(&before, s, STATE_RESTORED, "the second snapshot");
    assert_ok(dfx_gl_set_overlap(s->fx, program, &overlap));
    gl_state_check(&before, s, STATE_RESTORED, "dfx_gl_set_overlap");
    assert_true(dfx_gl_begin_surface(s->fx, &overlap, &plain_surface));
    assert_true(glIsEnabled(GL_CULL_FACE) && glIsEnabled(GL_DEPTH_TEST) && glIsEnabled(GL_BLEND));
    assert_int_equal(gl_asked(GL_VERTEX_ARRAY_BINDING), s->vertex_array);
    dfx_gl_end_surface(s->fx);
    gl_state_check(&before, s, STATE_RESTORED, "a surface");
    glActiveTexture(GL_TEXTURE0);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_CULL_FACE);
    glDeleteProgram(program);
    stage_close(s);
}

TEST(the_mode_that_asks_nothing_leaves_the_stated_state) {
    stage *s = open_with_snapshot(DFX_GL_STATE_LEAVE);
    const GLuint program = pool_program(s, "dfx_overlap(u_color)");
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    assert_ok(dfx_gl_set_overlap(s->fx, program, &overlap));
    assert_int_equal(gl_asked(GL_CURRENT_PROGRAM), program);
    assert_int_equal(gl_asked(GL_ACTIVE_TEXTURE), GL_TEXTURE0);
    assert_true(dfx_gl_begin_surface(s->fx, &overlap, &plain_surface));
    dfx_gl_end_surface(s->fx);
    assert_int_equal(gl_asked(GL_CURRENT_PROGRAM), 0);
    assert_true(!gl_asked(GL_BLEND) && gl_asked(GL_DEPTH_TEST) && gl_asked(GL_DEPTH_WRITEMASK));
    glDeleteProgram(program);
    stage_close(s);
}

TEST(the_program_never_samples_the_attached_depth) {
    stage *s = open_with_snapshot(DFX_GL_STATE_RESTORE);
    const GLuint program = pool_program(s, "dfx_overlap(u_color)");
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    assert_ok(dfx_gl_set_overlap(s->fx, program, &overlap));
    for (int i = 0; i < 2; i++) {
        GLint unit = 0;
        glGetUniformiv(program, glGetUniformLocation(program, i ? "dfx_overlap_all_depth" : "dfx_overlap_depth"),
                       &unit);
        assert_between(unit, DFX_GL_OVERLAP_UNIT, DFX_GL_OVERLAP_UNIT + 2);
        glActiveTexture(GL_TEXTURE0 + unit);
        assert_true(glIsTexture(gl_asked(GL_TEXTURE_BINDING_2D)));
        assert_int_not_equal(gl_asked(GL_TEXTURE_BINDING_2D), s->depth);
    }
    glActiveTexture(GL_TEXTURE0);
    glDeleteProgram(program);
    stage_close(s);
}

TEST(the_include_compiles_with_a_shader_of_low_precision_and_twice_over) {
    const char *text = dfx_glsl_source("depthfx/overlap.glsl");
    const char *parts[] = {stage_is_es() ? "#version 300 es\n" : "#version 330 core\n", text, text,
                           "precision mediump float; out vec4 color; void main() { color = dfx_overlap(vec4(1.0)); }"};
    const GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    GLint compiled = 0;
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glDeleteShader(shader);
    assert_true(compiled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_that_make_no_sense_are_refused_by_name),
        cmocka_unit_test(presets_are_valid_and_need_a_size),
        cmocka_unit_test(after_a_refusal_the_surface_has_its_own_colour),
        cmocka_unit_test(a_program_without_the_include_is_refused),
        cmocka_unit_test(surfaces_that_make_no_sense_are_refused_by_name),
        cmocka_unit_test(calls_out_of_turn_are_refused),
        cmocka_unit_test(a_refused_snapshot_is_logged_once_and_refuses_its_surfaces),
        cmocka_unit_test(a_failed_allocation_costs_one_surface_and_a_steady_frame_makes_none),
        cmocka_unit_test(every_call_puts_back_the_games_state),
        cmocka_unit_test(the_mode_that_asks_nothing_leaves_the_stated_state),
        cmocka_unit_test(the_program_never_samples_the_attached_depth),
        cmocka_unit_test(the_include_compiles_with_a_shader_of_low_precision_and_twice_over),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
