/* What every benchmark case uses: the choice of cases, timing, and the report. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <headless.h>

typedef struct bench {
    bool quick;
    const char *prefix; /* of the cases to run */
    headless gl;        /* OpenGL 3.3 core, opened by bench_need_gl */
    bool software;      /* it has no GPU behind it */
    int reported;
} bench;

/* The groups of cases, a file each. */
void bench_outline(bench *run);
void bench_fill(bench *run);
void bench_ground_update(bench *run);
void bench_ground_draw(bench *run);
void bench_overlap(bench *run);
void bench_ground_field(bench *run);

bool bench_wants(const bench *run, const char *name);
/* Opens the context on first use, or exits. */
void bench_need_gl(bench *run);
_Noreturn void bench_fail(const char *cause);

static inline void bench_require(bool condition, const char *cause) {
    if (!condition) {
        bench_fail(cause);
    }
}

typedef void (*bench_step)(void *user);

/* Medians over many runs of one step, in milliseconds. */
typedef struct bench_time {
    double span_ms; /* GPU time between bench_span_begin and bench_span_end, summed */
    double gpu_ms;  /* GPU time of the whole step; under software rendering, the time until it is finished */
    double cpu_ms;  /* until the step returned */
} bench_time;

/* A GPU is kept busy while the step is queued, so that its time has no gaps spent waiting for the CPU. That changes
 * the framebuffer, viewport, program and vertex array before each run: a step sets its own. */
bench_time bench_time_gl(bench *run, bench_step step, void *user);
void bench_span_begin(void);
void bench_span_end(void);

/* The median time of a step that needs no GPU. */
double bench_time_cpu(const bench *run, bench_step step, void *user);
double bench_now_ms(void);

typedef struct bench_figure {
    const char *name;
    double value;
} bench_figure;

enum { BENCH_FIGURES = 10 };

/* Each list ends at its first figure without a name. */
typedef struct bench_row {
    const char *name;
    double ms;
    bench_figure baselines[BENCH_FIGURES]; /* in milliseconds */
    bench_figure beside[BENCH_FIGURES];    /* each name ends in its unit */
} bench_row;

/* A line of JSON on standard output, and a row of the table on standard error. */
void bench_report(bench *run, const bench_row *row);

#endif
