/* The stage's models on the GPU, and the draw calls for an actor. Every pass uses these same calls, with the
 * program, framebuffer, depth test and blending that the pass has set. */
#ifndef VIEWER_PAINTER_H
#define VIEWER_PAINTER_H

#include "draw/programs.h"
#include "draw/viewpoint.h"
#include "stage/stage.h"

typedef struct gpu_mesh {
    GLuint vertex_array, vertices, indices;
} gpu_mesh;

typedef struct gpu_model {
    gpu_mesh *meshes;
    GLuint *images;
    unsigned revision;
} gpu_model;

typedef struct painter {
    const stage *stage;
    programs programs;
    viewpoint viewpoint;
    gpu_model *models;
    GLuint *instances; /* a buffer for each instanced actor, else 0 */
    GLuint blocks[BLOCK_COUNT];
    GLuint patterns[DFX_MAX_PATTERN_TEXTURES]; /* of the styles */
    GLuint white;                              /* for meshes with no image */
    GLuint no_vertices;                        /* a vertex array for passes that cover the screen */
} painter;

typedef enum paint_flag {
    PAINT_NOTHING = 0,     /* dry objects */
    PAINT_SOLID = 1,       /* opaque and cut-out parts */
    PAINT_TRANSPARENT = 2, /* blended parts, and all of an object that has overlap or a colour with alpha */
    PAINT_ALL = PAINT_SOLID | PAINT_TRANSPARENT,
    PAINT_BOTH_SIDES = 4,     /* cull nothing */
    PAINT_SMOOTH_CUTOUTS = 8, /* alpha to coverage, for a multisampled target whose alpha is not wanted */
    PAINT_SMOOTH_HOLES = 16   /* the same for the soft edge of a hole */
} paint_flag;

bool painter_init(painter *brush, const stage *set, problem *why);
void painter_free(painter *brush);

/* Uploads the meshes that have been replaced. */
void painter_refresh(painter *brush);

/* For the draws that follow. It takes the stage's time too, and changes no depth state. */
void painter_look_from(painter *brush, const viewpoint *from);

/* Makes a shader of viewer/shaders current, in the variant for the viewpoint, and returns it. */
GLuint painter_use(painter *brush, const char *file);

/* `flags` are paint_flag bits. */
void painter_draw(painter *brush, const actor *player, unsigned flags);

/* One triangle over the whole viewport, for shaders that include screen.glsl. */
void painter_cover(painter *brush);

void painter_fill_block(painter *brush, int block, const void *content, size_t bytes);

/* PAINT_NOTHING, PAINT_SOLID or PAINT_TRANSPARENT. */
paint_flag painter_kind(const actor *player, int part);
void painter_draw_part(painter *brush, const actor *player, int part, unsigned flags);

#endif
