/* A layer of snow, sand or mud, as highlights know it: what stands in one is not hidden by it. */
#ifndef DFX_CORE_LAYER_H
#define DFX_CORE_LAYER_H

#include <stdbool.h>

typedef struct dfx_layer dfx_layer;

struct dfx_layer {
    dfx_layer *next;
    /* Does this box, in the space of the game's shaders, stand in the layer and rise out of it? `plane` then has a unit
     * normal, and is negative below the tops of the rims there. With NULL corners, it is for the view's centre. */
    bool (*find_level)(const dfx_layer *layer, const float *min, const float *max, double plane[4]);
};

#endif
