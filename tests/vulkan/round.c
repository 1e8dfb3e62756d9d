#include "vulkan/round.h"

/* Every edge lies between pixels. The subjects come first. A member's red and green are its number. */
static const solid scene[] = {{SOLID_BOX, {-0.8f, 1, -0.2f}, {0.48f, 0.2f, 0.64f}, .color = {0, 1, 1}},
                              {SOLID_BOX, {-0.48f, 0.6f, 0.16f}, {0.4f, 0.2f, 0.24f}, .color = {0, 0.6f, 0.6f}},
                              {SOLID_BOX, {-1, 0.6f, -0.8f}, {0.24f, 0.2f, 0.16f}, .color = {0, 0, 1}},
                              {SOLID_BOX, {-0.8f, 1.6f, -0.6f}, {0.96f, 0.1f, 0.8f}, .color = {0, 0, 1}},
                              {SOLID_BOX, {0.6f, 0.7f, -0.6f}, {0.4f, 0.2f, 0.4f}, .color = {0, 0, 1}}};
static const solid boot = {SOLID_BOX, {0.8f, 0.36f, 0.6f}, {0.48f, 0.4f, 0.32f}};
static const stage_vertex pond[] = {{{0.2f, 1, -0.2f}}, {{1.4f, 1, -0.2f}}, {{0.2f, 1, -1}}, {{1.4f, 1, -1}}};

yard round_open(stage_desc desc) {
    desc.width = desc.width ? desc.width : 80;
    desc.height = desc.height ? desc.height : 60;
    return yard_open(desc, (dfx_field_settings){
                               .cell_size = 0.05, .depth = DEPTH, CRISP}); /* over a pixel, so the finest level shows */
}

void round_close(yard *y) {
    stage_close_ground(y->stage);
    dfx_field_destroy(y->field);
    stage_close(y->stage);
}

static void draw_subject(void *user, uint32_t index) {
    stage_draw(user, &scene[index], 1);
}

static void draw_crowd(void *user, uint32_t index) {
    stage_draw(user, &scene[2 + index], 1);
}

static dfx_result highlight(stage *s) {
    static const dfx_style lined = {sizeof lined, {1, 0, 0, 1}, .outline_color = {0, 1, 0, 1}};
    static const dfx_style member = {sizeof member, {1, 1, 0, 1}};
    dfx_mark marks[3];
    for (uint32_t i = 0; i < 3; i++) {
        dfx_subject box = {0};
        solid_bound(&scene[i], &box);
        marks[i] = (dfx_mark){sizeof *marks, i + 1, .style = i < 2 ? &lined : &member};
        memcpy(marks[i].min, box.min, sizeof box.min);
        memcpy(marks[i].max, box.max, sizeof box.max);
    }
    const dfx_crowd crowd = {sizeof crowd, 1, &marks[2]};
    return stage_highlight(
        s, &(dfx_highlights){sizeof(dfx_highlights), 2, marks, draw_subject, s, NULL, draw_crowd, &crowd, 1});
}

static void note(dfx_result *first, dfx_result result) {
    *first = *first == DFX_OK ? result : *first;
}

dfx_result round_record(yard *y) {
    static const dfx_ground_look look = {sizeof look, DFX_GROUND_CHEAP, {0.2, 0.2, 1.4, 1}};
    static const dfx_overlap foam = {
        sizeof foam, {1, 0, 1, 1}, {1, 1, 1, 1}, .distance = 0.4f, .curve = DFX_CURVE_STEP};
    stage *s = y->stage;
    const vulkan_stage *v = s->vulkan;
    stage_set_in_pass(s, false);
    dfx_result first = dfx_vk_next_frame(v->fx, v->commands);
    note(&first, yard_capture(y, 1, 0, &boot, 1) ? DFX_OK : DFX_ERROR_GPU);
    note(&first, dfx_vk_update_ground(v->ground, v->commands, &(dfx_ground_view){sizeof(dfx_ground_view)}));
    stage_clear_in_frame(s);
    stage_draw(s, scene, COUNT_OF(scene));
    note(&first, stage_draw_ground(s, &look));
    note(&first, stage_snapshot(s));
    const bool has_water = stage_draw_surface(s, &foam, &(dfx_gl_surface){sizeof(dfx_gl_surface)}, pond, 4);
    note(&first, has_water ? DFX_OK : DFX_ERROR_GPU);
    note(&first, highlight(s));
    return first;
}

void round_wait(yard *y) {
    stage_finish(y->stage);
    assert_ok(dfx_vk_idle(y->stage->vulkan->fx));
}

picture round_shoot(yard *y) {
    for (int frame = 0; frame < 2; frame++) {
        if (round_record(y) != DFX_OK) {
            fail_msg("%s", stage_message(y->stage));
        }
        round_wait(y);
    }
    return stage_read(y->stage);
}

static uint32_t seen_at(picture shot, double x, double z) {
    return picture_rgb(shot, (int)((x + 1.6) * 25), (int)((1.2 - z) * 25));
}

void assert_every_effect_in(picture shot) {
    picture_keep(shot, "round");
    assert_int_equal(seen_at(shot, -0.8, -0.35), RED);
    assert_int_equal(seen_at(shot, -0.8, -0.05), 0x00FFFF);
    assert_int_equal(seen_at(shot, -1.06, -0.05), GREEN);
    assert_int_equal(seen_at(shot, -1, -0.8), YELLOW);
    assert_int_equal(seen_at(shot, 0.6, -0.6), WHITE);
    assert_int_equal(seen_at(shot, 1.2, -0.6), 0xFF00FF);
    assert_int_equal(seen_at(shot, -1.2, 0.8), BLACK);
    /* The low sun, from -X, leaves that end of the print in shade. */
    assert_true((seen_at(shot, 0.66, 0.6) >> 16) + 20 < seen_at(shot, 1.25, 0.6) >> 16);
}
