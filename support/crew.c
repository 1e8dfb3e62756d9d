#include "crew.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A thread looks for more work this often before it sleeps, since a field's tasks come in bursts. */
enum { MOST_THREADS = 256, LOOKS = 4000 };

typedef struct crew {
    pthread_mutex_t lock; /* over the members from `task` to `is_over`, and writes to `round` */
    pthread_cond_t woken;
    dfx_task *task;
    void *context;
    uint32_t item_count, range;
    bool is_open; /* threads may still join the task */
    bool is_over;
    atomic_uint round, next_item, helping, numbered;
    uint32_t started;
    pthread_t threads[MOST_THREADS];
} crew;

static void take_ranges(crew *team, uint32_t worker) {
    for (uint32_t first; (first = atomic_fetch_add(&team->next_item, team->range)) < team->item_count;) {
        const uint32_t end = team->item_count - first > team->range ? first + team->range : team->item_count;
        team->task(first, end, worker, team->context);
    }
}

static void *work(void *user) {
    crew *team = user;
    const uint32_t worker = ++team->numbered;
    for (unsigned seen = 0;;) {
        for (int look = 0; look < LOOKS && team->round == seen; look++) {
            sched_yield();
        }
        pthread_mutex_lock(&team->lock);
        while (team->round == seen) {
            pthread_cond_wait(&team->woken, &team->lock);
        }
        seen = team->round;
        const bool joins = team->is_open, is_over = team->is_over;
        team->helping += joins;
        pthread_mutex_unlock(&team->lock);
        if (joins) {
            take_ranges(team, worker);
            team->helping--;
        } else if (is_over) {
            return NULL;
        }
    }
}

static void *enqueue(void *user, dfx_task *task, uint32_t item_count, uint32_t least_range, void *context) {
    crew *team = user;
    pthread_mutex_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->item_count = item_count;
    team->range = least_range;
    team->next_item = 0;
    team->is_open = true;
    team->round++;
    pthread_mutex_unlock(&team->lock);
    pthread_cond_broadcast(&team->woken);
    return team;
}

static void finish(void *user, void *handle) {
    (void)handle;
    crew *team = user;
    take_ranges(team, 0);
    pthread_mutex_lock(&team->lock);
    team->is_open = false;
    pthread_mutex_unlock(&team->lock);
    while (team->helping > 0) {
        sched_yield();
    }
}

dfx_field_workers crew_start(uint32_t count) {
    dfx_field_workers workers = {sizeof workers, count, calloc(1, sizeof(crew)), enqueue, finish};
    crew *team = workers.user;
    if (!team) {
        return workers;
    }
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->woken, NULL);
    for (; team->started + 1 < count; team->started++) {
        if (team->started == MOST_THREADS || pthread_create(&team->threads[team->started], NULL, work, team) != 0) {
            crew_stop(workers);
            return (dfx_field_workers){0};
        }
    }
    return workers;
}

void crew_stop(dfx_field_workers workers) {
    crew *team = workers.user;
    pthread_mutex_lock(&team->lock);
    team->is_over = true;
    team->round++;
    pthread_mutex_unlock(&team->lock);
    pthread_cond_broadcast(&team->woken);
    for (uint32_t i = 0; i < team->started; i++) {
        pthread_join(team->threads[i], NULL);
    }
    pthread_cond_destroy(&team->woken);
    pthread_mutex_destroy(&team->lock);
    free(team);
}
