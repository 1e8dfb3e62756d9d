/* Each mistake gets a result and a message that names it, and costs the game neither its picture nor its target. */
#include "highlight/shots.h"

static const stage_desc desc = {.camera = {.position = {0, 0, 5}}};
static const solid shapes[] = {{SOLID_BOX, .size = {1, 1, 1}, .color = {0, 0, 1}},
                               {SOLID_BOX, {-2, 0, 2}, {4, 6, 0.1f}, .color = {0, 1, 0}}};

static void assert_whole(stage *s, picture expected) {
    GLint framebuffer = 0;
    GLint viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_VIEWPORT, viewport);
    assert_int_equal(framebuffer, s->target);
    assert_memory_equal(viewport, ((GLint[]){0, 0, 160, 120}), sizeof viewport);
    assert_false(glIsEnabled(GL_SCISSOR_TEST));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(picture_differences(stage_read(s), expected, 0), 0);
}

static void check_frame_refused(stage *s, const dfx_gl_frame *frame, dfx_result result, const char *named) {
    picture plain = shoot_plain(s, shapes, 2);
    assert_int_equal(dfx_gl_begin_frame(s->fx, frame), result);
    assert_false(stage_mark(s, &red_fill, shapes, 1, 0));
    assert_int_equal(dfx_gl_end_frame(s->fx), result);
    assert_contains(dfx_gl_message(s->fx), "depthfx: dfx_gl_begin_frame: ");
    assert_contains(s->host.message, named);
    assert_whole(s, plain);
    assert_true(picture_count(shoot(s, &red_fill, shapes, 1, 2), RED) > 300);
}

#define CHECK_FRAME(change, result, named)                                                                             \
    do {                                                                                                               \
        dfx_gl_frame frame = s->frame;                                                                                 \
        change;                                                                                                        \
        check_frame_refused(s, &frame, result, named);                                                                 \
    } while (0)

TEST(a_frame_that_makes_no_sense_is_refused_by_name) {
    stage *s = stage_open(&desc);
    CHECK_FRAME(frame.view[5] = NAN, DFX_ERROR_ARGUMENT, "view[5]");
    CHECK_FRAME(frame.projection[0] = INFINITY, DFX_ERROR_ARGUMENT, "projection[0]");
    CHECK_FRAME(frame.view[0] = 0, DFX_ERROR_ARGUMENT, "view is singular");
    CHECK_FRAME(frame.view[11] = -5, DFX_ERROR_ARGUMENT, "transpose");
    CHECK_FRAME(frame.projection[14] = 0, DFX_ERROR_ARGUMENT, "projection is singular");
    CHECK_FRAME(frame.depth_mode = DFX_DEPTH_REVERSED, DFX_ERROR_ARGUMENT, "Set it to DFX_DEPTH_STANDARD");
    CHECK_FRAME(frame.depth_mode = DFX_DEPTH_LOG, DFX_ERROR_ARGUMENT, "log_depth_far");
    CHECK_FRAME(frame.viewport[2] = 0, DFX_ERROR_ARGUMENT, "viewport");
    CHECK_FRAME(frame.viewport[3] = INT32_MAX, DFX_ERROR_LIMIT, "viewport");
    CHECK_FRAME(frame.dimming = 2, DFX_ERROR_ARGUMENT, "dimming");
    CHECK_FRAME(frame.depth_bits = 8, DFX_ERROR_ARGUMENT, "depth_bits");
    CHECK_FRAME(frame.size = 0, DFX_ERROR_ARGUMENT, "sizeof");
    check_frame_refused(s, NULL, DFX_ERROR_ARGUMENT, "NULL");
    stage_close(s);
}

TEST(a_wrong_texture_or_target_is_refused_by_name) {
    stage *s = stage_open(&desc);
    GLuint cube;
    glGenTextures(1, &cube);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_DEPTH_COMPONENT24, 256, 256);
    GLuint colour_only;
    glGenFramebuffers(1, &colour_only);
    glBindFramebuffer(GL_FRAMEBUFFER, colour_only);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, s->color, 0);
    CHECK_FRAME((frame.scene_depth = 0, frame.target = colour_only), DFX_ERROR_ARGUMENT, "set scene_depth");
    glDeleteFramebuffers(1, &colour_only);
    CHECK_FRAME(frame.scene_depth = 4321, DFX_ERROR_ARGUMENT, "renderbuffer cannot be sampled");
    CHECK_FRAME(frame.scene_depth = s->color, DFX_ERROR_ARGUMENT, "not a 2D depth texture");
    CHECK_FRAME(frame.scene_depth = cube, DFX_ERROR_ARGUMENT, "not a 2D depth texture");
    CHECK_FRAME(frame.target = 4321, DFX_ERROR_ARGUMENT, "not a framebuffer");
    if (epoxy_gl_version() >= 31) {
        CHECK_FRAME(frame.viewport[2] = 161, DFX_ERROR_ARGUMENT, "Resize them together");
    }
    assert_int_equal(dfx_gl_copy_depth(s->fx, 4321, &s->frame), DFX_ERROR_ARGUMENT);
    assert_contains(s->host.message, "framebuffer (4321)");
    glDeleteTextures(1, &cube);
    stage_close(s);
}

TEST(a_refused_subject_costs_no_other) {
    const struct {
        dfx_style style;
        dfx_subject subject;
        const char *named;
    } mistakes[] = {{{.fill_color = {NAN, 0, 0, 1}}, {0}, "style.fill_color"},
                    {{.outline_color = {255, 0, 0, 255}}, {0}, "style.outline_color"},
                    {{.outline_width = 129}, {0}, "style.outline_width"},
                    {{.glow_width = -1}, {0}, "style.glow_width"},
                    {{.pattern = 9}, {0}, "style.pattern"},
                    {{.min_gap = -1}, {0}, "style.min_gap"},
                    {{.flags = 64}, {0}, "style.flags"},
                    {{0}, {.min = {1, 0, 0}}, "subject.min[0]"},
                    {{0}, {.max = {0, NAN, 0}}, "subject.max[1]"}};
    stage *s = stage_open(&desc);
    picture expected = shoot(s, &red_fill, shapes, 1, 2);
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        dfx_style style = mistakes[i].style;
        dfx_subject subject = mistakes[i].subject;
        style.size = sizeof style;
        subject.size = sizeof subject;
        shoot_plain(s, shapes, 2);
        stage_begin_frame(s);
        assert_false(dfx_gl_begin_subject(s->fx, &style, &subject));
        assert_true(stage_mark(s, &red_fill, shapes, 1, 0));
        assert_int_equal(dfx_gl_end_frame(s->fx), DFX_ERROR_ARGUMENT);
        assert_contains(s->host.message, mistakes[i].named);
        assert_whole(s, expected);
    }
    stage_close(s);
}

TEST(unbalanced_calls_are_reported_and_give_the_game_its_target_back) {
    stage *s = stage_open(&desc);
    picture expected = shoot(s, &red_fill, shapes, 1, 2);
    assert_int_equal(dfx_gl_end_frame(s->fx), DFX_ERROR_ORDER);
    assert_false(dfx_gl_begin_subject(s->fx, &red_fill, NULL));
    assert_contains(s->host.message, "Call dfx_gl_begin_frame first");
    dfx_gl_end_subject(s->fx);
    assert_contains(s->host.message, "nothing to end");

    shoot_plain(s, shapes, 2);
    stage_begin_frame(s);
    assert_true(dfx_gl_begin_subject(s->fx, &red_fill, NULL));
    stage_draw(s, shapes, 1);
    assert_int_equal(dfx_gl_end_frame(s->fx), DFX_ERROR_ORDER);
    assert_contains(s->host.message, "Call dfx_gl_end_subject first");
    assert_whole(s, expected);

    stage_begin_frame(s);
    stage_mark(s, &red_fill, shapes, 1, 0);
    assert_false(dfx_gl_begin_blockers(s->fx));
    assert_contains(s->host.message, "before its first subject");
    assert_true(dfx_gl_begin_subject(s->fx, &red_fill, NULL));
    assert_int_equal(dfx_gl_begin_frame(s->fx, &s->frame), DFX_ERROR_ORDER);
    assert_contains(s->host.message, "Call dfx_gl_end_frame first");
    assert_whole(s, expected);
    assert_int_equal(picture_differences(shoot(s, &red_fill, shapes, 1, 2), expected, 0), 0);
    stage_close(s);
}

TEST(limits_are_stated_when_they_are_passed) {
    stage *s = stage_open(&desc);
    dfx_subject speck = {sizeof speck, {0, 0, 0}, {0.01f, 0.01f, 0.01f}};
    const dfx_style nothing = {sizeof nothing};
    stage_begin_frame(s);
    for (speck.id = 1; dfx_gl_begin_subject(s->fx, &nothing, &speck); speck.id++) {
        dfx_gl_end_subject(s->fx);
    }
    assert_int_equal(speck.id, DFX_MAX_SUBJECTS + 1);
    assert_contains(s->host.message, "16383 subjects are on screen");
    assert_int_equal(dfx_gl_end_frame(s->fx), DFX_ERROR_LIMIT);

    s->frame.display_scale = 8;
    stage_begin_frame(s);
    const dfx_style wide = outline_style(100);
    assert_false(dfx_gl_begin_subject(s->fx, &wide, NULL));
    assert_int_equal(dfx_gl_end_frame(s->fx), DFX_ERROR_LIMIT);
    assert_contains(s->host.message, "display_scale");
    stage_close(s);
}

static dfx_gl_function load_nothing(const char *name) {
    (void)name;
    return NULL;
}

TEST(an_instance_that_could_not_be_made_is_safe_to_use) {
    test_host host;
    test_host_init(&host);
    dfx_gl *fx = (dfx_gl *)&host;
    assert_int_equal(dfx_gl_create(&(dfx_gl_desc){sizeof(dfx_gl_desc), 0, load_nothing, &host.host}, &fx),
                     DFX_ERROR_GPU);
    assert_contains(host.message, "loader did not find gl");
    assert_null(fx);
    assert_int_equal(host.live, 0);
    assert_int_equal(dfx_gl_begin_frame(fx, NULL), DFX_ERROR_ARGUMENT);
    assert_false(dfx_gl_begin_subject(fx, &red_fill, NULL));
    assert_contains(dfx_gl_message(fx), "dfx_gl_create");
    dfx_gl_destroy(fx);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_that_makes_no_sense_is_refused_by_name),
        cmocka_unit_test(a_wrong_texture_or_target_is_refused_by_name),
        cmocka_unit_test(a_refused_subject_costs_no_other),
        cmocka_unit_test(unbalanced_calls_are_reported_and_give_the_game_its_target_back),
        cmocka_unit_test(limits_are_stated_when_they_are_passed),
        cmocka_unit_test(an_instance_that_could_not_be_made_is_safe_to_use),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
