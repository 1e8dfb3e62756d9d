/* The cases style/LOOK: eight figures with a line of four pixels, and one of the looks that cost more than that. */
#include "trial.h"

#include <string.h>

static void run_case(bench *run, const char *name, dfx_style style) {
    if (!bench_wants(run, name)) {
        return;
    }
    style.size = sizeof style;
    style.outline_width = 4;
    memcpy(style.outline_color, (const float[]){1, 1, 0, 1}, sizeof style.outline_color);
    memcpy(style.hidden_outline_color, (const float[]){1, 0, 0, 1}, sizeof style.hidden_outline_color);
    trial *test = trial_begin(run, name, &(lineup_desc){LINEUP_SPREAD, 8, 1080, 1.0f / 9});
    trial_time_library(test, &style, 1);
    trial_end(test);
}

void bench_style(bench *run) {
    run_case(run, "style/overlay", (dfx_style){.overlay_color = {1, 1, 1, 1}});
    if (!run->quick) {
        run_case(run, "style/line", (dfx_style){0});
        run_case(run, "style/gap", (dfx_style){.outline_gap = 4});
        run_case(run, "style/inner-glow",
                 (dfx_style){.inner_glow_color = {1, 1, 1, 1}, .hidden_inner_glow_color = {1, 0, 0, 1}});
        run_case(run, "style/turned-pattern",
                 (dfx_style){.fill_color = {1, 0, 0, 1}, .pattern = DFX_PATTERN_STRIPES, .fill_layout.angle = 20});
    }
}
