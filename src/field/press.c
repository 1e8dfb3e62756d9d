#include "field/press.h"

#include "field/budget.h"
#include "field/patch.h"
#include "field/rim.h"
#include "field/slump.h"

#include <math.h>

/* A press that is larger or faster than this makes a groove, whose slump waits for that of footprints. */
enum { MAX_PRINT_CELLS = 1200, MAX_PRINT_MOTION = 8 };

/* Replaces the surface's offsets with contact, as dfx_patch_touch takes it, and finds what is to be pushed down. */
static void find_contact(const dfx_material *material, const dfx_target *target, int16_t *restrict surface,
                         int16_t *restrict bites) {
    const int16_t *restrict offsets = target->offsets;
    int16_t slack = (int16_t)dfx_min((int32_t)material->cell_steps / 8, material->depth_steps / 16);
    int16_t contact = (int16_t)(material->max_packed + 1);
    for (int32_t i = 0; i < dfx_cell_rect_area(target->rect); i++) {
        bites[i] = (int16_t)(surface[i] > offsets[i]);
        surface[i] = (int16_t)((int16_t)(surface[i] + slack) >= offsets[i] ? contact : 0);
    }
}

/* A tile that is pressed again goes to the head of its queue. */
static void requeue(dfx_store *store, dfx_cell_rect changed, const dfx_stroke *stroke) {
    bool fast = fabs(stroke->motion[0]) + fabs(stroke->motion[2]) > MAX_PRINT_MOTION;
    dfx_queue queue = fast || dfx_cell_rect_area(changed) > MAX_PRINT_CELLS ? DFX_QUEUE_GROOVES : DFX_QUEUE_PRINTS;
    for (dfx_span span = {.whole = changed}; dfx_span_next(&span);) {
        dfx_stored_tile *tile = dfx_store_find(store, span.x, span.z);
        dfx_cell_rect unsettled = dfx_cell_rect_unite(tile->unsettled, span.part);
        dfx_store_settle(store, tile);
        dfx_store_unsettle(store, tile, unsettled, queue);
    }
}

static dfx_result displace(dfx_field *field, const dfx_target *target, dfx_cell_rect touched, dfx_cell_rect bitten,
                           const dfx_stroke *stroke) {
    dfx_store *store = field->store;
    dfx_displacement result;
    DFX_TRY(dfx_displace(field, target, bitten, stroke->motion, &result));
    DFX_TRY(dfx_store_open(store, dfx_cell_rect_unite(result.changed, touched)));
    dfx_patch_write(store, result.rect, result.offsets, result.changed);
    field->compacted += (double)result.compacted;
    if (field->material.slumps) {
        requeue(store, result.changed, stroke);
    }
    return DFX_OK;
}

dfx_result dfx_press_imprint(dfx_field *field, const dfx_imprint *imprint, const dfx_stroke *stroke) {
    dfx_store *store = field->store;
    double age = fmin(stroke->age, store->time);
    dfx_target target;
    DFX_TRY(dfx_imprint_target(field, imprint, (int16_t)fmin(age * field->refill + 0.5, DFX_MAX_OFFSET), &target));

    int16_t *contact = target.spare[0];
    DFX_TRY(dfx_patch_read(store, target.rect, contact, NULL));
    find_contact(&field->material, &target, contact, target.spare[1]);
    dfx_cell_rect touched = dfx_plane_bounds(contact, target.rect);
    if (dfx_cell_rect_is_empty(touched)) {
        return dfx_budget_keep(store);
    }
    dfx_cell_rect bitten = dfx_plane_bounds(target.spare[1], target.rect);
    DFX_TRY(dfx_cell_rect_is_empty(bitten) ? dfx_store_open(store, touched)
                                           : displace(field, &target, touched, bitten, stroke));
    dfx_mark mark = {stroke->actor, (uint32_t)((store->time - age) * DFX_MARKS_A_SECOND + 0.5)};
    dfx_patch_touch(store, target.rect, contact, touched, mark);
    return dfx_budget_keep(store);
}
