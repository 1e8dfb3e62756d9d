/* A job's view of the tiles within its reach. It moves planes out of them and back in, so that pressing and slumping
 * never meet the edge of a tile. Jobs change cells only; the store learns of it from dfx_patch_commit. */
#ifndef DFX_FIELD_PATCH_H
#define DFX_FIELD_PATCH_H

#include "field/store.h"

/* A tile's place, shared by the jobs that reach it. */
typedef struct dfx_plot {
    int32_t x;
    int32_t z;
    dfx_open_tile *open;  /* once a job has needed its cells */
    dfx_open_tile *spare; /* set aside for that; without one, the store is asked */
    dfx_unit tile;
    uint32_t last_job;
    bool looked_up;
} dfx_plot;

/* What one job did to one plot. */
typedef struct dfx_visit {
    dfx_plot *plot;
    dfx_cell_rect unsettled;
    uint8_t wait; /* beats before that is worth a look */
    uint8_t effects;
} dfx_visit;

typedef struct dfx_patch {
    dfx_store *store;
    dfx_cell_rect tiles;
    dfx_visit *visits; /* a plane over `tiles` */
    char *scratch;
} dfx_patch;

/* Takes from the working memory that the job asked for. To give it back, restore patch->scratch. */
static inline void *dfx_patch_scratch(dfx_patch *patch, size_t bytes) {
    void *memory = patch->scratch;
    patch->scratch += (bytes + 15) / 16 * 16;
    return memory;
}

/* Reads offsets and, unless it is NULL, packing. Opens the tiles that exist, and makes none. */
dfx_result dfx_patch_read(dfx_patch *patch, dfx_cell_rect rect, int16_t *offsets, int16_t *packed);

/* After dfx_patch_read: the beats for which something rests on each cell. Returns the most here or nearby; if that is
 * 0, `held` is not written. */
uint8_t dfx_patch_read_held(const dfx_patch *patch, dfx_cell_rect rect, int16_t *held);

/* No offset in `rect` is higher. */
int32_t dfx_patch_crest(dfx_patch *patch, dfx_cell_rect rect);

/* Opens every tile that `rect` touches, and makes those that are missing. An error changes no cell. */
dfx_result dfx_patch_open(dfx_patch *patch, dfx_cell_rect rect);

/* Writes `part` of a plane of offsets over `rect`. Its tiles must be open. With `is_press`, those that change become
 * the newest. */
void dfx_patch_write(dfx_patch *patch, dfx_cell_rect rect, const int16_t *offsets, dfx_cell_rect part, bool is_press);

/* Holds, marks and packs the cells of `part` whose `contact` is not 0: it is their packing plus 1. Its tiles must be
 * open, and become the newest. */
void dfx_patch_touch(dfx_patch *patch, dfx_cell_rect rect, const int16_t *contact, dfx_cell_rect part, dfx_mark mark);

/* Notes cells that may stand too steep, to be looked at after `wait` beats. */
void dfx_patch_unsettle(dfx_patch *patch, dfx_cell_rect cells, uint8_t wait);

/* On the game's thread, in the order of the jobs, with room reserved for each visit. */
void dfx_patch_commit(const dfx_patch *patch);

#endif
