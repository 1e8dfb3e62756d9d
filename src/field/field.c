/* A field's life, its base, its clock and its origin. */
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

dfx_result dfx_field_locate(dfx_field *field, const char *name, const double position[3], double located[3]) {
    double reach = DFX_MAX_CELL * field->material.cell_size;
    for (int axis = 0; axis < 3; axis++) {
        located[axis] = position[axis] + field->origin[axis];
        if (!(fabs(located[axis]) <= reach)) {
            return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT,
                            "%s is (%g, %g, %g). Pass a place within %g of the field's first origin.", name,
                            position[0], position[1], position[2], reach);
        }
    }
    return DFX_OK;
}

static dfx_result set_refill(dfx_field *field, float refill) {
    DFX_TRY(dfx_check_range(&field->services, "refill", refill, 0, MAX_REFILL_CELLS * field->material.cell_size));
    field->refill = refill / field->material.height_step;
    return DFX_OK;
}

static dfx_result init_field(dfx_field *field, const dfx_field_settings *settings) {
    DFX_TRY(dfx_material_init(&field->material, &field->services, settings));
    DFX_TRY(set_refill(field, settings->refill));
    DFX_TRY(dfx_field_locate(field, "ground_height", (double[]){0, settings->ground_height, 0}, field->base.position));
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
    dfx_release(&services, field->base.memory);
    for (int stage = 0; stage < DFX_SCRATCH_COUNT; stage++) {
        dfx_release(&services, field->scratch[stage]);
    }
    dfx_release(&services, field);
}

static dfx_result replace_base(dfx_field *field, dfx_base *base, const char *name, const double position[3]) {
    dfx_result result = dfx_field_locate(field, name, position, base->position);
    dfx_release(&field->services, result == DFX_OK ? field->base.memory : base->memory);
    if (result == DFX_OK) {
        field->base = *base;
        field->base_revision++;
    }
    return result;
}

dfx_result dfx_field_set_plane(dfx_field *field, const double point[3], const float normal[3]) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!point || !normal) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "point or normal is NULL. Pass three numbers for each.");
    }
    dfx_base base;
    DFX_TRY(dfx_base_from_plane(&base, &field->services, normal));
    return replace_base(field, &base, "point", point);
}

dfx_result dfx_field_set_height_map(dfx_field *field, const dfx_height_map *map) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_height_map given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, map, dfx_height_map, holes));
    dfx_base base;
    DFX_TRY(dfx_base_from_height_map(&base, &field->services, &given));
    return replace_base(field, &base, "position", given.position);
}

dfx_result dfx_field_set_mesh(dfx_field *field, const dfx_ground_mesh *mesh) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_ground_mesh given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, mesh, dfx_ground_mesh, indices));
    dfx_base base;
    DFX_TRY(dfx_base_from_mesh(&base, &field->services, &given));
    return replace_base(field, &base, "position", given.position);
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

dfx_result dfx_field_shift_origin(dfx_field *field, const double shift[3]) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!shift) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "shift is NULL. Pass three numbers.");
    }
    double origin[3];
    DFX_TRY(dfx_field_locate(field, "shift", shift, origin));
    for (int axis = 0; axis < 3; axis++) {
        field->origin[axis] = origin[axis];
    }
    field->base_revision++;
    return DFX_OK;
}
