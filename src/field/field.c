/* A field's life and its clock. */
#include "core/floats.h"
#include "field/budget.h"
#include "field/slump.h"
#include "field/state.h"

#include <math.h>

static const double MEBIBYTE = 1024 * 1024;
static const double MAX_REFILL_CELLS = 50000; /* a second; the longest clock's snowfall then fits 64 bits */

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
    return dfx_buffer_fit(&field->scratch[stage], &field->services, count * item_size);
}

dfx_result dfx_field_locate_area(dfx_field *field, const double area[4], dfx_cell_rect *cells) {
    if (!area) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "an area is NULL. Pass four numbers for each.");
    }
    dfx_area located;
    DFX_TRY(dfx_terrain_locate_area(field, area, &located));
    int32_t first[2];
    int32_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        /* An edge that is meant to lie between two cells may miss by a rounding error. */
        double low = floor(located.low[axis] / field->material.cell_size + 1e-6);
        double high = ceil(located.high[axis] / field->material.cell_size - 1e-6);
        first[axis] = (int32_t)fmin(fmax(low, -DFX_MAX_CELL), DFX_MAX_CELL);
        end[axis] = (int32_t)fmax(fmin(high, DFX_MAX_CELL), first[axis] + 1);
    }
    *cells = (dfx_cell_rect){first[0], first[1], end[0] - first[0], end[1] - first[1]};
    return DFX_OK;
}

static dfx_result check_refill(dfx_services *services, const dfx_material *material, float refill) {
    return dfx_check_range(services, "refill", refill, 0, MAX_REFILL_CELLS * material->cell_size);
}

dfx_result dfx_read_settings(dfx_services *services, const dfx_field_settings *settings, dfx_material *material,
                             uint64_t *budget) {
    DFX_TRY(dfx_material_init(material, services, settings));
    DFX_TRY(check_refill(services, material, settings->refill));
    *budget = settings->memory_budget ? settings->memory_budget : (uint64_t)(256 * MEBIBYTE);
    return dfx_check_range(services, "memory_budget", (double)*budget, MEBIBYTE, 262144 * MEBIBYTE);
}

void dfx_field_build_up(dfx_field *field, double amount) {
    int16_t before = field->material.depth_steps;
    dfx_material_build_up(&field->material, amount);
    for (int preset = 0; preset < DFX_PRESETS; preset++) {
        if (field->terrain.materials[preset]) {
            dfx_material_build_up(field->terrain.materials[preset], amount);
        }
    }
    if (field->material.depth_steps != before) {
        dfx_terrain_note_change(field, DFX_NOWHERE);
    }
}

static dfx_result init_field(dfx_field *field, const dfx_field_settings *settings) {
    DFX_TRY(dfx_read_settings(&field->services, settings, &field->material, &field->budget));
    DFX_TRY(dfx_terrain_init(field, settings));
    field->refill = settings->refill / field->material.height_step;
    /* Half a step ahead, so that a round amount of snowfall does not hang on the last bit of the clock. */
    field->partial_snowfall = 0.5;
    field->tick = 1.0 / 60;
    field->store = dfx_store_create(&field->services);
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
    dfx_table_free(&field->sweeps.table, &services);
    dfx_jobs_release(&field->jobs, &services);
    dfx_link_forget(&field->link, &services);
    dfx_release(&services, field->link.packet.memory);
    dfx_terrain_release(field);
    for (int stage = 0; stage < DFX_SCRATCH_COUNT; stage++) {
        dfx_release(&services, field->scratch[stage].memory);
    }
    dfx_release(&services, field);
}

dfx_result dfx_field_advance(dfx_field *field, double seconds) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_store *store = field->store;
    DFX_TRY(dfx_check_range(&field->services, "seconds", seconds, 0, DFX_MAX_CLOCK - store->time));
    double before = store->time;
    field->tick = seconds > 1e-6 ? seconds : field->tick;
    store->time = fmin(before + seconds, DFX_MAX_CLOCK);
    double fallen = field->partial_snowfall + field->refill * seconds;
    dfx_store_snow(store, (uint64_t)fallen);
    field->partial_snowfall = fallen - floor(fallen);
    dfx_sweeps_advance(&field->sweeps, store->time);
    DFX_TRY(dfx_slump(field, before));
    return dfx_budget_tick(field);
}

dfx_result dfx_field_set_refill(dfx_field *field, float refill) {
    DFX_TRY(dfx_field_enter(field, __func__));
    DFX_TRY(check_refill(&field->services, &field->material, refill));
    field->refill = refill / field->material.height_step;
    return DFX_OK;
}

/* The last of the layer takes tracks with it as refill would, so that no rim is left standing on bare ground. */
dfx_result dfx_field_set_depth(dfx_field *field, float depth) {
    enum { THAW = 4 };
    DFX_TRY(dfx_field_enter(field, __func__));
    const dfx_material *material = &field->material;
    DFX_TRY(dfx_check_range(&field->services, "depth", depth, 0, (float)(DFX_MAX_OFFSET * material->height_step)));
    int32_t thin = dfx_steps_in_layer(material->cell_size, material->depth_setting) / THAW;
    int32_t before = dfx_min(material->depth_steps, thin);
    dfx_field_build_up(field, depth - material->depth_setting);
    if (material->depth_steps < before) {
        int32_t fallen = material->depth_steps > 1 ? THAW * (before - material->depth_steps) : DFX_MAX_OFFSET;
        dfx_store_snow(field->store, (uint64_t)fallen);
    }
    return DFX_OK;
}
