/* Sweeps the limbs that an actor drags through the layer. Its poses alone would leave a trench ribbed like a comb.
 *
 * A limb is a connected patch of the underside near its lowest point. It has moved as far as both ends of its box have
 * since the last capture, so a planted foot that rolls from heel to toe stays put and keeps its tread. */
#ifndef DFX_GROUND_LIMBS_H
#define DFX_GROUND_LIMBS_H

#include "core/services.h"

#include <depthfx/field.h>

/* All zero: no actor so far. */
typedef struct dfx_limbs {
    struct dfx_limb_memory *memory;
    int32_t *members;
    uint8_t *seen;
    size_t member_capacity, seen_capacity;
} dfx_limbs;

/* For captures of up to this many samples. */
dfx_result dfx_limbs_reserve(dfx_limbs *limbs, dfx_services *services, size_t samples);

/* Presses the ways that the limbs of a capture of one pose have come. The capture itself is left to the caller. */
dfx_result dfx_limbs_sweep(dfx_limbs *limbs, dfx_field *field, const dfx_field_info *info, const dfx_capture *capture);

void dfx_limbs_release(dfx_limbs *limbs, dfx_services *services);

#endif
