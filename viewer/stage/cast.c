#include "stage/cast.h"

typedef struct ray {
    vec3s from, way;
} ray;

static bool may_meet(ray line, bounds box) {
    const vec3s to = glms_vec3_add(line.from, line.way);
    const vec3s least = glms_vec3_minv(line.from, to), most = glms_vec3_maxv(line.from, to);
    return least.x <= box.max.x && least.y <= box.max.y && least.z <= box.max.z && most.x >= box.min.x &&
           most.y >= box.min.y && most.z >= box.min.z;
}

/* Faces count a little past their edges, so that no ray slips between two. */
static float meet_face(ray line, vec3s a, vec3s b, vec3s c) {
    const vec3s first = glms_vec3_sub(b, a), second = glms_vec3_sub(c, a), start = glms_vec3_sub(line.from, a);
    const vec3s normal = glms_vec3_cross(first, second), swept = glms_vec3_cross(start, line.way);
    const float facing = -glms_vec3_dot(line.way, normal), slack = 1e-4f * facing;
    const float u = glms_vec3_dot(second, swept), v = -glms_vec3_dot(first, swept), away = glms_vec3_dot(start, normal);
    const bool inside = u >= -slack && v >= -slack && u + v <= facing + slack;
    return facing > 0 && inside && away >= 0 && away <= facing ? away / facing : INFINITY;
}

static float meet_mesh(ray line, const model_mesh *mesh, mat4s to_world) {
    const model_material *material = &mesh->material;
    if (mesh->joint_count > 0 || material->foliage || material->sprite ||
        !may_meet(line, bounds_transformed(mesh->reach, to_world))) {
        return INFINITY;
    }
    const mat4s to_mesh = glms_mat4_inv(to_world);
    const ray local = {glms_mat4_mulv3(to_mesh, line.from, 1), glms_mat4_mulv3(to_mesh, line.way, 0)};
    float nearest = INFINITY;
    for (int i = 0; i + 2 < mesh->index_count; i += 3) {
        const uint32_t *face = &mesh->indices[i];
        nearest = fminf(nearest, meet_face(local, mesh->vertices[face[0]].position, mesh->vertices[face[1]].position,
                                           mesh->vertices[face[2]].position));
    }
    return nearest;
}

static float meet_copy(ray line, const actor *thing, scene_instance copy) {
    const vec3s at = glms_vec3_add(thing->motion.position, copy.offset);
    const mat4s place = placement(at, VEC3(0, copy.turn, 0), glms_vec3_broadcast(copy.scale));
    const mat4s to_world = glms_mat4_mul(place, thing->transform);
    const model *made = thing->pose.model;
    float nearest = INFINITY;
    for (int part = 0; part < made->part_count; part++) {
        const mat4s node = thing->pose.nodes[made->parts[part].node];
        nearest = fminf(nearest, meet_mesh(line, model_part_mesh(made, part), glms_mat4_mul(to_world, node)));
    }
    return nearest;
}

float stage_cast(const stage *set, const actor *ignored, vec3s from, vec3s way) {
    const ray line = {from, way};
    float nearest = INFINITY;
    for (int i = 0; i < set->actor_count; i++) {
        const actor *thing = &set->actors[i];
        const scene_object *object = thing->object;
        /* A land's chunks may have changed since its box was found. */
        if (thing == ignored || object->overlap || object->dry || !(thing->land || may_meet(line, thing->bounds))) {
            continue;
        }
        if (object->instance_count == 0) {
            nearest = fminf(nearest, meet_copy(line, thing, (scene_instance){.scale = 1}));
        }
        for (int copy = 0; copy < object->instance_count; copy++) {
            nearest = fminf(nearest, meet_copy(line, thing, object->instances[copy]));
        }
    }
    return nearest;
}
