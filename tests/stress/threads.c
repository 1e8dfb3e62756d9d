/* Two instances at once, each with its own thread and context. */
#include "stress/game.h"

#include <pthread.h>
#include <time.h>

enum { PLAYERS = 2, FRAMES = 12 };

typedef struct player {
    float stride;
    pthread_barrier_t *frame_start; /* NULL when playing alone */
    uint8_t pixels[96 * 72 * 4];
    dents dents;
    char message[512];
} player;

/* The test support is not made for threads, and libepoxy finds its functions as they are first called. */
static pthread_mutex_t setting_up = PTHREAD_MUTEX_INITIALIZER;

/* Holds a thread up in the middle of the library's calls, so that the other's overlap them even on one core. */
static void *allocate_slowly(void *user, size_t bytes) {
    test_host ordinary;
    test_host_init(&ordinary);
    nanosleep(&(struct timespec){.tv_nsec = 3000000}, NULL);
    return ordinary.host.allocate(user, bytes);
}

static void *play(void *argument) {
    player *p = argument;
    pthread_mutex_lock(&setting_up);
    assert_int_equal(stage_set_up(NULL), 0);
    game *g = game_open(DFX_GL_STATE_RESTORE, stage_context()->loader);
    pthread_mutex_unlock(&setting_up);
    g->memory.host.allocate = allocate_slowly;
    g->stride = p->stride;
    assert_true(game_start(g));
    for (int frame = 0; frame < FRAMES; frame++) {
        if (p->frame_start) {
            pthread_barrier_wait(p->frame_start);
        }
        game_frame(g);
        dfx_field_advance(g->yard.field, -p->stride); /* an error that is this player's own */
    }
    const picture shot = stage_read(g->yard.stage);
    assert_int_equal(shot.width * shot.height * 4, sizeof p->pixels);
    memcpy(p->pixels, shot.bytes, sizeof p->pixels);
    memcpy(p->message, g->memory.message, sizeof p->message);
    p->dents = game_dents(g);
    game_close(g);
    stage_tear_down(NULL);
    return NULL;
}

TEST(each_of_two_threads_gets_what_it_gets_alone) {
    static player alone[PLAYERS] = {{0.1f}, {0.3f}};
    static player together[PLAYERS] = {{0.1f}, {0.3f}};
    pthread_barrier_t start;
    pthread_t threads[PLAYERS];
    pthread_barrier_init(&start, NULL, PLAYERS);
    for (int i = 0; i < PLAYERS; i++) {
        play(&alone[i]);
    }
    for (int i = 0; i < PLAYERS; i++) {
        together[i].frame_start = &start;
        assert_int_equal(pthread_create(&threads[i], NULL, play, &together[i]), 0);
    }
    for (int i = 0; i < PLAYERS; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_barrier_destroy(&start);
    for (int i = 0; i < PLAYERS; i++) {
        assert_memory_equal(together[i].pixels, alone[i].pixels, sizeof alone[i].pixels);
        assert_memory_equal(&together[i].dents, &alone[i].dents, sizeof(dents));
        assert_string_equal(together[i].message, alone[i].message);
    }
    assert_memory_not_equal(alone[0].pixels, alone[1].pixels, sizeof alone[0].pixels);
    assert_string_not_equal(alone[0].message, alone[1].message);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_of_two_threads_gets_what_it_gets_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
