/* The sparse set of tiles. A tile in use is open: its cells can be changed. Any other is held as its code, in a chain
 * of pool units. Refill reaches a tile only when it is read or opened. */
#ifndef DFX_FIELD_STORE_H
#define DFX_FIELD_STORE_H

#include "field/cells.h"
#include "field/list.h"
#include "field/pool.h"
#include "field/table.h"

/* A tile waits in one of these while it slumps. The first is served first. */
typedef enum dfx_queue { DFX_QUEUE_PRINTS, DFX_QUEUE_GROOVES, DFX_QUEUE_COUNT } dfx_queue;

typedef struct dfx_stored_tile {
    dfx_entry entry;
    dfx_link by_age;
    dfx_link in_queue;
    struct dfx_open_tile *open;
    struct dfx_code_block *code; /* unless open */
    uint64_t snowfall;           /* the store's, when the cells were last refilled */
    uint64_t revision;
    double used;             /* the clock when it was last opened */
    dfx_cell_rect unsettled; /* cells that may stand too steep; empty unless it is in a queue */
    int32_t x;
    int32_t z;
    int16_t lowest; /* offset, as of `snowfall` */
    int16_t highest;
    uint16_t code_length;
    uint8_t queue;
    uint8_t resting; /* rounds before its slump is worth another look */
} dfx_stored_tile;

typedef struct dfx_open_tile {
    dfx_link by_use;
    dfx_stored_tile *tile;
    uint64_t operation; /* the last that opened it */
    uint64_t beat;      /* the store's, when `held` was last counted down */
    uint8_t most_held;
    dfx_cells cells;
    uint8_t held[DFX_TILE_AREA]; /* beats for which something rests on the cell, which then cannot slump */
} dfx_open_tile;

enum { DFX_CHANGE_LOG_LENGTH = 8192, DFX_DECODED_TILES = 4 };

typedef struct dfx_store {
    dfx_services *services;
    dfx_table tiles;
    dfx_pool units;  /* tiles and their code */
    dfx_list by_age; /* in the order in which they were last pressed */
    dfx_list open;
    dfx_list spare; /* dfx_open_tiles that belong to no tile */
    dfx_list queues[DFX_QUEUE_COUNT];
    uint32_t max_open;
    size_t max_units;

    double time;
    uint64_t snowfall;
    uint64_t beat;      /* counts advances in which anything could slump, long ones several times */
    uint64_t operation; /* the tiles that one operation opens stay open together */

    uint64_t revision;
    uint64_t first_logged;                     /* the log knows nothing of revisions up to this one */
    int32_t changes[DFX_CHANGE_LOG_LENGTH][2]; /* the tile that each recent revision changed */

    /* Reading a closed tile decodes it here, so that a query neither allocates nor changes the field. */
    const dfx_stored_tile *decoded_tiles[DFX_DECODED_TILES];
    dfx_cells decoded[DFX_DECODED_TILES];
} dfx_store;

/* NULL if there is no memory. */
dfx_store *dfx_store_create(dfx_services *services, uint64_t budget);
void dfx_store_destroy(dfx_store *store);
size_t dfx_store_bytes(const dfx_store *store);

dfx_stored_tile *dfx_store_find(const dfx_store *store, int32_t x, int32_t z);

/* The refill that the tile's cells still lack. */
int16_t dfx_store_fallen(const dfx_store *store, const dfx_stored_tile *tile);
/* The largest abs(offset) now; 0 for a flat tile. */
int32_t dfx_store_peak(const dfx_store *store, const dfx_stored_tile *tile);
/* The cells without that refill. Valid until the next call on the store. */
const dfx_cells *dfx_store_peek(dfx_store *store, const dfx_stored_tile *tile);
/* A copy of the cells as they are now. */
void dfx_store_read(dfx_store *store, const dfx_stored_tile *tile, dfx_cells *cells);

/* Opens a tile, and brings its refill up to date. Tiles that earlier operations opened may be closed. */
dfx_result dfx_store_open_tile(dfx_store *store, dfx_stored_tile *tile);
/* A new operation that opens every tile that `rect` touches, and makes those that are missing. An error changes no
 * cell. */
dfx_result dfx_store_open(dfx_store *store, dfx_cell_rect rect);
/* Closes or frees one dfx_open_tile of those that a large operation took beyond `max_open`. */
dfx_result dfx_store_shed(dfx_store *store);
/* Call after changing an open tile's offsets or packing. */
void dfx_store_changed(dfx_store *store, dfx_stored_tile *tile);

/* Adds a closed tile as the newest. `cells` are what `code` decodes to. */
dfx_result dfx_store_add(dfx_store *store, int32_t x, int32_t z, const dfx_cells *cells, const uint8_t *code,
                         size_t length);
void dfx_store_remove(dfx_store *store, dfx_stored_tile *tile);

/* Notes cells that may stand too steep. A tile that is already in a queue keeps its place. */
void dfx_store_unsettle(dfx_store *store, dfx_stored_tile *tile, dfx_cell_rect cells, dfx_queue queue);
void dfx_store_settle(dfx_store *store, dfx_stored_tile *tile);

#endif
