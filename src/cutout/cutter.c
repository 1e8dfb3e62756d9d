#include "cutout/cutter.h"

#include "cutout/subjects.h"

#include <math.h>

static const float SECONDS_BETWEEN_PROBES = 0.05f;
static const float HIGHLIGHT_LASTS = 0.25f; /* seconds for which its measurement is believed */

static dfx_hole *find_hole(dfx_cut_view *state, uint32_t id) {
    for (int i = 0; i < DFX_MAX_CUTOUTS; i++) {
        if (state->holes[i].subject.id == id) {
            return &state->holes[i];
        }
    }
    return NULL;
}

static dfx_result collect(dfx_backend *backend, dfx_cut_view *state, bool wait) {
    for (; state->probes_collected != state->probes_run; state->probes_collected++) {
        dfx_probe *probe = &state->probes[state->probes_collected % DFX_PROBES_IN_FLIGHT];
        dfx_finding findings[DFX_MAX_CUTOUTS];
        if (!probe->readback.is_pending) {
            continue;
        }
        const dfx_result result = dfx_probe_collect(backend, probe, wait, findings);
        if (result != DFX_OK) {
            return result == DFX_NOT_READY && !wait ? DFX_OK : result;
        }
        for (int32_t i = 0; i < probe->count; i++) {
            dfx_hole *hole = find_hole(state, probe->ids[i]);
            if (hole) {
                hole->is_wanted = findings[i].hidden >= hole->subject.threshold / (hole->is_wanted ? 2.0f : 1.0f);
                hole->feet_found = fminf(fmaxf(findings[i].lowest - DFX_LEAST_LOOSENESS, 0), DFX_MOST_LOOSENESS);
            }
        }
    }
    return DFX_OK;
}

static bool is_listed(const dfx_cutouts *list, uint32_t id) {
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        found = found || list->subjects[i].id == id;
    }
    return found;
}

/* A new subject takes the place of the unlisted hole that is least open. There always is one. */
static dfx_hole *keep_subject(dfx_cut_view *state, const dfx_cutouts *list, const dfx_cutout *subject) {
    dfx_hole *kept = find_hole(state, subject->id);
    if (!kept) {
        float least = 2;
        kept = state->holes;
        for (dfx_hole *hole = state->holes; hole < state->holes + DFX_MAX_CUTOUTS; hole++) {
            if (!is_listed(list, hole->subject.id) && hole->opening < least) {
                least = hole->opening;
                kept = hole;
            }
        }
        *kept = (dfx_hole){.seconds_unhighlighted = HIGHLIGHT_LASTS};
    }
    kept->subject = *subject;
    return kept;
}

/* Does its highlight say that the subject is in the open? One id in several views has but one measurement. */
static bool is_seen(dfx_cutter *cutter, dfx_hole *hole, const dfx_measurements *highlighted, float seconds) {
    const dfx_measurement *found = highlighted ? dfx_measurements_find(highlighted, hole->subject.id) : NULL;
    if (!found) {
        return false;
    }
    const bool is_new = hole->highlight_seen != 0 && found->sequence != hole->highlight_seen;
    hole->highlight_seen = found->sequence;
    hole->seconds_unhighlighted = fminf((is_new ? 0 : hole->seconds_unhighlighted) + seconds, HIGHLIGHT_LASTS);
    int views = 0;
    for (int i = 0; i < DFX_MAX_CUTOUT_VIEWS; i++) {
        views += find_hole(&cutter->views[i], hole->subject.id) != NULL;
    }
    return views == 1 && hole->seconds_unhighlighted < HIGHLIGHT_LASTS &&
           (float)found->hidden <= (float)found->covered * hole->subject.threshold / 2;
}

static dfx_hole_limits limits_of(const dfx_hole *hole, const dfx_view *view, const dfx_cutouts *list) {
    return dfx_hole_limits_of(&view->camera, list->up, &hole->subject, hole->feet);
}

static void ease(dfx_cut_view *state, const dfx_view *view, const dfx_cutouts *list) {
    dfx_holes_begin(&state->inputs, view);
    for (dfx_hole *hole = state->holes; hole < state->holes + DFX_MAX_CUTOUTS; hole++) {
        if (hole->subject.id == 0) {
            continue;
        }
        const bool stays = is_listed(list, hole->subject.id);
        const float step = list->seconds / hole->subject.ease;
        hole->is_wanted = hole->is_wanted && stays;
        hole->feet = hole->feet_found +
                     (hole->opening > 0 ? (hole->feet - hole->feet_found) * expf(-list->seconds / DFX_FEET_SETTLE) : 0);
        hole->opening = hole->is_wanted ? fminf(hole->opening + step, 1) : fmaxf(hole->opening - step, 0);
        if (hole->opening > 0) {
            dfx_holes_add(&state->inputs, view, limits_of(hole, view, list), &hole->subject, hole->opening);
        } else if (!stays) {
            *hole = (dfx_hole){0};
        }
    }
}

/* A bit for each subject that stands in another's hole. Its feet must be looked for, though it is in the open. */
static uint32_t keep_footings(dfx_cut_view *state, const dfx_view *view, const dfx_cutouts *list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count && state->inputs.count > 0; i++) {
        const dfx_hole *hole = find_hole(state, list->subjects[i].id);
        kept |= (uint32_t)dfx_holes_keep_footing(&state->inputs, limits_of(hole, view, list), &hole->subject) << i;
    }
    return kept;
}

/* With every readback busy, the view goes unmeasured rather than waiting. */
static dfx_result probe_if_due(dfx_backend *backend, dfx_cutter *cutter, const dfx_view *view, const dfx_cutouts *list,
                               uint32_t chosen) {
    dfx_cut_view *state = &cutter->views[list->view];
    state->seconds_to_probe = fmaxf(state->seconds_to_probe - list->seconds, 0);
    if (!chosen || state->seconds_to_probe > 1e-4f ||
        state->probes_run - state->probes_collected == DFX_PROBES_IN_FLIGHT) {
        return DFX_OK;
    }
    state->seconds_to_probe = SECONDS_BETWEEN_PROBES;
    dfx_hole_limits limits[DFX_MAX_CUTOUTS];
    for (size_t i = 0; i < list->count; i++) {
        limits[i] = limits_of(find_hole(state, list->subjects[i].id), view, list);
    }
    return dfx_probe_run(backend, &cutter->images, view, list, limits, chosen,
                         &state->probes[state->probes_run++ % DFX_PROBES_IN_FLIGHT]);
}

dfx_result dfx_cutter_update(dfx_backend *backend, dfx_cutter *cutter, const dfx_view *view,
                             const dfx_measurements *highlighted, const dfx_cutouts *given) {
    dfx_cutouts list;
    dfx_cutout subjects[DFX_MAX_CUTOUTS];
    DFX_TRY(dfx_cutouts_read(backend->services, &view->camera, &list, subjects, given));
    if (!cutter->views) {
        cutter->views = dfx_allocate(backend->services, DFX_MAX_CUTOUT_VIEWS, sizeof *cutter->views);
    }
    if (!cutter->views) {
        return DFX_ERROR_MEMORY;
    }
    dfx_cut_view *state = &cutter->views[list.view];
    DFX_TRY(collect(backend, state, false));
    uint32_t on_screen = 0;
    uint32_t in_doubt = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        dfx_hole *hole = keep_subject(state, &list, &subjects[i]);
        const bool seen = is_seen(cutter, hole, highlighted, list.seconds);
        if (dfx_rect_is_empty(dfx_camera_project_box(&view->camera, subjects[i].min, subjects[i].max))) {
            hole->is_wanted = false;
        } else {
            on_screen |= 1u << i;
            in_doubt |= (uint32_t)(!seen || hole->is_wanted || hole->opening > 0) << i;
        }
    }
    ease(state, view, &list);
    in_doubt |= keep_footings(state, view, &list);
    return probe_if_due(backend, cutter, view, &list, in_doubt & on_screen);
}

dfx_result dfx_cutter_wait(dfx_backend *backend, dfx_cutter *cutter) {
    for (int i = 0; cutter->views && i < DFX_MAX_CUTOUT_VIEWS; i++) {
        DFX_TRY(collect(backend, &cutter->views[i], true));
    }
    return DFX_OK;
}

void dfx_cutter_release(dfx_backend *backend, dfx_cutter *cutter) {
    for (int i = 0; cutter->views && i < DFX_MAX_CUTOUT_VIEWS * DFX_PROBES_IN_FLIGHT; i++) {
        dfx_readback_release(backend,
                             &cutter->views[i / DFX_PROBES_IN_FLIGHT].probes[i % DFX_PROBES_IN_FLIGHT].readback);
    }
    dfx_release(backend->services, cutter->views);
    dfx_image_release(backend, &cutter->images.depth);
    dfx_image_release(backend, &cutter->images.counts);
}

const dfx_cutout_inputs *dfx_cutter_inputs(const dfx_cutter *cutter, uint32_t view) {
    static const dfx_cutout_inputs none = {0};
    return cutter && cutter->views && view < DFX_MAX_CUTOUT_VIEWS ? &cutter->views[view].inputs : &none;
}

dfx_result dfx_cutter_bindings(dfx_services *services, const dfx_cutter *cutter, uint32_t view,
                               dfx_bindings *bindings) {
    *bindings = (dfx_bindings){.blocks = {{"dfx_cutout_inputs", dfx_cutter_inputs(cutter, view),
                                           sizeof(dfx_cutout_inputs) / sizeof(float[4])}}};
    return view == DFX_NO_HOLES ? DFX_OK : dfx_check_cutout_view(services, view);
}
