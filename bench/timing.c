/* Times steps, on any graphics API or none. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 3, MOST_FRAMES_A_ROUND = 32, LEAST_RUNS = 3, MOST_RUNS = 41, COPY_BYTES = 4 << 20 };

double bench_now_ms(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 1000000) * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare);
    return values[count / 2];
}

static double budget_ms(const bench *run) {
    return run->quick ? 150 : 300;
}

bench_time bench_time_frames(const bench *run, bench_frame_timer time_frame, bench_step step, void *user) {
    time_frame(step, user, 0); /* compiles and allocates */
    const bench_time trial = time_frame(step, user, 0);
    const double busy_ms = run->software ? 0 : 1 + 1.5 * trial.cpu_ms;
    const double most = run->is_for_picture ? 1 : MOST_FRAMES_A_ROUND;
    const int frames = (int)fmin(ceil(budget_ms(run) / ROUNDS / (busy_ms + trial.gpu_ms)), most);
    double gpu[ROUNDS] = {0};
    double cpu[ROUNDS] = {0};
    for (int i = 0; i < ROUNDS * frames; i++) {
        const bench_time taken = time_frame(step, user, busy_ms);
        gpu[i / frames] += taken.gpu_ms / frames;
        cpu[i / frames] += taken.cpu_ms / frames;
    }
    return (bench_time){median(gpu, ROUNDS), median(cpu, ROUNDS)};
}

double bench_time_cpu(const bench *run, bench_step step, void *user) {
    double taken[MOST_RUNS];
    int runs = 0;
    step(user);
    const double end = bench_now_ms() + budget_ms(run);
    for (; runs < LEAST_RUNS || (runs < MOST_RUNS && bench_now_ms() < end); runs++) {
        double before = bench_now_ms();
        step(user);
        taken[runs] = bench_now_ms() - before;
    }
    return median(taken, runs);
}

static void copy_bytes(void *buffer) {
    memcpy(buffer, (char *)buffer + COPY_BYTES, COPY_BYTES);
}

double bench_time_memcpy(const bench *run) {
    char *buffer = malloc((size_t)2 * COPY_BYTES);
    bench_require(buffer, "out of memory.");
    memset(buffer, 1, (size_t)2 * COPY_BYTES);
    double ms = bench_time_cpu(run, copy_bytes, buffer);
    free(buffer);
    return ms;
}

void bench_count_tick(bench_ticks *ticks, double start_ms) {
    const double taken = bench_now_ms() - start_ms;
    ticks->mean_ms += (taken - ticks->mean_ms) / ++ticks->count;
    ticks->worst_ms = fmax(ticks->worst_ms, taken);
}
