/* A target with several draw buffers, as for bloom, motion vectors or object ids. */
#include "support/gl_state.h"
#include "targets/effects.h"

static const GLenum three_buffers[] = {GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2};

static GLuint attach_third(const stage *s) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, s->desc.width, s->desc.height);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, s->target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static picture read_third(const stage *s) {
    glBindFramebuffer(GL_FRAMEBUFFER, s->target);
    glReadBuffer(GL_COLOR_ATTACHMENT2);
    const picture shot = stage_read(s);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    return shot;
}

/* Mesa leaves alone a buffer that a shader has no output for. This writes to it, as other drivers may. */
static void draw_carelessly(GLenum topology, GLint first, GLsizei vertices, GLsizei instances) {
    glDrawArraysInstanced(topology, first, vertices, instances);
    glClearBufferfv(GL_COLOR, 2, (const float[4]){0});
}

static dfx_gl_function load_careless(const char *name) {
    return strcmp(name, "glDrawArraysInstanced") == 0 ? (dfx_gl_function)draw_carelessly
                                                      : stage_context()->loader(name);
}

static void check_surface_spares_third(stage *s) {
    assert_true(dfx_gl_begin_surface(s->fx, &(dfx_overlap){sizeof(dfx_overlap), .distance = 1},
                                     &(dfx_gl_surface){sizeof(dfx_gl_surface)}));
    glBindVertexArray(s->vertex_array);
    draw_carelessly(GL_TRIANGLES, 0, 0, 0);
    dfx_gl_end_surface(s->fx);
}

TEST(every_effect_draws_to_the_first_and_leaves_the_others_as_they_were) {
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        yard y = effects_open((stage_desc){.state_mode = mode});
        stage *s = y.stage;
        const GLuint third = attach_third(s);
        effects_reload(&y, load_careless);
        for (effect which = 0; which < EFFECTS; which++) {
            glDrawBuffers(1, three_buffers);
            const picture expected = effect_shoot(&y, which);
            effect_prepare(&y, which);
            glDrawBuffers(3, three_buffers);
            glClearBufferfv(GL_COLOR, 2, (const float[]){0, 1, 0, 1});
            assert_ok(effect_draw(&y, which));
            if (which == READY_WATER) {
                check_surface_spares_third(s);
            }
            assert_int_equal(picture_differences(stage_read(s), expected, 0), 0);
            assert_int_equal(picture_count(read_third(s), GREEN), 80 * 60);
            glClearBufferfv(GL_COLOR, 2, (const float[]){1, 0, 0, 1});
            assert_int_equal(picture_count(read_third(s), RED), 80 * 60);
            assert_int_equal(gl_asked(GL_DRAW_BUFFER1), GL_NONE);
            assert_int_equal(s->host.messages,
                             which == READY_GROUND && (mode == DFX_GL_STATE_RESTORE || stage_is_es()));
        }
        glDeleteTextures(1, &third);
        effects_close(&y);
    }
}

TEST(a_target_with_no_first_buffer_is_refused) {
    yard y = effects_open((stage_desc){0});
    const GLuint third = attach_third(y.stage);
    for (effect which = 0; which < EFFECTS; which++) {
        effect_prepare(&y, which);
        glDrawBuffers(3, (const GLenum[]){GL_NONE, GL_NONE, GL_COLOR_ATTACHMENT2});
        assert_int_equal(effect_draw(&y, which), DFX_ERROR_ARGUMENT);
        assert_contains(stage_message(y.stage), "first draw buffer");
        assert_int_equal(gl_asked(GL_DRAW_BUFFER2), GL_COLOR_ATTACHMENT2);
    }
    glDeleteTextures(1, &third);
    effects_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_draws_to_the_first_and_leaves_the_others_as_they_were),
        cmocka_unit_test(a_target_with_no_first_buffer_is_refused),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
