/* The cases ground/parallax-VIEW and ground/cheap-VIEW: a 1920x1080 frame of 20 by 20 metres of snow that four walkers
 * have crossed. Parallax draws one quad and writes depth. The baseline displaces an indexed 500x500 grid, and has the
 * same material at the same quality. */
#include "opengl.h"

#include <cglm/cglm.h>
#include <depthfx/gl_ground.h>
#include <stdio.h>
#include <stdlib.h>

enum { GRID_QUADS = 500, TRAILS = 4, PRINTS = 36 };

typedef struct shot {
    const char *name;
    vec3 eye, target;
} shot;

typedef struct snowfield {
    dfx_gl *fx;
    dfx_field *field;
    dfx_gl_ground *ground;
    bench_target target;
    GLuint vertex_array, indices;
    /* Of the draw being timed: */
    shot view;
    GLuint program;
    int quads;
} snowfield;

static void walk_across(dfx_field *field) {
    for (int i = 0; i < TRAILS * PRINTS; i++) {
        const int trail = i / PRINTS, step = i % PRINTS;
        const float heading = 0.2f + 0.75f * (float)trail, along = 0.55f * (float)step - 10;
        const float aside = (step % 2 ? 0.12f : -0.12f) + 1.1f * (float)trail + 0.5f * sinf(0.4f * along);
        const dfx_shape boot = {.size = sizeof boot,
                                .kind = DFX_SHAPE_BOX,
                                .position = {along * sinf(heading) + aside * cosf(heading), 0.2,
                                             along * cosf(heading) - aside * sinf(heading)},
                                .rotation = {0, sinf(heading / 2), 0, cosf(heading / 2)},
                                .half_size = {0.06f, 0.2f, 0.15f}};
        dfx_field_press(field, &boot, 1);
    }
    dfx_field_advance(field, 1);
}

/* In columns eight quads wide, which suits a vertex cache. Its first quad also serves alone. */
static void make_grid(snowfield *scene) {
    const size_t bytes = (size_t)GRID_QUADS * GRID_QUADS * 6 * sizeof(uint32_t);
    uint32_t *indices = malloc(bytes), *next = indices;
    bench_require(indices, "out of memory.");
    for (uint32_t first = 0; first < GRID_QUADS; first += 8) {
        for (uint32_t z = 0; z < GRID_QUADS; z++) {
            for (uint32_t x = first; x < first + 8 && x < GRID_QUADS; x++) {
                for (int corner = 0; corner < 6; corner++) {
                    *next++ = (z << 16 | x) + (const uint32_t[]){0, 1 << 16, 1, 1, 1 << 16, 1 << 16 | 1}[corner];
                }
            }
        }
    }
    glGenVertexArrays(1, &scene->vertex_array);
    glBindVertexArray(scene->vertex_array);
    glGenBuffers(1, &scene->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, scene->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)bytes, indices, GL_STATIC_DRAW);
    free(indices);
}

static void draw_frame(void *user) {
    snowfield *scene = user;
    mat4 view, to_clip;
    glm_lookat(scene->view.eye, scene->view.target, (vec3){0, 1, 0}, view);
    glm_perspective(glm_rad(45), 16.0f / 9, 0.1f, 1000, to_clip);
    glm_mat4_mul(to_clip, view, to_clip);
    bench_target_bind(&scene->target);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(scene->program);
    bench_require(dfx_gl_set_ground(scene->ground, scene->program) == DFX_OK, "the ground's program was refused.");
    glUniformMatrix4fv(glGetUniformLocation(scene->program, "u_to_clip"), 1, GL_FALSE, to_clip[0]);
    glUniform3fv(glGetUniformLocation(scene->program, "u_eye"), 1, scene->view.eye);
    glUniform1f(glGetUniformLocation(scene->program, "u_spacing"), 20.0f / (float)scene->quads);
    glBindVertexArray(scene->vertex_array);
    glDrawElements(GL_TRIANGLES, scene->quads * scene->quads * 6, GL_UNSIGNED_INT, NULL);
    glDisable(GL_DEPTH_TEST);
}

static double time_method(bench *run, snowfield *scene, bool cheap, bool displaced) {
    char defines[64];
    snprintf(defines, sizeof defines, "%s%s", cheap ? "#define DFX_GROUND_CHEAP\n" : "",
             displaced ? "#define DISPLACED\n" : "");
    scene->program = bench_program("snow.vert.glsl", "snow.frag.glsl", defines);
    scene->quads = displaced ? GRID_QUADS : 1;
    const double ms = bench_time_gl(run, draw_frame, scene).gpu_ms;
    glDeleteProgram(scene->program);
    return ms;
}

static void run_case(bench *run, shot view, bool cheap) {
    char name[32];
    snprintf(name, sizeof name, "ground/%s-%s", cheap ? "cheap" : "parallax", view.name);
    if (!bench_wants(run, name)) {
        return;
    }
    bench_need_gl(run);
    snowfield scene = {.fx = bench_instance(run, DFX_GL_STATE_RESTORE), .view = view};
    const dfx_field_settings settings = {.size = sizeof settings, .depth = 0.12f};
    const dfx_ground_view center = {
        .size = sizeof center, .flags = DFX_GROUND_WAIT, .center = {view.target[0], 0, view.target[2]}};
    bench_require(dfx_field_create(&settings, NULL, &scene.field) == DFX_OK &&
                      dfx_gl_create_ground(scene.fx, scene.field, NULL, &scene.ground) == DFX_OK,
                  "could not make the ground.");
    walk_across(scene.field);
    dfx_gl_update_ground(scene.ground, &center);
    scene.target = bench_target_make(1920, 1080, GL_RGBA8, GL_DEPTH24_STENCIL8);
    make_grid(&scene);
    const double parallax = time_method(run, &scene, cheap, false);
    bench_report(run, &(bench_row){.name = name,
                                   .ms = parallax,
                                   .baselines = {{"displaced", time_method(run, &scene, cheap, true)}}});
    glDeleteBuffers(1, &scene.indices);
    glDeleteVertexArrays(1, &scene.vertex_array);
    bench_target_free(&scene.target);
    dfx_gl_destroy_ground(scene.ground);
    dfx_field_destroy(scene.field);
    dfx_gl_destroy(scene.fx);
}

void bench_ground_draw(bench *run) {
    const shot views[] = {
        {"near", {0.5f, 2, 3}, {0, 0, 0}}, {"far", {3, 14, 20}, {0, 0, 0}}, {"low", {1, 0.6f, 7}, {0, 0.3f, 0}}};
    for (int i = 0; i < (run->quick ? 1 : 6); i++) {
        run_case(run, views[i % 3], i >= 3);
    }
}
