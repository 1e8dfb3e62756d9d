#include "stage/blanket.h"

#include "base/memory.h"

#include <string.h>

#define LEAST_UPNESS 0.05f /* of a unit normal: nothing lies on faces steeper than 87 degrees */

/* Its ends, on a fine lattice and in order, are the key that finds its twin in the next triangle. */
typedef struct edge {
    int32_t ends[2][3];
    int from, to;
} edge;

/* Twice the triangle's area along its normal, which is up for a sheet with two sides. */
static vec3s face_of(const vec3s *points, const uint32_t *corners, float turn, bool two_sided) {
    const vec3s first = points[corners[0]];
    const vec3s face =
        glms_vec3_cross(glms_vec3_sub(points[corners[1]], first), glms_vec3_sub(points[corners[2]], first));
    return glms_vec3_scale(face, two_sided ? copysignf(1, face.y) : turn);
}

static bool faces_up(vec3s face) {
    return face.y > LEAST_UPNESS * glms_vec3_norm(face);
}

static void add_part(blanket *made, const actor *player, int part, mat4s transform) {
    const model_part *placed = &player->pose.model->parts[part];
    const model_mesh *mesh = &player->pose.model->meshes[placed->mesh];
    const float turn = copysignf(1, glms_mat3_det(glms_mat4_pick3(player->pose.nodes[placed->node])));
    vec3s *points = pose_points(&player->pose, part, transform);
    vec3s *normals = allocate(mesh->vertex_count, sizeof *normals);
    for (int i = 0; i < mesh->index_count; i++) {
        const vec3s face = face_of(points, &mesh->indices[i - i % 3], turn, mesh->material.two_sided);
        if (faces_up(face)) {
            normals[mesh->indices[i]] = glms_vec3_add(normals[mesh->indices[i]], face);
        }
    }
    for (int i = 0; i < mesh->index_count; i++) {
        const uint32_t index = mesh->indices[i];
        if (faces_up(face_of(points, &mesh->indices[i - i % 3], turn, mesh->material.two_sided))) {
            const vec3s normal = glms_vec3_normalize(glms_vec3_divs(normals[index], normals[index].y));
            APPEND(made->vertices, made->vertex_count, (blanket_vertex){points[index], normal, 1});
        }
    }
    free(normals);
    free(points);
}

bool blanket_gather(blanket *made, const actor *player, problem *why) {
    const scene_object *object = player->object;
    const model *shape = player->pose.model;
    const scene_instance alone = {.scale = 1};
    const int copies = object->instance_count ? object->instance_count : 1;
    double triangles = 0;
    for (int part = 0; part < shape->part_count; part++) {
        triangles += shape->meshes[shape->parts[part].mesh].index_count / 3.0 * copies;
    }
    if (triangles > MAX_BLANKET_TRIANGLES) {
        return fail(why, "the object has %.0f triangles, and the limit under a layer is %d.", triangles,
                    MAX_BLANKET_TRIANGLES);
    }
    for (int i = 0; i < copies; i++) {
        const scene_instance *copy = object->instance_count ? &object->instances[i] : &alone;
        const mat4s place = placement(copy->offset, VEC3(0, copy->turn, 0), glms_vec3_broadcast(copy->scale));
        for (int part = 0; part < shape->part_count; part++) {
            add_part(made, player, part, glms_mat4_mul(place, player->transform));
        }
    }
    return made->vertex_count > 0 || fail(why, "no part of the object faces up, so nothing can lie on it.");
}

vec3s blanket_probe(const blanket_vertex corners[3], int index) {
    const vec3s middle =
        glms_vec3_divs(glms_vec3_add(corners[0].position, glms_vec3_add(corners[1].position, corners[2].position)), 3);
    return index < 3 ? glms_vec3_lerp(corners[index].position, middle, 0.05f) : middle;
}

/* Whether a higher part of the same object leaves no room for the layer anywhere on this triangle. */
static bool is_buried(const blanket_vertex *corners, vec3s position, dfx_field *field, float depth) {
    for (int i = 0; i < BLANKET_PROBES; i++) {
        const vec3s point = blanket_probe(corners, i);
        const double place[3] = {(double)position.x + point.x, (double)position.y + point.y,
                                 (double)position.z + point.z};
        dfx_field_sample sample = {.size = sizeof sample};
        dfx_field_query_at(field, place, &sample);
        if (!sample.covered || fabs(sample.ground_height - place[1]) < depth / 2) {
            return false;
        }
    }
    return true;
}

static void drop_buried(blanket *made, vec3s position, dfx_field *field, float depth) {
    int kept = 0;
    for (int i = 0; i < made->vertex_count; i += 3) {
        if (!is_buried(&made->vertices[i], position, field, depth)) {
            memmove(&made->vertices[kept], &made->vertices[i], 3 * sizeof *made->vertices);
            kept += 3;
        }
    }
    made->vertex_count = kept;
}

static int compare_edges(const void *a, const void *b) {
    return memcmp(((const edge *)a)->ends, ((const edge *)b)->ends, sizeof((const edge *)a)->ends);
}

static edge edge_from(const blanket *made, int from) {
    const float lattice = 1e-6f * glms_vec3_max(bounds_size(made->bounds));
    edge found = {.from = from, .to = from - from % 3 + (from + 1) % 3};
    int32_t ends[2][3];
    for (int axis = 0; axis < 3; axis++) {
        const float least = made->bounds.min.raw[axis];
        ends[0][axis] = (int32_t)roundf((made->vertices[found.from].position.raw[axis] - least) / lattice);
        ends[1][axis] = (int32_t)roundf((made->vertices[found.to].position.raw[axis] - least) / lattice);
    }
    const int first = memcmp(ends[0], ends[1], sizeof ends[0]) > 0;
    memcpy(found.ends[0], ends[first], sizeof ends[0]);
    memcpy(found.ends[1], ends[!first], sizeof ends[0]);
    return found;
}

static void add_wall(blanket *made, const edge *border) {
    const vec3s from = made->vertices[border->from].position, to = made->vertices[border->to].position;
    const vec3s third = made->vertices[border->to - border->to % 3 + (border->to + 1) % 3].position;
    vec3s outward = glms_vec3_normalize(VEC3(to.z - from.z, 0, from.x - to.x));
    outward = glms_vec3_scale(outward, copysignf(1, glms_vec3_dot(outward, glms_vec3_sub(from, third))));
    const blanket_vertex corners[] = {{from, outward, 1}, {to, outward, 1}, {to, outward, 0}, {from, outward, 0}};
    for (int i = 0; i < 6; i++) {
        APPEND(made->vertices, made->vertex_count, corners[(const int[]){0, 1, 2, 0, 2, 3}[i]]);
    }
}

static void add_walls(blanket *made) {
    const int count = made->vertex_count;
    edge *edges = allocate(count, sizeof *edges);
    for (int i = 0; i < count; i++) {
        edges[i] = edge_from(made, i);
    }
    qsort(edges, (size_t)count, sizeof *edges, compare_edges);
    for (int i = 0; i < count; i++) {
        const bool shared = (i > 0 && compare_edges(&edges[i], &edges[i - 1]) == 0) ||
                            (i + 1 < count && compare_edges(&edges[i], &edges[i + 1]) == 0);
        if (!shared) {
            add_wall(made, &edges[i]);
        }
    }
    free(edges);
}

void blanket_finish(blanket *made, vec3s position, dfx_field *field, bool has_walls) {
    dfx_field_info info = {.size = sizeof info};
    dfx_field_get_info(field, &info);
    const float depth = (float)info.depth;
    drop_buried(made, position, field, depth);
    for (int i = 0; i < made->vertex_count; i++) {
        const vec3s *point = &made->vertices[i].position;
        made->bounds = bounds_union(made->bounds, (bounds){*point, glms_vec3_add(*point, VEC3(0, depth, 0))});
    }
    made->is_level = bounds_size(made->bounds).y < 1.01f * depth;
    if (has_walls) {
        add_walls(made);
    }
}
