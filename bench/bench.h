/* What every benchmark case uses: the choice of cases, timing, and the report. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <headless.h>

enum { BENCH_PREFIXES = 64 };

typedef struct bench {
    const struct gpu_api *gpu; /* of the highlight cases */
    bool quick, validates;
    bool is_for_picture; /* a step is run a fixed number of times, since soft edges build up from frame to frame */
    const char *prefixes[BENCH_PREFIXES]; /* of the cases to run; with none, all run */
    bool matched[BENCH_PREFIXES];
    int prefix_count;
    const char *pictures; /* a folder, or NULL */
    headless gl;          /* OpenGL 3.3 core, opened by bench_need_gl */
    bool software;        /* the API in use has no GPU behind it */
    int reported;
} bench;

/* The groups of cases, a file each. */
void bench_outline(bench *run);
void bench_crowd(bench *run);
void bench_fill(bench *run);
void bench_style(bench *run);
void bench_cutout(bench *run);
void bench_ground_update(bench *run);
void bench_ground_crowd(bench *run);
void bench_ground_draw(bench *run);
void bench_overlap(bench *run);
void bench_ground_field(bench *run);
void bench_ground_terrain(bench *run);
void bench_ground_stalls(bench *run);

bool bench_wants(const bench *run, const char *name);
/* Opens the context on first use, or exits. */
void bench_need_gl(bench *run);
/* Opens the chosen API. */
bool bench_is_software(bench *run);
/* Zeroed, or exits. */
void *bench_allocate(size_t count, size_t size);
_Noreturn void bench_fail(const char *cause);

static inline void bench_require(bool condition, const char *cause) {
    if (!condition) {
        bench_fail(cause);
    }
}

typedef void (*bench_step)(void *user);

/* All that one step adds to a frame, in milliseconds. */
typedef struct bench_time {
    double gpu_ms; /* under software rendering, the time until it is finished */
    double cpu_ms; /* until the step returned */
} bench_time;

/* Runs a step once. A GPU is first given `busy_ms` of other work, so that the step's time has no gaps spent waiting for
 * the CPU. */
typedef bench_time (*bench_frame_timer)(bench_step step, void *user, double busy_ms);

/* The middle one of three rounds. Each is the mean of up to 32 frames in a row, so work that is done only in some
 * frames counts. */
bench_time bench_time_frames(const bench *run, bench_frame_timer time_frame, bench_step step, void *user);

/* That, on OpenGL. It changes the framebuffer, viewport, program and vertex array before each run: a step sets its
 * own. */
bench_time bench_time_gl(bench *run, bench_step step, void *user);

/* The median time of a step that needs no GPU. */
double bench_time_cpu(const bench *run, bench_step step, void *user);
double bench_now_ms(void);
/* Of 4 MiB, which makes the times of different processors comparable. */
double bench_time_memcpy(const bench *run);

typedef struct bench_ticks {
    int count;
    double mean_ms, worst_ms;
} bench_ticks;

/* Adds one that ends now. */
void bench_count_tick(bench_ticks *ticks, double start_ms);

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
/* The same, for a row of the GPU's times, with the baselines' times on the CPU. */
void bench_report_with_cpu(bench *run, const bench_row *row, const bench_figure baselines_cpu[BENCH_FIGURES]);

#endif
