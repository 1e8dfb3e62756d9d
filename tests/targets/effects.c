#include "targets/effects.h"

static const solid scene[] = {{SOLID_BOX, {0, -2, 0}, {2.6f, 0.2f, 1.8f}, .color = {0, 0, 1}},
                              {SOLID_BOX, {0, -1.5f, 0}, {1, 0.2f, 2}, .color = {0, 1, 1}},
                              {SOLID_BOX, {0, -0.5f, 0}, {9, 0.2f, 9}, .color = {0, 0.2f, 0}}};

yard effects_open(stage_desc desc) {
    desc.width = 80;
    desc.height = 60;
    desc.depth_format = desc.depth_format ? desc.depth_format : GL_DEPTH24_STENCIL8;
    return yard_open(desc, (dfx_field_settings){0});
}

void effects_close(yard *y) {
    stage_close_ground(y->stage);
    dfx_field_destroy(y->field);
    stage_close(y->stage);
}

void effect_prepare(yard *y, effect which) {
    if (which == READY_GROUND) {
        yard_update(y, DFX_GROUND_WAIT);
    }
    stage_clear(y->stage);
    stage_draw(y->stage, scene, COUNT_OF(scene));
    if (which == READY_WATER) {
        assert_ok(stage_snapshot(y->stage));
    }
}

static dfx_result draw_water(stage *s) {
    const dfx_overlap overlap = {sizeof overlap, {1, 0, 1, 1}, {1, 1, 1, 1}, .distance = 1};
    const dfx_gl_surface surface = {sizeof surface, {2, [5] = 1, [10] = 3, [12] = 0.5f, [15] = 1}};
    const stage_vertex strip[] = {{{-2, 0, 2}}, {{2, 0, 2}}, {{-2, 0, -2}}, {{2, 0, -2}}};
    return stage_draw_surface(s, &overlap, &surface, strip, 4) ? DFX_OK : DFX_ERROR_ARGUMENT;
}

dfx_result effect_draw(yard *y, effect which) {
    stage *s = y->stage;
    if (which == READY_WATER) {
        return draw_water(s);
    }
    if (which == READY_GROUND) {
        return stage_draw_ground(s, &(dfx_ground_look){sizeof(dfx_ground_look), DFX_GROUND_CHEAP, {-4, -4, 4, 4}});
    }
    const dfx_style style = {sizeof style, {1, 0, 0, 1}, .hidden_outline_color = {1, 1, 0, 1}};
    stage_begin_frame(s);
    for (int i = 0; i <= (which == CROSSING_SUBJECTS); i++) {
        stage_mark(s, &style, &scene[i], 1, 0);
    }
    return stage_end_frame(s);
}

picture effect_shoot(yard *y, effect which) {
    effect_prepare(y, which);
    if (effect_draw(y, which) != DFX_OK) {
        fail_msg("%s", stage_message(y->stage));
    }
    return stage_read(y->stage);
}
