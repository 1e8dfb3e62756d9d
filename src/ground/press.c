#include "ground/press.h"

#include "ground/budget.h"
#include "ground/patch.h"
#include "ground/rim.h"
#include "ground/slump.h"

#include <math.h>

/* A press that changes more cells than this is a groove, whose slump waits for that of footprints. */
enum { MAX_PRINT_CELLS = 1200 };

/* Replaces the surface's offsets with contact, as dfx_patch_touch takes it. True if anything is to be pushed down. */
static bool find_contact(const dfx_material *material, const dfx_target *target, int16_t *restrict surface) {
    const int16_t *restrict offsets = target->offsets;
    int16_t slack = (int16_t)(material->cell_steps / 8);
    /* Packing rises fast at first: it is half complete when an eighth of the layer is pressed. */
    float knee = (float)material->depth_steps / 6;
    float hardest = material->firmness * UINT8_MAX * (7.0f / 6);
    int16_t deepest_bite = 0;
    for (int32_t i = 0; i < dfx_rect_area(target->rect); i++) {
        float dent = (float)-dfx_min16(offsets[i], 0);
        int16_t packing = (int16_t)(hardest * dent / (dent + knee) + 1.5f);
        int16_t bite = (int16_t)(surface[i] - dfx_min16(offsets[i], DFX_MAX_OFFSET + 700));
        deepest_bite = dfx_max16(deepest_bite, bite);
        surface[i] = (int16_t)(bite >= -slack ? packing : 0);
    }
    return deepest_bite > 0;
}

/* A tile that is pressed again goes to the head of its queue. */
static void requeue(dfx_store *store, dfx_rect changed) {
    dfx_queue queue = dfx_rect_area(changed) > MAX_PRINT_CELLS ? DFX_QUEUE_GROOVES : DFX_QUEUE_PRINTS;
    for (dfx_span span = {.whole = changed}; dfx_span_next(&span);) {
        dfx_stored_tile *tile = dfx_store_find(store, span.x, span.z);
        dfx_rect unsettled = dfx_rect_join(tile->unsettled, span.part);
        dfx_store_settle(store, tile);
        dfx_store_unsettle(store, tile, unsettled, queue);
    }
}

static dfx_result displace(dfx_field *field, const dfx_target *target, dfx_rect touched, const dfx_stroke *stroke) {
    dfx_store *store = field->store;
    dfx_displacement result;
    DFX_TRY(dfx_displace(field, target, touched, stroke->motion, &result));
    DFX_TRY(dfx_store_open(store, dfx_rect_join(result.changed, touched)));
    dfx_patch_write(store, result.rect, result.offsets, result.changed);
    field->compacted += result.compacted;
    if (field->material.slumps) {
        requeue(store, result.changed);
    }
    return DFX_OK;
}

dfx_result dfx_press_imprint(dfx_field *field, const dfx_imprint *imprint, const dfx_stroke *stroke) {
    dfx_store *store = field->store;
    double age = fmin(stroke->age, store->time);
    dfx_target target;
    DFX_TRY(dfx_imprint_target(field, imprint, (int16_t)fmin(age * field->refill + 0.5, DFX_MAX_OFFSET), &target));

    int16_t *contact = target.spare[0];
    dfx_patch_read(store, target.rect, contact, NULL);
    bool bites = find_contact(&field->material, &target, contact);
    dfx_rect touched = dfx_plane_bounds(contact, target.rect);
    if (dfx_rect_empty(touched)) {
        return DFX_OK;
    }
    DFX_TRY(bites ? displace(field, &target, touched, stroke) : dfx_store_open(store, touched));
    dfx_mark mark = {stroke->actor, (uint32_t)((store->time - age) * DFX_MARKS_A_SECOND + 0.5)};
    dfx_patch_touch(store, target.rect, contact, touched, mark);
    return dfx_budget_keep(store);
}
