#include "field/press.h"

#include "field/cover.h"
#include "field/rim.h"
#include "field/slump.h"

#include <math.h>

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

static dfx_result displace(const dfx_field *field, dfx_patch *patch, const dfx_target *target, dfx_cell_rect touched,
                           dfx_cell_rect bitten, dfx_press *press) {
    dfx_rim rim;
    dfx_cut cut = {0};
    DFX_TRY(dfx_displace(patch, press, target, bitten, field->listener ? &cut : NULL, &rim));
    DFX_TRY(dfx_patch_open(patch, dfx_cell_rect_unite(rim.changed, touched)));
    dfx_patch_write(patch, rim.rect, rim.offsets, rim.changed, true);
    press->compacted = rim.compacted;
    press->cut = cut;
    /* A footfall then needs one look, after it has lifted, and not one before as well. */
    if (press->material->slumps) {
        dfx_cell_rect walls = dfx_cell_rect_grow(bitten, 1);
        bool rim_stands = rim.relief <= dfx_slump_safe_relief(press->material);
        dfx_patch_unsettle(patch, rim_stands ? walls : dfx_cell_rect_unite(walls, rim.changed), DFX_HOLD_BEATS);
    }
    return DFX_OK;
}

dfx_result dfx_press_run(const dfx_field *field, dfx_patch *patch, const dfx_imprint *imprint, dfx_press *press) {
    double time = field->store->time;
    double age = fmin(press->stroke.age, time);
    dfx_cover_thin(field, imprint);
    dfx_target target =
        dfx_imprint_target(press->material, patch, imprint, (int16_t)fmin(age * field->refill + 0.5, DFX_MAX_OFFSET));

    int16_t *contact = target.spare[0];
    DFX_TRY(dfx_patch_read(patch, target.rect, contact, NULL));
    find_contact(press->material, &target, contact, target.spare[1]);
    dfx_cell_rect touched = dfx_plane_bounds(contact, target.rect);
    if (dfx_cell_rect_is_empty(touched)) {
        return DFX_OK;
    }
    dfx_cell_rect bitten = dfx_plane_bounds(target.spare[1], target.rect);
    DFX_TRY(dfx_cell_rect_is_empty(bitten) ? dfx_patch_open(patch, touched)
                                           : displace(field, patch, &target, touched, bitten, press));
    dfx_patch_touch(patch, target.rect, contact, touched, (dfx_mark){press->stroke.actor, dfx_moment(time - age)});
    return DFX_OK;
}

static void commit(dfx_field *field, const void *data) {
    const dfx_press *press = data;
    field->compacted += (double)press->compacted;
    if (press->cut.volume > 0) {
        dfx_report_displacement(field, press);
    }
}

dfx_job dfx_press_plan(const dfx_field *field, dfx_press *press, dfx_cell_rect rect) {
    dfx_cell_rect target = dfx_cell_rect_grow(rect, DFX_SHOULDER_CELLS);
    press->material = dfx_cover_material(field, rect);
    press->most_rim_cells = dfx_rim_most_cells(press->material, target, press->stroke.motion);
    dfx_cell_rect reach = dfx_cell_rect_grow(target, press->most_rim_cells);
    size_t cells =
        DFX_TARGET_PLANES * (size_t)dfx_cell_rect_area(target) + DFX_RIM_PLANES * (size_t)dfx_cell_rect_area(reach);
    return (dfx_job){.commit = commit, .reach = reach, .scratch_bytes = cells * sizeof(int16_t) + 32};
}

typedef struct imprint_job {
    dfx_press press;
    const dfx_imprint *imprint;
} imprint_job;

static dfx_result run_imprint(const dfx_field *field, dfx_patch *patch, void *data) {
    imprint_job *job = data;
    return dfx_press_run(field, patch, job->imprint, &job->press);
}

dfx_result dfx_press_imprint(dfx_field *field, const dfx_imprint *imprint, const dfx_stroke *stroke) {
    imprint_job data = {.press.stroke = *stroke, .imprint = imprint};
    dfx_job job = dfx_press_plan(field, &data.press, imprint->rect);
    job.run = run_imprint;
    return dfx_jobs_run(field, &job, &data);
}

/* ---- Refusals */

static void log_nothing(void *user, dfx_result result, const char *message) {
    (void)user;
    (void)result;
    (void)message;
}

void dfx_press_begin_checks(dfx_services *checks) {
    checks->host = (dfx_host){.log = log_nothing};
    checks->call = "";
    checks->first_error = DFX_OK;
    checks->message[0] = 0;
}

void dfx_press_refuse(dfx_field *field, const dfx_services *checks, const char *what, uint32_t actor) {
    const char *cause = checks->message + strlen("depthfx: : ");
    /* Its first word names the member at fault. The rest has numbers, which may change on every tick. */
    uint64_t key = dfx_hash(actor);
    for (const char *letter = cause; *letter && *letter != ' '; letter++) {
        key = dfx_hash(key + (uint8_t)*letter);
    }
    uint64_t *logged = field->refusals + key % (DFX_REFUSALS / 4) * 4;
    if (logged[0] != key && logged[1] != key && logged[2] != key && logged[3] != key) {
        memmove(logged + 1, logged, 3 * sizeof *logged);
        logged[0] = key;
        dfx_report(&field->services, checks->first_error, "a %s of actor %u is left out: %s", what, (unsigned)actor,
                   cause);
    }
}
