/* A frame's picture depends on that frame alone: random scenes in sequence equal the same scenes on a fresh instance.
 */
#include "overlap/pool.h"
#include "stress/dice.h"

enum { SCENES = 16, SOLIDS = 4 };

static solid any_solid(dice *d) {
    solid shape = {dice_one_in(d, 2) ? SOLID_BOX : SOLID_BALL, .color[3] = 1};
    for (int i = 0; i < 3; i++) {
        shape.position[i] = dice_between(d, -2, i == 1 ? 0.3f : 2);
        shape.size[i] = dice_between(d, 0.5f, 3);
        shape.rotation[i] = dice_between(d, 0, 90);
        shape.color[i] = dice_between(d, 0, 0.7f);
    }
    return shape;
}

static void set_any_view(stage *s, dice *d) {
    const float turn = dice_between(d, 0, 7);
    s->desc.camera = (lens){.position = {6 * cosf(turn), dice_between(d, 1, 6), 6 * sinf(turn)},
                            .ortho_height = dice_one_in(d, 4) ? 6 : 0};
    int32_t *box = s->frame.viewport;
    for (int i = 0; i < 2; i++) {
        box[i] = dice_below(d, 30);
        box[2 + i] = 30 + dice_below(d, 61 - box[i]);
    }
}

/* Takes the dice by value, so that a scene can be drawn twice. Only the viewport is returned. */
static picture draw_any_scene(stage *s, GLuint program, dice d) {
    set_any_view(s, &d);
    solid scene[SOLIDS];
    for (int i = 0; i < SOLIDS; i++) {
        scene[i] = any_solid(&d);
    }
    pool_begin(s, scene, SOLIDS - 1);
    stage_draw(s, &scene[SOLIDS - 1], 1);
    assert_ok(dice_one_in(&d, 2) ? stage_snapshot_left_out(s) : DFX_OK);
    const dfx_volume volumes[] = {{DFX_VOLUME_DRY, DFX_VOLUME_SPHERE},
                                  {DFX_VOLUME_WATER, .model = {3, [10] = 3, [13] = 1, [15] = 1}}};
    dfx_overlap overlap = preset(dice_one_in(&d, 2) ? DFX_OVERLAP_WATER : dice_below(&d, 4));
    overlap.time = dice_between(&d, 0, 100);
    overlap.volumes = volumes;
    overlap.volume_count = (uint32_t)dice_below(&d, 3);
    solid surface = level(0, 30);
    surface.color[3] = 0.5f;
    const GLuint flat = s->program;
    s->program = program;
    assert_ok(stage_set_overlap(s, &overlap));
    stage_draw(s, &surface, 1);
    s->program = flat;
    stage_resolve(s);
    const int32_t *box = s->frame.viewport;
    const picture whole = stage_read(s), part = picture_make(box[2], box[3]);
    for (int y = 0; y < box[3]; y++) {
        memcpy(part.bytes + 4 * y * box[2], picture_at(whole, box[0], box[1] + y), 4 * (size_t)box[2]);
    }
    return part;
}

static void expect_no_ghosts(stage_desc desc, uint32_t stream) {
    desc.width = desc.height = 90;
    stage *used = stage_open(&desc);
    const GLuint program = pool_program(used, "dfx_overlap(dfx_overlap_base_color())");
    for (uint32_t i = 0; i < SCENES; i++) {
        const dice d = dice_seeded(stream + i);
        const picture in_sequence = draw_any_scene(used, program, d);
        stage *fresh = stage_open(&desc);
        assert_int_equal(picture_differences(in_sequence, draw_any_scene(fresh, program, d), 0), 0);
        assert_between(picture_count(in_sequence, BLACK), 0, in_sequence.width * in_sequence.height - 10);
        stage_close(fresh);
    }
    stage_delete_program(program);
    stage_close(used);
}

TEST(random_scenes_in_sequence_equal_the_same_on_a_fresh_instance) {
    expect_no_ghosts((stage_desc){0}, 100);
}

TEST(so_do_they_with_msaa_and_reversed_depth_in_the_other_state_mode) {
    expect_no_ghosts((stage_desc){.samples = 4, .depth = DEPTH_REVERSED, .state_mode = DFX_GL_STATE_LEAVE}, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_in_sequence_equal_the_same_on_a_fresh_instance),
        cmocka_unit_test(so_do_they_with_msaa_and_reversed_depth_in_the_other_state_mode),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
