#include "gpu_gl.h"

#include "walker.h"

#include <string.h>

enum { MATRIX_ATTRIBUTE = 4, MATRIX_BYTES = 64 };

typedef struct instances {
    bench_mesh mesh;
    GLuint matrices;
    GLsizei count;
} instances;

static struct {
    const lineup *scene;
    const bench_target *target;
    bench_walker walker;
    instances units, boxes;
    GLuint crowd_program;
} game;

static instances make_instances(const figure_mesh *mesh, const float *matrices, int count) {
    instances made = {bench_mesh_make(mesh), .count = count};
    glGenBuffers(1, &made.matrices);
    glBindBuffer(GL_ARRAY_BUFFER, made.matrices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)count * MATRIX_BYTES, matrices, GL_STATIC_DRAW);
    for (GLuint column = 0; column < 4; column++) {
        glVertexAttribPointer(MATRIX_ATTRIBUTE + column, 4, GL_FLOAT, GL_FALSE, MATRIX_BYTES,
                              bench_offset((size_t)column * MATRIX_BYTES / 4));
        glVertexAttribDivisor(MATRIX_ATTRIBUTE + column, 1);
        glEnableVertexAttribArray(MATRIX_ATTRIBUTE + column);
    }
    return made;
}

static void free_instances(instances *all) {
    bench_mesh_free(&all->mesh);
    glDeleteBuffers(1, &all->matrices);
}

static void draw_instances(const instances *all) {
    glBindVertexArray(all->mesh.vertex_array);
    glDrawElementsInstanced(GL_TRIANGLES, all->mesh.indices, GL_UNSIGNED_INT, NULL, all->count);
}

void gl_scene_load(const lineup *scene, const bench_target *target) {
    game.scene = scene;
    game.target = target;
    game.walker = bench_walker_make();
    game.units = make_instances(&scene->figure, scene->to_clip[0], scene->count);
    game.boxes = make_instances(&scene->cube, scene->to_clip[scene->count], LINEUP_BOXES);
    game.crowd_program = bench_program("member.vert.glsl", "member.frag.glsl", NULL);
}

void gl_scene_unload(void) {
    bench_walker_free(&game.walker);
    free_instances(&game.units);
    free_instances(&game.boxes);
    glDeleteProgram(game.crowd_program);
}

void gl_scene_draw_figure(int index, const float tint[4]) {
    bench_walker_draw(&game.walker, game.scene->to_clip[index], &game.scene->poses[index], tint);
}

void gl_scene_draw_units(void) {
    draw_instances(&game.units);
}

void gl_scene_draw_boxes(void) {
    draw_instances(&game.boxes);
}

typedef struct highlighter {
    dfx_gl *fx;
    dfx_gl_frame frame;
    const dfx_mark *marks;
} highlighter;

static void draw_subject(void *user, uint32_t index) {
    (void)user;
    gl_scene_draw_figure((int)index, NULL);
}

static void draw_crowd(void *user, uint32_t index) {
    (void)user;
    (void)index;
    glUseProgram(game.crowd_program);
    gl_scene_draw_units();
}

static void highlight_declared(void *user) {
    const highlighter *job = user;
    const dfx_highlights all = lineup_highlights(game.scene, job->marks, &(dfx_crowd){0}, draw_subject, draw_crowd);
    bench_target_bind(game.target);
    bench_require(dfx_gl_highlight(job->fx, &job->frame, &all) == DFX_OK, dfx_gl_message(job->fx));
}

static void highlight_one_by_one(void *user) {
    const highlighter *job = user;
    bench_target_bind(game.target);
    dfx_gl_begin_frame(job->fx, &job->frame);
    for (int i = 0; i < game.scene->count; i++) {
        bench_require(dfx_gl_begin_subject(job->fx, job->marks[i].style, &game.scene->bounds[i]),
                      "a figure was not marked.");
        gl_scene_draw_figure(i, NULL);
        dfx_gl_end_subject(job->fx);
    }
    bench_require(dfx_gl_end_frame(job->fx) == DFX_OK, dfx_gl_message(job->fx));
}

gpu_library_cost gl_scene_time_library(bench *run, const dfx_mark *marks, gpu_way way) {
    const lineup *scene = game.scene;
    highlighter job = {bench_instance(run, DFX_GL_STATE_RESTORE),
                       {.size = sizeof job.frame,
                        .viewport = {0, 0, scene->width, scene->height},
                        .scene_depth = game.target->depth,
                        .target = game.target->framebuffer},
                       marks};
    memcpy(job.frame.view, scene->view, sizeof scene->view);
    memcpy(job.frame.projection, scene->projection, sizeof scene->projection);
    /* As a game's is, once it has drawn its scene. */
    glEnable(GL_DEPTH_TEST);
    const bench_time time = bench_time_gl(run, way == GPU_DECLARED ? highlight_declared : highlight_one_by_one, &job);
    glDisable(GL_DEPTH_TEST);
    dfx_gl_stats stats = {.size = sizeof stats};
    dfx_gl_get_stats(job.fx, &stats);
    dfx_gl_destroy(job.fx);
    return (gpu_library_cost){time, stats.passes, stats.gpu_bytes};
}
