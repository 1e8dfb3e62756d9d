/* The includes' inputs on texture units of the game's choice. */
#include "bindings/sheet.h"

#include "sheet_shaders.h"

static void bind(GLuint program, const dfx_gl_shader_inputs *inputs, GLuint first_unit) {
    glUniform4fv(glGetUniformLocation(program, inputs->name), (GLsizei)inputs->byte_count / 16, inputs->bytes);
    for (GLuint i = 0; i < inputs->texture_count; i++) {
        GLint filter = 0;
        glActiveTexture(GL_TEXTURE0 + first_unit + i);
        glBindTexture(GL_TEXTURE_2D, inputs->textures[i]);
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &filter);
        assert_int_equal(filter, inputs->linear >> i & 1 ? GL_LINEAR : GL_NEAREST);
        glUniform1i(glGetUniformLocation(program, inputs->sampler_names[i]), (GLint)(first_unit + i));
    }
}

/* As sokol's reset of its state does. */
static void unbind_every_unit(void) {
    for (GLuint unit = 32; unit-- > 0;) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
}

TEST(a_renderer_that_resets_every_unit_binds_them_on_its_own) {
    yard y = sheet_open();
    stage *s = y.stage;
    dfx_gl_shader_inputs overlap = {sizeof overlap};
    dfx_gl_shader_inputs ground = {sizeof ground};
    assert_ok(dfx_gl_get_overlap_inputs(s->fx, &sheet_overlap, &overlap));
    assert_ok(dfx_gl_get_ground_inputs(y.ground, &ground));
    unbind_every_unit();
    stage_delete_program(s->program);
    /* The files are in the order of their names. */
    s->program = stage_program("", sheet_shaders[1].text, sheet_shaders[0].text);
    glUseProgram(s->program);
    bind(s->program, &overlap, 1);
    bind(s->program, &ground, 1 + overlap.texture_count);
    mat4 world_to_clip;
    sheet_matrix(s, world_to_clip);
    stage_set_floats(s, "u_world_to_clip", world_to_clip[0], 16);
    stage_draw_vertices(s, GL_TRIANGLE_STRIP, 4, 1, true);
    assert_gap_and_dent_in(stage_read(s));
    stage_close_ground(s);
    dfx_field_destroy(y.field);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_renderer_that_resets_every_unit_binds_them_on_its_own)};
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
