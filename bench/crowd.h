/* The scene of the outline and fill cases: figures spread over the screen, 500 boxes that hide about a third of it,
 * and a wall behind. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "walker.h"

enum { CROWD_OCCLUDERS = 500 };

typedef struct crowd_member {
    float to_clip[16];
    bench_pose pose;
    dfx_subject bounds;
    bool flushes; /* the library empties its atlas as this one begins */
} crowd_member;

typedef struct crowd {
    bench_target target;
    dfx_gl_frame frame;
    float world_to_clip[16];
    bench_walker walker;
    crowd_member *members;
    int count;
    GLuint box_program;
    float boxes[CROWD_OCCLUDERS][6];
} crowd;

/* Each figure is `share` of the screen's height tall. */
crowd *crowd_make(int width, int height, int count, float share);
void crowd_free(crowd *scene);

/* `tint` may be NULL. */
void crowd_draw_member(const crowd *scene, int index, const float tint[4]);
void crowd_draw_occluders(const crowd *scene, const float tint[4]);

/* The scene with `effect` drawn over it once, to be freed. */
uint8_t *crowd_picture(const crowd *scene, bench_step effect, void *user);

typedef struct crowd_cost {
    bench_time time;    /* its span runs from the finished masks to the finished picture */
    bench_time leaving; /* the same with DFX_GL_STATE_LEAVE */
    dfx_gl_stats stats;
    uint8_t *picture; /* to be freed */
} crowd_cost;

/* What the library takes to highlight every member. */
crowd_cost crowd_time_library(bench *run, crowd *scene, const dfx_style *style);

#endif
