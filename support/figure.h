/* A skinned walker in winter clothes, made in code. It stands on y = 0 and faces +Z. No OpenGL here. */
#ifndef SUPPORT_FIGURE_H
#define SUPPORT_FIGURE_H

#include <stdbool.h>
#include <stdint.h>

/* In metres. */
#define FIGURE_HEIGHT 1.8f
#define FIGURE_REACH 0.6f  /* no pose goes farther than this from the Y axis */
#define FIGURE_STRIDE 1.2f /* metres walked in one cycle of two steps */

/* Limbs come in pairs: the left one (+X), then the right. */
enum figure_joint {
    FIGURE_PELVIS,
    FIGURE_CHEST,
    FIGURE_HEAD,
    FIGURE_UPPER_ARM,
    FIGURE_FOREARM = FIGURE_UPPER_ARM + 2,
    FIGURE_THIGH = FIGURE_FOREARM + 2,
    FIGURE_SHIN = FIGURE_THIGH + 2,
    FIGURE_FOOT = FIGURE_SHIN + 2,
    FIGURE_JOINTS = FIGURE_FOOT + 2
};

typedef struct figure_vertex {
    float position[3];
    float normal[3];
    float color[3]; /* linear */
    float coat;     /* 1 on the coat and hat, which are white for a renderer to dye; else 0 */
    uint8_t joints[4];
    float weights[4];
} figure_vertex;

typedef struct figure_mesh {
    figure_vertex *vertices;
    uint32_t *indices; /* counter-clockwise triangles */
    uint32_t vertex_count;
    uint32_t index_count;
} figure_mesh;

/* False: out of memory. */
bool figure_build(figure_mesh *mesh);
void figure_free(figure_mesh *mesh);

enum { FIGURE_CUBE_VERTICES = 24, FIGURE_CUBE_INDICES = 36 };

/* A prop for the same shaders, in the arrays given: a cube of side 1 round the origin, all coat, on joint 0. */
figure_mesh figure_cube(figure_vertex vertices[FIGURE_CUBE_VERTICES], uint32_t indices[FIGURE_CUBE_INDICES]);

/* Column-major skinning matrices, from the mesh at rest to the pose. The walk follows `distance`, so that a planted
 * foot stays put while the figure is moved along +Z by as much. `walking` blends from idle (0) to the walk (1), and
 * `time`, in seconds, drives the idle. */
void figure_pose(float distance, float walking, float time, float joints[FIGURE_JOINTS][16]);

#endif
