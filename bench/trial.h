/* One highlight case: the library and its baselines on the same scene, and the row that reports them. */
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "gpu.h"

typedef struct trial {
    bench *run;
    const gpu_api *gpu;
    lineup scene;
    gpu_pipeline figures, instances;
    dfx_mark *marks;
    uint8_t *picture; /* the library's */
    bench_row row;
    bench_figure baselines_cpu[BENCH_FIGURES];
    int baseline_count, beside_count;
    char likeness_names[BENCH_FIGURES][48];
} trial;

/* `name` must last until the trial ends. */
trial *trial_begin(bench *run, const char *name, const lineup_desc *desc);
/* Reports the row. */
void trial_end(trial *test);

/* Figure i gets style i modulo `count`. Colours must be opaque and have a red of 1, which the scene's have not. */
void trial_time_library(trial *test, const dfx_style *styles, int count);
/* After that. Also finds how like the library's its picture is. */
void trial_time_baseline(trial *test, const char *name, bench_step step, void *user);
void trial_note(trial *test, const char *name, double value);

#endif
