/* Slopes steeper than the angle of repose give way. Only offsets count, so the angle is measured from the base and a
 * steep hillside stays where it is. */
#ifndef DFX_FIELD_SLUMP_H
#define DFX_FIELD_SLUMP_H

#include "field/state.h"

/* Runs the rounds that fell due since the clock read `before`, up to a cap on the work. */
dfx_result dfx_slump(dfx_field *field, double before);

#endif
