/* The field's state, which its public functions share. */
#ifndef DFX_FIELD_STATE_H
#define DFX_FIELD_STATE_H

#include "core/arguments.h"
#include "field/material.h"
#include "field/store.h"
#include "field/sweeps.h"
#include "field/terrain.h"

/* Marks count quarter seconds in 32 bits. */
#define DFX_MAX_CLOCK 1e9

/* Working memory, one block for each stage that can be under way at once. It only grows. */
typedef enum dfx_scratch {
    DFX_SCRATCH_ORDER,
    DFX_SCRATCH_HEIGHTS,
    DFX_SCRATCH_IMPRINT,
    DFX_SCRATCH_SMEAR,
    DFX_SCRATCH_TARGET,
    DFX_SCRATCH_PATCH,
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
    void *scratch[DFX_SCRATCH_COUNT];
    size_t scratch_bytes[DFX_SCRATCH_COUNT];
    dfx_material material;
};

/* Starts a public function: names it for messages, and refuses a NULL field. */
dfx_result dfx_field_enter(dfx_field *field, const char *call);

/* NULL if there is no memory. What the block held is lost. */
void *dfx_field_scratch(dfx_field *field, dfx_scratch stage, size_t count, size_t item_size);

/* Takes a position of the game's to field space, and checks that it lies within the grid. */
dfx_result dfx_field_locate(dfx_field *field, const char *name, const double position[3], double located[3]);
/* The same for a position of the base's, which no pose moves. */
dfx_result dfx_field_locate_unposed(dfx_field *field, const char *name, const double position[3], double located[3]);
/* The same for one in the field's own coordinates. */
dfx_result dfx_field_locate_own(dfx_field *field, const char *name, const double position[3], double located[3]);

#endif
