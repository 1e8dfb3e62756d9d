/* Moves planes out of tiles and back in, so that pressing and slumping never meet the edge of a tile. */
#ifndef DFX_FIELD_PATCH_H
#define DFX_FIELD_PATCH_H

#include "field/store.h"

/* Reads offsets and, unless it is NULL, packing. Opens the tiles that exist, and makes none. */
dfx_result dfx_patch_read(dfx_store *store, dfx_cell_rect rect, int16_t *offsets, int16_t *packed);

/* After dfx_patch_read: not 0 where something rests on a cell. False if nothing does, here or nearby. */
bool dfx_patch_read_held(const dfx_store *store, dfx_cell_rect rect, int16_t *held);

/* No offset in `rect` is higher. */
int32_t dfx_patch_crest(const dfx_store *store, dfx_cell_rect rect);

/* Writes `part` of a plane of offsets over `rect`. Its tiles must be open. */
void dfx_patch_write(dfx_store *store, dfx_cell_rect rect, const int16_t *offsets, dfx_cell_rect part);

/* Holds, marks and packs the cells of `part` whose `contact` is not 0: it is their packing plus 1. Its tiles must be
 * open, and become the newest. */
void dfx_patch_touch(dfx_store *store, dfx_cell_rect rect, const int16_t *contact, dfx_cell_rect part, dfx_mark mark);

#endif
