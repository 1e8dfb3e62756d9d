#include "highlight/tailor.h"

#include "highlight/style.h"

#include <math.h>

/* The centre of a subject's box, as the camera sees it. */
typedef struct sighting {
    double pixel[2]; /* from the viewport's top left corner */
    double distance;
    double pixel_size; /* in world units there */
} sighting;

static sighting sight(const dfx_view *view, const dfx_subject *subject) {
    const dfx_camera *camera = &view->camera;
    double centre[4] = {0, 0, 0, 1};
    double from_eye[3];
    double row_step[3];
    double depth = 0;
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = ((double)subject->min[axis] + subject->max[axis]) / 2;
        from_eye[axis] = centre[axis] - camera->position[axis];
        row_step[axis] = camera->unproject[4 + axis];
        depth += from_eye[axis] * camera->forward[axis];
    }
    double clip[4];
    dfx_matrix_apply(&camera->world_to_clip, centre, clip);
    const double w = fmax(clip[3], 1e-6);
    const double down = view->top_first ? clip[1] : -clip[1];
    return (sighting){{(clip[0] / w + 1) / 2 * camera->width, (down / w + 1) / 2 * camera->height},
                      camera->perspective ? dfx_length(from_eye) : depth,
                      dfx_length(row_step) * w};
}

static void fit_line(dfx_style *style, double pixel_size) {
    const double width = fmax(style->outline_world_width / pixel_size, style->outline_min_width);
    const float ratio = (float)fmin(width / style->outline_width, 1);
    style->outline_width *= ratio;
    style->outline_gap *= ratio;
    style->glow_width *= ratio;
}

dfx_result dfx_tailor(dfx_passes *passes, dfx_style style, const dfx_subject *subject, dfx_slot *slot) {
    dfx_services *services = passes->backend->services;
    if (!dfx_subject_has_bounds(subject) &&
        (style.outline_world_width > 0 || style.max_distance > 0 || style.fill_layout.follows_subject ||
         style.overlay_layout.follows_subject)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "a subject has no box, but its style has outline_world_width, max_distance or a pattern that "
                        "follows it. Set its min and max.");
    }
    const sighting seen = sight(passes->view, subject);
    dfx_style_dim(&style, 1 - subject->dimming);
    if (style.max_distance > 0) {
        dfx_style_dim_hidden(&style,
                             (float)fmin(fmax((style.max_distance - seen.distance) / style.fade_distance, 0), 1));
    }
    if (style.outline_world_width > 0) {
        fit_line(&style, seen.pixel_size);
    }
    const dfx_stance stance = slot->stance;
    *slot = dfx_slot_describe(&style);
    slot->stance = stance;
    if (!dfx_style_needs_extras(&style)) {
        return DFX_OK;
    }
    const dfx_extras extras = dfx_extras_describe(passes->view, &style, seen.pixel);
    DFX_TRY(dfx_slots_add_extras(services, &passes->slots, slot, &extras));
    passes->options |= DFX_OPTION_RICH;
    return DFX_OK;
}
