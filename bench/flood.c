#include "flood.h"

#include "core/camera.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One flood: the pixels that its mask has, and how far they are moved in the mask's target. */
typedef struct flood_job {
    dfx_rect body;
    int32_t shift[2];
} flood_job;

typedef struct flood {
    const gpu_api *gpu;
    const lineup *scene;
    flood_kind kind;
    int width;
    dfx_camera camera;
    dfx_rect screen;
    int cell[2], cells_in_a_row; /* of the masks, which lie in a grid */
    gpu_target mask, seeds[2];
    gpu_pipeline masking, start, jump, paint;
    flood_job *jobs;
    int job_count;
} flood;

static dfx_rect project(const flood *baseline, int figure) {
    const dfx_subject *bounds = &baseline->scene->bounds[figure];
    return dfx_camera_project_box(&baseline->camera, bounds->min, bounds->max);
}

/* Figures move, so a frame pays for this. */
static void find_jobs(flood *baseline) {
    flood_job *jobs = baseline->jobs;
    jobs[0].body = baseline->kind == FLOOD_GROUP ? project(baseline, 0) : baseline->screen;
    for (int i = 0; baseline->kind != FLOOD_SCREEN && i < baseline->scene->count; i++) {
        const dfx_rect body = project(baseline, i);
        if (baseline->kind == FLOOD_GROUP) {
            jobs[0].body = dfx_rect_unite(jobs[0].body, body);
        } else {
            jobs[i] = (flood_job){body,
                                  {i % baseline->cells_in_a_row * baseline->cell[0] - body.x0,
                                   i / baseline->cells_in_a_row * baseline->cell[1] - body.y0}};
        }
    }
}

static void draw_masks(const flood *baseline) {
    const gpu_api *gpu = baseline->gpu;
    gpu->begin_pass(&(gpu_pass){.target = baseline->mask, .clear = GPU_CLEAR_ALL}, baseline->masking);
    if (baseline->scene->kind == LINEUP_INSTANCED) {
        gpu->draw_units();
        return;
    }
    for (int i = 0; i < baseline->scene->count; i++) {
        if (baseline->kind == FLOOD_EACH) {
            const flood_job *job = &baseline->jobs[i];
            gpu->set_window(dfx_rect_move(baseline->screen, job->shift[0], job->shift[1]),
                            dfx_rect_move(job->body, job->shift[0], job->shift[1]));
        }
        gpu->draw_figure(i);
    }
}

static void draw_job(const flood *baseline, const flood_job *job) {
    const gpu_api *gpu = baseline->gpu;
    const dfx_rect body = job->body;
    const dfx_rect area = dfx_rect_intersect(dfx_rect_grow(body, baseline->width), baseline->screen);
    const int32_t mask[GPU_DRAW_NUMBERS] = {
        body.x0, body.y0, body.x1, body.y1, job->shift[0], job->shift[1], baseline->screen.x1, baseline->screen.y1};
    gpu->begin_pass(&(gpu_pass){baseline->seeds[0], GPU_KEEP, area, {GPU_SCENE_TARGET, baseline->mask}},
                    baseline->start);
    gpu->draw_screen(mask);
    int latest = 0;
    /* The fewest halving jumps that add up to the width. */
    for (int pixels = 1 << (int)log2(baseline->width); pixels >= 1; pixels /= 2, latest = !latest) {
        gpu->begin_pass(&(gpu_pass){baseline->seeds[!latest], GPU_KEEP, area, {[2] = baseline->seeds[latest]}},
                        baseline->jump);
        gpu->draw_screen((int32_t[GPU_DRAW_NUMBERS]){area.x0, area.y0, area.x1, area.y1, pixels});
    }
    gpu->begin_pass(
        &(gpu_pass){GPU_SCENE_TARGET, GPU_KEEP, area, {GPU_SCENE_TARGET, baseline->mask, baseline->seeds[latest]}},
        baseline->paint);
    gpu->draw_screen(mask);
}

static void draw_frame(void *user) {
    flood *baseline = user;
    find_jobs(baseline);
    draw_masks(baseline);
    for (int i = 0; i < baseline->job_count; i++) {
        draw_job(baseline, &baseline->jobs[i]);
    }
    baseline->gpu->end_passes();
}

static void make_targets(flood *baseline) {
    const lineup *scene = baseline->scene;
    int size[2] = {scene->width, scene->height};
    if (baseline->kind == FLOOD_EACH) {
        for (int i = 0; i < scene->count; i++) {
            const dfx_rect body = project(baseline, i);
            baseline->cell[0] = dfx_max(baseline->cell[0], body.x1 - body.x0);
            baseline->cell[1] = dfx_max(baseline->cell[1], body.y1 - body.y0);
        }
        baseline->cells_in_a_row = (int)ceil(sqrt(scene->count));
        size[0] = baseline->cells_in_a_row * baseline->cell[0];
        size[1] = baseline->cells_in_a_row * baseline->cell[1];
    }
    baseline->mask = baseline->gpu->make_target(GPU_MASK, size[0], size[1]);
    for (int i = 0; i < 2; i++) {
        baseline->seeds[i] = baseline->gpu->make_target(GPU_SEEDS, scene->width, scene->height);
    }
}

static void make_pipelines(flood *baseline) {
    const gpu_api *gpu = baseline->gpu;
    const gpu_shape shape = baseline->scene->kind == LINEUP_INSTANCED ? GPU_INSTANCES : GPU_FIGURE;
    baseline->masking =
        gpu->make_pipeline(&(gpu_pipeline_desc){.shape = shape, .target = GPU_MASK, .depth = GPU_WRITE_NEAREST});
    gpu_pipeline_desc desc = {.shape = GPU_SCREEN, .target = GPU_SEEDS, .fragment = "flood_start.frag.glsl"};
    memcpy(desc.view, baseline->camera.unproject, sizeof baseline->camera.unproject);
    memcpy(desc.view[4], baseline->camera.encoding, sizeof baseline->camera.encoding);
    desc.view[5][0] = (float)baseline->width;
    baseline->start = gpu->make_pipeline(&desc);
    desc.fragment = "flood_jump.frag.glsl";
    baseline->jump = gpu->make_pipeline(&desc);
    desc.fragment = "flood_paint.frag.glsl";
    desc.target = GPU_SCENE;
    desc.color = GPU_PREMULTIPLIED;
    baseline->paint = gpu->make_pipeline(&desc);
}

void flood_time(trial *test, flood_kind kind, int width) {
    static const char *const names[] = {"jfa_screen", "jfa_group", "jfa_each"};
    const lineup *scene = &test->scene;
    flood baseline = {test->gpu,
                      scene,
                      kind,
                      width,
                      .screen = {0, 0, scene->width, scene->height},
                      .job_count = kind == FLOOD_EACH ? scene->count : 1};
    const dfx_camera_desc lens = {.view = scene->view,
                                  .projection = scene->projection,
                                  .width = scene->width,
                                  .height = scene->height,
                                  .clip_depth = scene->clip_depth,
                                  .depth_bits = 24};
    dfx_services services;
    dfx_services_init(&services, NULL, __func__);
    bench_require(dfx_camera_init(&services, &baseline.camera, &lens) == DFX_OK, services.message);
    baseline.jobs = bench_allocate((size_t)baseline.job_count, sizeof *baseline.jobs);
    make_targets(&baseline);
    make_pipelines(&baseline);
    trial_time_baseline(test, names[kind], draw_frame, &baseline);
    free(baseline.jobs);
}
