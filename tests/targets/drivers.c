/* Drivers that differ from Mesa's, each played by a loader that replaces a few functions. */
#include "support/gl_state.h"
#include "targets/effects.h"

static struct {
    const char *version; /* not NULL: the context is this old, and lacks OpenGL 3's functions */
    GLint bits;          /* not 0: what it says of every depth buffer */
    bool hides_stencil;
    GLenum only_format;       /* not 0: of the textures that it copies depth to */
    bool has_passing_samples; /* every framebuffer has the MSAA of EXT_multisampled_render_to_texture */
    int blits, made_32_bits;
} quirks;

static const GLubyte *get_string(GLenum name) {
    return name == GL_VERSION && quirks.version ? (const GLubyte *)quirks.version : glGetString(name);
}

static const GLubyte *get_extension(GLenum name, GLuint index) {
    return quirks.has_passing_samples ? (const GLubyte *)"GL_EXT_multisampled_render_to_texture"
                                      : glGetStringi(name, index);
}

static void get_integers(GLenum name, GLint *values) {
    glGetIntegerv(name, values);
    *values = name == GL_SAMPLES && quirks.has_passing_samples && gl_asked(GL_DRAW_BUFFER0) ? 4 : *values;
}

static void get_attachment(GLenum target, GLenum attachment, GLenum name, GLint *value) {
    if (name == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_SAMPLES_EXT && quirks.has_passing_samples) {
        *value = 4;
    } else if (name == GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE && quirks.bits) {
        *value = quirks.bits;
    } else if (name == GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE && quirks.hides_stencil) {
        *value = 0;
    } else {
        glGetFramebufferAttachmentParameteriv(target, attachment, name, value);
    }
}

static void make_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height) {
    quirks.made_32_bits += format == GL_DEPTH_COMPONENT32;
    glTexStorage2D(target, levels, format, width, height);
}

/* Only the exact format will do, as on Apple's drivers and in browsers. */
static void blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1,
                 GLbitfield mask, GLenum filter) {
    GLint texture = 0;
    GLint format = 0;
    const GLint bound = gl_asked(GL_TEXTURE_BINDING_2D);
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    glBindTexture(GL_TEXTURE_2D, bound);
    quirks.blits++;
    const bool fits = !quirks.only_format || (GLenum)format == quirks.only_format;
    glBlitFramebuffer(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, fits ? filter : GL_LINEAR);
}

static dfx_gl_function load_quirky(const char *name) {
    static const struct {
        const char *name;
        dfx_gl_function function;
    } replaced[] = {{"glGetString", (dfx_gl_function)get_string},
                    {"glGetStringi", (dfx_gl_function)get_extension},
                    {"glGetIntegerv", (dfx_gl_function)get_integers},
                    {"glGetFramebufferAttachmentParameteriv", (dfx_gl_function)get_attachment},
                    {"glTexStorage2D", (dfx_gl_function)make_storage},
                    {"glBlitFramebuffer", (dfx_gl_function)blit}};
    for (int i = 0; i < COUNT_OF(replaced); i++) {
        if (strcmp(name, replaced[i].name) == 0) {
            return replaced[i].function;
        }
    }
    return quirks.version ? NULL : stage_context()->loader(name);
}

static int forget_quirks(void **state) {
    (void)state;
    memset(&quirks, 0, sizeof quirks);
    return 0;
}

static yard open_with_copied_depth(GLenum format, uint32_t mode) {
    yard y = effects_open((stage_desc){.depth_format = format, .state_mode = mode});
    y.stage->frame.scene_depth = 0;
    y.stage->frame.depth_bits = format == GL_DEPTH_COMPONENT16 ? 16 : 24;
    return y;
}

TEST(depth_is_copied_whatever_the_driver_says_of_its_format) {
    static const struct {
        GLenum format;
        GLint bits;
    } lies[] = {{GL_DEPTH24_STENCIL8, 24},  {GL_DEPTH24_STENCIL8, 32},  {GL_DEPTH_COMPONENT24, 32},
                {GL_DEPTH_COMPONENT24, 16}, {GL_DEPTH32F_STENCIL8, 24}, {GL_DEPTH_COMPONENT16, 24}};
    for (int i = 0; i < COUNT_OF(lies); i++) {
        yard y = open_with_copied_depth(lies[i].format, i % 2);
        const picture expected[] = {effect_shoot(&y, ONE_SUBJECT), effect_shoot(&y, READY_WATER)};
        quirks.only_format = lies[i].format;
        quirks.bits = lies[i].bits;
        quirks.hides_stencil = true;
        effects_reload(&y, load_quirky);
        for (int frame = 0; frame < 4; frame++) {
            const int blits = quirks.blits;
            const picture shot = effect_shoot(&y, frame % 2 ? READY_WATER : ONE_SUBJECT);
            assert_int_equal(picture_differences(shot, expected[frame % 2], 0), 0);
            assert_int_equal(glGetError(), GL_NO_ERROR);
            assert_true(frame == 0 || quirks.blits == blits + 1);
        }
        assert_int_equal(quirks.made_32_bits, 0);
        assert_string_equal(stage_message(y.stage), "");
        effects_close(&y);
    }
}

TEST(an_error_of_the_games_stays_pending_while_formats_are_tried) {
    const GLenum errors[] = {GL_INVALID_ENUM, GL_INVALID_VALUE, GL_INVALID_OPERATION, GL_INVALID_FRAMEBUFFER_OPERATION};
    yard y = open_with_copied_depth(GL_DEPTH24_STENCIL8, DFX_GL_STATE_RESTORE);
    quirks.only_format = GL_DEPTH24_STENCIL8;
    quirks.hides_stencil = true;
    GLuint empty = 0;
    glGenFramebuffers(1, &empty);
    for (int i = 0; i < COUNT_OF(errors); i++) {
        effects_reload(&y, load_quirky);
        glBindFramebuffer(GL_FRAMEBUFFER, empty);
        gl_state before;
        gl_state_read(&before, y.stage);
        glEnable(errors[i] == GL_INVALID_ENUM ? GL_NONE : GL_DEPTH_TEST);
        glLineWidth(errors[i] == GL_INVALID_VALUE ? -1 : 1);
        glReadBuffer(errors[i] == GL_INVALID_OPERATION ? GL_BACK : GL_NONE);
        if (errors[i] == GL_INVALID_FRAMEBUFFER_OPERATION) {
            glClear(GL_COLOR_BUFFER_BIT);
        }
        assert_ok(stage_snapshot(y.stage));
        assert_int_equal(glGetError(), errors[i]);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        gl_state_check(&before, y.stage, STATE_RESTORED, "a snapshot");
    }
    glDeleteFramebuffers(1, &empty);
    effects_close(&y);
}

TEST(depth_that_no_format_can_take_is_an_error_in_each_frame_and_is_tried_once) {
    yard y = open_with_copied_depth(0, DFX_GL_STATE_RESTORE);
    quirks.only_format = GL_RGBA8;
    effects_reload(&y, load_quirky);
    for (int frame = 0; frame < 3; frame++) {
        effect_prepare(&y, ONE_SUBJECT);
        const picture without = stage_read(y.stage);
        assert_int_equal(effect_draw(&y, ONE_SUBJECT), DFX_ERROR_GPU);
        assert_contains(stage_message(y.stage), "GL_DEPTH24_STENCIL8");
        assert_int_equal(picture_differences(stage_read(y.stage), without, 0), 0);
        assert_int_equal(quirks.blits, stage_is_es() ? 5 : 6);
    }
    y.stage->frame.target = 0;
    assert_int_equal(stage_snapshot(y.stage), DFX_ERROR_GPU);
    assert_contains(stage_message(y.stage), "stencil: true");
    assert_int_equal(quirks.made_32_bits, 0);
    effects_close(&y);
}

TEST(depth_that_a_read_would_discard_is_refused_unread) {
    if (!stage_is_es()) {
        skip();
    }
    yard y = effects_open((stage_desc){0});
    stage *s = y.stage;
    quirks.has_passing_samples = true;
    effects_reload(&y, load_quirky);
    for (int trial = 0; trial < 2; trial++) {
        s->frame.scene_depth = trial ? s->depth : 0;
        assert_int_equal(stage_snapshot(s), DFX_ERROR_ARGUMENT);
        assert_contains(stage_message(s), "EXT_multisampled_render_to_texture");
        assert_int_equal(dfx_gl_highlight(s->fx, &s->frame, &(dfx_highlights){sizeof(dfx_highlights)}),
                         DFX_ERROR_ARGUMENT);
        assert_int_equal(dfx_gl_copy_depth(s->fx, s->target, &s->frame), DFX_ERROR_ARGUMENT);
    }
    assert_int_equal(quirks.blits, 0);

    /* The remedy: the depth of a pass of its own. */
    s->frame.scene_depth = s->depth;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    assert_ok(stage_snapshot(s));
    effects_close(&y);
}

TEST(an_old_context_is_named_by_its_version) {
    const char *const versions[] = {"OpenGL ES 2.0 (WebGL 1.0)", "OpenGL ES-CM 1.1", "2.1 Metal - 88"};
    for (int i = 0; i < COUNT_OF(versions); i++) {
        test_host host;
        test_host_init(&host);
        dfx_gl *fx = NULL;
        quirks.version = versions[i];
        assert_int_equal(dfx_gl_create(&(dfx_gl_desc){sizeof(dfx_gl_desc), 0, load_quirky, &host.host}, &fx),
                         DFX_ERROR_GPU);
        assert_contains(host.message, versions[i]);
        assert_contains(host.message, "WebGL 2");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(depth_is_copied_whatever_the_driver_says_of_its_format, forget_quirks),
        cmocka_unit_test_setup(an_error_of_the_games_stays_pending_while_formats_are_tried, forget_quirks),
        cmocka_unit_test_setup(depth_that_no_format_can_take_is_an_error_in_each_frame_and_is_tried_once,
                               forget_quirks),
        cmocka_unit_test_setup(depth_that_a_read_would_discard_is_refused_unread, forget_quirks),
        cmocka_unit_test_setup(an_old_context_is_named_by_its_version, forget_quirks),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
