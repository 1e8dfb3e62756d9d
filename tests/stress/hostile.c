/* A game that leaves random GL state before every call, and what the library asks of the driver. */
#include "overlap/pool.h"
#include "stress/driver.h"
#include "stress/game.h"

enum { FRAMES = 24 };

typedef struct record {
    picture shots[FRAMES];
    dents dents;
    dfx_visibility hero;
} record;

/* Every fourth frame has another size, and every third shows the debug views. */
static void play(record *made, uint32_t state_mode, bool is_hostile) {
    game *g = game_open(state_mode, NULL);
    stage *s = g->yard.stage;
    g->watch.is_hostile = is_hostile;
    g->watch.dice = dice_seeded(state_mode);
    g->stride = 0.1f;
    assert_true(game_start(g));
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 4 == 3) {
            s->desc.width += 17;
            stage_resize(s);
        }
        g->shows_debug = frame % 3 == 2;
        game_frame(g);
        made->shots[frame] = stage_read(s);
    }
    made->dents = game_dents(g);
    made->hero = g->hero;
    assert_string_equal(g->memory.message, "");
    assert_int_equal(g->logged | g->returned | g->refusals, 0);
    assert_true(!is_hostile || g->watch.checks > 15 * FRAMES);
    game_close(g);
}

static void check_hostile_game(uint32_t state_mode) {
    record calm;
    record hostile;
    play(&calm, DFX_GL_STATE_RESTORE, false);
    play(&hostile, state_mode, true);
    for (int frame = 0; frame < FRAMES; frame++) {
        /* With another provoking vertex, Mesa interpolates from another corner, and may round a pixel the other way. */
        assert_between(picture_differences(calm.shots[frame], hostile.shots[frame], 0), 0, 3);
        assert_int_equal(picture_differences(calm.shots[frame], hostile.shots[frame], 1), 0);
    }
    assert_memory_equal(&calm.dents, &hostile.dents, sizeof calm.dents);
    assert_memory_equal(&calm.hero, &hostile.hero, sizeof calm.hero);
}

/* The other tests compare this game with itself, which would prove nothing if it drew nothing. */
TEST(the_game_shows_all_four_effects) {
    game *g = game_open(DFX_GL_STATE_RESTORE, NULL);
    assert_true(game_start(g));
    const picture shot = game_settle(g);
    picture_keep(shot, "game");
    assert_between(picture_count(shot, 0xFFFF00), 20, 200); /* the hero's line */
    assert_between(picture_count(shot, 0x00FFFF), 10, 200); /* and behind the wall */
    assert_between(g->hero.hidden, 0.2, 0.8);
    assert_near(yard_dent(&g->yard, 0, 0), 0.15, 0.002); /* the captured base lies 0.05 above the field's */
    assert_near(yard_dent(&g->yard, -0.4, 1.1), 0.15, 0.002);
    const uint8_t *pond = seen_at(g->yard.stage, shot, 1.3f, 0.45f, 0.6f);
    assert_between(pond[2] - pond[0], 20, 255);
    game_close(g);
}

TEST(random_state_changes_no_pixel_and_all_of_it_comes_back) {
    check_hostile_game(DFX_GL_STATE_RESTORE);
}

TEST(the_mode_that_asks_nothing_draws_the_same_and_leaves_what_the_headers_state) {
    check_hostile_game(DFX_GL_STATE_LEAVE);
}

TEST(a_texture_of_the_librarys_that_the_game_left_bound_may_be_replaced_by_a_resize) {
    game *g = game_open(DFX_GL_STATE_RESTORE, NULL);
    stage *s = g->yard.stage;
    assert_true(game_start(g));
    game_frame(g);
    const GLuint masks = dfx_gl_masks(s->fx);
    s->desc.width *= 2;
    stage_resize(s);
    stage_clear(s);
    glBindTexture(GL_TEXTURE_2D, masks);
    s->frame.flags = DFX_FRAME_MASKS;
    stage_begin_frame(s);
    assert_ok(dfx_gl_end_frame(s->fx));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    game_close(g);
}

TEST(with_state_left_a_frame_that_draws_nothing_still_ends_on_the_target) {
    stage *s = stage_open(&(stage_desc){.camera = {{0, 0, 5}}, .state_mode = DFX_GL_STATE_LEAVE});
    for (int begins = 1; begins <= 2; begins++) {
        stage_begin_frame(s);
        assert_true(stage_mark(s, &(dfx_style){sizeof(dfx_style)}, &(solid){SOLID_BOX, .size = {1, 1, 1}}, 1, 0));
        assert_true(begins == 1 || dfx_gl_begin_frame(s->fx, &s->frame) == DFX_ERROR_ORDER);
        dfx_gl_end_frame(s->fx);
        GLint bound = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
        assert_int_equal(bound, s->target);
    }
    stage_close(s);
}

TEST(a_steady_frame_allocates_nothing_never_waits_and_if_told_so_asks_nothing) {
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        game *g = game_open(mode, NULL);
        assert_true(game_start(g));
        g->stride = 2 * GLM_PIf / FRAMES;
        for (int frame = 0; frame < FRAMES; frame++) {
            game_frame(g);
        }
        const driver_state warm = driver;
        const long allocations = g->memory.allocations;
        for (int frame = 0; frame < FRAMES; frame++) {
            game_frame(g);
        }
        assert_int_equal(g->memory.allocations, allocations);
        assert_int_equal(driver.allocations, warm.allocations);
        assert_int_equal(driver.objects, warm.objects);
        assert_int_equal(driver.stalls, 0);
        if ((driver.questions == warm.questions) != (mode == DFX_GL_STATE_LEAVE)) {
            fail_msg("%ld questions, the last of them gl%s", driver.questions - warm.questions, driver.last_question);
        }
        game_close(g);
    }
}

TEST(a_gpu_that_falls_far_behind_is_never_waited_for_and_is_caught_up_with) {
    game *g = game_open(DFX_GL_STATE_RESTORE, NULL);
    assert_true(game_start(g));
    const picture expected = game_settle(g);
    driver.stalls = 0;
    driver.is_behind = true;
    int objects = 0;
    for (int frame = 0; frame < 2 * FRAMES; frame++) {
        game_frame(g);
        objects = frame == FRAMES ? driver.objects : objects;
    }
    assert_int_equal(driver.objects, objects);
    assert_true(g->refusals > 0);
    driver.is_behind = false;
    game_frame(g);
    assert_int_equal(driver.stalls, 0);
    assert_int_equal(picture_differences(game_settle(g), expected, 0), 0);
    assert_int_equal(g->hero.frame, g->tick - 1);
    assert_int_equal(g->logged | g->returned, 0);
    game_close(g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_shows_all_four_effects),
        cmocka_unit_test(random_state_changes_no_pixel_and_all_of_it_comes_back),
        cmocka_unit_test(the_mode_that_asks_nothing_draws_the_same_and_leaves_what_the_headers_state),
        cmocka_unit_test(a_texture_of_the_librarys_that_the_game_left_bound_may_be_replaced_by_a_resize),
        cmocka_unit_test(with_state_left_a_frame_that_draws_nothing_still_ends_on_the_target),
        cmocka_unit_test(a_steady_frame_allocates_nothing_never_waits_and_if_told_so_asks_nothing),
        cmocka_unit_test(a_gpu_that_falls_far_behind_is_never_waited_for_and_is_caught_up_with),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
