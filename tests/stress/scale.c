/* A very large crowd, and a very long game. */
#include "stress/driver.h"
#include "stress/game.h"

enum { CROWD_SIDE = 100, CROWD = CROWD_SIDE * CROWD_SIDE, PIXELS_EACH = 4, HOUR = 3600, WALKERS = 3 };

typedef struct holdings {
    long allocations, gpu_allocations;
    size_t peak_bytes;
    uint64_t gpu_bytes;
    int gpu_objects;
} holdings;

static holdings holdings_of(const game *g) {
    dfx_gl_stats stats = {sizeof stats};
    assert_ok(dfx_gl_get_stats(g->yard.stage->fx, &stats));
    return (holdings){g->memory.allocations, driver.allocations, g->memory.peak_bytes, stats.gpu_bytes, driver.objects};
}

static void check_unchanged(holdings now, holdings before) {
    assert_int_equal(now.allocations, before.allocations);
    assert_int_equal(now.gpu_allocations, before.gpu_allocations);
    assert_int_equal(now.gpu_bytes, before.gpu_bytes);
    assert_int_equal(now.gpu_objects, before.gpu_objects);
}

/* Each is two pixels square, with a colour that tells its place. Ids are new in every frame, as in a game that spawns.
 */
static void mark_crowd(stage *s, uint32_t first_id) {
    for (int i = 0; i < CROWD; i++) {
        const int column = i % CROWD_SIDE;
        const int row = i / CROWD_SIDE;
        const solid one = {SOLID_QUAD, {column - 49.5f, row - 49.5f, 0}, {0.5f, 0.5f}};
        const dfx_style style = {sizeof style,
                                 {column / 255.0f, row / 255.0f, 1, 1},
                                 .outline_color = {1, 0, 0, 1},
                                 .hidden_outline_color = {1, 0, 0, 1},
                                 .outline_width = 0.5f};
        assert_true(stage_mark(s, &style, &one, 1, first_id + i));
    }
}

TEST(ten_thousand_subjects_are_each_drawn_and_their_later_frames_allocate_nothing) {
    game *g = game_open(DFX_GL_STATE_LEAVE, NULL);
    stage *s = g->yard.stage;
    assert_true(game_start(g));
    s->desc.width = s->desc.height = CROWD_SIDE * PIXELS_EACH;
    s->desc.camera = (lens){{0, 0, 10}, .ortho_height = CROWD_SIDE};
    s->frame.color_space = DFX_COLOR_LINEAR;
    stage_resize(s);
    holdings first = {0};
    for (int frame = 0; frame < 3; frame++) {
        stage_clear(s);
        stage_draw(s, &(solid){SOLID_QUAD, {0, 0, 5}, {2 * CROWD_SIDE, 2 * CROWD_SIDE}}, 1);
        stage_begin_frame(s);
        mark_crowd(s, 1 + frame * CROWD);
        assert_ok(dfx_gl_end_frame(s->fx));
        assert_ok(dfx_gl_wait(s->fx));
        first = frame == 0 ? holdings_of(g) : first;
        check_unchanged(holdings_of(g), first);
    }
    assert_between(first.peak_bytes, 0, 8 << 20);
    assert_between(first.gpu_bytes, 0, 8 << 20);
    const picture shot = stage_read(s);
    for (int i = 0; i < CROWD; i++) {
        const int column = i % CROWD_SIDE;
        const int row = i / CROWD_SIDE;
        assert_int_equal(picture_rgb(shot, column * PIXELS_EACH + 1, row * PIXELS_EACH + 1),
                         column << 16 | row << 8 | 255);
    }
    for (uint32_t i = 0; i < CROWD; i++) {
        dfx_visibility seen = {sizeof seen};
        assert_ok(dfx_gl_get_visibility(s->fx, 1 + 2 * CROWD + i, &seen));
        assert_int_equal(seen.pixels, 4);
        assert_near(seen.hidden, 1, 0);
    }
    game_close(g);
}

/* Side by side along +X, never over old ground. Each walker gives way to a new one every minute. */
static void take_step(yard *y, int second) {
    dfx_shape boots[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        boots[i] = (dfx_shape){sizeof *boots,
                               DFX_SHAPE_BOX,
                               2 + i + second / 60 * WALKERS,
                               second % 2,
                               {0.7 * second, 0.3, 1 + 0.6 * i + 0.2 * (second % 2)},
                               .half_size = {0.14f, 0.1f, 0.06f},
                               DFX_PRESS_TELEPORT};
    }
    assert_ok(dfx_field_advance(y->field, 1));
    assert_ok(dfx_field_press(y->field, boots, WALKERS));
    y->origin[0] = 0.7 * second;
    if (second % 60 == 0) {
        assert_true(yard_capture(y, 1, 0, &(solid){SOLID_BOX, {0, 0.3f, 0}, {0.3f, 0.2f, 0.3f}}, 1));
    }
    if (second % 30 == 0) {
        yard_update(y, 0);
        glFinish();
    }
}

TEST(over_ten_hours_of_walkers_memory_levels_off_and_the_last_hours_allocate_nothing) {
    game *g = game_open(DFX_GL_STATE_LEAVE, NULL);
    yard *y = &g->yard;
    const dfx_field_settings settings = {sizeof settings, .cell_size = 0.04, .depth = DEPTH, .memory_budget = 1 << 20};
    assert_ok(dfx_field_create(&settings, &g->memory.host, &y->field));
    assert_true(game_start(g));
    holdings halfway = {0};
    for (int second = 0; second <= 10 * HOUR; second++) {
        take_step(y, second);
        halfway = second == 5 * HOUR ? holdings_of(g) : halfway;
    }
    check_unchanged(holdings_of(g), halfway);
    assert_between(halfway.peak_bytes, 0, 16 << 20);
    yard_update(y, DFX_GROUND_WAIT);
    assert_int_equal(yard_stats(y).captures, 10 * 60 + 1);
    assert_near(yard_dent(y, 0, 0), 0.1, 0.005);
    assert_near(yard_dent(y, -70, 1), 0.1, 0.005);
    assert_near(yard_dent(y, -y->origin[0], 1), 0, 0);
    assert_int_equal(g->logged, 1u << DFX_ERROR_LIMIT);
    assert_contains(g->memory.message, "memory_budget");
    game_close(g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_subjects_are_each_drawn_and_their_later_frames_allocate_nothing),
        cmocka_unit_test(over_ten_hours_of_walkers_memory_levels_off_and_the_last_hours_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
