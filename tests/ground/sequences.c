/* The picture depends on the field and the frame alone: a ground that has followed random presses, snowfall and
 * journeys shows what a fresh one shows of the same field. */
#include "stress/dice.h"
#include "yard.h"

enum { SCENES = 10 };

/* Some places share the cache's pages and some do not, and the camera comes back to each. */
static void go_anywhere(yard *y, dice *d) {
    static const float places[] = {0, 1.5f, 41, -700};
    const float x = places[dice_below(d, COUNT_OF(places))], turn = dice_between(d, 0, 7);
    y->stage->desc.camera =
        (lens){.position = {x + 3 * cosf(turn), dice_between(d, 1.2f, 4), 3 * sinf(turn)}, .target = {x, 0.3f, 0}};
}

static void change_the_field(yard *y, dice *d) {
    const float x = y->stage->desc.camera.target[0];
    assert_ok(dfx_field_advance(y->field, dice_one_in(d, 4) ? 12 : dice_between(d, 0, 1)));
    for (int presses = 1 + dice_below(d, 3); presses > 0; presses--) {
        yard_press_ball(y, x + dice_between(d, -1, 1), dice_between(d, -1, 1), 0.4f, dice_between(d, 0.1f, 0.3f));
    }
    if (dice_one_in(d, 2)) {
        yard_stamp(y, &(solid){SOLID_BOX, {x, 0.4f, dice_between(d, -1, 1)}, {0.5f, 0.5f, 0.3f}, {0, 30, 0}}, 1);
    }
}

static void expect_no_ghosts(stage_desc desc, dfx_field_settings settings, uint32_t stream, int tolerance) {
    dice d = dice_seeded(stream);
    desc.width = 80;
    desc.height = 60;
    yard used = yard_open(desc, settings);
    picture last = picture_make(desc.width, desc.height);
    for (int i = 0; i < SCENES; i++) {
        go_anywhere(&used, &d);
        change_the_field(&used, &d);
        const float x = used.stage->desc.camera.target[0];
        const dfx_ground_look look = {.area = {x - 8, -8, x + 8, 8},
                                      .flags = dice_one_in(&d, 3) ? DFX_GROUND_CHEAP : 0};
        const picture in_sequence = yard_show(&used, look);
        yard fresh = {.stage = stage_open(&used.stage->desc), .field = used.field};
        stage_open_ground(fresh.stage, fresh.field);
        assert_int_equal(picture_differences(in_sequence, yard_show(&fresh, look), tolerance), 0);
        stage_close_ground(fresh.stage);
        stage_close(fresh.stage);
        assert_between(picture_differences(in_sequence, last, 4), 50, 80 * 60);
        last = in_sequence;
    }
    yard_close(&used);
}

/* Filtering rounds a little differently in each slot of the atlas. */
TEST(random_scenes_in_sequence_equal_the_same_on_a_fresh_instance) {
    expect_no_ghosts((stage_desc){0}, (dfx_field_settings){0}, 300, 1);
}

/* A coarse page averages its cells and then refills; a fresh one averages cells that have refilled. */
TEST(so_do_they_under_snowfall_in_the_other_state_mode) {
    expect_no_ghosts((stage_desc){.state_mode = DFX_GL_STATE_LEAVE}, (dfx_field_settings){.refill = 0.01f}, 400, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_in_sequence_equal_the_same_on_a_fresh_instance),
        cmocka_unit_test(so_do_they_under_snowfall_in_the_other_state_mode),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
