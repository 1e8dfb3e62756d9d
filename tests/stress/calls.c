/* Calls in any order, with any arguments. */
#include "stress/driver.h"
#include "stress/moves.h"

enum { BOUTS = 6, MOVES_A_BOUT = 240, MOST_MOVES = 32, FIELDS = 30 };

typedef struct tally {
    int accepted[MOST_MOVES];
    int refused;
} tally;

static const move *choose(const move *moves, dice *d) {
    int total = 0;
    for (const move *each = moves; each->make; each++) {
        total += each->weight;
    }
    for (int rest = dice_below(d, total); rest >= moves->weight; moves++) {
        rest -= moves->weight;
    }
    return moves;
}

/* With memory to spare, an error is the caller's, has been logged, and has not reached GL. */
static void make_move(game *g, dice *d, const move *moves, tally *count) {
    const move *chosen = choose(moves, d);
    const dfx_result result = chosen->make(g, d);
    const GLenum error = glGetError();
    const bool is_refused = result > DFX_NOT_READY;
    if (error || (is_refused && !(g->logged >> result & 1)) ||
        (g->logged & (1 << DFX_ERROR_MEMORY | 1 << DFX_ERROR_GPU))) {
        fail_msg("%s gave %d and GL error 0x%X. %s", chosen->name, result, error, g->memory.message);
    }
    count->accepted[chosen - moves] += result == DFX_OK;
    count->refused += is_refused;
}

/* Moves that were always refused would have tested nothing behind the checks. */
static void check_variety(const move *moves, const tally *count) {
    for (int i = 0; moves[i].make; i++) {
        if (count->accepted[i] == 0 && strcmp(moves[i].name, "end_anything") != 0) {
            fail_msg("%s was never accepted", moves[i].name);
        }
    }
    assert_true(count->refused > 20);
}

static void end_everything(game *g) {
    dfx_gl_end_surface(g->yard.stage->fx);
    dfx_gl_end_frame(g->yard.stage->fx);
    dfx_gl_end_actor(g->yard.ground);
    dfx_gl_end_base(g->yard.ground);
    dfx_gl_update_ground(g->yard.ground, &(dfx_ground_view){sizeof(dfx_ground_view), DFX_GROUND_WAIT});
}

static void restore_field(dfx_field *field, const void *save, size_t size) {
    dfx_field_info info = {sizeof info};
    assert_ok(dfx_field_get_info(field, &info));
    assert_ok(dfx_field_shift_origin(field, (const double[]){-info.origin[0], -info.origin[1], -info.origin[2]}));
    assert_ok(dfx_field_set_plane(field, (const double[3]){0}, (const float[]){0, 1, 0}));
    assert_ok(dfx_field_set_refill(field, 0));
    assert_ok(dfx_field_load(field, save, size));
}

/* The game's own draws bind these. */
static void check_state_is_back(const gl_state *before, const stage *s) {
    glUseProgram(0);
    glBindVertexArray(0);
    gl_state_check(before, s, STATE_RESTORED, "a bout of calls");
}

TEST(after_any_calls_the_state_is_back_and_the_same_instance_draws_the_right_picture) {
    for (uint32_t mode = DFX_GL_STATE_RESTORE; mode <= DFX_GL_STATE_LEAVE; mode++) {
        game *g = game_open(mode, NULL);
        dice d = dice_seeded(mode + 2 * stage_is_es());
        tally of_gl = {0};
        tally of_field = {0};
        uint8_t untouched[256];
        size_t size = 0;
        assert_true(game_start(g));
        assert_ok(dfx_field_save(g->yard.field, untouched, sizeof untouched, &size));
        const picture expected = game_settle(g);
        for (int bout = 0; bout < BOUTS; bout++) {
            gl_state before;
            gl_state_read(&before, g->yard.stage);
            for (int i = 0; i < MOVES_A_BOUT; i++) {
                make_move(g, &d, i % 6 ? gl_moves : field_moves, i % 6 ? &of_gl : &of_field);
            }
            end_everything(g);
            if (mode == DFX_GL_STATE_RESTORE) {
                check_state_is_back(&before, g->yard.stage);
            }
            restore_field(g->yard.field, untouched, size);
            g->returned = 0;
            /* Where tracks have been, a march may start higher, and end on the next 16-bit height. */
            assert_int_equal(picture_differences(game_settle(g), expected, 1), 0);
            assert_int_equal(g->returned | g->refusals, 0);
        }
        check_variety(gl_moves, &of_gl);
        game_close(g);
    }
}

TEST(an_instance_destroyed_at_any_moment_gives_back_the_state_and_all_it_held) {
    game *g = game_open(DFX_GL_STATE_RESTORE, NULL);
    dice d = dice_seeded(4 + stage_is_es());
    tally count = {0};
    for (int bout = 0; bout < 2 * BOUTS; bout++) {
        gl_state before;
        assert_true(game_start(g));
        gl_state_read(&before, g->yard.stage);
        for (int i = 0; i < 10 + 5 * bout; i++) {
            make_move(g, &d, gl_moves, &count);
        }
        dfx_gl_destroy_ground(g->yard.ground);
        dfx_gl_destroy(g->yard.stage->fx);
        g->yard.ground = NULL;
        g->yard.stage->fx = NULL;
        check_state_is_back(&before, g->yard.stage);
        assert_int_equal(driver.objects, 0);
    }
    game_close(g);
}

TEST(a_field_of_any_material_takes_any_calls) {
    game *g = game_open(DFX_GL_STATE_RESTORE, NULL);
    dice d = dice_seeded(6 + stage_is_es());
    tally count = {0};
    for (int field = 0; field < FIELDS; field++) {
        const dfx_field_settings settings = {sizeof settings, field % 3, dice_between(&d, 0.02f, 0.1f), .depth = DEPTH,
                                             .memory_budget = 1 << 20};
        dfx_field_destroy(g->yard.field);
        assert_ok(dfx_field_create(&settings, &g->memory.host, &g->yard.field));
        for (int i = 0; i < MOVES_A_BOUT; i++) {
            make_move(g, &d, field_moves, &count);
        }
    }
    check_variety(field_moves, &count);
    game_close(g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_calls_the_state_is_back_and_the_same_instance_draws_the_right_picture),
        cmocka_unit_test(an_instance_destroyed_at_any_moment_gives_back_the_state_and_all_it_held),
        cmocka_unit_test(a_field_of_any_material_takes_any_calls),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
