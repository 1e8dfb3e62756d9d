/* Random cameras, bounds and styles, judged by rays cast at the same shapes. */
#include "ground/yard.h"
#include "overlap/pool.h"
#include "stress/dice.h"

enum { SHOTS_A_CONVENTION = 12, WIDTH = 90, HEIGHT = 60 };

static lens any_lens(dice *d, depth_kind depth, float least_pitch) {
    const float distance = powf(10, dice_between(d, 0.5f, 1.5f));
    const float yaw = dice_between(d, 0, 2 * GLM_PIf);
    const float pitch = dice_between(d, least_pitch, 1.5f);
    const float height_seen = dice_between(d, 2, 6);
    const bool is_ordinary = depth == DEPTH_STANDARD || depth == DEPTH_REVERSED;
    return (lens){{distance * cosf(pitch) * sinf(yaw), distance * sinf(pitch), distance * cosf(pitch) * cosf(yaw)},
                  {dice_between(d, -0.5f, 0.5f), dice_between(d, -0.5f, 0.5f), 0},
                  glm_deg(2 * atanf(height_seen / 2 / distance)),
                  is_ordinary && dice_one_in(d, 3) ? height_seen : 0,
                  distance * dice_between(d, 0.02f, 0.2f),
                  distance * dice_between(d, 20, 100),
                  {dice_between(d, -9, 9), dice_between(d, -9, 9)},
                  .left_handed = dice_one_in(d, 2)};
}

static solid any_box(dice *d, float spread) {
    solid box = {SOLID_BOX, .color = {0.5f, 0.5f, 0.5f}};
    for (int axis = 0; axis < 3; axis++) {
        box.position[axis] = dice_between(d, -spread, spread);
        box.size[axis] = dice_between(d, 0.4f, 1.5f);
        box.rotation[axis] = dice_between(d, 0, 360);
    }
    return box;
}

/* Tight, loose by any amount, or unknown. */
static dfx_subject any_bounds(dice *d, const solid *shape) {
    dfx_subject bounds = {sizeof bounds};
    if (dice_one_in(d, 6)) {
        return bounds;
    }
    solid_bound(shape, &bounds);
    const float decades = dice_one_in(d, 3) ? 38.5f : 1;
    for (int axis = 0; axis < 3 && !dice_one_in(d, 3); axis++) {
        bounds.min[axis] -= powf(10, dice_between(d, -2, decades));
        bounds.max[axis] += powf(10, dice_between(d, -2, decades));
    }
    return bounds;
}

/* How far `far` lies behind `near`, least and most, over a pixel and its neighbours; NaN if `far` misses one. */
static void gaps_round(const stage *s, const solid *near, const solid *far, int x, int y, double gaps[2]) {
    gaps[0] = INFINITY;
    gaps[1] = -INFINITY;
    for (int i = 0; i < 9; i++) {
        const double behind = stage_cast(s, far, 1, x + i % 3 - 1, y + i / 3 - 1);
        if (behind == INFINITY) {
            gaps[0] = gaps[1] = NAN;
            return;
        }
        const double gap = behind - stage_cast(s, near, 1, x + i % 3 - 1, y + i / 3 - 1);
        gaps[0] = fmin(gaps[0], gap);
        gaps[1] = fmax(gaps[1], gap);
    }
}

static void check_highlight(stage *s, dice *d, int counts[2]) {
    const solid shapes[2] = {any_box(d, 0.2f), any_box(d, 0.9f)};
    const dfx_subject bounds = any_bounds(d, &shapes[0]);
    const dfx_style style = {sizeof style,
                             {1, 0, 0, 1},
                             .outline_color = {0, 1, 0, dice_below(d, 2)},
                             .hidden_outline_color = {0, 0, 1, dice_below(d, 2)},
                             .outline_width = powf(2, dice_between(d, -1, 7)),
                             .glow_width = dice_below(d, 2) * dice_between(d, 0, 128),
                             .min_gap = DFX_NO_GAP};
    stage_draw(s, shapes, 2);
    const picture plain = stage_read(s);
    stage_begin_frame(s);
    if (dfx_gl_begin_subject(s->fx, &style, &bounds)) {
        stage_draw(s, shapes, 1);
        dfx_gl_end_subject(s->fx);
    }
    assert_ok(dfx_gl_end_frame(s->fx));
    const picture shot = stage_read(s);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        double gaps[2];
        gaps_round(s, &shapes[1], &shapes[0], x, y, gaps);
        const bool is_hidden = gaps[0] > 0.3;
        if (is_hidden || gaps[1] < 0) {
            assert_int_equal(picture_rgb(shot, x, y), is_hidden ? RED : picture_rgb(plain, x, y));
            counts[is_hidden]++;
        }
    }
}

TEST(the_fill_is_where_rays_say_and_the_visible_parts_are_untouched) {
    int counts[2] = {0};
    dice d = dice_seeded(stage_is_es());
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        stage *s = stage_open(&(stage_desc){WIDTH, HEIGHT, {{0, 0, 5}}, depth});
        for (int shot = 0; shot < SHOTS_A_CONVENTION; shot++) {
            s->desc.camera = any_lens(&d, depth, -1.5f);
            stage_clear(s);
            check_highlight(s, &d, counts);
        }
        stage_close(s);
    }
    assert_true(counts[0] > 2000 && counts[1] > 500);
}

static int check_overlap(stage *s, GLuint program, dice *d) {
    const solid rock = any_box(d, 0.3f);
    const solid surface = any_box(d, 0.9f);
    const dfx_overlap overlap = white_within(dice_between(d, 0.5f, 3), DFX_MEASURE_VIEW);
    pool_begin(s, &rock, 1);
    assert_ok(dfx_gl_set_overlap(s->fx, program, &overlap));
    stage with_overlap = *s;
    with_overlap.program = program;
    stage_draw(&with_overlap, &surface, 1);
    const picture shot = stage_read(s);
    int checked = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double gaps[2];
        gaps_round(s, &surface, &rock, i % WIDTH, i / WIDTH, gaps);
        if (gaps[0] > 0.01) {
            assert_between(red_at(shot, i % WIDTH, i / WIDTH), 255 * fmax(1 - gaps[1] / overlap.distance, 0) - 3,
                           255 * fmax(1 - gaps[0] / overlap.distance, 0) + 3);
            checked++;
        }
    }
    return checked;
}

TEST(the_gap_is_what_rays_say) {
    int checked = 0;
    dice d = dice_seeded(2 + stage_is_es());
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        stage *s = stage_open(&(stage_desc){WIDTH, HEIGHT, {{0, 0, 5}}, depth});
        const GLuint program = pool_program(s, "dfx_overlap(vec4(0.0, 0.0, 0.0, 1.0))");
        for (int shot = 0; shot < SHOTS_A_CONVENTION; shot++) {
            s->desc.camera = any_lens(&d, depth, -1.5f);
            checked += check_overlap(s, program, &d);
        }
        glDeleteProgram(program);
        stage_close(s);
    }
    assert_true(checked > 500);
}

/* A red sheet lies inside the layer, above the floor of a pit: the ground hides it everywhere but there. */
TEST(a_pit_shows_what_lies_in_it_and_the_layer_hides_the_rest) {
    const solid sheet = {SOLID_QUAD, {0, 0.25f, 0}, {3, 3}, {-90}, {1, 0, 0}};
    const solid inside = {SOLID_QUAD, {0, 0.25f, 0}, {0.6f, 0.6f}, {-90}};
    const solid round_pit = {SOLID_BOX, {0, 0.27f, 0}, {1.4f, 0.1f, 1.4f}};
    const dfx_shape pit = {sizeof pit, DFX_SHAPE_BOX, .position = {0, 0.6, 0}, .half_size = {0.5f, 0.5f, 0.5f}};
    int counts[2] = {0};
    dice d = dice_seeded(4 + stage_is_es());
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        yard y = yard_open((stage_desc){WIDTH, HEIGHT, {{0, 3, 5}}, depth}, (dfx_field_settings){CRISP});
        assert_ok(dfx_field_press(y.field, &pit, 1));
        for (int shot = 0; shot < SHOTS_A_CONVENTION / 2; shot++) {
            y.stage->desc.camera = any_lens(&d, depth, 0.6f);
            yard_show(&y, (dfx_ground_look){.flags = DFX_GROUND_CHEAP, .area = {-3, -3, 3, 3}});
            stage_draw(y.stage, &sheet, 1);
            const picture seen = stage_read(y.stage);
            for (int i = 0; i < WIDTH * HEIGHT; i++) {
                const bool shows = stage_cast(y.stage, &inside, 1, i % WIDTH, i / WIDTH) < INFINITY;
                if (shows || stage_cast(y.stage, &round_pit, 1, i % WIDTH, i / WIDTH) == INFINITY) {
                    assert_int_equal(picture_rgb(seen, i % WIDTH, i / WIDTH) == RED, shows);
                    counts[shows]++;
                }
            }
        }
        yard_close(&y);
    }
    assert_true(counts[0] > 2000 && counts[1] > 500);
}

/* Each float from `first` to `end` in turn, with each value that is not a number. */
static void spoil_each(stage *s, void *first, const void *end, const dfx_style *style, const dfx_subject *bounds) {
    const picture plain = stage_read(s);
    for (float *number = first; number < (const float *)end; number++) {
        const float good = *number;
        for (int kind = 0; kind < 3; kind++) {
            *number = (const float[]){NAN, INFINITY, -INFINITY}[kind];
            dfx_gl_begin_frame(s->fx, &s->frame);
            assert_false(dfx_gl_begin_subject(s->fx, style, bounds));
            assert_int_equal(dfx_gl_end_frame(s->fx), DFX_ERROR_ARGUMENT);
        }
        *number = good;
    }
    assert_int_equal(picture_differences(stage_read(s), plain, 0), 0);
}

TEST(nan_or_infinity_anywhere_in_a_camera_a_box_or_a_style_is_refused) {
    stage *s = stage_open(&(stage_desc){WIDTH, HEIGHT, {{0, 0, 5}}});
    dfx_style style = {sizeof style, {1, 0, 0, 1}};
    dfx_subject bounds = {sizeof bounds, {-1, -1, -1}, {1, 1, 1}};
    spoil_each(s, s->frame.view, s->frame.viewport, &style, &bounds);
    spoil_each(s, &s->frame.display_scale, &s->frame.flags, &style, &bounds);
    spoil_each(s, style.fill_color, &style.flags, &style, &bounds);
    spoil_each(s, bounds.min, &bounds.id, &style, &bounds);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fill_is_where_rays_say_and_the_visible_parts_are_untouched),
        cmocka_unit_test(the_gap_is_what_rays_say),
        cmocka_unit_test(a_pit_shows_what_lies_in_it_and_the_layer_hides_the_rest),
        cmocka_unit_test(nan_or_infinity_anywhere_in_a_camera_a_box_or_a_style_is_refused),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
