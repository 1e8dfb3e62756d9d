/* Cuts a dent, and heaps the part that does not pack down round it. */
#ifndef DFX_FIELD_RIM_H
#define DFX_FIELD_RIM_H

#include "field/press.h"

enum { DFX_RIM_PLANES = 7 }; /* of scratch */

typedef struct dfx_rim {
    dfx_cell_rect rect;
    const int16_t *offsets; /* the new surface over `rect` */
    dfx_cell_rect changed;
    int32_t relief;    /* no two cells outside the dent differ by more */
    int64_t compacted; /* exactly what the dent lost and the rim did not gain */
} dfx_rim;

/* How far beyond a target over `rect` its rim can reach, however deep it is. `motion` is in cells. */
int32_t dfx_rim_most_cells(const dfx_material *material, dfx_cell_rect rect, const double motion[3]);

/* Works on a copy of the surface. `bitten` holds every cell that the target lowers. `cut` may be NULL. */
dfx_result dfx_displace(dfx_patch *patch, const dfx_press *press, const dfx_target *target, dfx_cell_rect bitten,
                        dfx_cut *cut, dfx_rim *result);

#endif
