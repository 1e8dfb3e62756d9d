/* The cases outline/FIGURESxWIDTH, outline/screenxWIDTH, outline/overlapping8xWIDTH, and the same below outline/4k/. */
#include "flood.h"

#include <stdio.h>

typedef struct outline_scene {
    const char *name;
    lineup_desc desc;
} outline_scene;

static void run_case(bench *run, outline_scene scene, int width) {
    char name[64];
    snprintf(name, sizeof name, "outline/%s%sx%d", scene.desc.height > 1080 ? "4k/" : "", scene.name, width);
    if (!bench_wants(run, name)) {
        return;
    }
    /* Software rendering has time for only the headline cases and their neighbours. */
    if (run->quick && bench_is_software(run) && !(scene.desc.count == 8 || (scene.desc.count == 64 && width == 4))) {
        return;
    }
    trial *test = trial_begin(run, name, &scene.desc);
    const dfx_style style = {.size = sizeof style,
                             .outline_color = {1, 1, 0, 1},
                             .hidden_outline_color = {1, 0, 0, 1},
                             .outline_width = (float)width};
    trial_time_library(test, &style, 1);
    flood_time(test, FLOOD_SCREEN, width);
    flood_time(test, FLOOD_EACH, width);
    if (scene.desc.kind == LINEUP_OVERLAPPING) {
        flood_time(test, FLOOD_GROUP, width);
    }
    trial_end(test);
}

void bench_outline(bench *run) {
    const float ninth = 1.0f / 9;
    for (int height = 1080; height <= (run->quick ? 1080 : 2160); height *= 2) {
        const outline_scene scenes[] = {
            {"1", {LINEUP_SPREAD, 1, height, ninth}},
            {"8", {LINEUP_SPREAD, 8, height, ninth}},
            {"overlapping8", {LINEUP_OVERLAPPING, 8, height, ninth}},
            {"64", {LINEUP_SPREAD, 64, height, ninth}},
            {"1000", {LINEUP_SPREAD, 1000, height, ninth}},
            {"screen", {LINEUP_SPREAD, 1, height, 1}},
        };
        for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
            for (int width = 4; width <= 64; width *= 4) {
                run_case(run, scenes[i], width);
            }
        }
    }
}
