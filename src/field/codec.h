/* A tile's cells as few bytes, for tiles at rest and for saves. docs/field.md describes the format, which is fixed. */
#ifndef DFX_FIELD_CODEC_H
#define DFX_FIELD_CODEC_H

#include "field/cells.h"

/* A cell takes at most 31 bits for its offset, 16 for its packing and 7 for its mark. */
#define DFX_MAX_CODE_BYTES 8192

/* Returns the length. Equal cells give equal bytes. */
size_t dfx_encode_cells(const dfx_cells *cells, uint8_t code[DFX_MAX_CODE_BYTES]);

/* False if the bytes are not those of a tile. */
bool dfx_decode_cells(dfx_cells *cells, const uint8_t *code, size_t length);

#endif
