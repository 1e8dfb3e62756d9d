#include "yard.h"

#include "yard_shaders.h"

yard yard_open(stage_desc desc, dfx_field_settings settings) {
    if (glm_vec3_eqv(desc.camera.position, desc.camera.target)) {
        desc.camera = (lens){.position = {0, 3, 0}, .ortho_height = 2.4f, .left_handed = desc.camera.left_handed};
    }
    yard y = {.stage = stage_open(&desc)};
    settings.size = sizeof settings;
    assert_ok(dfx_field_create(&settings, NULL, &y.field));
    stage_open_ground(y.stage, y.field);
    y.ground = y.stage->ground;
    return y;
}

void yard_close(yard *y) {
    stage_close_ground(y->stage);
    dfx_field_destroy(y->field);
    const dfx_gl_stats held = stage_stats(y->stage);
    /* Vulkan's frames keep their buffers for the next effect. */
    assert_true(held.subjects > 0 || held.gpu_bytes == 0 || stage_is_vulkan());
    stage_close(y->stage);
}

void yard_draw_from(yard *y, const dfx_capture_camera *camera, const solid *shapes, int count) {
    const dfx_gl_frame games = y->stage->frame;
    memcpy(y->stage->frame.view, camera->view, sizeof camera->view);
    memcpy(y->stage->frame.projection, camera->projection, sizeof camera->projection);
    stage_draw(y->stage, shapes, count);
    y->stage->frame = games;
}

bool yard_capture(yard *y, uint32_t id, uint32_t flags, const solid *shapes, int count) {
    dfx_subject box = {0};
    for (int i = 0; i < count; i++) {
        solid_bound(&shapes[i], &box);
    }
    dfx_actor actor = {sizeof actor, id, flags};
    memcpy(actor.min, box.min, sizeof box.min);
    memcpy(actor.max, box.max, sizeof box.max);
    memcpy(actor.origin, y->origin, sizeof y->origin);
    dfx_capture_camera camera = {sizeof camera};
    if (!stage_begin_capture(y->stage, &actor, &camera)) {
        return false;
    }
    yard_draw_from(y, &camera, shapes, count);
    stage_end_capture(y->stage, false);
    return true;
}

void yard_update(yard *y, uint32_t flags) {
    dfx_ground_view view = {sizeof view, flags};
    memcpy(view.center, y->stage->desc.camera.position, sizeof view.center);
    memcpy(view.origin, y->origin, sizeof y->origin);
    if (stage_update_ground(y->stage, &view) != DFX_OK) {
        fail_msg("%s", stage_message(y->stage));
    }
}

void yard_stamp(yard *y, const solid *shapes, int count) {
    assert_true(yard_capture(y, 1, 0, shapes, count));
    yard_update(y, DFX_GROUND_WAIT);
}

void yard_press_ball(yard *y, double x, double z, float radius, float sunk) {
    const double top = yard_sample(y, x, z).ground_height + DEPTH;
    const dfx_shape ball = {sizeof ball, .position = {y->origin[0] + x, top - sunk + radius, y->origin[2] + z},
                            .radius = radius};
    assert_ok(dfx_field_press(y->field, &ball, 1));
}

dfx_field_sample yard_sample(const yard *y, double x, double z) {
    dfx_field_sample sample = {sizeof sample};
    assert_ok(dfx_field_query(y->field, y->origin[0] + x, y->origin[2] + z, &sample));
    return sample;
}

double yard_dent(const yard *y, double x, double z) {
    return yard_sample(y, x, z).dent;
}

dfx_gl_ground_stats yard_stats(const yard *y) {
    return stage_ground_stats(y->stage);
}

picture yard_show(yard *y, dfx_ground_look look) {
    look.size = sizeof look;
    yard_update(y, DFX_GROUND_WAIT);
    stage_clear(y->stage);
    if (stage_draw_ground(y->stage, &look) != DFX_OK) {
        fail_msg("%s", stage_message(y->stage));
    }
    return stage_read(y->stage);
}

GLuint yard_height_program(const char *defines) {
    /* The files are in the order of their names. */
    return stage_program(defines, yard_shaders[1].text, yard_shaders[0].text);
}

GLuint yard_terrain_program(const char *defines) {
    return stage_program(defines, yard_shaders[3].text, yard_shaders[2].text);
}

GLuint yard_crowd_program(void) {
    return stage_program("", yard_shaders[5].text, yard_shaders[4].text);
}

picture yard_show_heights(yard *y, GLuint program, int quads) {
    yard_update(y, DFX_GROUND_WAIT);
    return yard_draw_heights(y, program, quads);
}

picture yard_draw_heights(yard *y, GLuint program, int quads) {
    stage *s = y->stage;
    stage_clear(s);
    const GLuint flat = s->program;
    s->program = program;
    assert_ok(stage_set_ground(s));
    stage_set_floats(s, "u_view", s->frame.view, 16);
    stage_set_floats(s, "u_projection", s->frame.projection, 16);
    stage_set_ints(s, "u_quads", &quads, 1);
    stage_draw_vertices(s, GL_TRIANGLE_STRIP, 2 * quads + 2, quads, false);
    s->program = flat;
    return stage_read(s);
}

double yard_height_at(picture shot, int x, int y) {
    const uint8_t *pixel = picture_at(shot, x, y);
    return pixel[3] ? (pixel[0] * 256 + pixel[1]) / 65535.0 : NAN;
}
