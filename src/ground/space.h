/* From the game's world to a field's own coordinates, in which Y is up. See dfx_field_info.axes. */
#ifndef DFX_GROUND_SPACE_H
#define DFX_GROUND_SPACE_H

#include <depthfx/field.h>

/* `own` is not `world`, in either. */
static inline void dfx_own_direction(const dfx_field_info *info, const double world[3], double own[3]) {
    for (int i = 0; i < 3; i++) {
        own[i] = info->axes[i][0] * world[0] + info->axes[i][1] * world[1] + info->axes[i][2] * world[2];
    }
}

static inline void dfx_own_point(const dfx_field_info *info, const double world[3], double own[3]) {
    const double *pivot = info->pivot;
    dfx_own_direction(info, (const double[]){world[0] - pivot[0], world[1] - pivot[1], world[2] - pivot[2]}, own);
}

#endif
