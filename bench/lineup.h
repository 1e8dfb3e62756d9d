/* The scene of the highlight cases, as plain data: figures, 500 boxes that hide about a third of the screen, and a wall
 * behind. */
#ifndef BENCH_LINEUP_H
#define BENCH_LINEUP_H

#include "bench.h"

#include <figure.h>

enum { LINEUP_BOXES = 501 /* with the wall */ };

typedef enum lineup_kind {
    LINEUP_SPREAD,      /* skinned figures of about 5,000 triangles, a draw each, in rows over the screen */
    LINEUP_OVERLAPPING, /* the same, shoulder to shoulder in two ranks */
    LINEUP_INSTANCED    /* rigid units of a few hundred triangles, in rows, all in one draw */
} lineup_kind;

typedef struct lineup_desc {
    lineup_kind kind;
    int count;
    int height;  /* of a 16:9 screen, in pixels */
    float share; /* of that, which a figure is tall */
} lineup_desc;

typedef struct bench_pose {
    float joints[FIGURE_JOINTS][16]; /* from figure_pose */
} bench_pose;

typedef struct lineup {
    lineup_kind kind;
    int count, width, height;
    dfx_clip_depth clip_depth;
    float view[16], projection[16];
    float (*to_clip)[16]; /* of each figure, and then of each box */
    bench_pose *poses;    /* NULL when instanced */
    dfx_subject *bounds;
    figure_mesh figure, cube;
} lineup;

lineup lineup_make(const lineup_desc *desc, dfx_clip_depth clip_depth);
void lineup_free(lineup *scene);

typedef void (*lineup_draw)(void *user, uint32_t index);

/* What a game declares for this scene: its figures as subjects, or its units as `crowd`, which this fills in. */
dfx_highlights lineup_highlights(const lineup *scene, const dfx_mark *marks, dfx_crowd *crowd, lineup_draw draw_subject,
                                 lineup_draw draw_crowd);

#endif
