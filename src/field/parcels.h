/* Tiles that the game keeps while the budget has no room for them. */
#ifndef DFX_FIELD_PARCELS_H
#define DFX_FIELD_PARCELS_H

#include "field/state.h"

/* True if the game has taken a copy. */
bool dfx_parcel_offer(dfx_field *field, const dfx_stored_tile *tile);

#endif
