/* The cases crowd/UNITS: one instanced draw, with a style for each unit and lines between them, beside an instanced
 * mask and a flood over the screen, which give one silhouette in one style. */
#include "flood.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 4 };

static void run_case(bench *run, int units, float share) {
    char name[32];
    snprintf(name, sizeof name, "crowd/%d", units);
    if (!bench_wants(run, name)) {
        return;
    }
    trial *test = trial_begin(run, name, &(lineup_desc){LINEUP_INSTANCED, units, 1080, share});
    dfx_style *styles = bench_allocate((size_t)units, sizeof *styles);
    for (int i = 0; i < units; i++) {
        const float blue = (float)(i * 7919 % units) / (float)units;
        styles[i] = (dfx_style){.size = sizeof *styles,
                                .outline_color = {1, 1, blue, 1},
                                .hidden_outline_color = {1, 0, blue, 1},
                                .outline_width = WIDTH};
    }
    trial_time_library(test, styles, units);
    for (int i = 0; i < units && i < DFX_MAX_MEASURED; i++) {
        test->marks[i].id = (uint32_t)i + 1;
    }
    const bench_time measured = test->gpu->time_library(run, test->marks, GPU_DECLARED).time;
    trial_note(test, "with_ids_ms", measured.gpu_ms);
    trial_note(test, "with_ids_cpu_ms", measured.cpu_ms);
    trial_note(test, "unit_triangles", test->scene.figure.index_count / 3.0);
    flood_time(test, FLOOD_SCREEN, WIDTH);
    trial_end(test);
    free(styles);
}

/* In both, a unit is a quarter taller than its row, and so overlaps the next. */
void bench_crowd(bench *run) {
    run_case(run, 1000, 1.0f / 18);
    run_case(run, 10000, 1.0f / 57);
}
