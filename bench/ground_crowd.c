/* The cases ground/captured-256*: walkers that are animated on the GPU press 12 cm of snow that refills, in one
 * instanced draw. The time is the calling thread's, for the field's advance, the capture and the update. One baseline
 * captures them one by one. The other is that of whole_map.h, where they fit on its map. */
#include "walker.h"
#include "whole_map.h"

#include <cglm/cglm.h>
#include <depthfx/gl_ground.h>
#include <stdlib.h>
#include <string.h>

enum { WALKERS = 256, POSES = 512, WARM_UP_FRAMES = 240, COUNTED_FRAMES = 32 };

#define FRAME_SECONDS (1 / 60.0f)

typedef struct herd_desc {
    const char *name;
    float side; /* of the square that they keep to */
    float speed, height;
} herd_desc;

typedef struct herd {
    herd_desc desc;
    float distance;
    float rings[WALKERS][4];
    dfx_actor actors[WALKERS];
    bench_mesh mesh;
    GLuint textures[2], press_program, plain_program;
    dfx_field *field;
    dfx_gl_ground *ground;
} herd;

static GLuint float_texture(int width, int height, const void *texels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static GLuint herd_program(const char *fragment, const char *defines) {
    const GLuint program = bench_program("herd.vert.glsl", fragment, defines);
    glUniform1i(glGetUniformLocation(program, "u_poses"), 4);
    glUniform1i(glGetUniformLocation(program, "u_rings"), 5);
    return program;
}

static void make_herd(herd *scene) {
    for (int i = 0; i < WALKERS; i++) {
        const float radius = 2 + 2 * fmodf(0.618f * (float)i, 1), room = scene->desc.side - 2 * radius - 1;
        const float ring[4] = {room * (fmodf(0.7549f * (float)i, 1) - 0.5f),
                               room * (fmodf(0.5698f * (float)i, 1) - 0.5f), radius, 5.33f * (float)i};
        memcpy(scene->rings[i], ring, sizeof ring);
    }
    bench_pose *poses = bench_allocate(POSES, sizeof *poses);
    for (int i = 0; i < POSES; i++) {
        figure_pose(FIGURE_STRIDE * (float)i / POSES, 1, 0, poses[i].joints);
    }
    scene->textures[0] = float_texture(4 * FIGURE_JOINTS, POSES, poses);
    scene->textures[1] = float_texture(WALKERS, 1, scene->rings);
    free(poses);
    figure_mesh mesh;
    bench_require(figure_build(&mesh), "out of memory.");
    scene->mesh = bench_mesh_make(&mesh);
    figure_free(&mesh);
    scene->press_program = herd_program("herd.frag.glsl", "#define PRESS\n");
    scene->plain_program = herd_program("nothing.frag.glsl", NULL);
}

static void free_herd(herd *scene) {
    glDeleteTextures(2, scene->textures);
    glDeleteProgram(scene->press_program);
    glDeleteProgram(scene->plain_program);
    bench_mesh_free(&scene->mesh);
    free(scene);
}

static void use_program(const herd *scene, GLuint program) {
    glUseProgram(program);
    glBindVertexArray(scene->mesh.vertex_array);
    for (GLuint i = 0; i < 2; i++) {
        glActiveTexture(GL_TEXTURE4 + i);
        glBindTexture(GL_TEXTURE_2D, scene->textures[i]);
    }
    glActiveTexture(GL_TEXTURE0);
}

/* `to_clip` may be NULL. */
static void draw(const herd *scene, GLuint program, const float *to_clip, int first, int count) {
    if (to_clip) {
        glUniformMatrix4fv(glGetUniformLocation(program, "u_to_clip"), 1, GL_FALSE, to_clip);
    }
    glUniform4f(glGetUniformLocation(program, "u_walk"), scene->distance, FIGURE_STRIDE, scene->desc.height,
                (float)first);
    glDrawElementsInstanced(GL_TRIANGLES, scene->mesh.indices, GL_UNSIGNED_INT, NULL, count);
}

/* The game knows where each is, but nothing of its feet. */
static void walk(herd *scene) {
    scene->distance += scene->desc.speed * FRAME_SECONDS;
    dfx_field_advance(scene->field, FRAME_SECONDS);
    for (int i = 0; i < WALKERS; i++) {
        const float *ring = scene->rings[i];
        const float angle = (scene->distance + ring[3]) / ring[2];
        const float x = ring[0] + ring[2] * sinf(angle), y = scene->desc.height, z = ring[1] + ring[2] * cosf(angle);
        scene->actors[i] = (dfx_actor){.size = sizeof(dfx_actor),
                                       .id = (uint32_t)i + 1,
                                       .min = {x - FIGURE_REACH, y, z - FIGURE_REACH},
                                       .max = {x + FIGURE_REACH, y + BENCH_CAPTURE_HEIGHT, z + FIGURE_REACH}};
    }
}

static void update(const herd *scene) {
    const dfx_ground_view view = {.size = sizeof view};
    bench_require(dfx_gl_update_ground(scene->ground, &view) == DFX_OK, "the ground's update failed.");
}

static void press_together(void *user) {
    herd *scene = user;
    walk(scene);
    if (dfx_gl_begin_actors(scene->ground, scene->actors, WALKERS)) {
        use_program(scene, scene->press_program);
        bench_require(dfx_gl_set_actors(scene->ground, scene->press_program) == DFX_OK, "the program was refused.");
        draw(scene, scene->press_program, NULL, 0, WALKERS);
        dfx_gl_end_actors(scene->ground);
    }
    update(scene);
}

static void press_one_by_one(void *user) {
    herd *scene = user;
    walk(scene);
    use_program(scene, scene->plain_program);
    for (int i = 0; i < WALKERS; i++) {
        dfx_capture_camera camera = {.size = sizeof camera};
        mat4 view, to_clip;
        bench_require(dfx_gl_begin_actor(scene->ground, &scene->actors[i], &camera), "a capture was refused.");
        memcpy(view, camera.view, sizeof view);
        memcpy(to_clip, camera.projection, sizeof to_clip);
        glm_mat4_mul(to_clip, view, to_clip);
        draw(scene, scene->plain_program, to_clip[0], i, 1);
        dfx_gl_end_actor(scene->ground);
    }
    update(scene);
}

static void draw_on_map(void *user, const float world_to_clip[16]) {
    herd *scene = user;
    scene->distance += scene->desc.speed * FRAME_SECONDS;
    use_program(scene, scene->plain_program);
    draw(scene, scene->plain_program, world_to_clip, 0, WALKERS);
}

static dfx_gl_ground_stats run_frames(herd *scene, int frames) {
    dfx_gl_ground_stats stats = {.size = sizeof stats};
    for (int frame = 0; frame < frames; frame++) {
        press_together(scene);
        glFinish();
    }
    dfx_gl_get_ground_stats(scene->ground, &stats);
    return stats;
}

static void run_case(bench *run, herd_desc desc) {
    if (!bench_wants(run, desc.name)) {
        return;
    }
    bench_need_gl(run);
    dfx_gl *fx = bench_instance(run, DFX_GL_STATE_RESTORE);
    herd *scene = bench_allocate(1, sizeof *scene);
    scene->desc = desc;
    make_herd(scene);
    const dfx_field_settings settings = {.size = sizeof settings, .depth = 0.12f, .refill = 0.005f};
    bench_require(dfx_field_create(&settings, NULL, &scene->field) == DFX_OK &&
                      dfx_gl_create_ground(fx, scene->field, NULL, &scene->ground) == DFX_OK,
                  "could not make the ground.");
    /* Software takes a third of a second for each frame's triangles. */
    const bool is_brief = run->quick || run->software;
    const int frames = is_brief ? 2 : COUNTED_FRAMES;
    const dfx_gl_ground_stats before = run_frames(scene, is_brief ? 3 : WARM_UP_FRAMES);
    const dfx_gl_ground_stats after = run_frames(scene, frames);
    const bench_time ours = bench_time_gl(run, press_together, scene);
    const bench_time alone = bench_time_gl(run, press_one_by_one, scene);
    bench_row row = {desc.name,
                     ours.cpu_ms,
                     {{"one_by_one", alone.cpu_ms}},
                     {{"gpu_ms", ours.gpu_ms},
                      {"one_by_one_gpu_ms", alone.gpu_ms},
                      {"presses", (double)(after.captures - before.captures) / frames},
                      {"read_kb", (double)(after.read_bytes - before.read_bytes) / frames / 1000},
                      {"uploaded_tiles", (double)(after.tile_uploads - before.tile_uploads) / frames}}};
    if (desc.side <= 20) {
        const bench_time usual = bench_time_whole_map(run, draw_on_map, scene);
        row.baselines[1] = (bench_figure){"whole_map", usual.cpu_ms};
        row.beside[5] = (bench_figure){"whole_map_gpu_ms", usual.gpu_ms};
    }
    bench_report(run, &row);
    dfx_gl_destroy_ground(scene->ground);
    dfx_field_destroy(scene->field);
    dfx_gl_destroy(fx);
    free_herd(scene);
}

void bench_ground_crowd(bench *run) {
    const herd_desc cases[] = {{"ground/captured-256", 20, 1.4f, 0},
                               {"ground/captured-256-wide", 200, 1.4f, 0},
                               {"ground/captured-256-resting", 20, 0, 0},
                               {"ground/captured-256-aloft", 20, 1.4f, 3}};
    for (int i = 0; i < (run->quick ? 1 : 4); i++) {
        run_case(run, cases[i]);
    }
}
