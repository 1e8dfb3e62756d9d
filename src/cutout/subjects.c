#include "cutout/subjects.h"

#include "core/arguments.h"
#include "core/numbers.h"

#include <math.h>
#include <string.h>

static dfx_result check_box(dfx_services *services, const dfx_cutout *subject) {
    bool has_size = false;
    for (int i = 0; i < 3; i++) {
        DFX_TRY(dfx_check_range(services, "cutout.min", subject->min[i], -1e12, 1e12));
        DFX_TRY(dfx_check_range(services, "cutout.max", subject->max[i], subject->min[i], 1e12));
        has_size = has_size || subject->min[i] < subject->max[i];
    }
    if (!has_size) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "a cut-out has no box. Set its min and max round the subject.");
    }
    return DFX_OK;
}

static dfx_result read_subject(dfx_services *services, dfx_cutout *subject, const void *given) {
    static const float dark_grey[4] = {0.03f, 0.03f, 0.03f, 1};
    DFX_TRY(DFX_READ_STRUCT(services, subject, given, dfx_cutout, floor_slope));
    subject->radius = dfx_or_else(subject->radius, 1.5f);
    subject->edge_width = dfx_or_else(subject->edge_width, subject->radius / 5);
    subject->rim_width = dfx_or_else(subject->rim_width, subject->radius / 10);
    subject->ease = dfx_or_else(subject->ease, 0.25f);
    subject->threshold = dfx_or_else(subject->threshold, 0.4f);
    subject->floor_slope = dfx_or_else(subject->floor_slope, 40);
    DFX_TRY(check_box(services, subject));
    DFX_TRY(dfx_check_range(services, "cutout.radius", subject->radius, 1e-6, 1e9));
    DFX_TRY(dfx_check_enum(services, "cutout.edge", subject->edge, DFX_EDGE_NOISY, "dfx_cut_edge"));
    DFX_TRY(dfx_check_range(services, "cutout.edge_width", subject->edge_width, 0, 1e9));
    DFX_TRY(dfx_check_color(services, "cutout.rim_color", subject->rim_color));
    DFX_TRY(dfx_check_range(services, "cutout.rim_width", subject->rim_width, 0, 1e9));
    DFX_TRY(dfx_check_color(services, "cutout.cap_color", subject->cap_color));
    DFX_TRY(dfx_check_range(services, "cutout.ease", subject->ease, 0, 1e6));
    DFX_TRY(dfx_check_range(services, "cutout.threshold", subject->threshold, 0, 1));
    DFX_TRY(dfx_check_range(services, "cutout.floor_slope", subject->floor_slope, 0, 80));
    subject->edge_width = fminf(fmaxf(subject->edge_width, subject->radius * 1e-4f), subject->radius);
    subject->rim_width = fmaxf(subject->rim_width, subject->radius * 1e-4f);
    if (subject->cap_color[3] == 0) {
        memcpy(subject->cap_color, dark_grey, sizeof dark_grey);
    }
    return DFX_OK;
}

static dfx_result check_id(dfx_services *services, const dfx_cutout *subjects, size_t index) {
    bool is_own = subjects[index].id != 0;
    for (size_t i = 0; i < index; i++) {
        is_own = is_own && subjects[i].id != subjects[index].id;
    }
    if (!is_own) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "cut-out %u has the id %u. Give each subject one of its own, which is not 0.", (unsigned)index,
                        (unsigned)subjects[index].id);
    }
    return DFX_OK;
}

dfx_result dfx_check_cutout_view(dfx_services *services, uint32_t view) {
    return dfx_check_range(services, "view", view, 0, DFX_MAX_CUTOUT_VIEWS - 1);
}

dfx_result dfx_cutouts_read(dfx_services *services, const dfx_camera *camera, dfx_cutouts *list,
                            dfx_cutout subjects[DFX_MAX_CUTOUTS], const dfx_cutouts *given) {
    DFX_TRY(DFX_READ_STRUCT(services, list, given, dfx_cutouts, up));
    DFX_TRY(dfx_check_cutout_view(services, list->view));
    DFX_TRY(dfx_check_range(services, "seconds", list->seconds, 0, 1e9));
    DFX_TRY(dfx_check_finite(services, "up", list->up, 3));
    if (!dfx_normalize(list->up)) {
        list->up[camera->is_z_up ? 2 : 1] = 1;
    }
    if (list->count > DFX_MAX_CUTOUTS) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT, "over %d subjects are listed. List those that matter most.",
                        DFX_MAX_CUTOUTS);
    }
    if (list->count > 0 && (!list->draw_subject || !list->draw_cuttable)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s is NULL. Pass the function that draws that.",
                        list->draw_subject ? "draw_cuttable" : "draw_subject");
    }
    /* An array's elements lie as far apart as the first says that it is long. */
    const char *next = (const char *)list->subjects;
    for (size_t i = 0; i < list->count; i++, next += list->subjects->size) {
        DFX_TRY(read_subject(services, &subjects[i], next));
        DFX_TRY(check_id(services, subjects, i));
    }
    list->subjects = subjects;
    return DFX_OK;
}
