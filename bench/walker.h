/* The skinned figure of about 5,000 triangles, on the GPU. */
#ifndef BENCH_WALKER_H
#define BENCH_WALKER_H

#include "opengl.h"

#include <figure.h>

typedef struct bench_walker {
    GLuint program, vertex_array, buffers[2];
    GLint to_clip, joints, tint;
    GLsizei indices;
} bench_walker;

typedef struct bench_pose {
    float joints[FIGURE_JOINTS][16]; /* from figure_pose */
} bench_pose;

bench_walker bench_walker_make(void);
void bench_walker_free(bench_walker *walker);

/* `tint` may be NULL. */
void bench_walker_draw(const bench_walker *walker, const float model_to_clip[16], const bench_pose *pose,
                       const float tint[4]);

#endif
