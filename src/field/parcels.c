#include "field/parcels.h"

#include "field/budget.h"
#include "field/resample.h"

#include <math.h>

static const dfx_frame_kind PARCEL = {"DFXPARCL", 1, "parcel", "the field's keeper was given"};

dfx_result dfx_field_set_keeper(dfx_field *field, dfx_parcel_keeper keeper, void *user) {
    DFX_TRY(dfx_field_enter(field, __func__));
    field->keeper = keeper;
    field->keeper_user = user;
    return DFX_OK;
}

bool dfx_parcel_offer(dfx_field *field, const dfx_stored_tile *tile) {
    if (!field->keeper) {
        return false;
    }
    uint8_t bytes[DFX_MAX_CODE_BYTES + 128];
    dfx_writer out = {bytes, sizeof bytes, 0};
    dfx_begin_frame(&out, &PARCEL);
    dfx_put_scale(&out, dfx_material_scale(&field->material));
    dfx_put_varying(&out, field->store->snowfall);
    dfx_put_tile(&out, field->store, tile);
    size_t size = 0;
    dfx_end_frame(&out, &PARCEL, &field->services, &size);

    dfx_cell_rect cells = dfx_cell_rect_without_storey(dfx_cell_rect_of_tile(tile->entry.key[0], tile->entry.key[1]));
    double cell = field->material.cell_size;
    const dfx_parcel parcel = {sizeof parcel,
                               (uint32_t)size,
                               bytes,
                               {(cells.x + DFX_TILE_CELLS / 2.0) * cell - field->origin[0],
                                (cells.z + DFX_TILE_CELLS / 2.0) * cell - field->origin[2]}};
    return field->keeper(field->keeper_user, &parcel);
}

/* The deeper dent stays, or where neither has one the higher rim. */
static void overlay(dfx_cells *cells, const dfx_cells *returned) {
    for (int i = 0; i < DFX_TILE_AREA; i++) {
        int16_t offset = returned->offsets[i];
        if (offset < 0 ? offset < cells->offsets[i] : cells->offsets[i] >= 0 && offset > cells->offsets[i]) {
            cells->offsets[i] = offset;
            cells->packed[i] = returned->packed[i];
            cells->marked[i] = dfx_cells_mark(cells, returned->marks[returned->marked[i]]);
        }
    }
}

static dfx_result overlay_store(dfx_store *store, const dfx_store *returned) {
    for (dfx_unit unit = returned->tiles.oldest; unit; unit = dfx_table_at(&returned->tiles, unit)->newer) {
        const dfx_stored_tile *tile = dfx_store_tile(returned, unit);
        dfx_cells old;
        dfx_cells cells;
        dfx_store_read(returned, tile, &old);
        dfx_store_read_at(store, tile->entry.key[0], tile->entry.key[1], &cells);
        overlay(&cells, &old);
        DFX_TRY(dfx_store_put_newest(store, tile->entry.key[0], tile->entry.key[1], &cells, dfx_moment(store->time)));
    }
    return DFX_OK;
}

static dfx_result unwrap(dfx_field *field, dfx_reader *in, dfx_store *store) {
    dfx_scale own = dfx_material_scale(&field->material);
    dfx_scale scale = dfx_get_scale(in);
    uint64_t snowfall = dfx_get_varying(in, DFX_MAX_SNOWFALL);
    dfx_tile_record record;
    DFX_TRY(dfx_get_tile(in, &record));
    if (in->left > 0) {
        return dfx_damaged(in, "its parts do not add up");
    }
    dfx_unit unit = 0;
    DFX_TRY(dfx_store_add(store, &record, &unit));
    double since = (double)field->store->snowfall * (own.height_step / scale.height_step) - (double)snowfall;
    dfx_store_snow(store, (uint64_t)fmin(fmax(since + 0.5, 0), DFX_MAX_OFFSET));
    if (dfx_scales_agree(store, scale, own)) {
        return overlay_store(field->store, store);
    }
    dfx_store *resampled = NULL;
    DFX_TRY(dfx_resample(store, scale, own, field->budget, &resampled));
    dfx_result result = overlay_store(field->store, resampled);
    dfx_store_destroy(resampled);
    return result;
}

dfx_result dfx_field_return_parcel(dfx_field *field, const void *bytes, size_t byte_count) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_reader in;
    DFX_TRY(dfx_open_frame(&in, &PARCEL, &field->services, bytes, byte_count));
    dfx_store *store = dfx_store_create(&field->services);
    dfx_result result = store ? unwrap(field, &in, store) : DFX_ERROR_MEMORY;
    dfx_store_destroy(store);
    return result == DFX_OK ? dfx_budget_keep(field) : result;
}
