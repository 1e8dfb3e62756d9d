/* Loads, restarts and changes of settings. */
#include "field/history.h"

#include "field/budget.h"
#include "field/cover.h"
#include "field/resample.h"

#include <math.h>

static dfx_result too_large(dfx_services *services, uint64_t budget) {
    return DFX_FAIL(services, DFX_ERROR_LIMIT, "the tracks do not fit in %.0f bytes. Raise the field's memory_budget.",
                    (double)budget);
}

dfx_result dfx_history_add_tile(dfx_reader *in, dfx_history *history, const dfx_tile_record *record, uint64_t budget) {
    if (dfx_table_find(&history->store->tiles, record->x, record->z)) {
        return dfx_damaged(in, "a tile is out of place");
    }
    dfx_unit unit = 0;
    DFX_TRY(dfx_store_add(history->store, record, &unit));
    /* Only watched tracks can outgrow a budget. */
    bool fits = history->watch.count > 0 || dfx_store_track_bytes(history->store) <= budget;
    return fits ? DFX_OK : too_large(in->services, budget);
}

/* Replaces the history's store with a new one if the scales differ, and leaves the old one to the caller. */
static dfx_result rescale(dfx_history *history, dfx_scale scale, uint64_t budget) {
    const dfx_scale old = history->scale;
    if (dfx_scales_agree(history->store, old, scale)) {
        return DFX_OK;
    }
    dfx_store *made = NULL;
    DFX_TRY(dfx_resample(history->store, old, scale, budget + dfx_store_track_bytes(history->store), &made));
    history->store = made;
    double area = old.cell_size / scale.cell_size * (old.cell_size / scale.cell_size);
    history->compacted = fmin(floor(history->compacted * area * (old.height_step / scale.height_step) + 0.5), 1e30);
    for (uint32_t i = 0; i < history->watch.count; i++) {
        history->watch.areas[i] = dfx_whole_tiles(dfx_rescale_rect(history->watch.areas[i], old, scale));
    }
    return DFX_OK;
}

static dfx_result check_fit(const dfx_history *history, const dfx_material *material, uint64_t budget) {
    dfx_store *store = history->store;
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(history->origin[axis]) > DFX_MAX_CELL * material->cell_size) {
            return DFX_FAIL(store->services, DFX_ERROR_LIMIT,
                            "the origin has shifted too far for a cell_size of %g. Use a larger one.",
                            material->cell_size);
        }
    }
    return dfx_budget_victim(budget, store, &history->watch) ? too_large(store->services, budget) : DFX_OK;
}

/* The history is left with the field's old store. */
static void take_over(dfx_field *field, dfx_history *history) {
    dfx_store *old = field->store;
    dfx_store *store = history->store;
    if (store != old) {
        dfx_store_succeed(store, old);
        dfx_link_forget(&field->link, &field->services);
        field->generation++;
    }
    uint64_t most = dfx_budget_for_tracks(field->budget);
    store->most_bytes = store->most_bytes < most ? store->most_bytes : most;
    field->store = store;
    history->store = store != old ? old : NULL;
    field->watch = history->watch;
    field->partial_snowfall = history->partial_snowfall;
    field->compacted = history->compacted;
    memcpy(field->origin, history->origin, sizeof field->origin);
    dfx_field_build_up(field, history->built_up);
}

static dfx_history history_of(const dfx_field *field) {
    return (dfx_history){.scale = dfx_material_scale(&field->material),
                         .store = field->store,
                         .watch = field->watch,
                         .origin = {field->origin[0], field->origin[1], field->origin[2]},
                         .partial_snowfall = field->partial_snowfall,
                         .compacted = field->compacted};
}

dfx_result dfx_history_restart(dfx_field *field) {
    dfx_history history = history_of(field);
    history.store = dfx_store_create(&field->services);
    if (!history.store) {
        return DFX_ERROR_MEMORY;
    }
    history.store->time = field->store->time;
    history.store->snowfall = field->store->snowfall;
    history.compacted = 0;
    history.built_up = dfx_material_built_up(&field->material);
    take_over(field, &history);
    dfx_store_destroy(history.store);
    dfx_table_free(&field->sweeps.table, &field->services);
    return DFX_OK;
}

static dfx_result read_history(dfx_field *field, dfx_reader *in, dfx_history *history) {
    dfx_store *read = history->store;
    read->snowfall = field->store->snowfall;
    DFX_TRY(in->version == 1 ? dfx_read_save_version_1(in, field->budget, history)
                             : dfx_read_save(in, field->budget, history));
    if (in->failed || in->left > 0) {
        return dfx_damaged(in, "its parts do not add up");
    }
    DFX_TRY(rescale(history, dfx_material_scale(&field->material), field->budget));
    if (history->store != read) {
        dfx_store_destroy(read);
        dfx_table_free(&history->sweeps.table, &field->services);
    }
    return check_fit(history, &field->material, field->budget);
}

dfx_result dfx_field_load(dfx_field *field, const void *save, size_t size) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_reader in;
    DFX_TRY(dfx_open_frame(&in, &dfx_save_frame, &field->services, save, size));
    dfx_history history = history_of(field);
    history.store = dfx_store_create(&field->services);
    dfx_result result = history.store ? read_history(field, &in, &history) : DFX_ERROR_MEMORY;
    if (result == DFX_OK) {
        if (history.origin[0] != field->origin[0] || history.origin[1] != field->origin[1] ||
            history.origin[2] != field->origin[2]) {
            dfx_terrain_note_change(field, DFX_NOWHERE);
        }
        take_over(field, &history);
        dfx_sweeps old = field->sweeps;
        field->sweeps = history.sweeps;
        history.sweeps = old;
    }
    dfx_store_destroy(history.store);
    dfx_table_free(&history.sweeps.table, &field->services);
    return result;
}

static dfx_result change_settings(dfx_field *field, const dfx_field_settings *settings, dfx_material *material,
                                  dfx_history *history) {
    dfx_services *services = &field->services;
    if (settings->up != field->space.up ||
        dfx_max((int32_t)(settings->storeys & INT32_MAX), 1) != field->terrain.storeys) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "up or storeys differs from the field's. Pass those it was made with.");
    }
    uint64_t budget = 0;
    DFX_TRY(dfx_read_settings(services, settings, material, &budget));
    dfx_store_reap(field->store, UINT32_MAX);
    DFX_TRY(rescale(history, dfx_material_scale(material), budget));
    DFX_TRY(check_fit(history, material, budget));
    DFX_TRY(dfx_cover_reserve_materials(field));
    if (history->store != field->store) {
        dfx_table_free(&field->sweeps.table, services);
    }
    if (material->depth_setting == field->material.depth_setting) {
        history->built_up = dfx_material_built_up(&field->material);
    }
    field->material = *material;
    field->budget = budget;
    field->refill = settings->refill / material->height_step;
    take_over(field, history);
    dfx_cover_renew_materials(field);
    dfx_terrain_note_change(field, DFX_EVERYWHERE);
    return DFX_OK;
}

dfx_result dfx_field_change_settings(dfx_field *field, const dfx_field_settings *settings) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_field_settings given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, settings, dfx_field_settings, memory_budget));
    dfx_material *material = dfx_allocate(&field->services, 1, sizeof *material);
    dfx_history history = history_of(field);
    dfx_result result = material ? change_settings(field, &given, material, &history) : DFX_ERROR_MEMORY;
    dfx_store_destroy(history.store != field->store ? history.store : NULL);
    dfx_release(&field->services, material);
    return result;
}
