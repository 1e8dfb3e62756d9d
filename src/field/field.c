/* A field's life and its clock. */
#include "field/budget.h"
#include "field/slump.h"
#include "field/state.h"

#include <math.h>

static const double MEBIBYTE = 1024 * 1024;
static const double MAX_REFILL_CELLS = 50000; /* a second; the longest clock's snowfall then fits 64 bits */
static const double FADE_LAYERS = 4;          /* a second: how fast the oldest tile fades near the budget */

dfx_result dfx_field_enter(dfx_field *field, const char *call) {
    if (!field) {
        dfx_services services;
        dfx_services_init(&services, NULL, call);
        return DFX_FAIL(&services, DFX_ERROR_ARGUMENT, "the field is NULL. Pass one from dfx_field_create.");
    }
    field->services.call = call;
    return DFX_OK;
}

void *dfx_field_scratch(dfx_field *field, dfx_scratch stage, size_t count, size_t item_size) {
    void *memory =
        dfx_reserve(&field->services, field->scratch[stage], &field->scratch_bytes[stage], count * item_size, 1);
    if (memory) {
        field->scratch[stage] = memory;
    }
    return memory;
}

static dfx_result set_refill(dfx_field *field, float refill) {
    DFX_TRY(dfx_check_range(&field->services, "refill", refill, 0, MAX_REFILL_CELLS * field->material.cell_size));
    field->refill = refill / field->material.height_step;
    return DFX_OK;
}

static dfx_result init_field(dfx_field *field, const dfx_field_settings *settings) {
    DFX_TRY(dfx_material_init(&field->material, &field->services, settings));
    DFX_TRY(set_refill(field, settings->refill));
    DFX_TRY(dfx_terrain_init(field, settings));
    field->budget = settings->memory_budget ? settings->memory_budget : (uint64_t)(64 * MEBIBYTE);
    DFX_TRY(dfx_check_range(&field->services, "memory_budget", (double)field->budget, MEBIBYTE, 262144 * MEBIBYTE));
    /* Half a step ahead, so that a round amount of snowfall does not hang on the last bit of the clock. */
    field->partial_snowfall = 0.5;
    field->store = dfx_store_create(&field->services, field->budget);
    return field->store ? DFX_OK : DFX_ERROR_MEMORY;
}

dfx_result dfx_field_create(const dfx_field_settings *settings, const dfx_host *host, dfx_field **field) {
    if (field) {
        *field = NULL;
    }
    dfx_services services;
    DFX_TRY(dfx_services_init(&services, host, __func__));
    if (!field) {
        return DFX_FAIL(&services, DFX_ERROR_ARGUMENT, "field is NULL. Pass the address of a dfx_field pointer.");
    }
    dfx_field_settings given = {0};
    if (settings) {
        DFX_TRY(DFX_READ_STRUCT(&services, &given, settings, dfx_field_settings, memory_budget));
    }
    dfx_field *made = dfx_allocate(&services, 1, sizeof *made);
    if (!made) {
        return DFX_ERROR_MEMORY;
    }
    made->services = services;
    dfx_result result = init_field(made, &given);
    if (result == DFX_OK) {
        *field = made;
    } else {
        dfx_field_destroy(made);
    }
    return result;
}

void dfx_field_destroy(dfx_field *field) {
    if (!field) {
        return;
    }
    dfx_services services = field->services;
    dfx_store_destroy(field->store);
    dfx_sweeps_clear(&field->sweeps, &services);
    dfx_terrain_release(field);
    for (int stage = 0; stage < DFX_SCRATCH_COUNT; stage++) {
        dfx_release(&services, field->scratch[stage]);
    }
    dfx_release(&services, field);
}

dfx_result dfx_field_advance(dfx_field *field, double seconds) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_store *store = field->store;
    DFX_TRY(dfx_check_range(&field->services, "seconds", seconds, 0, DFX_MAX_CLOCK - store->time));
    double before = store->time;
    store->time = fmin(before + seconds, DFX_MAX_CLOCK);
    double fallen = field->partial_snowfall + field->refill * seconds;
    store->snowfall += (uint64_t)fallen;
    field->partial_snowfall = fallen - floor(fallen);
    dfx_sweeps_advance(&field->sweeps, store->time);
    DFX_TRY(dfx_slump(field, before));
    double fade = ceil(seconds * FADE_LAYERS * field->material.depth_steps);
    return dfx_budget_tick(store, (int32_t)fmin(fade, DFX_MAX_OFFSET));
}

dfx_result dfx_field_set_refill(dfx_field *field, float refill) {
    DFX_TRY(dfx_field_enter(field, __func__));
    return set_refill(field, refill);
}
