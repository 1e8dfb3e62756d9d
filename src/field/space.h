/* From the game's axes to the field's own, in which Y is up and X and Z are the game's level axes in order. That may
 * mirror. Field space is the field's own coordinates plus all its origin shifts. */
#ifndef DFX_FIELD_SPACE_H
#define DFX_FIELD_SPACE_H

#include "core/services.h"

#include <depthfx/field.h>

typedef struct dfx_space {
    uint32_t up;
    bool is_posed;
    double pivot[3];   /* where the field's own zero is in the world */
    double axes[3][3]; /* each of the field's own, in the world */
    double turn[4];    /* `axes` as a quaternion; their negative if they mirror, which no shape can tell */
} dfx_space;

dfx_result dfx_space_init(dfx_space *space, dfx_services *services, uint32_t up);

/* For what is given as the field lies without a pose. */
void dfx_space_upright(const dfx_space *space, const double given[3], double own[3]);

void dfx_space_point(const dfx_space *space, const double world[3], double own[3]);
void dfx_space_direction(const dfx_space *space, const double world[3], double own[3]);
void dfx_space_rotation(const dfx_space *space, double rotation[4]);

void dfx_space_world_point(const dfx_space *space, const double own[3], double world[3]);
void dfx_space_world_direction(const dfx_space *space, const double own[3], double world[3]);

#endif
