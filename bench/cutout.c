/* The cases cutout/closed, cutout/open-1 and cutout/open-8: a roof, a ceiling and a floor that each fill the screen,
 * drawn from near to far with a cuttable material, beside the same with the plain one. Each counts the update too. In
 * the first case the subject is on the roof and has no highlight, so it is measured all the same; material_ms leaves
 * that out. */
#include "opengl.h"

#include <cglm/cglm.h>
#include <depthfx/gl_cutout.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, MAP_SIDE = 256 };

static const float eye[3] = {0, 16, 10};

typedef struct storeys {
    bench_target target;
    dfx_gl *fx;
    dfx_gl_frame frame;
    mat4 to_clip;
    GLuint plain, cuttable, depth_only, map;
    dfx_cutout subjects[DFX_MAX_CUTOUTS];
    size_t count;
} storeys;

static void draw_level(GLuint program, mat4 to_clip, float height) {
    glUniformMatrix4fv(glGetUniformLocation(program, "u_to_clip"), 1, GL_FALSE, to_clip[0]);
    glUniform2f(glGetUniformLocation(program, "u_level"), height, 0);
    bench_draw_screen();
}

static void draw_levels(storeys *scene, GLuint program) {
    glUseProgram(program);
    for (int level = 2; level >= 0; level--) {
        draw_level(program, scene->to_clip, 2.7f * (float)level);
    }
}

/* An upright card. */
static void draw_subject(void *user, uint32_t index) {
    storeys *scene = user;
    vec3 middle;
    mat4 to_clip;
    glm_vec3_center(scene->subjects[index].min, scene->subjects[index].max, middle);
    glm_translate_to(scene->to_clip, middle, to_clip);
    glm_scale(to_clip, (vec3){0.003f, 0.009f, 0.003f});
    glm_rotate_x(to_clip, GLM_PI_2f, to_clip);
    glUseProgram(scene->depth_only);
    draw_level(scene->depth_only, to_clip, 0);
}

static void draw_cuttable(void *user) {
    storeys *scene = user;
    draw_levels(scene, scene->depth_only);
}

static void draw_scene(storeys *scene, GLuint program) {
    bench_target_bind(&scene->target);
    glBindTexture(GL_TEXTURE_2D, scene->map);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_levels(scene, program);
}

static void draw_plain(void *user) {
    storeys *scene = user;
    draw_scene(scene, scene->plain);
}

static void draw_material(void *user) {
    storeys *scene = user;
    bench_require(dfx_gl_set_cutouts(scene->fx, scene->cuttable, 0) == DFX_OK, dfx_gl_message(scene->fx));
    draw_scene(scene, scene->cuttable);
}

static void draw_frame(void *user) {
    storeys *scene = user;
    const dfx_cutouts all = {sizeof all,   1 / 60.0f,     scene->subjects, scene->count,
                             draw_subject, draw_cuttable, .user = scene};
    bench_require(dfx_gl_update_cutouts(scene->fx, &scene->frame, &all) == DFX_OK, dfx_gl_message(scene->fx));
    draw_material(scene);
}

static GLuint make_map(void) {
    static uint32_t texels[MAP_SIDE * MAP_SIDE];
    for (uint32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        texels[i] = (i / 8 % 32 + i / MAP_SIDE / 8 * 32) * 2654435761u;
    }
    GLuint map = 0;
    glGenTextures(1, &map);
    glBindTexture(GL_TEXTURE_2D, map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, MAP_SIDE, MAP_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return map;
}

static GLuint make_material(const char *defines) {
    const GLuint program = bench_program("level.vert.glsl", "wall.frag.glsl", defines);
    glUniform3fv(glGetUniformLocation(program, "u_eye"), 1, eye);
    return program;
}

static void storeys_init(storeys *scene, const bench *run, float feet) {
    mat4 view;
    mat4 projection;
    glm_lookat((vec3){eye[0], eye[1], eye[2]}, (vec3){0, 1, 0}, GLM_YUP, view);
    glm_perspective(glm_rad(40), (float)WIDTH / HEIGHT, 0.1f, 1000, projection);
    glm_mat4_mul(projection, view, scene->to_clip);
    scene->target = bench_target_make(WIDTH, HEIGHT, GL_RGBA8, GL_DEPTH24_STENCIL8);
    scene->frame = (dfx_gl_frame){
        .size = sizeof scene->frame, .viewport = {0, 0, WIDTH, HEIGHT}, .target = scene->target.framebuffer};
    memcpy(scene->frame.view, view, sizeof view);
    memcpy(scene->frame.projection, projection, sizeof projection);
    scene->fx = bench_instance(run, DFX_GL_STATE_RESTORE);
    scene->plain = make_material(NULL);
    scene->cuttable = make_material("#define CUTTABLE\n");
    scene->depth_only = bench_program("level.vert.glsl", "nothing.frag.glsl", NULL);
    scene->map = make_map();
    for (uint32_t i = 0; i < scene->count; i++) {
        const float x = 4 * (float)((i + 1) % 4) - 6, z = i < 4 ? 2 : -3;
        scene->subjects[i] = (dfx_cutout){
            sizeof(dfx_cutout), i + 1, {x - 0.3f, feet, z - 0.3f}, .max = {x + 0.3f, feet + 1.8f, z + 0.3f}};
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
}

/* The share of the pixels that the holes change, once they have had time to open. */
static double share_cut(storeys *scene) {
    for (int frame = 0; frame < 18; frame++) {
        draw_frame(scene);
        dfx_gl_wait(scene->fx);
    }
    uint8_t *cut = bench_target_read(&scene->target);
    draw_plain(scene);
    uint8_t *whole = bench_target_read(&scene->target);
    int changed = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i += 4) {
        changed += abs(cut[i] - whole[i]) + abs(cut[i + 1] - whole[i + 1]) > 2;
    }
    free(cut);
    free(whole);
    return (double)changed / (WIDTH * HEIGHT);
}

static void run_case(bench *run, const char *name, uint32_t holes) {
    if (!bench_wants(run, name)) {
        return;
    }
    bench_need_gl(run);
    storeys scene = {.count = holes ? holes : 1};
    storeys_init(&scene, run, holes ? 0 : 5.4f);
    const double share = share_cut(&scene);
    bench_require(dfx_gl_count_holes(scene.fx, 0) == holes && (share > 0) == (holes > 0), "the wrong holes are open.");
    const bench_time plain = bench_time_gl(run, draw_plain, &scene);
    const bench_time material = bench_time_gl(run, draw_material, &scene);
    const bench_time ours = bench_time_gl(run, draw_frame, &scene);
    bench_report(run, &(bench_row){name,
                                   ours.gpu_ms,
                                   {{"plain", plain.gpu_ms}},
                                   {{"material_ms", material.gpu_ms},
                                    {"cpu_ms", ours.cpu_ms},
                                    {"plain_cpu_ms", plain.cpu_ms},
                                    {"cut_percent", 100 * share}}});
    dfx_gl_destroy(scene.fx);
    glDeleteProgram(scene.plain);
    glDeleteProgram(scene.cuttable);
    glDeleteProgram(scene.depth_only);
    glDeleteTextures(1, &scene.map);
    bench_target_free(&scene.target);
}

void bench_cutout(bench *run) {
    run_case(run, "cutout/open-1", 1);
    if (!run->quick) {
        run_case(run, "cutout/closed", 0);
        run_case(run, "cutout/open-8", DFX_MAX_CUTOUTS);
    }
}
