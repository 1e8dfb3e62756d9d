/* The cases fill/FIGURES, beside the two X-ray methods of the tutorials. */
#include "trial.h"

#include <stdio.h>

/* Draws every figure once with each pipeline. */
typedef struct x_ray {
    const trial *test;
    gpu_clear clear;
    gpu_pipeline pipelines[2];
} x_ray;

static void draw_x_ray(void *user) {
    const x_ray *method = user;
    const gpu_api *gpu = method->test->gpu;
    gpu->begin_pass(&(gpu_pass){.target = GPU_SCENE_TARGET, .clear = method->clear}, method->pipelines[0]);
    for (int i = 0; i < 2 && method->pipelines[i]; i++) {
        gpu->use(method->pipelines[i]);
        for (int figure = 0; figure < method->test->scene.count; figure++) {
            gpu->draw_figure(figure);
        }
    }
    gpu->end_passes();
}

static void run_case(bench *run, int figures) {
    char name[32];
    snprintf(name, sizeof name, "fill/%d", figures);
    if (!bench_wants(run, name)) {
        return;
    }
    trial *test = trial_begin(run, name, &(lineup_desc){LINEUP_SPREAD, figures, 1080, 1.0f / 9});
    const gpu_api *gpu = test->gpu;
    trial_time_library(test, &(dfx_style){.size = sizeof(dfx_style), .fill_color = {1, 0, 0, 1}}, 1);

    /* Each figure again, where it lies behind the scene. That also tints what a figure hides of itself. */
    gpu_pipeline_desc tint = {.shape = GPU_FIGURE, .depth = GPU_WHERE_HIDDEN, .view = {{1, 0, 0, 1}}};
    trial_time_baseline(test, "redraw", draw_x_ray, &(x_ray){test, GPU_KEEP, {gpu->make_pipeline(&tint)}});

    /* The cure for that: first mark where figures are visible, then tint each unmarked pixel once. */
    const gpu_pipeline mark = gpu->make_pipeline(&(gpu_pipeline_desc){
        .shape = GPU_FIGURE, .depth = GPU_WHERE_VISIBLE, .stencil = GPU_MARK, .color = GPU_NO_COLOR});
    tint.stencil = GPU_MARK_UNMARKED;
    trial_time_baseline(test, "stencil", draw_x_ray,
                        &(x_ray){test, GPU_CLEAR_STENCIL, {mark, gpu->make_pipeline(&tint)}});
    trial_end(test);
}

void bench_fill(bench *run) {
    const int figures[] = {1, 8, 64, 1000};
    for (int i = 0; i < (run->quick ? 3 : 4); i++) {
        run_case(run, figures[i]);
    }
}
