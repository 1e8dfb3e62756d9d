/* The public functions that change a field's base and cover, or read them on a grid. */
#include "field/cover.h"
#include "field/state.h"

#include <math.h>
#include <string.h>

enum { MAX_GRID_SIDE = 4096 };

dfx_result dfx_terrain_init(dfx_field *field, const dfx_field_settings *settings) {
    dfx_terrain *terrain = &field->terrain;
    DFX_TRY(dfx_space_init(&field->space, &field->services, settings->up));
    DFX_TRY(dfx_check_range(&field->services, "storeys", settings->storeys, 0, DFX_MAX_STOREYS));
    terrain->storeys = dfx_max((int32_t)settings->storeys, 1);
    terrain->is_default = true;
    dfx_base plane = {DFX_BASE_PLANE, .area = DFX_EVERYWHERE};
    DFX_TRY(dfx_field_locate_own(field, "ground_height", (double[]){0, settings->ground_height, 0}, plane.position));
    dfx_area changed = DFX_NOWHERE;
    return dfx_parts_put(&terrain->grounds, &field->services, 0, &plane, &changed);
}

void dfx_terrain_release(dfx_field *field) {
    dfx_parts_release(&field->terrain.grounds, &field->services);
    dfx_parts_release(&field->terrain.cover_maps, &field->services);
    for (int preset = 0; preset < DFX_PRESETS; preset++) {
        dfx_release(&field->services, field->terrain.materials[preset]);
    }
}

void dfx_terrain_describe(const dfx_field *field, dfx_field_info *info) {
    const dfx_terrain *terrain = &field->terrain;
    info->memory += terrain->grounds.bytes + terrain->cover_maps.bytes;
    for (int preset = 0; preset < DFX_PRESETS; preset++) {
        info->memory += terrain->materials[preset] ? sizeof(dfx_material) : 0;
    }
    info->up = field->space.up;
    info->terrain_parts = (uint32_t)(terrain->grounds.count + terrain->cover_maps.count);
    info->storeys = (uint32_t)terrain->storeys;
    info->varies = dfx_cover_varies(field);
    memcpy(info->axes, field->space.axes, sizeof info->axes);
    memcpy(info->pivot, field->space.pivot, sizeof info->pivot);
}

/* ---- Changes */

void dfx_terrain_note_change(dfx_field *field, dfx_area area) {
    uint64_t revision = ++field->base_revision;
    field->terrain.changes[revision % DFX_TERRAIN_LOG_LENGTH] = (dfx_terrain_change){revision, area};
}

dfx_result dfx_terrain_locate_area(dfx_field *field, const double given[4], dfx_area *area) {
    for (int axis = 0; axis < 2; axis++) {
        DFX_TRY(dfx_check_range(&field->services, "area's least", given[axis], -1e15, 1e15));
        DFX_TRY(dfx_check_range(&field->services, "area's most", given[axis + 2], given[axis], 1e15));
        area->low[axis] = given[axis] + field->origin[2 * axis];
        area->high[axis] = given[axis + 2] + field->origin[2 * axis];
    }
    return DFX_OK;
}

dfx_result dfx_field_refresh_terrain(dfx_field *field, const double area[4]) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_area changed = DFX_EVERYWHERE;
    if (area) {
        DFX_TRY(dfx_terrain_locate_area(field, area, &changed));
    }
    dfx_terrain_note_change(field, changed);
    return DFX_OK;
}

bool dfx_field_terrain_changed(dfx_field *field, uint64_t since, const double area[4]) {
    dfx_area asked = DFX_EVERYWHERE;
    if (dfx_field_enter(field, __func__) != DFX_OK ||
        (area && dfx_terrain_locate_area(field, area, &asked) != DFX_OK)) {
        return true;
    }
    /* Slopes and edges look aside. */
    double reach = (DFX_MAX_EDGE_CELLS + 2 * DFX_COVER_CELLS) * field->material.cell_size;
    for (int axis = 0; axis < 2; axis++) {
        asked.low[axis] -= reach;
        asked.high[axis] += reach;
    }
    for (uint64_t revision = field->base_revision; revision > since; revision--) {
        const dfx_terrain_change *change = &field->terrain.changes[revision % DFX_TERRAIN_LOG_LENGTH];
        if (change->revision != revision || dfx_areas_meet(change->area, asked)) {
            return true;
        }
    }
    return false;
}

/* ---- Parts */

/* Releases the base's memory if it fails. */
static dfx_result put_part(dfx_field *field, uint64_t number, dfx_base *base, const char *name,
                           const double position[3]) {
    dfx_terrain *terrain = &field->terrain;
    bool is_ground = base->kind != DFX_BASE_COVER_MAP;
    dfx_area changed = DFX_NOWHERE;
    dfx_result result = position ? dfx_field_locate_unposed(field, name, position, base->position) : DFX_OK;
    if (result == DFX_OK) {
        result = dfx_parts_put(is_ground ? &terrain->grounds : &terrain->cover_maps, &field->services, number, base,
                               &changed);
    }
    if (result != DFX_OK) {
        dfx_release(&field->services, base->memory);
        return result;
    }
    if (is_ground && terrain->is_default && number != 0) {
        dfx_parts_remove(&terrain->grounds, &field->services, 0, &changed);
    }
    terrain->is_default = terrain->is_default && !is_ground;
    dfx_terrain_note_change(field, changed);
    return DFX_OK;
}

dfx_result dfx_field_set_plane(dfx_field *field, const double point[3], const float normal[3]) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!point || !normal) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "point or normal is NULL. Pass three numbers for each.");
    }
    dfx_base base;
    DFX_TRY(dfx_base_from_plane(&base, &field->services, &field->space, normal));
    return put_part(field, 0, &base, "point", point);
}

dfx_result dfx_field_set_height_map(dfx_field *field, const dfx_height_map *map) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_height_map given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, map, dfx_height_map, holes));
    dfx_base base;
    DFX_TRY(dfx_base_from_height_map(&base, &field->services, &given));
    return put_part(field, given.part, &base, "position", given.position);
}

dfx_result dfx_field_set_mesh(dfx_field *field, const dfx_ground_mesh *mesh) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_ground_mesh given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, mesh, dfx_ground_mesh, indices));
    dfx_base base;
    DFX_TRY(dfx_base_from_mesh(&base, &field->services, &field->space, &given));
    /* A chunk of a level may well be all walls. */
    if (base.winding == 0 && given.part == 0) {
        dfx_release(&field->services, base.memory);
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT,
                        "every triangle stands upright, so nothing can lie on the mesh. If it is level, say which way "
                        "is up in dfx_field_settings.up.");
    }
    return put_part(field, given.part, &base, "position", given.position);
}

dfx_result dfx_field_set_height_source(dfx_field *field, const dfx_height_source *source) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_height_source given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, source, dfx_height_source, user));
    DFX_TRY(dfx_check_range(&field->services, "reserved", given.reserved, 0, 0));
    if (!given.callback) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "callback is NULL. Pass a function that gives heights.");
    }
    dfx_base base = {DFX_BASE_SOURCE, .position = {0, field->origin[1], 0}, .area = DFX_EVERYWHERE,
                     .callback = given.callback, .user = given.user};
    if (given.area[0] != 0 || given.area[1] != 0 || given.area[2] != 0 || given.area[3] != 0) {
        DFX_TRY(dfx_terrain_locate_area(field, given.area, &base.area));
    }
    return put_part(field, given.part, &base, NULL, NULL);
}

dfx_result dfx_field_edit_heights(dfx_field *field, const dfx_height_edit *edit) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_height_edit given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, edit, dfx_height_edit, holes));
    dfx_part *part = dfx_parts_find(&field->terrain.grounds, given.part);
    if (!part || part->base.kind != DFX_BASE_HEIGHT_MAP) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT,
                        "part %.0f is not a height map. Pass it to dfx_field_set_height_map first.",
                        (double)given.part);
    }
    DFX_TRY(dfx_base_edit(&part->base, &field->services, &given));
    const double first[2] = {given.first_column, given.first_row};
    const double counts[2] = {given.columns, given.rows};
    dfx_area changed;
    for (int axis = 0; axis < 2; axis++) {
        changed.low[axis] = part->base.position[2 * axis] + (first[axis] - 1) * part->base.spacing[axis];
        changed.high[axis] = changed.low[axis] + (counts[axis] + 1) * part->base.spacing[axis];
    }
    dfx_terrain_note_change(field, changed);
    return DFX_OK;
}

dfx_result dfx_field_remove_part(dfx_field *field, uint64_t part) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_area changed = DFX_NOWHERE;
    dfx_parts_remove(&field->terrain.grounds, &field->services, part, &changed);
    dfx_parts_remove(&field->terrain.cover_maps, &field->services, part, &changed);
    if (dfx_areas_meet(changed, DFX_EVERYWHERE)) {
        dfx_terrain_note_change(field, changed);
    }
    return DFX_OK;
}

/* ---- Cover */

dfx_result dfx_field_set_cover_map(dfx_field *field, const dfx_cover_map *map) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_cover_map given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, map, dfx_cover_map, mud));
    if (given.snow || given.sand || given.mud) {
        DFX_TRY(dfx_cover_make_materials(field));
    }
    dfx_base base;
    DFX_TRY(dfx_cover_copy_map(&base, &field->services, &given));
    return put_part(field, given.part, &base, "position", given.position);
}

/* The C library's tan differs between platforms in its last bit, which this rounds away. */
static float slope_at(double degrees) {
    return (float)(round(tan(degrees * (3.14159265358979323846 / 180)) * 1024) / 1024);
}

dfx_result dfx_field_set_cover(dfx_field *field, const dfx_cover_rules *rules) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_services *services = &field->services;
    dfx_cover_rules given = {0};
    if (rules) {
        DFX_TRY(DFX_READ_STRUCT(services, &given, rules, dfx_cover_rules, user));
    }
    DFX_TRY(dfx_check_enum(services, "flags", given.flags, DFX_COVER_BARE_UNDER_ROOFS, "dfx_cover_flag"));
    DFX_TRY(dfx_check_range(services, "steepest", given.steepest, given.steepest == 0 ? 0 : 10, 89));
    DFX_TRY(dfx_check_range(services, "edge_width", given.edge_width, 0,
                            (float)(DFX_MAX_EDGE_CELLS * field->material.cell_size)));
    if (given.flags & DFX_COVER_BARE_UNDER_ROOFS && field->terrain.storeys == 1) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "DFX_COVER_BARE_UNDER_ROOFS needs a storey for the roofs. Set dfx_field_settings.storeys to 2 "
                        "or more.");
    }
    if (given.callback) {
        DFX_TRY(dfx_cover_make_materials(field));
    }
    field->terrain.rules = given;
    field->terrain.slopes[0] = slope_at(given.steepest - 10.0);
    field->terrain.slopes[1] = slope_at(given.steepest);
    dfx_terrain_note_change(field, DFX_EVERYWHERE);
    return DFX_OK;
}

/* ---- Grids */

static dfx_result read_grid(dfx_field *field, const dfx_terrain_grid *grid, double level, const void *results,
                            dfx_probe *probe, int32_t *storey) {
    dfx_services *services = &field->services;
    dfx_terrain_grid given;
    DFX_TRY(DFX_READ_STRUCT(services, &given, grid, dfx_terrain_grid, spacing));
    DFX_TRY(dfx_check_range(services, "storey", given.storey, 0, field->terrain.storeys - 1));
    DFX_TRY(dfx_check_range(services, "columns", given.columns, 1, MAX_GRID_SIDE));
    DFX_TRY(dfx_check_range(services, "rows", given.rows, 1, MAX_GRID_SIDE));
    DFX_TRY(dfx_check_range(services, "spacing", given.spacing, 1e-9, 1e15));
    DFX_TRY(dfx_check_range(services, "first[0]", given.first[0], -1e15, 1e15));
    DFX_TRY(dfx_check_range(services, "first[1]", given.first[1], -1e15, 1e15));
    DFX_TRY(dfx_check_range(services, "level", level, -1e15, 1e15));
    if (!results) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "the array is NULL. Pass room for columns * rows results.");
    }
    const double *origin = field->origin;
    *probe = (dfx_probe){{given.first[0] + origin[0], level + origin[1], given.first[1] + origin[2]},
                         given.spacing,
                         (int32_t)given.columns,
                         (int32_t)given.rows};
    *storey = (int32_t)given.storey;
    return DFX_OK;
}

dfx_result dfx_field_read_cover(dfx_field *field, const dfx_terrain_grid *grid, dfx_cover *covers) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_probe probe;
    int32_t storey = 0;
    DFX_TRY(read_grid(field, grid, 0, covers, &probe, &storey));
    dfx_cover_read(field, storey, &probe, covers);
    return DFX_OK;
}

dfx_result dfx_field_read_heights(dfx_field *field, const dfx_terrain_grid *grid, double level, float *heights) {
    enum { RUN = 256 };
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_probe probe;
    int32_t storey = 0;
    DFX_TRY(read_grid(field, grid, level, heights, &probe, &storey));
    if (storey == 0) {
        dfx_terrain_probe(field, 0, &probe, heights);
        return DFX_OK;
    }
    for (int32_t z = 0; z < probe.rows; z++) {
        for (int32_t x = 0; x < probe.columns; x += RUN) {
            const dfx_probe run = dfx_probe_part(&probe, (dfx_cell_rect){x, z, dfx_min(RUN, probe.columns - x), 1});
            float all[DFX_MAX_STOREYS * RUN];
            dfx_terrain_probe_all(field, &run, all);
            memcpy(heights + z * probe.columns + x, all + storey * run.columns, (size_t)run.columns * sizeof *all);
        }
    }
    return DFX_OK;
}
