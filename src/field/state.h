/* The field's state, which its public functions share. */
#ifndef DFX_FIELD_STATE_H
#define DFX_FIELD_STATE_H

#include "core/arguments.h"
#include "field/jobs.h"
#include "field/link.h"
#include "field/material.h"
#include "field/sweeps.h"
#include "field/terrain.h"

#include <depthfx/field_memory.h>

/* Marks count quarter seconds in 32 bits. */
#define DFX_MAX_CLOCK 1e9
#define DFX_UNDER_ONE 0x1.fffffffffffffp-1

enum { DFX_REFUSALS = 256 };

typedef struct dfx_watch {
    uint32_t count;
    bool has_overrun;                     /* the budget, which has been logged */
    dfx_cell_rect areas[DFX_MAX_WATCHED]; /* whole tiles, of the lowest storey */
} dfx_watch;

/* Working memory, one block for each stage that can be under way at once. It only grows. */
typedef enum dfx_scratch {
    DFX_SCRATCH_ORDER,
    DFX_SCRATCH_HEIGHTS,
    DFX_SCRATCH_IMPRINT,
    DFX_SCRATCH_SMEAR,
    DFX_SCRATCH_COUNT
} dfx_scratch;

struct dfx_field {
    dfx_services services;
    dfx_store *store;
    dfx_space space;
    dfx_terrain terrain;
    uint64_t base_revision;
    dfx_sweeps sweeps;
    uint64_t budget;
    double origin[3];
    double refill;           /* height steps a second */
    double partial_snowfall; /* the fraction of a step that has fallen since the last whole one */
    double compacted;        /* a whole number of cells times height steps */
    uint64_t generation;
    uint64_t lost_tiles;
    dfx_watch watch;
    dfx_parcel_keeper keeper;
    void *keeper_user;
    dfx_displacement_listener listener;
    void *listener_user;
    double tick; /* the seconds of the last advance that had any; only the listener hears of it */
    dfx_link link;
    dfx_jobs jobs;
    dfx_buffer scratch[DFX_SCRATCH_COUNT];
    uint64_t refusals[DFX_REFUSALS]; /* hashes of those that have been logged */
    dfx_material material;
};

/* Starts a public function: names it for messages, and refuses a NULL field. */
dfx_result dfx_field_enter(dfx_field *field, const char *call);

/* NULL if there is no memory. What the block held is lost. */
void *dfx_field_scratch(dfx_field *field, dfx_scratch stage, size_t count, size_t item_size);

/* Checks the settings that a live field can change, and fills in a zeroed material. */
dfx_result dfx_read_settings(dfx_services *services, const dfx_field_settings *settings, dfx_material *material,
                             uint64_t *budget);

/* Sets the depth to its setting plus `amount`. */
void dfx_field_build_up(dfx_field *field, double amount);

/* Checks an area of the game's, and gives the cells of the lowest storey that it touches. */
dfx_result dfx_field_locate_area(dfx_field *field, const double area[4], dfx_cell_rect *cells);

/* Takes a position of the game's to field space, and checks that it lies within the grid. */
dfx_result dfx_field_locate(dfx_field *field, const char *name, const double position[3], double located[3]);
/* The same for a position of the base's, which no pose moves. */
dfx_result dfx_field_locate_unposed(dfx_field *field, const char *name, const double position[3], double located[3]);
/* The same for one in the field's own coordinates. */
dfx_result dfx_field_locate_own(dfx_field *field, const char *name, const double position[3], double located[3]);
/* The last step of each: adds the origin to `located`, which is `position` in the field's own coordinates. */
dfx_result dfx_field_check_reach(const dfx_field *field, dfx_services *services, const char *name,
                                 const double given[3], double located[3]);

#endif
