/* Transparent parts, blended from far to near. They write no depth, so they hide no subject. */
#include "base/memory.h"
#include "draw/renderer.h"

typedef struct layer {
    const actor *actor;
    int part;
    float depth; /* of its middle, along the view */
    int order;
} layer;

static int farthest_first(const void *a, const void *b) {
    const layer *first = a, *second = b;
    const int nearer = (first->depth < second->depth) - (first->depth > second->depth);
    return nearer ? nearer : first->order - second->order;
}

static float view_depth(const viewpoint *from, const actor *player, int part) {
    const model_part *placed = &player->pose.model->parts[part];
    const model_mesh *mesh = model_part_mesh(player->pose.model, part);
    vec3s middle = glms_vec3_center(player->bounds.min, player->bounds.max);
    if (!mesh->joint_count && !player->object->instance_count) {
        const mat4s transform = glms_mat4_mul(player->transform, player->pose.nodes[placed->node]);
        middle = glms_mat4_mulv3(transform, glms_vec3_center(mesh->reach.min, mesh->reach.max), 1);
        middle = glms_vec3_add(middle, player->motion.position);
    }
    return -glms_mat4_mulv3(from->view, glms_vec3_sub(middle, from->eye), 1).z;
}

static void draw_layer(renderer *drawer, const layer *next) {
    if (next->actor->object->overlap) {
        draw_overlap(drawer, next->actor, next->part);
        return;
    }
    painter_use(&drawer->painter, "surface.glsl");
    painter_draw_part(&drawer->painter, next->actor, next->part, 0);
}

void draw_transparent(renderer *drawer) {
    layer *layers = NULL;
    int count = 0;
    for (int i = 0; i < drawer->stage->actor_count; i++) {
        const actor *player = &drawer->stage->actors[i];
        for (int part = 0; part < player->pose.model->part_count; part++) {
            if (painter_kind(player, part) == PAINT_TRANSPARENT) {
                APPEND(layers, count, (layer){player, part, view_depth(&drawer->viewpoint, player, part), count});
            }
        }
    }
    if (!layers) {
        return;
    }
    qsort(layers, (size_t)count, sizeof *layers, farthest_first);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    for (int i = 0; i < count; i++) {
        draw_layer(drawer, &layers[i]);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    free(layers);
}
