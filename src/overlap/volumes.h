/* Dry volumes and waters: their checks, and the form in which shaders read them. */
#ifndef DFX_OVERLAP_VOLUMES_H
#define DFX_OVERLAP_VOLUMES_H

#include "core/matrix.h"
#include "core/services.h"

#include <depthfx/overlap.h>

#define DFX_WATER_CLARITY 3.5f /* of the preset */

typedef struct dfx_volume_inputs {
    float rows[3][4]; /* take a position to the volume's own axes, on which it reaches from -1 to 1 */
    float curved[3];  /* 1 for each axis along which it is round */
    float per_clarity;
} dfx_volume_inputs;

dfx_result dfx_volumes_check(dfx_services *services, const dfx_overlap *overlap);

/* Fills in the volumes of one kind that can matter to this overlap, and returns how many. */
int dfx_volumes_fill(dfx_volume_inputs *inputs, const dfx_overlap *overlap, dfx_volume_kind kind,
                     const dfx_matrix *position_to_world);

#endif
