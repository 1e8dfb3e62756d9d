#include "stress/watch.h"

#include "stress/driver.h"

void watch_before(watch *w, call_kind kind) {
    w->kind = kind;
    w->seed = 0;
    if (!w->is_hostile) {
        return;
    }
    w->seed = dice_roll(&w->dice) | 1;
    w->draws = driver.draws;
    clutter_set(&w->things, STATE_ALL, w->seed);
    gl_state_read(&w->before, w->things.stage);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    w->pending_error = dice_one_in(&w->dice, 2) ? GL_INVALID_VALUE : GL_NO_ERROR;
    if (w->pending_error) {
        glLineWidth(-1);
    }
}

/* What a begin leaves to the game. */
static unsigned games_groups(const watch *w) {
    return STATE_REST | (w->kind == CALL_SURFACE ? STATE_TARGET : STATE_MATERIAL);
}

void watch_opened(watch *w) {
    clutter_set(&w->things, games_groups(w), 0);
}

void watch_closing(watch *w) {
    clutter_set(&w->things, games_groups(w), w->seed);
}

static state_promise promise_of(watch *w) {
    if (w->things.stage->desc.state_mode == DFX_GL_STATE_RESTORE) {
        return STATE_RESTORED;
    }
    if (w->kind == CALL_WITHOUT_FRAME || w->kind == CALL_GROUND_CAPTURE) {
        gl_state_expect(&w->before, "framebuffer", 0);
        gl_state_expect(&w->before, "viewport", LEFT_CHANGED);
    }
    if (w->kind == CALL_SUBJECT) {
        gl_state_expect(&w->before, "framebuffer", LEFT_CHANGED);
        gl_state_expect(&w->before, "viewport", LEFT_CHANGED);
        gl_state_expect(&w->before, "GL_SCISSOR_TEST", 1);
    }
    if (w->kind == CALL_WITH_PROGRAM) {
        gl_state_expect(&w->before, "GL_CURRENT_PROGRAM", LEFT_CHANGED);
    }
    return driver.draws > w->draws && w->kind < CALL_SUBJECT ? STATE_LEFT : STATE_RESTORED_OR_LEFT;
}

void watch_after(watch *w, const char *call) {
    if (w->is_hostile) {
        const GLenum error = glGetError();
        if (error != w->pending_error || glGetError() != GL_NO_ERROR) {
            fail_msg("%s took GL's error from 0x%X to 0x%X", call, w->pending_error, error);
        }
        gl_state_check(&w->before, w->things.stage, promise_of(w), call);
        w->checks++;
    }
    clutter_set(&w->things, STATE_ALL, 0);
}
