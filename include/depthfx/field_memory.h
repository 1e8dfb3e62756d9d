/* What a field does when its memory_budget is full. It gives up the tiles that were pressed longest ago, counts them in
 * dfx_field_info.lost_tiles, and logs the first. A game can protect places, or keep the tiles itself. */
#ifndef DEPTHFX_FIELD_MEMORY_H
#define DEPTHFX_FIELD_MEMORY_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

#define DFX_MAX_WATCHED 256

/* Names the areas whose tracks the budget must not take, such as round each player, in place of the last ones. Each is
 * four numbers: the least X and Z, then the most. Call it as often as they move. If their tracks outgrow the budget,
 * the field does too, and logs that once. */
DFX_API dfx_result dfx_field_watch(dfx_field *field, const double *areas, uint32_t count);

/* One tile's tracks, with who made them and when. */
typedef struct dfx_parcel {
    uint32_t size;
    uint32_t byte_count;
    const void *bytes; /* valid during the call; they may be stored for good */
    double center[2];  /* X and Z of the tile, as dfx_field_query takes them now */
} dfx_parcel;

/* Returns true once it has copied the bytes, and false to let them be lost. It must not call the field. */
typedef bool (*dfx_parcel_keeper)(void *user, const dfx_parcel *parcel);

/* Offers `keeper` each tile that the budget takes. NULL for none. */
DFX_API dfx_result dfx_field_set_keeper(dfx_field *field, dfx_parcel_keeper keeper, void *user);

/* Puts a parcel's tracks back as the newest, less the snow that has fallen since. Where new tracks cross them, the
 * deeper dent stays, so parcels may come back in any order or twice. Those from other settings are resampled. */
DFX_API dfx_result dfx_field_return_parcel(dfx_field *field, const void *bytes, size_t byte_count);

#ifdef __cplusplus
}
#endif
#endif
