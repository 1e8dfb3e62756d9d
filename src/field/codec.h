/* A tile's cells as few bytes, for tiles at rest, saves and the network. docs/field-formats.md describes the code. */
#ifndef DFX_FIELD_CODEC_H
#define DFX_FIELD_CODEC_H

#include "field/bits.h"
#include "field/cells.h"

/* Offsets take at most 2,226 bytes, packing and marks 2,435, and who made the marks 2,423. */
enum { DFX_MAX_CODE_BYTES = 8192 };

typedef struct dfx_code {
    size_t length;
    uint8_t bytes[DFX_MAX_CODE_BYTES + 64]; /* with room for DFX_BITS_SLACK, and for copying in whole blocks */
} dfx_code;

/* Equal cells give equal bytes. */
void dfx_encode_cells(const dfx_cells *cells, dfx_code *code);

typedef struct dfx_rows {
    int32_t first;
    int32_t end;
} dfx_rows;

#define DFX_ALL_ROWS ((dfx_rows){0, DFX_TILE_CELLS})

/* Only `rows` are right afterwards. Any bytes give valid cells within `range`, so a load need not look at
 * them. Clears the bytes after the code. */
void dfx_decode_cells(dfx_cells *cells, dfx_code *code, dfx_range range, dfx_rows rows);

/* For saves of version 1. False if the bytes are not those of a tile. */
bool dfx_decode_version_1(dfx_cells *cells, dfx_code *code);

#endif
