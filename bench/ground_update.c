/* The cases ground/update and ground/idle: what keeping tracks costs a frame, CPU and GPU added together. The baseline
 * is that of whole_map.h. Both draw the same figures and neither draws the ground. */
#include "walker.h"
#include "whole_map.h"

#include <cglm/cglm.h>
#include <depthfx/gl_ground.h>
#include <string.h>

enum { WALKERS = 4, WARM_UP_FRAMES = 90 };

#define FRAME_SECONDS (1 / 60.0f)
#define DEPTH 0.12f
#define REFILL 0.005f

typedef struct yard {
    bench_walker walker;
    int walkers;
    float time;
    dfx_field *field;
    dfx_gl_ground *ground;
} yard;

/* Each walks its own ring. */
static void place_walker(const yard *scene, int index, vec3 feet, mat4 model, bench_pose *pose) {
    const float radius = 3 + 1.5f * (float)index, distance = 1.4f * scene->time + 5.3f * (float)index;
    glm_vec3_copy((vec3){radius * sinf(distance / radius), 0, radius * cosf(distance / radius)}, feet);
    glm_translate_make(model, feet);
    glm_rotate_y(model, distance / radius + GLM_PI_2f, model);
    figure_pose(distance, 1, scene->time, pose->joints);
}

static void update_field(void *user) {
    yard *scene = user;
    scene->time += FRAME_SECONDS;
    dfx_field_advance(scene->field, FRAME_SECONDS);
    for (int i = 0; i < scene->walkers; i++) {
        vec3 feet;
        mat4 model, view, to_clip;
        bench_pose pose;
        place_walker(scene, i, feet, model, &pose);
        dfx_actor actor = {.size = sizeof actor, .id = (uint32_t)i + 1};
        glm_vec3_add(feet, (vec3){-FIGURE_REACH, 0, -FIGURE_REACH}, actor.min);
        glm_vec3_add(feet, (vec3){FIGURE_REACH, BENCH_CAPTURE_HEIGHT, FIGURE_REACH}, actor.max);
        dfx_capture_camera camera = {.size = sizeof camera};
        bench_require(dfx_gl_begin_actor(scene->ground, &actor, &camera), "a capture was refused.");
        memcpy(view, camera.view, sizeof view);
        memcpy(to_clip, camera.projection, sizeof to_clip);
        glm_mat4_mulN((mat4 *[]){&to_clip, &view, &model}, 3, to_clip);
        bench_walker_draw(&scene->walker, (float *)to_clip, &pose, NULL);
        dfx_gl_end_actor(scene->ground);
    }
    const dfx_ground_view view = {.size = sizeof view};
    bench_require(dfx_gl_update_ground(scene->ground, &view) == DFX_OK, "the ground's update failed.");
}

static void draw_walkers(void *user, const float world_to_clip[16]) {
    yard *scene = user;
    mat4 camera;
    memcpy(camera, world_to_clip, sizeof camera);
    scene->time += FRAME_SECONDS;
    for (int i = 0; i < scene->walkers; i++) {
        vec3 feet;
        mat4 to_clip;
        bench_pose pose;
        place_walker(scene, i, feet, to_clip, &pose);
        glm_mat4_mul(camera, to_clip, to_clip);
        bench_walker_draw(&scene->walker, (float *)to_clip, &pose, NULL);
    }
}

/* Runs some frames, and gives the means of their passes and uploads. */
static void count_work(yard *scene, int frames, double *passes, double *tiles) {
    dfx_gl_ground_stats before = {.size = sizeof before}, after = before;
    dfx_gl_get_ground_stats(scene->ground, &before);
    for (int frame = 0; frame < frames; frame++) {
        update_field(scene);
        glFinish();
    }
    dfx_gl_get_ground_stats(scene->ground, &after);
    *passes = (double)(after.passes - before.passes) / frames;
    *tiles = (double)(after.tile_uploads - before.tile_uploads) / frames;
}

static void run_case(bench *run, const char *name, int walkers, dfx_gl_state_mode state_mode) {
    if (!bench_wants(run, name)) {
        return;
    }
    bench_need_gl(run);
    dfx_gl *fx = bench_instance(run, state_mode);
    yard scene = {.walker = bench_walker_make(), .walkers = WALKERS};
    const dfx_field_settings settings = {.size = sizeof settings, .depth = DEPTH, .refill = REFILL};
    bench_require(dfx_field_create(&settings, NULL, &scene.field) == DFX_OK &&
                      dfx_gl_create_ground(fx, scene.field, NULL, &scene.ground) == DFX_OK,
                  "could not make the ground.");
    double passes = 0, tiles = 0;
    count_work(&scene, run->quick ? WARM_UP_FRAMES / 3 : WARM_UP_FRAMES, &passes, &tiles);
    scene.walkers = walkers;
    count_work(&scene, walkers ? 1 : 5 * WARM_UP_FRAMES, &passes, &tiles);
    count_work(&scene, 20, &passes, &tiles);
    const bench_time ours = bench_time_gl(run, update_field, &scene);
    const bench_time usual = bench_time_whole_map(run, draw_walkers, &scene);
    /* Under software rendering the GPU's time already holds the CPU's. */
    const double cpu_share = run->software ? 0 : 1;
    bench_report(run, &(bench_row){name,
                                   ours.gpu_ms + cpu_share * ours.cpu_ms,
                                   {{"whole_map", usual.gpu_ms + cpu_share * usual.cpu_ms}},
                                   {{"gpu_ms", ours.gpu_ms},
                                    {"cpu_ms", ours.cpu_ms},
                                    {"whole_map_gpu_ms", usual.gpu_ms},
                                    {"whole_map_cpu_ms", usual.cpu_ms},
                                    {"passes", passes},
                                    {"uploaded_tiles", tiles}}});
    dfx_gl_destroy_ground(scene.ground);
    dfx_field_destroy(scene.field);
    dfx_gl_destroy(fx);
    bench_walker_free(&scene.walker);
}

void bench_ground_update(bench *run) {
    run_case(run, "ground/update", WALKERS, DFX_GL_STATE_RESTORE);
    run_case(run, "ground/update-leave", WALKERS, DFX_GL_STATE_LEAVE);
    run_case(run, "ground/idle", 0, DFX_GL_STATE_RESTORE);
}
