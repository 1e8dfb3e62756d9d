/* Slopes steeper than the angle of repose give way. Only offsets count, so the angle is measured from the base and a
 * steep hillside stays where it is. */
#ifndef DFX_FIELD_SLUMP_H
#define DFX_FIELD_SLUMP_H

#include "field/state.h"

/* Runs the rounds that fell due since the clock read `before`, or the first few of a long advance. */
dfx_result dfx_slump(dfx_field *field, double before);

/* Ground whose cells differ by no more than this never moves. */
int32_t dfx_slump_safe_relief(const dfx_material *material);

#endif
