/* Cut-outs: the subjects that have one are declared, and cuttable objects get a shader of their own while a hole is
 * open. */
#include "draw/renderer.h"

#include <string.h>

/* Long enough for any hole to open or close. */
#define FOR_EVER 1e6f

typedef struct listing {
    renderer *drawer;
    dfx_cutout cutouts[DFX_MAX_CUTOUTS];
    size_t count;
} listing;

static void draw_subject(void *user, uint32_t index) {
    const listing *list = user;
    draw_subject_depth(list->drawer, &list->drawer->stage->subjects[list->cutouts[index].id - 1]);
}

static void draw_cuttable(void *user) {
    renderer *drawer = ((listing *)user)->drawer;
    painter_use(&drawer->painter, "depth.glsl");
    for (int i = 0; i < drawer->stage->actor_count; i++) {
        if (drawer->stage->actors[i].object->cuttable) {
            painter_draw(&drawer->painter, &drawer->stage->actors[i], PAINT_SOLID);
        }
    }
}

static void list_subject(listing *list, int index) {
    const renderer *drawer = list->drawer;
    const subject *marked = &drawer->stage->subjects[index];
    const bounds box = stage_subject_bounds(drawer->stage, marked);
    dfx_cutout *cutout = &list->cutouts[list->count++];
    *cutout = *marked->cutout;
    cutout->id = (uint32_t)index + 1;
    memcpy(cutout->min, box.min.raw, sizeof cutout->min);
    memcpy(cutout->max, box.max.raw, sizeof cutout->max);
    /* Solids here are not blended, so only MSAA can show a soft edge. */
    if (cutout->edge == DFX_EDGE_SOFT && !has_alpha_to_coverage(drawer)) {
        cutout->edge = DFX_EDGE_DITHERED;
    }
}

bool update_cutouts(renderer *drawer, problem *why) {
    listing list = {.drawer = drawer};
    const bool is_on = drawer->settings.effects & EFFECT_CUTOUT;
    for (int i = 0; is_on && i < drawer->stage->subject_count; i++) {
        if (drawer->stage->subjects[i].cutout) {
            list_subject(&list, i);
        }
    }
    /* A first frame, or one of a scene that stands still, shows the holes as they would settle. */
    const double seconds = drawer->has_cut ? drawer->stage->time - drawer->time_cut : 0;
    dfx_cutouts all = {.size = sizeof all,
                       .seconds = seconds > 0 && is_on ? (float)seconds : FOR_EVER,
                       .subjects = list.cutouts,
                       .count = list.count,
                       .draw_subject = draw_subject,
                       .draw_cuttable = draw_cuttable,
                       .user = &list,
                       .up = {0, 1, 0}};
    dfx_result result = dfx_gl_update_cutouts(drawer->fx, &drawer->frame, &all);
    if (result == DFX_OK && drawer->settings.offline && list.count > 0) {
        dfx_gl_wait(drawer->fx);
        all.seconds = seconds > 0 ? 0 : FOR_EVER;
        result = dfx_gl_update_cutouts(drawer->fx, &drawer->frame, &all);
    }
    drawer->has_cut = true;
    drawer->time_cut = drawer->stage->time;
    if (result == DFX_OK && dfx_gl_count_holes(drawer->fx, 0) > 0) {
        result = dfx_gl_set_cutouts(drawer->fx, painter_use(&drawer->painter, "cuttable.glsl"), 0);
    }
    return result == DFX_OK || fail(why, "%s", dfx_gl_message(drawer->fx));
}

bool is_cut(const renderer *drawer, const actor *player) {
    return player->object->cuttable && dfx_gl_count_holes(drawer->fx, 0) > 0;
}

/* The back faces, a little nearer than they are, so that they cover the floor or the next wall where they touch it. */
static void draw_caps(renderer *drawer, const actor *player, unsigned flags) {
    const float nearer = drawer->viewpoint.reversed ? 1 : -1;
    glCullFace(GL_FRONT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.01f * nearer, 4 * nearer);
    for (int part = 0; part < player->pose.model->part_count; part++) {
        const model_mesh *mesh = model_part_mesh(player->pose.model, part);
        if (painter_kind(player, part) == PAINT_SOLID && !mesh->material.two_sided && mesh->index_count > 0) {
            painter_draw_part(&drawer->painter, player, part, flags);
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glCullFace(GL_BACK);
}

void draw_cut_solids(renderer *drawer, bool left_out) {
    const unsigned smooth = has_alpha_to_coverage(drawer) ? PAINT_SMOOTH_CUTOUTS | PAINT_SMOOTH_HOLES : 0;
    for (int i = 0; i < drawer->stage->actor_count; i++) {
        const actor *player = &drawer->stage->actors[i];
        if (player->object->left_out == left_out && is_cut(drawer, player)) {
            painter_use(&drawer->painter, "cuttable.glsl");
            painter_draw(&drawer->painter, player, PAINT_SOLID | smooth);
            draw_caps(drawer, player, smooth);
        }
    }
}
