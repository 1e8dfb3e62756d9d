#include "bindings/sheet.h"

const dfx_overlap sheet_overlap = {sizeof sheet_overlap, .distance = 2};

yard sheet_open(void) {
    static const solid scene[] = {{SOLID_BOX, {0, 0.1f, 0}, {9, 0.2f, 9}},
                                  {SOLID_BOX, {-0.8f, 0.5f, -0.6f}, {0.6f, 0.4f, 0.6f}}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    yard_press_ball(&y, 0.8, 0.6, 0.5f, 0.2f);
    yard_update(&y, DFX_GROUND_WAIT);
    stage_clear(y.stage);
    stage_draw(y.stage, scene, COUNT_OF(scene));
    assert_ok(stage_snapshot(y.stage));
    return y;
}

void sheet_matrix(const stage *s, mat4 world_to_clip) {
    mat4 view;
    memcpy(view, s->frame.view, sizeof view);
    memcpy(world_to_clip, s->frame.projection, sizeof view);
    glm_mat4_mul(world_to_clip, view, world_to_clip);
}

void assert_gap_and_dent_in(picture shot) {
    const uint8_t *on_rock = picture_at(shot, 40, 90);
    const uint8_t *on_print = picture_at(shot, 120, 30);
    assert_near(on_rock[0] / 255.0, 0.3, 0.01);
    assert_near(on_rock[1] / 255.0, 0, 0.01);
    assert_near(on_print[0] / 255.0, 0.8, 0.01);
    assert_near(on_print[1] / 255.0, 0.2, 0.01);
}
