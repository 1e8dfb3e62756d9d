/* The cases overlap/screen, and overlap/PRESET for each preset with a look: a surface that fills the screen over a
 * sloping bed, beside the same surface blended with no effect. any_look_ms is of a shader without DFX_OVERLAP_LOOK.
 * Water is lit, and has the foam of most tutorials as a second baseline. overlap/water-coast has a shore and posts. */
#include "opengl.h"

#include <cglm/cglm.h>
#include <depthfx/gl_overlap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, NOISE_SIDE = 256 };

typedef struct pool {
    bench_target target;
    dfx_gl *fx;
    dfx_gl_frame frame;
    mat4 to_clip;
    dfx_overlap overlap;
    GLuint plain_program, overlap_program, tutorial_program;
    GLuint noises[2];
} pool;

static void draw_level(pool *scene, GLuint program, float height, float slope) {
    bench_target_bind(&scene->target);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_to_clip"), 1, GL_FALSE, scene->to_clip[0]);
    glUniform2f(glGetUniformLocation(program, "u_level"), height, slope);
    glUniform4f(glGetUniformLocation(program, "u_color"), 0, 0.2f, 0.6f, 0.5f);
    glUniform3fv(glGetUniformLocation(program, "u_light"), 4,
                 (const float[]){0, 1, 0, 0.36f, 0.8f, -0.48f, 0.8f, 0.75f, 0.6f, 0.3f, 0.4f, 0.5f});
    bench_draw_screen();
}

static void draw_surface(pool *scene, GLuint program) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    draw_level(scene, program, 0, 0);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void draw_plain(void *user) {
    pool *scene = user;
    draw_surface(scene, scene->plain_program);
}

static void draw_with_overlap(void *user) {
    pool *scene = user;
    dfx_result result = dfx_gl_set_overlap(scene->fx, scene->overlap_program, &scene->overlap);
    bench_require(result == DFX_OK, dfx_gl_message(scene->fx));
    draw_surface(scene, scene->overlap_program);
}

static void draw_tutorial(void *user) {
    pool *scene = user;
    for (GLuint i = 2; i-- > 0;) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, scene->noises[i]);
    }
    draw_surface(scene, scene->tutorial_program);
}

/* It reads the library's snapshot, which the last draw with overlap left bound. */
static double time_tutorial(bench *run, pool *scene) {
    static uint32_t texels[NOISE_SIDE * NOISE_SIDE];
    uint32_t bits = 1;
    glGenTextures(2, scene->noises);
    for (int i = 0; i < 2; i++) {
        for (int texel = 0; texel < NOISE_SIDE * NOISE_SIDE; texel++) {
            bits = bits * 1664525u + 1013904223u;
            texels[texel] = bits ^ (bits >> 16);
        }
        glBindTexture(GL_TEXTURE_2D, scene->noises[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, NOISE_SIDE, NOISE_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }
    const GLuint program = scene->tutorial_program = bench_program("level.vert.glsl", "tutorial_foam.frag.glsl", NULL);
    glUniform1i(glGetUniformLocation(program, "u_depth"), DFX_GL_OVERLAP_UNIT);
    glUniform1i(glGetUniformLocation(program, "u_distortion"), 1);
    glUniform4f(glGetUniformLocation(program, "u_camera"), 0.1f, 1000, 1, 1);
    const double ms = bench_time_gl(run, draw_tutorial, scene).gpu_ms;
    glDeleteProgram(program);
    glDeleteTextures(2, scene->noises);
    return ms;
}

static GLuint overlap_program(const pool *scene, bool any_look) {
    char defines[96];
    snprintf(defines, sizeof defines, "#define OVERLAP\n%s#define %s %u\n",
             scene->overlap.look == DFX_LOOK_WATER ? "#define LIT\n" : "", any_look ? "ANY_LOOK" : "DFX_OVERLAP_LOOK",
             (unsigned)scene->overlap.look);
    return bench_program("level.vert.glsl", "overlap.frag.glsl", defines);
}

/* A beach along the picture's left edge, and eight slabs, each a metre square, that lean through the surface. */
static void draw_coast(pool *scene) {
    draw_level(scene, scene->plain_program, -1.6f, 0.22f);
    for (int i = 0; i < 8; i++) {
        mat4 to_clip;
        glm_translate_to(scene->to_clip, (vec3){(float)i * 1.5f - 3.5f, 0, i & 1 ? 2.0f : -2.5f}, to_clip);
        glm_rotate_x(to_clip, 1, to_clip);
        glm_scale_uni(to_clip, 0.005f);
        glUniformMatrix4fv(glGetUniformLocation(scene->plain_program, "u_to_clip"), 1, GL_FALSE, to_clip[0]);
        glUniform2f(glGetUniformLocation(scene->plain_program, "u_level"), 0, 0);
        bench_draw_screen();
    }
}

static void take_snapshot(void *user) {
    pool *scene = user;
    bench_require(dfx_gl_snapshot_depth(scene->fx, &scene->frame) == DFX_OK, dfx_gl_message(scene->fx));
}

/* The bed lies 0.3 to 2.1 m down, so that every pixel has a gap and light on the bed. */
static void pool_init(pool *scene, const bench *run, bool coast) {
    mat4 view;
    mat4 projection;
    glm_lookat((vec3){0, 10, 5}, (vec3){0, 0, 0}, GLM_YUP, view);
    glm_perspective(glm_rad(45), (float)WIDTH / HEIGHT, 0.1f, 1000, projection);
    glm_mat4_mul(projection, view, scene->to_clip);
    scene->target = bench_target_make(WIDTH, HEIGHT, GL_RGBA8, GL_DEPTH24_STENCIL8);
    scene->frame = (dfx_gl_frame){.size = sizeof scene->frame,
                                  .viewport = {0, 0, WIDTH, HEIGHT},
                                  .scene_depth = scene->target.depth,
                                  .target = scene->target.framebuffer};
    memcpy(scene->frame.view, view, sizeof view);
    memcpy(scene->frame.projection, projection, sizeof projection);
    scene->fx = bench_instance(run, DFX_GL_STATE_RESTORE);
    scene->plain_program = bench_program("level.vert.glsl", "overlap.frag.glsl", NULL);
    scene->overlap_program = overlap_program(scene, false);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_level(scene, scene->plain_program, -1.1f, 0.075f);
    if (coast) {
        draw_coast(scene);
    }
}

/* The share of the pixels that the effect changes. A case that drew nothing would be fast. */
static double share_changed(pool *scene) {
    uint8_t *pictures[2];
    for (int i = 0; i < 2; i++) {
        bench_target_bind(&scene->target);
        glClear(GL_COLOR_BUFFER_BIT);
        (i ? draw_with_overlap : draw_plain)(scene);
        pictures[i] = bench_target_read(&scene->target);
    }
    int changed = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        changed += memcmp(&pictures[0][4 * i], &pictures[1][4 * i], 3) != 0;
    }
    free(pictures[0]);
    free(pictures[1]);
    return (double)changed / (WIDTH * HEIGHT);
}

static void run_case(bench *run, const char *name, const dfx_overlap *overlap, bool coast) {
    if (!bench_wants(run, name)) {
        return;
    }
    bench_need_gl(run);
    pool scene = {.overlap = *overlap};
    pool_init(&scene, run, coast);
    bench_time snapshot = bench_time_gl(run, take_snapshot, &scene);
    bench_require(share_changed(&scene) > 0.1, "overlap left the picture as it was.");
    bench_time plain = bench_time_gl(run, draw_plain, &scene);
    bench_time ours = bench_time_gl(run, draw_with_overlap, &scene);
    glDeleteProgram(scene.overlap_program);
    scene.overlap_program = overlap_program(&scene, true);
    bench_time any_look = bench_time_gl(run, draw_with_overlap, &scene);
    const bool water = overlap->look == DFX_LOOK_WATER;
    const bench_figure tutorial = {water ? "tutorial_foam" : NULL, water ? time_tutorial(run, &scene) : 0};
    bench_report(run, &(bench_row){name,
                                   ours.gpu_ms,
                                   {{"blended", plain.gpu_ms}, tutorial},
                                   {{"snapshot_ms", snapshot.gpu_ms},
                                    {"any_look_ms", any_look.gpu_ms},
                                    {"snapshot_cpu_ms", snapshot.cpu_ms},
                                    {"cpu_ms", ours.cpu_ms},
                                    {"blended_cpu_ms", plain.cpu_ms}}});
    dfx_gl_destroy(scene.fx);
    glDeleteProgram(scene.plain_program);
    glDeleteProgram(scene.overlap_program);
    bench_target_free(&scene.target);
}

void bench_overlap(bench *run) {
    static const char *const presets[] = {[DFX_OVERLAP_WATER] = "overlap/water",
                                          [DFX_OVERLAP_NIGHT_VISION] = "overlap/night-vision",
                                          [DFX_OVERLAP_SHIELD] = "overlap/shield"};
    dfx_overlap overlap = {
        .size = sizeof overlap, .color = {1, 1, 1, 1}, .distance = 3, .measure = DFX_MEASURE_VERTICAL};
    run_case(run, "overlap/screen", &overlap, false);
    for (uint32_t preset = 0; !run->quick && preset < sizeof presets / sizeof *presets; preset++) {
        dfx_overlap_set_preset(&overlap, preset);
        run_case(run, presets[preset], &overlap, false);
        if (preset == DFX_OVERLAP_WATER) {
            run_case(run, "overlap/water-coast", &overlap, true);
        }
    }
}
