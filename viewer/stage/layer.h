/* The field of a layer of snow on an actor: its base, storeys and cover, and how it follows the actor. No OpenGL here.
 */
#ifndef VIEWER_LAYER_H
#define VIEWER_LAYER_H

#include "stage/blanket.h"

typedef struct layer_base {
    dfx_field *field;
    bool moves;    /* then the field's own zero is the actor's position */
    mat4s at_rest; /* the inverse of the actor's transform when the layer was laid */
    mat4s turn;    /* from the blanket to the world, less the actor's position */
    unsigned laid; /* a land's revision */
} layer_base;

/* Makes the field, on the actor as posed now. `mesh` stays empty on a land, whose own chunks are drawn. The caller
 * frees `field` and the mesh's vertices whatever the answer. Errors of the field go to the host. */
bool layer_lay(layer_base *layer, blanket *mesh, const actor *player, const dfx_host *host, problem *why);

/* After the actor is posed, or its land has streamed. */
bool layer_follow(layer_base *layer, const actor *player);

/* Presses with the feet of a model that has them. */
bool layer_tread(const layer_base *layer, const actor *walker, uint32_t id, uint32_t flags);

#endif
