/* What a GPU must hold to show a field, on any graphics API: an atlas of pages, a page table and a few constants.
 *
 * Each level of detail has cells twice as wide as the last, and a window of pages round the view's centre. Only pages
 * with tracks take a slot of the atlas. Each remembers the snowfall at its upload and the shader subtracts the rest,
 * so weather changes nothing here. When the atlas is full the windows shrink, and coarser levels show sooner.
 * shaders/include/depthfx/ground_lookup.glsl reads all this. */
#ifndef DFX_GROUND_CACHE_H
#define DFX_GROUND_CACHE_H

#include "core/services.h"
#include "ground/layer_map.h"
#include "ground/page.h"

enum {
    DFX_CACHE_LEVELS = 6,
    DFX_TABLE_SIDE = 64, /* a level's square of the table, which its window wraps round; level 0 has the first rows */
    DFX_ATLAS_COLUMNS = 32,  /* slots in a row */
    DFX_NOISE_PERIOD = 1000, /* cells after which the shaders' noise repeats */
    DFX_CACHE_VECTORS = 9,
    DFX_MOST_REACH = DFX_TABLE_SIDE / 2 - 1,
    DFX_LEAST_REACH = 4,    /* all levels' windows together then fit the smallest atlas */
    DFX_UPDATE_WORK = 36000 /* see cache_fill.c */
};

/* When a page that differs from the GPU's is to be sent. */
typedef enum dfx_due { DFX_NOT_DUE, DFX_DUE_IN_TURN, DFX_DUE_WHEN_FILLED, DFX_DUE_NOW } dfx_due;

/* An RGBA32F texel of the table. All but `slot` are snowfalls, counted from the cache's epoch. */
typedef struct dfx_table_entry {
    float slot;       /* 0 for untouched ground: that slot holds the noise */
    float stamp;      /* at the page's upload */
    float rims_until; /* when this page and the eight round it will have no rim left */
    float flat_from;  /* and when they will have nothing left */
} dfx_table_entry;

typedef struct dfx_cache_slot {
    dfx_page_texels *texels; /* kept when the slot is free */
    int32_t level;           /* -1 when it is free */
    int32_t x, z;            /* in pages */
    uint64_t snowfall;       /* that `texels` has been brought up to */
    float rims_until, flat_from;
    uint8_t due; /* a dfx_due */
    bool changed;
    bool is_stale; /* of a page of the layer map, whose `texels` are its half floats */
} dfx_cache_slot;

typedef struct dfx_cache_page {
    uint16_t slot;    /* which the table learns of once it is sent */
    uint16_t lacking; /* a bit for each square of tiles that it has yet to be given */
} dfx_cache_page;

/* Each storey has DFX_CACHE_LEVELS of these, one after another. */
typedef struct dfx_cache_level {
    dfx_rect window;
    dfx_rect changed; /* the entries of its square to upload */
    bool may_lack;
    bool may_be_wrong; /* a page that lacks tiles may also hold some that are gone */
    dfx_cache_page pages[DFX_TABLE_SIDE][DFX_TABLE_SIDE];
} dfx_cache_level;

/* After an update a back end reads `rows`, `level_count`, `slots[].changed`, `levels[].changed`, `table` and
 * `constants`, uploads, and calls dfx_cache_uploaded. */
struct dfx_cache {
    dfx_services *services;
    dfx_field *field;
    dfx_field_info info;
    int32_t rows, max_rows; /* of slots; when the atlas grows, every slot in use is marked as changed */
    int32_t used;           /* by tracks */
    int32_t changed;        /* at least as many as the slots that are marked */
    int32_t search_start;   /* no slot before it is free */
    int32_t reach;          /* pages from a window's middle one to its last */
    int32_t turn;           /* the coarse level whose changes were sent last */
    int32_t end;            /* no slot from it on has ever been used */
    int32_t due;            /* at least as many as the slots that are */
    int32_t next_published; /* where the search for those starts, so that none waits for ever */
    int32_t level_count;
    int64_t work_left;        /* in this update */
    uint64_t revision;        /* of the field, whose changes up to it level 0 has copied or noted */
    uint64_t coarse_revision; /* the same for the coarser levels, which lag by up to a round of turns */
    uint64_t epoch;
    dfx_cache_slot *slots;
    dfx_layer_map map;
    dfx_cache_level *levels;
    dfx_table_entry (*table)[DFX_TABLE_SIDE][DFX_TABLE_SIDE]; /* a square for each level */
    /* 0: the place of shaders' zero, cells a unit, cells a height step. 1: the centre's place, the reach of level 0,
     * the snowfall. 2: the anchor in pages, and in the noise. 3: the depth in cells, the preset's shares of sand and
     * mud, the storeys. 4: the layer map's zero height, the highest rim, nothing, the depth. 5 to 7: rows of the
     * rotation from shaders' positions to the field's axes. 8: the layer map's first slot or 0, its reach, and the
     * anchor in it. */
    float constants[DFX_CACHE_VECTORS][4];
};

/* Takes zeroed memory. The atlas will not grow past `max_height` texels, which is at least 1024. */
dfx_result dfx_cache_init(dfx_cache *cache, dfx_services *services, dfx_field *field, int32_t max_height);
void dfx_cache_release(dfx_cache *cache);

/* `center` and shaders' positions count from `origin`, all in the world's axes. Unless `complete`, it does a bounded
 * amount of work, nearest first, and changes to the coarser levels are sent in turn, one level an update. */
dfx_result dfx_cache_update(dfx_cache *cache, const double origin[3], const float center[3], bool complete);

/* Where a slot lies in the RGBA16F atlas, and its texels. */
dfx_rect dfx_cache_slot_rect(int32_t slot);
void dfx_cache_encode(const dfx_cache *cache, int32_t slot, uint16_t *halves);

/* Whether the last update left nothing undone. */
bool dfx_cache_is_complete(const dfx_cache *cache);
bool dfx_cache_has_changes(const dfx_cache *cache);
void dfx_cache_uploaded(dfx_cache *cache);

#endif
