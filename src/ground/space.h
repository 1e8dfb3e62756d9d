/* From the game's world to a field's own coordinates, in which Y is up. See dfx_field_info.axes. */
#ifndef DFX_GROUND_SPACE_H
#define DFX_GROUND_SPACE_H

#include <depthfx/field.h>

#include <float.h>
#include <math.h>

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

/* The least box along the field's axes round one along the world's. Both count from the same point. */
static inline void dfx_own_box(const dfx_field_info *info, const float least[3], const float most[3],
                               float own_least[3], float own_most[3]) {
    for (int i = 0; i < 3; i++) {
        double low = 0;
        double high = 0;
        for (int axis = 0; axis < 3; axis++) {
            double along = info->axes[i][axis];
            low += along * (along > 0 ? least[axis] : most[axis]);
            high += along * (along > 0 ? most[axis] : least[axis]);
        }
        own_least[i] = (float)fmin(fmax(low, -FLT_MAX), FLT_MAX);
        own_most[i] = (float)fmin(fmax(high, -FLT_MAX), FLT_MAX);
    }
}

#endif
