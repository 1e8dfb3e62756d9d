#include "crowd.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static const float field_of_view = 0.6f;

/* Evenly spread, and the same on every run: the additive sequence of the plastic number. */
static float spread(int index, int axis) {
    return (float)fmod(0.5 + index * (axis ? 0.5698402910 : 0.7548776662), 1) - 0.5f;
}

static void place_members(crowd *scene, mat4 world_to_clip, const float seen[2]) {
    int rows = (int)round(sqrt(scene->count / 2.0));
    int columns = (scene->count + rows - 1) / rows;
    for (int i = 0; i < scene->count; i++) {
        crowd_member *member = &scene->members[i];
        int row = i / columns;
        vec3 feet = {(((float)(i % columns) + 0.5f) / (float)columns - 0.5f) * seen[0],
                     (((float)row + 0.5f) / (float)rows - 0.5f) * seen[1] - FIGURE_HEIGHT / 2, 0.5f * spread(i, 0)};
        mat4 to_clip;
        glm_translate_to(world_to_clip, feet, to_clip);
        glm_rotate_y(to_clip, 6 * spread(i, 1), to_clip);
        memcpy(member->to_clip, to_clip, sizeof to_clip);
        figure_pose(0.37f * (float)i, 1, 0, member->pose.joints);
        member->bounds = (dfx_subject){.size = sizeof(dfx_subject)};
        glm_vec3_add(feet, (vec3){-FIGURE_REACH, -0.05f, -FIGURE_REACH}, member->bounds.min);
        glm_vec3_add(feet, (vec3){FIGURE_REACH, FIGURE_HEIGHT + 0.05f, FIGURE_REACH}, member->bounds.max);
    }
}

crowd *crowd_make(int width, int height, int count, float share) {
    crowd *scene = calloc(1, sizeof *scene);
    bench_require(scene && (scene->members = calloc((size_t)count, sizeof *scene->members)), "out of memory.");
    scene->count = count;
    scene->target = bench_target_make(width, height, GL_RGBA8, GL_DEPTH24_STENCIL8);
    scene->walker = bench_walker_make();
    scene->box_program = bench_program("box.vert.glsl", "tint.frag.glsl", NULL);
    scene->frame = (dfx_gl_frame){.size = sizeof scene->frame,
                                  .viewport = {0, 0, width, height},
                                  .scene_depth = scene->target.depth,
                                  .target = scene->target.framebuffer};

    const float aspect = (float)width / (float)height;
    const float seen[2] = {aspect * FIGURE_HEIGHT / share, FIGURE_HEIGHT / share};
    mat4 view;
    mat4 projection;
    mat4 world_to_clip;
    glm_translate_make(view, (vec3){0, 0, -seen[1] / 2 / tanf(field_of_view / 2)});
    glm_perspective(field_of_view, aspect, 0.1f, 1000, projection);
    glm_mat4_mul(projection, view, world_to_clip);
    memcpy(scene->frame.view, view, sizeof view);
    memcpy(scene->frame.projection, projection, sizeof projection);
    memcpy(scene->world_to_clip, world_to_clip, sizeof world_to_clip);
    place_members(scene, world_to_clip, seen);

    const float nearer = 0.07f * seen[1] + 0.8f;
    const float shrink = 1 + nearer / view[3][2];
    const float side = seen[1] * shrink / 32;
    for (int i = 0; i < CROWD_OCCLUDERS; i++) {
        const float box[6] = {
            spread(i, 0) * seen[0] * shrink, spread(i, 1) * seen[1] * shrink, nearer, side, side, side};
        memcpy(scene->boxes[i], box, sizeof box);
    }
    return scene;
}

void crowd_free(crowd *scene) {
    bench_target_free(&scene->target);
    bench_walker_free(&scene->walker);
    glDeleteProgram(scene->box_program);
    free(scene->members);
    free(scene);
}

void crowd_draw_member(const crowd *scene, int index, const float tint[4]) {
    bench_walker_draw(&scene->walker, scene->members[index].to_clip, &scene->members[index].pose, tint);
}

static void draw_boxes(const crowd *scene, const float (*boxes)[6], int count, const float tint[4]) {
    GLuint program = scene->box_program;
    GLint box = glGetUniformLocation(program, "u_box");
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_to_clip"), 1, GL_FALSE, scene->world_to_clip);
    glUniform4fv(glGetUniformLocation(program, "u_tint"), 1, tint ? tint : (const float[4]){0});
    glBindVertexArray(scene->walker.vertex_array);
    for (int i = 0; i < count; i++) {
        glUniform3fv(box, 2, boxes[i]);
        glDrawArrays(GL_TRIANGLES, 0, 36);
    }
}

void crowd_draw_occluders(const crowd *scene, const float tint[4]) {
    draw_boxes(scene, scene->boxes, CROWD_OCCLUDERS, tint);
}

static void draw_scene(const crowd *scene) {
    bench_target_bind(&scene->target);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    crowd_draw_occluders(scene, NULL);
    for (int i = 0; i < scene->count; i++) {
        crowd_draw_member(scene, i, NULL);
    }
    draw_boxes(scene, (const float[][6]){{0, 0, -3, 100, 100, 1}}, 1, (const float[]){0.1f, 0.1f, 0.15f, 1});
}

uint8_t *crowd_picture(const crowd *scene, bench_step effect, void *user) {
    draw_scene(scene);
    effect(user);
    return bench_target_read(&scene->target);
}

typedef struct highlighter {
    crowd *scene;
    const dfx_style *style;
    dfx_gl *fx;
    bool finds_flushes;
} highlighter;

static dfx_gl_stats stats_of(dfx_gl *fx) {
    dfx_gl_stats stats = {.size = sizeof stats};
    dfx_gl_get_stats(fx, &stats);
    return stats;
}

static void highlight_all(void *user) {
    const highlighter *job = user;
    dfx_gl_begin_frame(job->fx, &job->scene->frame);
    for (int i = 0; i < job->scene->count; i++) {
        crowd_member *member = &job->scene->members[i];
        uint32_t flushes = job->finds_flushes ? stats_of(job->fx).flushes : 0;
        if (member->flushes) {
            bench_span_begin();
        }
        bench_require(dfx_gl_begin_subject(job->fx, job->style, &member->bounds), "a figure was not marked.");
        if (member->flushes) {
            bench_span_end();
        }
        crowd_draw_member(job->scene, i, NULL);
        dfx_gl_end_subject(job->fx);
        member->flushes = job->finds_flushes ? stats_of(job->fx).flushes > flushes : member->flushes;
    }
    bench_span_begin();
    bench_require(dfx_gl_end_frame(job->fx) == DFX_OK, dfx_gl_message(job->fx));
    bench_span_end();
}

crowd_cost crowd_time_library(bench *run, crowd *scene, const dfx_style *style) {
    highlighter job = {scene, style, bench_instance(run, DFX_GL_STATE_RESTORE), true};
    crowd_cost cost = {.picture = crowd_picture(scene, highlight_all, &job)};
    job.finds_flushes = false;
    cost.time = bench_time_gl(run, highlight_all, &job);
    cost.stats = stats_of(job.fx);
    dfx_gl_destroy(job.fx);
    job.fx = bench_instance(run, DFX_GL_STATE_LEAVE);
    cost.leaving = bench_time_gl(run, highlight_all, &job);
    dfx_gl_destroy(job.fx);
    return cost;
}
