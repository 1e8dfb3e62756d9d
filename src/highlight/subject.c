#include "highlight/subject.h"

#include "highlight/style.h"
#include "highlight/tailor.h"

enum { SURE_TO_SHOW = 24 }; /* pixels a side; what a smaller box holds may well cover no pixel's centre */

dfx_result dfx_subject_describe(dfx_services *services, const dfx_view *view, const dfx_style *style,
                                dfx_described *look) {
    dfx_style checked;
    DFX_TRY(dfx_style_read(services, view, &checked, style));
    *look = (dfx_described){checked, dfx_slot_describe(&checked), dfx_style_is_basic(&checked)};
    return DFX_OK;
}

static void place_box(const dfx_passes *passes, const dfx_tallies *tallies, dfx_subject subject, dfx_placed *placed) {
    const dfx_camera *camera = &passes->view->camera;
    for (int axis = 0; axis < 3; axis++) {
        double centre = ((double)subject.min[axis] + subject.max[axis]) / 2;
        placed->depth += (float)((centre - camera->position[axis]) / 4) * camera->forward[axis];
    }
    placed->tally.slack = dfx_tallies_loosen(tallies, &subject, placed->tally.position);
    const dfx_rect box = dfx_camera_project_box(camera, subject.min, subject.max);
    placed->body = dfx_rect_is_empty(box) ? (dfx_rect){0} : dfx_rect_intersect(dfx_rect_grow(box, 1), placed->body);
    if (!dfx_rect_is_empty(box)) {
        placed->slot.stance = dfx_stance_of(camera, subject.min, subject.max, passes->backend->layers);
    }
    placed->tally.must_show = tallies->checks_all && dfx_min(box.x1 - box.x0, box.y1 - box.y0) >= SURE_TO_SHOW &&
                              dfx_camera_sees_whole_box(camera, subject.min, subject.max);
}

dfx_result dfx_subject_place(dfx_passes *passes, const dfx_tallies *tallies, const dfx_described *look,
                             dfx_subject subject, uint32_t position, dfx_placed *placed) {
    const dfx_camera *camera = &passes->view->camera;
    placed->slot = look->slot;
    placed->tally = (dfx_tally){.id = subject.id, .position = position};
    placed->body = (dfx_rect){0, 0, camera->width, camera->height};
    placed->depth = 0;
    if (dfx_subject_has_bounds(&subject)) {
        place_box(passes, tallies, subject, placed);
    } else {
        placed->slot.stance = dfx_stance_of(camera, NULL, NULL, passes->backend->layers);
    }
    if ((look->is_basic && subject.dimming == 0) || dfx_rect_is_empty(placed->body)) {
        return DFX_OK;
    }
    return dfx_tailor(passes, look->style, &subject, &placed->slot);
}
