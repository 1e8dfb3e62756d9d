/* Memory that runs out, on the CPU and on the GPU, and a context that is lost. */
#include "stress/driver.h"
#include "stress/game.h"

enum { LOSSES = 24 };

/* What the game comes to when nothing fails. */
typedef struct outcome {
    picture shot;
    dents dents;
    dfx_visibility hero;
    /* Counted over its start and first two frames, by when every path has been taken. */
    long allocations, requests, calls;
} outcome;

/* Failures take the same paths in either API, so each is given one of the modes. */
static uint32_t state_mode_of_api(void) {
    return stage_is_es() ? DFX_GL_STATE_LEAVE : DFX_GL_STATE_RESTORE;
}

static void play_two_frames(game *g) {
    for (int frame = 0; frame < 2; frame++) {
        if (game_start(g)) {
            game_frame(g);
        }
    }
}

/* Fails the test if the library kept anything. */
static void end_run(game *g) {
    game_stop(g);
    dfx_field_destroy(g->yard.field);
    g->yard.field = NULL;
    assert_int_equal(g->memory.live, 0);
    assert_int_equal(driver.objects | driver.stray_deletes, 0);
    driver_reset(stage_context()->loader);
    g->memory.allocations = g->memory.fail_at = 0;
    g->logged = g->returned = 0;
    g->refusals = 0;
}

static outcome play_without_faults(game *g) {
    play_two_frames(g);
    outcome good = {.allocations = g->memory.allocations, .requests = driver.requests, .calls = driver.calls};
    good.shot = game_settle(g);
    good.dents = game_dents(g);
    good.hero = g->hero;
    assert_int_equal(g->logged, 0);
    end_run(g);
    return good;
}

/* The game has heard of this error and of no other, and with no help goes on to the right picture and tracks. */
static void check_recovery(game *g, const outcome *good, dfx_result error, long fault) {
    if (g->logged != 1u << error || (g->returned & ~g->logged) || !(g->returned || g->refusals)) {
        fail_msg("fault %ld logged 0x%X and returned 0x%X. %s", fault, g->logged, g->returned, g->memory.message);
    }
    assert_true(game_start(g));
    const picture shot = game_settle(g);
    const dents found = game_dents(g);
    const int wrong_pixels = picture_differences(shot, good->shot, 0);
    int wrong_dents = 0;
    for (int i = 0; i < COUNT_OF(found.depths); i++) {
        wrong_dents += found.depths[i] != good->dents.depths[i];
    }
    if (wrong_pixels || wrong_dents || g->hero.hidden != good->hero.hidden || g->logged != 1u << error) {
        fail_msg("fault %ld left %d pixels and %d dents wrong, and %g hidden. %s", fault, wrong_pixels, wrong_dents,
                 g->hero.hidden, g->memory.message);
    }
}

TEST(each_allocation_failing_in_turn_is_reported_and_recovered_from) {
    game *g = game_open(state_mode_of_api(), NULL);
    const outcome good = play_without_faults(g);
    assert_true(good.allocations > 20);
    for (long fault = 1; fault <= good.allocations; fault++) {
        g->memory.fail_at = fault;
        play_two_frames(g);
        check_recovery(g, &good, DFX_ERROR_MEMORY, fault);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        end_run(g);
    }
    game_close(g);
}

TEST(each_gpu_allocation_failing_in_turn_is_reported_and_recovered_from) {
    game *g = game_open(state_mode_of_api(), NULL);
    const outcome good = play_without_faults(g);
    assert_true(good.requests > 40);
    for (long fault = 1; fault <= good.requests; fault++) {
        driver.fail_at = fault;
        play_two_frames(g);
        game_frame(g); /* a read that could not start is missed a frame later */
        glGetError();
        check_recovery(g, &good, DFX_ERROR_GPU, fault);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        end_run(g);
    }
    game_close(g);
}

TEST(a_context_lost_in_any_call_is_reported_and_a_new_instance_shows_the_same_tracks) {
    dice d = dice_seeded(0);
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        game *g = game_open(mode, NULL);
        const outcome good = play_without_faults(g);
        for (long loss = 0; loss < LOSSES; loss++) {
            /* The first few strike while the instance is made. */
            const long fault =
                loss < 3 ? 1 + 2 * loss : 1 + (loss * good.calls + dice_below(&d, (int)good.calls)) / LOSSES;
            driver.lose_at = fault;
            play_two_frames(g);
            play_two_frames(g);
            game_stop(g);
            driver_reset(stage_context()->loader);
            glGetError(); /* the game's own draws have gone on in the real context */
            check_recovery(g, &good, DFX_ERROR_GPU, fault);
            end_run(g);
        }
        game_close(g);
    }
}

TEST(the_field_outlives_its_context_bit_for_bit) {
    game *g = game_open(state_mode_of_api(), NULL);
    const dfx_field_settings settings = {sizeof settings};
    dfx_field *field = NULL;
    assert_ok(dfx_field_create(&settings, NULL, &field));
    g->yard.field = field;
    g->stride = 0.2f;
    assert_true(game_start(g));
    game_settle(g);
    const picture expected = yard_show(&g->yard, (dfx_ground_look){.flags = DFX_GROUND_CHEAP});
    const dents before = game_dents(g);
    assert_true(yard_dent(&g->yard, 0, 0) > 0.05);

    driver.lose_at = driver.calls + 1;
    const solid elsewhere = {SOLID_BOX, {0.5f, 0.3f, -0.5f}, {0.4f, 0.4f, 0.4f}};
    yard_capture(&g->yard, 3, 0, &elsewhere, 1);
    const dfx_ground_view view = {sizeof view, DFX_GROUND_WAIT};
    assert_int_equal(dfx_gl_update_ground(g->yard.ground, &view), DFX_ERROR_GPU);
    assert_contains(g->memory.message, "context");
    game_stop(g);
    driver_reset(stage_context()->loader);
    g->yard.field = NULL;
    game_close(g);

    headless lost = *stage_context();
    headless_close(&lost);
    assert_int_equal(stage_set_up(NULL), 0);
    g = game_open(state_mode_of_api(), NULL);
    g->yard.field = field;
    assert_true(game_start(g));
    const dents after = game_dents(g);
    assert_memory_equal(&after, &before, sizeof before);
    assert_int_equal(
        picture_differences(yard_show(&g->yard, (dfx_ground_look){.flags = DFX_GROUND_CHEAP}), expected, 0), 0);
    game_close(g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_failing_in_turn_is_reported_and_recovered_from),
        cmocka_unit_test(each_gpu_allocation_failing_in_turn_is_reported_and_recovered_from),
        cmocka_unit_test(a_context_lost_in_any_call_is_reported_and_a_new_instance_shows_the_same_tracks),
        cmocka_unit_test(the_field_outlives_its_context_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
