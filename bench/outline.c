/* The cases outline/FIGURESxWIDTH, outline/screenxWIDTH, and the same below outline/4k/. */
#include "flood.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct outline_case {
    int figures; /* 0: one that fills the screen */
    int width;
    int height; /* of the screen */
} outline_case;

/* Of the pixels that either paints in the outline's pure colours, the percentage that both paint alike. */
static double agreement(const crowd *scene, const uint8_t *ours, const uint8_t *theirs) {
    double painted = 0;
    double alike = 0;
    for (int i = 0; i < scene->target.width * scene->target.height * 4; i += 4) {
        if (ours[i] == 255 || theirs[i] == 255) {
            painted++;
            alike += abs(ours[i] - theirs[i]) + abs(ours[i + 1] - theirs[i + 1]) < 32;
        }
    }
    bench_require(painted > 0, "no outline was drawn.");
    return 100 * alike / painted;
}

static double time_flood(bench *run, const crowd *scene, const dfx_style *style, bool each, const uint8_t *ours,
                         double *alike) {
    flood *baseline = flood_make(scene, style, each);
    uint8_t *picture = crowd_picture(scene, flood_draw, baseline);
    *alike = agreement(scene, ours, picture);
    double ms = bench_time_gl(run, flood_draw, baseline).gpu_ms;
    free(picture);
    flood_free(baseline);
    return ms;
}

static void run_case(bench *run, outline_case chosen) {
    char figures[16] = "screen";
    char name[64];
    if (chosen.figures) {
        snprintf(figures, sizeof figures, "%d", chosen.figures);
    }
    snprintf(name, sizeof name, "outline/%s%sx%d", chosen.height > 1080 ? "4k/" : "", figures, chosen.width);
    if (!bench_wants(run, name)) {
        return;
    }
    bench_need_gl(run);
    /* Software rendering has time for only the headline cases and their neighbours. */
    if (run->quick && run->software && !(chosen.figures == 8 || (chosen.figures == 64 && chosen.width == 4))) {
        return;
    }
    crowd *scene = crowd_make(chosen.height * 16 / 9, chosen.height, chosen.figures ? chosen.figures : 1,
                              chosen.figures ? 1.0f / 9 : 1.0f);
    const dfx_style style = {.size = sizeof style,
                             .outline_color = {1, 1, 0, 1},
                             .hidden_outline_color = {1, 0, 0, 1},
                             .outline_width = (float)chosen.width};
    crowd_cost ours = crowd_time_library(run, scene, &style);
    double alike[2];
    double screen = time_flood(run, scene, &style, false, ours.picture, &alike[0]);
    double each = time_flood(run, scene, &style, true, ours.picture, &alike[1]);
    bench_report(run, &(bench_row){name,
                                   ours.time.span_ms,
                                   {{"jfa_screen", screen}, {"jfa_each", each}},
                                   {{"frame_gpu_ms", ours.time.gpu_ms},
                                    {"frame_cpu_ms", ours.time.cpu_ms},
                                    {"leave_gpu_ms", ours.leaving.gpu_ms},
                                    {"leave_cpu_ms", ours.leaving.cpu_ms},
                                    {"passes", ours.stats.passes},
                                    {"gpu_mb", (double)ours.stats.gpu_bytes / 1e6},
                                    {"like_jfa_screen_percent", alike[0]},
                                    {"like_jfa_each_percent", alike[1]}}});
    free(ours.picture);
    crowd_free(scene);
}

void bench_outline(bench *run) {
    const int figures[] = {1, 8, 64, 1000, 0};
    for (int height = 1080; height <= (run->quick ? 1080 : 2160); height *= 2) {
        for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
            for (int width = 4; width <= 64; width *= 4) {
                run_case(run, (outline_case){figures[i], width, height});
            }
        }
    }
}
