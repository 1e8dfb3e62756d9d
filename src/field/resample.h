/* Takes tracks from one cell size and height step to another. They keep their places and their depths in world units.
 */
#ifndef DFX_FIELD_RESAMPLE_H
#define DFX_FIELD_RESAMPLE_H

#include "field/records.h"

/* Whether the store's tiles can stand as they are, as when only the spelling of a number has changed. */
bool dfx_scales_agree(const dfx_store *store, dfx_scale from, dfx_scale to);

/* The cells that cover `cells`, of a storey's band. */
dfx_cell_rect dfx_rescale_rect(dfx_cell_rect cells, dfx_scale from, dfx_scale to);

/* Makes a new store with the same clock. DFX_ERROR_LIMIT if its tracks pass `most_bytes`. */
dfx_result dfx_resample(const dfx_store *store, dfx_scale from, dfx_scale to, uint64_t most_bytes, dfx_store **made);

#endif
