/* The shaders in viewer/shaders, compiled when first used. One file holds both stages, told apart by VERTEX_STAGE. */
#ifndef VIEWER_PROGRAMS_H
#define VIEWER_PROGRAMS_H

#include "base/problem.h"
#include "draw/opengl.h"

/* Where every program finds these uniform blocks and textures. */
enum { BLOCK_VIEW, BLOCK_LIGHT, BLOCK_PART, BLOCK_JOINTS, BLOCK_COUNT };
enum { UNIT_IMAGE, UNIT_SHADOW };

typedef struct programs {
    GLuint *linked;
    bool failed; /* a shader did not compile, and `why` says so */
    problem why;
} programs;

void programs_init(programs *all);
void programs_free(programs *all);

/* Makes a program current and returns it. `file` is a name such as "surface.glsl". */
GLuint programs_use(programs *all, const char *file, bool log_depth);

#endif
