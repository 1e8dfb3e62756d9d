/* The skinned figure of about 5,000 triangles, on the GPU. */
#ifndef BENCH_WALKER_H
#define BENCH_WALKER_H

#include "lineup.h"
#include "opengl.h"

typedef struct bench_mesh {
    GLuint vertex_array, buffers[2];
    GLsizei indices;
} bench_mesh;

/* Leaves its vertex array bound. */
bench_mesh bench_mesh_make(const figure_mesh *mesh);
void bench_mesh_free(bench_mesh *mesh);

typedef struct bench_walker {
    bench_mesh mesh;
    GLuint program;
    GLint to_clip, joints, tint;
} bench_walker;

bench_walker bench_walker_make(void);
void bench_walker_free(bench_walker *walker);

/* `tint` may be NULL. */
void bench_walker_draw(const bench_walker *walker, const float model_to_clip[16], const bench_pose *pose,
                       const float tint[4]);

#endif
