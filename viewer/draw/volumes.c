#include "draw/volumes.h"

#include "base/memory.h"

#include <string.h>

typedef struct candidate {
    dfx_volume volume;
    float seen_size;
    int order;
} candidate;

typedef struct search {
    const viewpoint *from;
    vec4s planes[6]; /* about the eye; the first four are the view's sides */
    candidate *found;
    int count;
} search;

bool volumes_is_water(const scene_object *object) {
    return object->overlap && object->overlap->look == DFX_LOOK_WATER && !(object->overlap->flags & DFX_OVERLAP_OFF);
}

static void consider(search *all, dfx_volume volume, mat4s place) {
    const vec3s middle = glms_vec3_sub(glms_vec3(place.col[3]), all->from->eye);
    const float radius =
        0.5f * (glms_vec4_norm(place.col[0]) + glms_vec4_norm(place.col[1]) + glms_vec4_norm(place.col[2]));
    for (int side = 0; side < 4; side++) {
        if (glms_vec4_dot(all->planes[side], glms_vec4(middle, 1)) < -radius) {
            return;
        }
    }
    memcpy(volume.model, place.raw, sizeof volume.model);
    const candidate seen = {volume, radius / (glms_vec3_norm(middle) + 1e-6f), all->count};
    APPEND(all->found, all->count, seen);
}

/* A cylinder and two spheres. `size` is that of the capsule's model, whose middle is its origin. */
static void consider_capsule(search *all, dfx_volume volume, mat4s place, vec3s size) {
    const float length = glms_vec3_max(size), width = glms_vec3_min(size), straight = length - width;
    const vec3s turn = size.y >= length ? UPRIGHT : size.x >= length ? VEC3(0, 0, 90) : VEC3(90, 0, 0);
    const mat4s along_y = glms_mat4_mul(place, rotation_matrix(turn));
    for (int part = -1; part <= 1; part++) {
        const mat4s piece =
            placement(VEC3(0, (float)part * straight / 2, 0), UPRIGHT, VEC3(width, part ? width : straight, width));
        volume.shape = part ? DFX_VOLUME_SPHERE : DFX_VOLUME_CYLINDER;
        consider(all, volume, glms_mat4_mul(along_y, piece));
    }
}

static void consider_actor(search *all, const actor *player) {
    const scene_object *object = player->object;
    const bounds box = pose_bounds(&player->pose, glms_mat4_identity());
    const mat4s shape = placement(glms_vec3_center(box.min, box.max), UPRIGHT, bounds_size(box));
    const dfx_volume volume = {.kind = object->dry ? DFX_VOLUME_DRY : DFX_VOLUME_WATER,
                               .shape = object->shape == SHAPE_SPHERE ? DFX_VOLUME_SPHERE : DFX_VOLUME_BOX,
                               .clarity = object->dry                    ? 0
                                          : object->overlap->clarity > 0 ? object->overlap->clarity
                                                                         : 2 * object->overlap->distance};
    for (int i = 0; i < object->instance_count || i == 0; i++) {
        const scene_instance copy = object->instance_count ? object->instances[i] : (scene_instance){.scale = 1};
        const mat4s place = glms_mat4_mul(placement(glms_vec3_add(player->motion.position, copy.offset),
                                                    VEC3(0, copy.turn, 0), glms_vec3_broadcast(copy.scale)),
                                          player->transform);
        if (object->shape == SHAPE_CAPSULE) {
            consider_capsule(all, volume, place, bounds_size(box));
        } else {
            consider(all, volume, glms_mat4_mul(place, shape));
        }
    }
}

static int largest_first(const void *a, const void *b) {
    const candidate *first = a, *second = b;
    const int smaller = (first->seen_size < second->seen_size) - (first->seen_size > second->seen_size);
    return smaller ? smaller : first->order - second->order;
}

static void keep_kind(volumes *found, const search *all, dfx_volume_kind kind) {
    for (int i = 0; i < all->count && i < DFX_MAX_VOLUMES; i++) {
        if (all->found[i].volume.kind == kind) {
            found->items[found->count++] = all->found[i].volume;
        }
    }
}

void volumes_find(volumes *found, const stage *set, const viewpoint *from) {
    search all = {.from = from};
    glms_frustum_planes(glms_mat4_mul(from->projection, from->view), all.planes);
    for (int i = 0; i < set->actor_count; i++) {
        if (set->actors[i].object->dry || volumes_is_water(set->actors[i].object)) {
            consider_actor(&all, &set->actors[i]);
        }
    }
    if (all.count > DFX_MAX_VOLUMES) {
        qsort(all.found, (size_t)all.count, sizeof *all.found, largest_first);
        if (!found->warned) {
            tell("warning: %d dry shapes and waters are in view, and the limit is %d. Those that look smallest let "
                 "water in, or do not dim what is under them.",
                 all.count, DFX_MAX_VOLUMES);
        }
        found->warned = true;
    }
    found->count = 0;
    keep_kind(found, &all, DFX_VOLUME_DRY);
    found->dry_count = found->count;
    keep_kind(found, &all, DFX_VOLUME_WATER);
    free(all.found);
}
