/* Transparent parts, blended from far to near. They write no depth, so they hide no subject. Water comes first, and
 * what follows dims itself by the water that it is seen through. */
#include "base/memory.h"
#include "draw/renderer.h"

#include <string.h>

enum { MOST_SPLITS = 6 };

typedef struct layer {
    const actor *actor;
    int part;
    bool water;
    vec3s middle; /* from the eye */
    float depth;  /* of its middle, along the view */
    int order;
} layer;

static int drawing_order(const void *a, const void *b) {
    const layer *first = a, *second = b;
    const int nearer = (first->depth < second->depth) - (first->depth > second->depth);
    return first->water != second->water ? second->water - first->water
           : nearer                      ? nearer
                                         : first->order - second->order;
}

static layer layer_of(const renderer *drawer, const actor *player, int part, int order) {
    const model_part *placed = &player->pose.model->parts[part];
    const model_mesh *mesh = model_part_mesh(player->pose.model, part);
    vec3s middle = glms_vec3_center(player->bounds.min, player->bounds.max);
    if (!mesh->joint_count && !player->object->instance_count) {
        const mat4s transform = glms_mat4_mul(player->transform, player->pose.nodes[placed->node]);
        middle = glms_mat4_mulv3(transform, glms_vec3_center(mesh->reach.min, mesh->reach.max), 1);
        middle = glms_vec3_add(middle, player->motion.position);
    }
    middle = glms_vec3_sub(middle, drawer->viewpoint.eye);
    const bool water = volumes_is_water(player->object) && (drawer->settings.effects & EFFECT_OVERLAP);
    return (layer){player, part, water, middle, -glms_mat4_mulv3(drawer->viewpoint.view, middle, 1).z, order};
}

static const layer *widest_sheet(const layer *layers, int count) {
    const layer *widest = NULL;
    float most = 0;
    for (int i = 0; i < count; i++) {
        const actor *player = layers[i].actor;
        const float width = glms_vec3_norm(bounds_size(player->bounds));
        if (player->object->shape == SHAPE_PLANE && !player->object->instance_count && width > most) {
            widest = &layers[i];
            most = width;
        }
    }
    return widest;
}

/* The middle of a wide sheet says little of what it covers: all that lies beyond its plane goes before it. */
static void split_at_sheets(const viewpoint *from, layer *layers, int count, int splits) {
    const layer *widest = splits > 0 && count > 1 ? widest_sheet(layers, count) : NULL;
    if (!widest) {
        return;
    }
    const layer sheet = *widest;
    const mat4s *shape = &sheet.actor->transform;
    const vec3s normal = glms_vec3_cross(glms_vec3(shape->col[0]), glms_vec3(shape->col[2]));
    const vec3s sight =
        from->projection.m33 > 0 ? VEC3(-from->view.m02, -from->view.m12, -from->view.m22) : sheet.middle;
    layer *nearer = allocate(count, sizeof *nearer);
    int beyond = 0, before = 0;
    for (int i = 0; i < count; i++) {
        const layer next = layers[i];
        const float side =
            glms_vec3_dot(glms_vec3_sub(next.middle, sheet.middle), normal) * glms_vec3_dot(sight, normal);
        if (next.order != sheet.order) {
            const bool first = side != 0 ? side > 0 : drawing_order(&next, &sheet) < 0;
            *(first ? &layers[beyond++] : &nearer[before++]) = next;
        }
    }
    layers[beyond] = sheet;
    memcpy(layers + beyond + 1, nearer, (size_t)before * sizeof *layers);
    free(nearer);
    split_at_sheets(from, layers, beyond, splits - 1);
    split_at_sheets(from, layers + beyond + 1, before, splits - 1);
}

static void draw_layer(renderer *drawer, const layer *next, bool after_water) {
    const bool cut = is_cut(drawer, next->actor);
    if (next->actor->object->overlap || (after_water && !cut)) {
        draw_overlap(drawer, next->actor, next->part);
        return;
    }
    painter_use(&drawer->painter, cut ? "cuttable.glsl" : "surface.glsl");
    painter_draw_part(&drawer->painter, next->actor, next->part, 0);
}

void draw_transparent(renderer *drawer) {
    layer *layers = NULL;
    int count = 0, waters = 0;
    for (int i = 0; i < drawer->stage->actor_count; i++) {
        const actor *player = &drawer->stage->actors[i];
        for (int part = 0; part < player->pose.model->part_count; part++) {
            if (painter_kind(player, part) == PAINT_TRANSPARENT) {
                const layer next = layer_of(drawer, player, part, count);
                APPEND(layers, count, next);
                waters += next.water;
            }
        }
    }
    if (!layers) {
        return;
    }
    qsort(layers, (size_t)count, sizeof *layers, drawing_order);
    split_at_sheets(&drawer->viewpoint, layers, waters, MOST_SPLITS);
    split_at_sheets(&drawer->viewpoint, layers + waters, count - waters, MOST_SPLITS);
    drawer->volumes.count = drawer->volumes.dry_count = 0;
    if (drawer->settings.effects & EFFECT_OVERLAP) {
        volumes_find(&drawer->volumes, drawer->stage, &drawer->viewpoint);
    }
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    for (int i = 0; i < count; i++) {
        draw_layer(drawer, &layers[i], waters > 0);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    free(layers);
}
