/* What the shape of the ground does to the layer: slopes shed it, roofs keep it off, and it thins towards edges. */
#ifndef DFX_FIELD_COVER_RULES_H
#define DFX_FIELD_COVER_RULES_H

#include "field/state.h"

enum { DFX_COVER_BLOCK = 12 /* points a side that are worked out at once, on the stack */ };

static inline bool dfx_cover_rules_apply(const dfx_cover_rules *rules) {
    return rules->flags != 0 || rules->steepest > 0 || rules->edge_width > 0;
}

/* For up to a block of points, writes the storey's ground, and the share of the layer that the rules leave there.
 * Unless `applies`, that is all of it. */
void dfx_cover_rules_survey(const dfx_field *field, int32_t storey, const dfx_probe *probe, bool applies,
                            float *grounds, float *kept);

#endif
