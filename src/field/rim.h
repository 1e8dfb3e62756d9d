/* Cuts a dent, and heaps the part that does not pack down round it. */
#ifndef DFX_FIELD_RIM_H
#define DFX_FIELD_RIM_H

#include "field/imprint.h"

typedef struct dfx_displacement {
    dfx_cell_rect rect;
    const int16_t *offsets; /* the new surface over `rect` */
    dfx_cell_rect changed;
    int64_t compacted; /* exactly what the dent lost and the rim did not gain */
} dfx_displacement;

/* Works on a copy of the surface. `bitten` holds every cell that the target lowers; `motion` is in cells. */
dfx_result dfx_displace(dfx_field *field, const dfx_target *target, dfx_cell_rect bitten, const double motion[3],
                        dfx_displacement *result);

#endif
