/* A dfx_overlap, checked and with its defaults filled in. */
#ifndef DFX_OVERLAP_SETTINGS_H
#define DFX_OVERLAP_SETTINGS_H

#include "core/services.h"

#include <depthfx/overlap.h>

/* Afterwards `up` has length 1. */
dfx_result dfx_overlap_read(dfx_services *services, dfx_overlap *overlap, const dfx_overlap *given);

#endif
