#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

trial *trial_begin(bench *run, const char *name, const lineup_desc *desc) {
    trial *test = bench_allocate(1, sizeof *test);
    test->run = run;
    test->gpu = run->gpu;
    test->gpu->open(run);
    test->row.name = name;
    test->scene = lineup_make(desc, test->gpu->clip_depth);
    test->gpu->load(&test->scene);
    test->figures = test->gpu->make_pipeline(&(gpu_pipeline_desc){.shape = GPU_FIGURE, .depth = GPU_WRITE_NEAREST});
    test->instances =
        test->gpu->make_pipeline(&(gpu_pipeline_desc){.shape = GPU_INSTANCES, .depth = GPU_WRITE_NEAREST});
    return test;
}

void trial_end(trial *test) {
    bench_report_with_cpu(test->run, &test->row, test->baselines_cpu);
    test->gpu->unload();
    lineup_free(&test->scene);
    free(test->marks);
    free(test->picture);
    free(test);
}

void trial_note(trial *test, const char *name, double value) {
    bench_require(test->beside_count < BENCH_FIGURES, "too many figures in one row.");
    test->row.beside[test->beside_count++] = (bench_figure){name, value};
}

static void draw_scene(void *user) {
    const trial *test = user;
    const gpu_api *gpu = test->gpu;
    gpu->begin_pass(&(gpu_pass){.target = GPU_SCENE_TARGET, .clear = GPU_CLEAR_ALL}, test->instances);
    gpu->draw_boxes();
    if (test->scene.kind == LINEUP_INSTANCED) {
        gpu->draw_units();
    } else {
        gpu->use(test->figures);
        for (int i = 0; i < test->scene.count; i++) {
            gpu->draw_figure(i);
        }
    }
    gpu->end_passes();
}

static void save_picture(const trial *test, const char *method, const uint8_t *pixels) {
    char path[4096];
    const int length = snprintf(path, sizeof path, "%s/%s-%s.pam", test->run->pictures, test->row.name, method);
    bench_require(length < (int)sizeof path, "the path of --pictures is too long.");
    for (char *slash = path + strlen(test->run->pictures) + 1; (slash = strchr(slash, '/'));) {
        *slash = '-';
    }
    FILE *file = fopen(path, "wb");
    bench_require(file, "could not write in the folder of --pictures.");
    const size_t row_bytes = (size_t)test->scene.width * 4;
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", test->scene.width,
            test->scene.height);
    for (size_t row = (size_t)test->scene.height; row-- > 0;) {
        fwrite(pixels + row * row_bytes, 1, row_bytes, file);
    }
    bench_require(fclose(file) == 0, "could not write in the folder of --pictures.");
}

/* What those frames drew. A method that drew nothing would be fast. */
static uint8_t *take_picture(const trial *test, const char *method) {
    uint8_t *pixels = test->gpu->read_scene();
    bool painted = false;
    for (int i = 0; !painted && i < test->scene.width * test->scene.height * 4; i += 4) {
        painted = pixels[i] == 255;
    }
    if (test->run->pictures) {
        save_picture(test, method, pixels);
    }
    bench_require(painted, "a method drew no highlight.");
    return pixels;
}

/* Of the pixels that either paints in a style's pure colours, the percentage whose red and green are alike. */
static double likeness(const trial *test, const uint8_t *theirs) {
    const uint8_t *ours = test->picture;
    double painted = 0;
    double alike = 0;
    for (int i = 0; i < test->scene.width * test->scene.height * 4; i += 4) {
        if (ours[i] == 255 || theirs[i] == 255) {
            painted++;
            alike += abs(ours[i] - theirs[i]) + abs(ours[i + 1] - theirs[i + 1]) < 32;
        }
    }
    return 100 * alike / painted;
}

void trial_time_library(trial *test, const dfx_style *styles, int count) {
    test->marks = bench_allocate((size_t)test->scene.count, sizeof *test->marks);
    for (int i = 0; i < test->scene.count; i++) {
        dfx_mark *mark = &test->marks[i];
        *mark = (dfx_mark){.size = sizeof *mark, .style = &styles[i % count]};
        memcpy(mark->min, test->scene.bounds[i].min, sizeof mark->min);
        memcpy(mark->max, test->scene.bounds[i].max, sizeof mark->max);
    }
    test->gpu->run(draw_scene, test);
    test->run->is_for_picture = true;
    test->gpu->time_library(test->run, test->marks, GPU_DECLARED);
    test->run->is_for_picture = false;
    test->picture = take_picture(test, "depthfx");
    const gpu_library_cost ours = test->gpu->time_library(test->run, test->marks, GPU_DECLARED);
    test->row.ms = ours.time.gpu_ms;
    trial_note(test, "cpu_ms", ours.time.cpu_ms);
    if (test->gpu->has_begin_end && test->scene.kind != LINEUP_INSTANCED) {
        const bench_time paired = test->gpu->time_library(test->run, test->marks, GPU_BEGIN_END).time;
        trial_note(test, "begin_end_ms", paired.gpu_ms);
        trial_note(test, "begin_end_cpu_ms", paired.cpu_ms);
    }
    trial_note(test, "passes", ours.passes);
    trial_note(test, "gpu_mb", (double)ours.gpu_bytes / 1e6);
}

void trial_time_baseline(trial *test, const char *name, bench_step step, void *user) {
    test->gpu->run(draw_scene, test);
    test->run->is_for_picture = true;
    test->gpu->time(test->run, step, user);
    test->run->is_for_picture = false;
    uint8_t *picture = take_picture(test, name);
    const bench_time time = test->gpu->time(test->run, step, user);
    const int index = test->baseline_count++;
    test->row.baselines[index] = (bench_figure){name, time.gpu_ms};
    test->baselines_cpu[index] = (bench_figure){name, time.cpu_ms};
    snprintf(test->likeness_names[index], sizeof test->likeness_names[index], "like_%s_percent", name);
    trial_note(test, test->likeness_names[index], likeness(test, picture));
    free(picture);
}
