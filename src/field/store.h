/* The sparse set of tiles.
 *
 * A tile is busy while it is being pressed or has yet to slump, and is then usually open: its cells can be changed.
 * Any other is at rest, and is held as its code in a chain of pool units. Refill reaches a tile only when it is read.
 * One that refill has flattened counts as gone, whether or not its memory has been freed yet. */
#ifndef DFX_FIELD_STORE_H
#define DFX_FIELD_STORE_H

#include "field/codec.h"
#include "field/table.h"

enum {
    DFX_TILE_UNIT_BYTES = 64,
    DFX_CHANGE_LOG_LENGTH = 8192,
    DFX_DECODED_TILES = 4,
    DFX_DISTRICT_TILES = 8, /* along a side */
    DFX_NEWS_SIDE = 32,
    DFX_WHEEL_SPOKES = 1024,
    DFX_HOLD_BEATS = 9 /* long enough to bridge presses that come less often than advances */
};

typedef struct dfx_stored_tile {
    dfx_entry entry;   /* its key is X and Z, and its age that of its last press */
    uint32_t snowfall; /* the store's `fallen`, when the cells were last refilled */
    uint64_t edition;  /* that last changed it, which no other tile has */
    uint32_t pressed;  /* the moment of its last press */
    dfx_unit code;
    dfx_unit links[2];    /* at rest, its neighbours on the wheel; else DFX_BUSY and its place among the busy */
    dfx_range range;      /* as of `snowfall` */
    uint16_t code_length; /* 0 while it is open */
    uint16_t logged;      /* its latest place in the log */
    uint8_t code_start[8];
} dfx_stored_tile;

#define DFX_BUSY UINT32_MAX
#define DFX_MAX_SNOWFALL (UINT64_C(1) << 63)

typedef struct dfx_open_tile {
    struct dfx_open_tile *next_spare;
    dfx_range range; /* these two lead the stored tile's while a job runs */
    uint32_t snowfall;
    uint32_t beat;                           /* the store's, from which `held` counts */
    uint8_t most_held;                       /* if 0, `held` means nothing */
    _Alignas(8) uint8_t held[DFX_TILE_AREA]; /* beats for which something rests on the cell, which then cannot slump */
    dfx_cells cells;
} dfx_open_tile;

typedef struct dfx_busy_tile {
    dfx_open_tile *open; /* NULL if the budget had no room for it */
    dfx_unit tile;
    uint32_t touched;        /* the beat */
    uint32_t due;            /* the beat from which its slump is worth a look */
    dfx_cell_rect unsettled; /* cells that may stand too steep */
} dfx_busy_tile;

/* The last editions that changed and that erased a tile, in any of the districts that share it. */
typedef struct dfx_news {
    uint64_t changed;
    uint64_t erased;
} dfx_news;

static inline int32_t dfx_district_of(int32_t tile) {
    return dfx_floor_divide(tile, DFX_DISTRICT_TILES);
}

/* A district's. */
static inline uint32_t dfx_news_index(int32_t x, int32_t z) {
    return (uint32_t)z % DFX_NEWS_SIDE * DFX_NEWS_SIDE + (uint32_t)x % DFX_NEWS_SIDE;
}

typedef struct dfx_store {
    dfx_services *services;
    dfx_table tiles;     /* its pool holds their code too */
    dfx_table districts; /* of 8 by 8 tiles, each with a bit for those that there are */
    dfx_busy_tile *busy;
    size_t busy_count;
    size_t busy_capacity;
    dfx_open_tile *spares;
    size_t spare_count;
    size_t open_count;
    size_t unsettled_count;
    uint64_t saved_bytes; /* that the tiles with code take in a save */
    uint64_t most_bytes;  /* the most that dfx_store_track_bytes has been: that memory is never given back */

    dfx_unit last_watched; /* the budget's search for old tracks starts after it: all up to it are watched */

    double time;
    uint64_t snowfall;
    uint32_t fallen; /* follows `snowfall`, but by no more at once than flattens any tile; wraps round */
    uint32_t reaped; /* no tile is left that was flat by this value of `fallen` */
    uint32_t beat;   /* counts advances in which anything could slump, long ones several times; wraps round */
    dfx_unit wheel[DFX_WHEEL_SPOKES]; /* the tiles at rest, by the `fallen` that will flatten them */

    uint64_t revision;                         /* counts the changes that show */
    uint64_t edition;                          /* counts those that packets carry, which new marks are too */
    uint64_t first_logged;                     /* the log knows nothing of revisions up to this one */
    int32_t changes[DFX_CHANGE_LOG_LENGTH][2]; /* the tile that each recent revision changed */
    dfx_news news[DFX_NEWS_SIDE * DFX_NEWS_SIDE];

    /* A query decodes a closed tile here, so that it neither allocates nor changes the field. */
    const dfx_stored_tile *decoded_tiles[DFX_DECODED_TILES];
    dfx_rows decoded_rows[DFX_DECODED_TILES];
    dfx_cells decoded[DFX_DECODED_TILES];
} dfx_store;

/* NULL if there is no memory. */
dfx_store *dfx_store_create(dfx_services *services);
void dfx_store_destroy(dfx_store *store);
/* All that it has allocated. */
size_t dfx_store_bytes(const dfx_store *store);
/* What the budget counts for all but open tiles. The same on every platform. */
uint64_t dfx_store_track_bytes(const dfx_store *store);

static inline dfx_stored_tile *dfx_store_tile(const dfx_store *store, dfx_unit unit) {
    return dfx_pool_at(&store->tiles.units, unit);
}

/* NULL for a tile at rest. */
static inline dfx_busy_tile *dfx_store_busy(const dfx_store *store, const dfx_stored_tile *tile) {
    return tile->links[0] == DFX_BUSY ? &store->busy[tile->links[1]] : NULL;
}

/* NULL for a closed tile. */
static inline dfx_open_tile *dfx_store_open_tile(const dfx_store *store, const dfx_stored_tile *tile) {
    return tile->code_length == 0 ? store->busy[tile->links[1]].open : NULL;
}

/* The refill that cells still lack, if they had all up to `snowfall`. */
static inline int16_t dfx_store_lag(const dfx_store *store, uint32_t snowfall) {
    return (int16_t)(store->fallen - snowfall < DFX_MAX_OFFSET ? store->fallen - snowfall : DFX_MAX_OFFSET);
}

/* The largest abs(offset) now; 0 for a flat tile. */
static inline int32_t dfx_store_peak(const dfx_store *store, const dfx_stored_tile *tile) {
    return dfx_max(dfx_range_peak(tile->range) - dfx_store_lag(store, tile->snowfall), 0);
}

/* 0 for a beat that has come. None is set further ahead than a hold lasts. */
static inline uint32_t dfx_beats_until(const dfx_store *store, uint32_t beat) {
    return beat - store->beat <= DFX_HOLD_BEATS ? beat - store->beat : 0;
}

static inline uint32_t dfx_moment(double time) {
    return (uint32_t)(time * DFX_MARKS_A_SECOND + 0.5);
}

/* ---- Reading. Those that take a const store may run on several threads at once. */

/* 0 if there is none. */
dfx_unit dfx_store_find(const dfx_store *store, int32_t x, int32_t z);
/* The tile's code, without the refill that it lacks. */
void dfx_store_code(const dfx_store *store, const dfx_stored_tile *tile, dfx_code *code);
/* A copy of the cells as they are now. */
void dfx_store_read(const dfx_store *store, const dfx_stored_tile *tile, dfx_cells *cells);
/* The same for any place, untouched ground included. */
void dfx_store_read_at(const dfx_store *store, int32_t x, int32_t z, dfx_cells *cells);
/* No offset in `rect` is higher. */
int32_t dfx_store_crest(const dfx_store *store, dfx_cell_rect rect);
/* At least `rows`, without the refill that they lack. Valid until the next call on the store. */
const dfx_cells *dfx_store_peek(dfx_store *store, const dfx_stored_tile *tile, dfx_rows rows);
/* Fills `open` with a closed tile or, for NULL, with untouched ground. */
void dfx_store_unpack(const dfx_store *store, const dfx_stored_tile *tile, dfx_open_tile *open);
/* Brings its refill up to date. */
void dfx_store_catch_up(const dfx_store *store, dfx_open_tile *open);

/* How much of `held` has run out. */
static inline uint8_t dfx_store_beats_passed(const dfx_store *store, const dfx_open_tile *open) {
    return (uint8_t)(store->beat - open->beat < open->most_held ? store->beat - open->beat : open->most_held);
}

/* Copies `count` of `held` from `first`, counted from now. Returns the most. `held` may be the tile's own. */
uint8_t dfx_store_read_held(const dfx_store *store, const dfx_open_tile *open, int32_t first, int32_t count,
                            uint8_t *held);

/* ---- Opening and closing */

/* Makes room for `count` more tiles that are busy, so that dfx_store_adopt and dfx_store_unsettle cannot fail. */
dfx_result dfx_store_reserve(dfx_store *store, size_t count);
/* NULL if there is no memory. */
dfx_open_tile *dfx_store_take_spare(dfx_store *store);
void dfx_store_give_spare(dfx_store *store, dfx_open_tile *open);
void dfx_store_trim_spares(dfx_store *store, size_t most);

dfx_busy_tile *dfx_store_make_busy(dfx_store *store, dfx_unit unit);
/* Makes `open` the cells of `unit` or, if that is 0, of a new tile at (x, z). Returns the tile. */
dfx_unit dfx_store_adopt(dfx_store *store, dfx_unit unit, int32_t x, int32_t z, dfx_open_tile *open);
/* Replaces an open tile's cells with their code. It stays busy. */
dfx_result dfx_store_close(dfx_store *store, dfx_busy_tile *busy, const uint8_t *code, size_t length);
/* Puts a closed tile to rest, or removes a flat one. The last busy tile takes its place. */
void dfx_store_rest(dfx_store *store, dfx_busy_tile *busy);

/* Notes cells that may stand too steep, to be looked at after `wait` beats unless the tile is already waiting. The tile
 * becomes busy. */
void dfx_store_unsettle(dfx_store *store, dfx_unit unit, dfx_cell_rect cells, uint32_t wait);
/* For the tiles that there are under `cells`, at once. */
dfx_result dfx_store_unsettle_all(dfx_store *store, dfx_cell_rect cells);
void dfx_store_settle(dfx_store *store, dfx_busy_tile *busy);

/* ---- Changes */

/* Call after changing a tile's cells. */
void dfx_store_changed(dfx_store *store, dfx_stored_tile *tile);
/* Or this, if only its marks have changed. */
void dfx_store_marked(dfx_store *store, dfx_stored_tile *tile);
/* For a store that takes another's place: anything may have changed, and anything may have gone. */
void dfx_store_succeed(dfx_store *store, const dfx_store *old);
/* Makes it the newest. */
void dfx_store_renew(dfx_store *store, dfx_unit unit, uint32_t moment);

/* A tile as saves and packets hold it. */
typedef struct dfx_tile_record {
    int32_t x;
    int32_t z;
    uint32_t pressed;
    dfx_range range;
    int16_t lag;
    const uint8_t *code;
    size_t length;
} dfx_tile_record;

/* Adds a tile at rest, as the newest, where there is none. */
dfx_result dfx_store_add(dfx_store *store, const dfx_tile_record *record, dfx_unit *added);
/* Gives a tile new cells, which lack no refill. One that exists keeps its age. An error changes nothing. */
dfx_result dfx_store_put(dfx_store *store, int32_t x, int32_t z, const dfx_cells *cells, uint32_t pressed);
/* The same, and it becomes the newest. */
dfx_result dfx_store_put_newest(dfx_store *store, int32_t x, int32_t z, const dfx_cells *cells, uint32_t pressed);
void dfx_store_remove(dfx_store *store, dfx_unit unit);

void dfx_store_snow(dfx_store *store, uint64_t steps);
/* Frees up to `most` of the tiles that refill has flattened. False once none is left. */
bool dfx_store_reap(dfx_store *store, uint32_t most);

#endif
