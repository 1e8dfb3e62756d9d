/* Tells the game what each press has moved. */
#include "field/cover.h"
#include "field/press.h"

#include <math.h>

dfx_result dfx_field_set_listener(dfx_field *field, dfx_displacement_listener listener, void *user) {
    DFX_TRY(dfx_field_enter(field, __func__));
    field->listener = listener;
    field->listener_user = user;
    return DFX_OK;
}

/* False where the storey only runs on over another, which is pressed too and reports for both. */
static bool find_place(const dfx_field *field, const dfx_cut *cut, double position[3]) {
    double cell = field->material.cell_size;
    int32_t storey = dfx_storey_of((int32_t)cut->center[1]);
    double place[3] = {cut->center[0] * cell, field->origin[1], (cut->center[1] - dfx_storey_shift(storey)) * cell};
    float grounds[DFX_MAX_STOREYS];
    dfx_terrain_probe_all(field, &(dfx_probe){{place[0], place[1], place[2]}, cell, 1, 1}, grounds);
    bool has_ground = storey < field->terrain.storeys && grounds[storey] < DFX_LEAST_NO_HEIGHT;
    double thickening[2];
    double thickness = dfx_cover_at(field, storey, place, thickening).thickness * field->material.depth;
    const double own[3] = {place[0] - field->origin[0], (has_ground ? grounds[storey] : 0) + thickness,
                           place[2] - field->origin[2]};
    dfx_space_world_point(&field->space, own, position);
    return has_ground || storey == 0;
}

void dfx_report_displacement(const dfx_field *field, const dfx_press *press) {
    const dfx_stroke *stroke = &press->stroke;
    const dfx_cut *cut = &press->cut;
    double unit = dfx_material_step_volume(&field->material);
    double seconds = stroke->seconds > 0 ? stroke->seconds : field->tick;
    dfx_displacement moved = {.size = sizeof moved,
                              .actor = stroke->actor,
                              .part = stroke->part,
                              .preset = press->material->preset,
                              .volume = (float)((double)cut->volume * unit),
                              .loose_volume = (float)((double)(cut->volume - press->compacted) * unit),
                              .depth = (float)(cut->deepest * field->material.height_step),
                              .radius = (float)(cut->radius * field->material.cell_size),
                              .seconds = (float)seconds,
                              .age = (float)stroke->age};
    if (!find_place(field, cut, moved.position)) {
        return;
    }
    double travel[3];
    for (int axis = 0; axis < 3; axis++) {
        travel[axis] = stroke->motion[axis] * field->material.cell_size;
    }
    travel[1] = travel[0] == 0 && travel[1] == 0 && travel[2] == 0 ? -moved.depth : travel[1];
    dfx_space_world_direction(&field->space, travel, travel);
    for (int axis = 0; axis < 3; axis++) {
        moved.velocity[axis] = (float)(travel[axis] / seconds);
    }
    field->listener(field->listener_user, &moved);
}
