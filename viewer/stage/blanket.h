/* The mesh of a layer of snow on an actor: all of it that faces up, and walls round the edge, whose tops the shader
 * raises with the rest. Positions are relative to the actor's. No OpenGL here. */
#ifndef VIEWER_BLANKET_H
#define VIEWER_BLANKET_H

#include "stage/stage.h"

enum { MAX_BLANKET_TRIANGLES = 1000000, BLANKET_PROBES = 4 };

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

/* The faces of the actor, as posed now, that are the field's base. The caller frees `vertices` whatever the answer. */
bool blanket_gather(blanket *made, const actor *player, problem *why);

/* One of BLANKET_PROBES points spread over a triangle. */
vec3s blanket_probe(const blanket_vertex corners[3], int index);

/* Makes them the layer's mesh, once they are the base of a field in which the actor is at `position`. */
void blanket_finish(blanket *made, vec3s position, dfx_field *field, bool has_walls);

#endif
