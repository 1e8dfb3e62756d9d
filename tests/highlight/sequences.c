/* A frame's picture depends on that frame alone: random scenes in sequence equal the same on a fresh instance. */
#include "highlight/ways.h"

enum { MOST_SUBJECTS = 9, WALLS = 2, FRAMES = 40 };

static float roll(uint32_t *dice, float low, float high) {
    *dice = *dice * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*dice >> 8) / 0x1p24f;
}

static bool flip(uint32_t *dice) {
    return roll(dice, 0, 1) < 0.5f;
}

static void roll_all(uint32_t *dice, float *values, int count, float low, float high) {
    for (int i = 0; i < count; i++) {
        values[i] = roll(dice, low, high);
    }
}

static dfx_style roll_style(uint32_t *dice) {
    dfx_style style = {.size = sizeof style};
    roll_all(dice, style.fill_color, flip(dice) ? 4 : 0, 0.3f, 1);
    roll_all(dice, style.outline_color, flip(dice) ? 4 : 0, 0.3f, 1);
    roll_all(dice, style.hidden_outline_color, flip(dice) ? 4 : 0, 0.3f, 1);
    style.outline_width = roll(dice, 0.5f, flip(dice) ? 4 : 20);
    style.glow_width = flip(dice) ? 0 : roll(dice, 0, 12);
    style.pattern = (uint32_t)roll(dice, 0, 4);
    style.flags = (uint32_t)roll(dice, 0, 4);
    return style;
}

/* Subjects overlap, leave the screen and fill the atlas, and the camera turns. */
static picture shoot_frame(stage *s, uint32_t number) {
    uint32_t dice = number * 2654435761u;
    const int marked = (int)roll(&dice, 1, MOST_SUBJECTS + 1);
    solid shapes[MOST_SUBJECTS + WALLS] = {0};
    dfx_style styles[MOST_SUBJECTS];
    for (int i = 0; i < marked + WALLS; i++) {
        shapes[i].kind = flip(&dice) ? SOLID_BOX : SOLID_DISC;
        roll_all(&dice, shapes[i].position, 3, -1.5f, 1.5f);
        roll_all(&dice, shapes[i].size, 3, 0.2f, flip(&dice) ? 0.8f : 2.5f);
        roll_all(&dice, shapes[i].rotation, 3, -50, 50);
    }
    for (int i = 0; i < marked; i++) {
        styles[i] = roll_style(&dice);
    }
    s->desc.camera = (lens){{0, 0, 6}};
    roll_all(&dice, s->desc.camera.target, 2, -1.5f, 1.5f);
    s->frame.flags = DFX_FRAME_MASKS;
    const way how = (way)roll(&dice, 0, WAYS + 1);
    return how == WAYS ? shoot_each(s, styles, shapes, marked, marked + WALLS)
                       : shoot_declared(s, how, styles, shapes, marked, marked + WALLS);
}

TEST(random_frames_in_sequence_equal_the_same_frames_alone) {
    picture shots[FRAMES];
    picture masks[FRAMES];
    stage *s = stage_open(&(stage_desc){0});
    for (int i = 0; i < FRAMES; i++) {
        shots[i] = shoot_frame(s, i);
        masks[i] = stage_read_masks(s);
    }
    stage_close(s);
    int marked = 0;
    for (int i = 1; i < FRAMES; i++) {
        s = stage_open(&(stage_desc){0});
        if (picture_differences(shoot_frame(s, i), shots[i], 0) > 0) {
            picture_keep(shots[i], "haunted");
            fail_msg("frame %d depends on those before it", i);
        }
        assert_int_equal(picture_differences(stage_read_masks(s), masks[i], 0), 0);
        marked += picture_count(shots[i], BLACK) < STAGE_WIDTH * STAGE_HEIGHT;
        stage_close(s);
    }
    assert_true(marked > FRAMES * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_frames_in_sequence_equal_the_same_frames_alone)};
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
