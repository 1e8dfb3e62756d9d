/* The cases fill/FIGURES. The baselines have no masks, so their times are all that they add to a frame: compare them
 * with frame_gpu_ms. */
#include "crowd.h"

#include <stdio.h>
#include <stdlib.h>

enum { TEAMS = 3 };

static const float red[4] = {1, 0, 0, 1};

/* Each figure again, where it lies behind the scene. It also tints what a figure hides of itself. */
static void draw_again(void *user) {
    const crowd *scene = user;
    bench_target_bind(&scene->target);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GREATER);
    for (int i = 0; i < scene->count; i++) {
        crowd_draw_member(scene, i, red);
    }
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
}

/* Each team marks a stencil bit where it is hidden; then every occluder is drawn again over that bit. */
static void draw_by_stencil(void *user) {
    const crowd *scene = user;
    bench_target_bind(&scene->target);
    glClear(GL_STENCIL_BUFFER_BIT);
    glEnable(GL_STENCIL_TEST);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_LEQUAL);
    for (int team = 0; team < TEAMS; team++) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glStencilFunc(GL_ALWAYS, team + 1, 0xFF);
        glStencilOp(GL_KEEP, GL_REPLACE, GL_KEEP);
        for (int i = team; i < scene->count; i += TEAMS) {
            crowd_draw_member(scene, i, NULL);
        }
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glStencilFunc(GL_EQUAL, team + 1, 0xFF);
        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
        crowd_draw_occluders(scene, red);
    }
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glDisable(GL_STENCIL_TEST);
}

static void run_case(bench *run, int figures) {
    char name[32];
    snprintf(name, sizeof name, "fill/%d", figures);
    if (!bench_wants(run, name)) {
        return;
    }
    bench_need_gl(run);
    crowd *scene = crowd_make(1920, 1080, figures, 1.0f / 9);
    crowd_cost ours =
        crowd_time_library(run, scene, &(dfx_style){.size = sizeof(dfx_style), .fill_color = {1, 0, 0, 1}});
    bench_time redraw = bench_time_gl(run, draw_again, scene);
    bench_time stencil = bench_time_gl(run, draw_by_stencil, scene);
    bench_report(run, &(bench_row){name,
                                   ours.time.span_ms,
                                   {{"redraw", redraw.gpu_ms}, {"stencil", stencil.gpu_ms}},
                                   {{"frame_gpu_ms", ours.time.gpu_ms},
                                    {"frame_cpu_ms", ours.time.cpu_ms},
                                    {"leave_gpu_ms", ours.leaving.gpu_ms},
                                    {"leave_cpu_ms", ours.leaving.cpu_ms},
                                    {"redraw_cpu_ms", redraw.cpu_ms},
                                    {"stencil_cpu_ms", stencil.cpu_ms},
                                    {"passes", ours.stats.passes},
                                    {"gpu_mb", (double)ours.stats.gpu_bytes / 1e6}}});
    free(ours.picture);
    crowd_free(scene);
}

void bench_fill(bench *run) {
    const int figures[] = {1, 8, 64, 1000};
    for (int i = 0; i < (run->quick ? 3 : 4); i++) {
        run_case(run, figures[i]);
    }
}
