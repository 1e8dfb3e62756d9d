/* The mesh of a layer of snow on an actor: all of it that faces up, and walls round the edge, whose tops the shader
 * raises with the rest. Positions are relative to the actor's. No OpenGL here. */
#ifndef VIEWER_BLANKET_H
#define VIEWER_BLANKET_H

#include "stage/stage.h"

enum { MAX_BLANKET_TRIANGLES = 1000000 };

typedef struct blanket_vertex {
    vec3s position, normal;
    float is_top; /* 1, or 0 at the foot of a wall */
} blanket_vertex;

typedef struct blanket {
    blanket_vertex *vertices; /* three a triangle */
    int vertex_count;
    bounds bounds; /* with the layer */
    bool is_level;
} blanket;

/* Also makes the actor, as posed now, the base of the field. The caller frees `vertices` whatever the answer. */
bool blanket_lay(blanket *made, const actor *player, dfx_field *field, problem *why);

#endif
