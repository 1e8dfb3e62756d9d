#include "highlight/subject.h"

#include "highlight/style.h"

enum { SURE_TO_SHOW = 24 }; /* pixels a side; what a smaller box holds may well cover no pixel's centre */

dfx_result dfx_subject_describe(dfx_services *services, const dfx_view *view, const dfx_style *style,
                                dfx_placed *placed) {
    dfx_style checked;
    DFX_TRY(dfx_style_read(services, &checked, style, view->display_scale, 1 - view->dimming));
    placed->slot = dfx_slot_describe(&checked);
    return DFX_OK;
}

void dfx_subject_place(const dfx_passes *passes, const dfx_tallies *tallies, dfx_subject subject, uint32_t position,
                       dfx_placed *placed) {
    const dfx_camera *camera = &passes->view->camera;
    const dfx_rect screen = {0, 0, camera->width, camera->height};
    placed->tally = (dfx_tally){.id = subject.id, .position = position};
    placed->body = screen;
    placed->depth = 0;
    if (!dfx_subject_has_bounds(&subject)) {
        placed->slot.stance = dfx_stance_of(camera, NULL, NULL, passes->backend->layers);
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        double centre = ((double)subject.min[axis] + subject.max[axis]) / 2;
        placed->depth += (float)((centre - camera->position[axis]) / 4) * camera->forward[axis];
    }
    placed->tally.slack = dfx_tallies_loosen(tallies, &subject, position);
    const dfx_rect box = dfx_camera_project_box(camera, subject.min, subject.max);
    placed->body = dfx_rect_is_empty(box) ? (dfx_rect){0} : dfx_rect_intersect(dfx_rect_grow(box, 1), screen);
    if (!dfx_rect_is_empty(box)) {
        placed->slot.stance = dfx_stance_of(camera, subject.min, subject.max, passes->backend->layers);
    }
    placed->tally.must_show = tallies->checks_all && dfx_min(box.x1 - box.x0, box.y1 - box.y0) >= SURE_TO_SHOW &&
                              dfx_camera_sees_whole_box(camera, subject.min, subject.max);
}
