#include "model/pose.h"

#include "base/memory.h"

#include <figure.h>

static void chain_nodes(pose *posed) {
    for (int i = 0; i < posed->model->node_count; i++) {
        const model_node *node = &posed->local[i];
        posed->nodes[i] = node->parent < 0 ? node->rest : glms_mat4_mul(posed->nodes[node->parent], node->rest);
    }
}

void pose_init(pose *posed, const model *made) {
    *posed = (pose){.model = made,
                    .nodes = allocate(made->node_count, sizeof *posed->nodes),
                    .weights = allocate(made->part_count, sizeof *posed->weights),
                    .local = duplicate(made->nodes, made->node_count, sizeof *made->nodes)};
    for (int i = 0; i < made->part_count; i++) {
        posed->weights[i] = duplicate(model_part_mesh(posed->model, i)->rest_weights,
                                      model_part_mesh(posed->model, i)->morph_count, sizeof(float));
    }
    chain_nodes(posed);
}

void pose_free(pose *posed) {
    for (int i = 0; posed->model && i < posed->model->part_count; i++) {
        free(posed->weights[i]);
    }
    free(posed->weights);
    free(posed->nodes);
    free(posed->local);
    *posed = (pose){0};
}

/* Writes the first `width` numbers of the track's value. */
static void sample_track(const model_track *track, float time, int width, float *value) {
    int key = 0, next = track->key_count;
    while (next - key > 1) {
        const int middle = (key + next) / 2;
        *(track->times[middle] <= time ? &key : &next) = middle;
    }
    next = next < track->key_count ? next : key;
    const float span = track->times[next] - track->times[key];
    const float part = span > 0 && track->curve != CURVE_STEP ? glm_clamp_zo((time - track->times[key]) / span) : 0;
    const int stride = track->width * (track->curve == CURVE_CUBIC ? 3 : 1);
    float *from = &track->values[key * stride], *to = &track->values[next * stride];
    if (track->curve == CURVE_CUBIC) {
        for (int i = 0, n = track->width; i < width; i++) {
            value[i] = glm_hermite(part, from[n + i], span * from[2 * n + i], span * to[i], to[n + i]);
        }
    } else if (track->target == TRACK_ROTATION) {
        versor nearer;
        glm_vec4_scale(to, glm_vec4_dot(from, to) < 0 ? -1.0f : 1.0f, nearer);
        glm_quat_slerp(from, nearer, part, value);
    } else {
        for (int i = 0; i < width; i++) {
            value[i] = glm_lerp(from[i], to[i], part);
        }
    }
}

static void play_weights(pose *posed, const model_track *track, float time) {
    for (int i = 0; i < posed->model->part_count; i++) {
        const int targets = model_part_mesh(posed->model, i)->morph_count;
        if (posed->model->parts[i].node == track->node) {
            sample_track(track, time, targets < track->width ? targets : track->width, posed->weights[i]);
        }
    }
}

void pose_play(pose *posed, const model_clip *clip, double time) {
    const float looped = clip->duration > 0 ? (float)fmod(time, clip->duration) : 0;
    for (int i = 0; i < clip->track_count; i++) {
        const model_track *track = &clip->tracks[i];
        if (track->target == TRACK_WEIGHTS) {
            play_weights(posed, track, looped);
            continue;
        }
        model_node *node = &posed->local[track->node];
        float *const targets[] = {node->translation.raw, node->rotation.raw, node->scale.raw};
        sample_track(track, looped, track->width, targets[track->target]);
        node->rest = node_matrix(node);
    }
    chain_nodes(posed);
}

void pose_walk(pose *posed, float distance, float walking, float time) {
    figure_pose(distance, walking, time, (float(*)[16])posed->nodes);
}

mat4s pose_joint(const pose *posed, const model_joint *joint) {
    return glms_mat4_mul(posed->nodes[joint->node], joint->inverse_bind);
}

model_vertex pose_morphed(const pose *posed, int part, int vertex) {
    const model_mesh *mesh = model_part_mesh(posed->model, part);
    model_vertex moved = mesh->vertices[vertex];
    for (int target = 0; target < mesh->morph_count; target++) {
        const morph_offset *offset = &mesh->morphs[target * mesh->vertex_count + vertex];
        moved.position = glms_vec3_muladds(offset->position, posed->weights[part][target], moved.position);
        moved.normal = glms_vec3_muladds(offset->normal, posed->weights[part][target], moved.normal);
    }
    return moved;
}

static bounds widened(bounds box, vec3s margin) {
    return bounds_empty(box) ? box : (bounds){glms_vec3_sub(box.min, margin), glms_vec3_add(box.max, margin)};
}

bounds pose_bounds(const pose *posed, mat4s transform) {
    bounds whole = NO_BOUNDS;
    for (int part = 0; part < posed->model->part_count; part++) {
        const model_mesh *mesh = model_part_mesh(posed->model, part);
        vec3s morphed = {{0}};
        for (int target = 0; target < mesh->morph_count; target++) {
            morphed = glms_vec3_muladds(mesh->morph_reach[target], fabsf(posed->weights[part][target]), morphed);
        }
        /* A skinned vertex is a mean of the places where its joints would each put it. */
        for (int i = 0; i < mesh->joint_count; i++) {
            const mat4s moved = glms_mat4_mul(transform, pose_joint(posed, &mesh->joints[i]));
            whole = bounds_union(whole, bounds_transformed(widened(mesh->joints[i].reach, morphed), moved));
        }
        if (!mesh->joint_count) {
            const mat4s moved = glms_mat4_mul(transform, posed->nodes[posed->model->parts[part].node]);
            whole = bounds_union(whole, bounds_transformed(widened(mesh->reach, morphed), moved));
        }
    }
    return whole;
}

vec3s *pose_points(const pose *posed, int part, mat4s transform) {
    const model_mesh *mesh = model_part_mesh(posed->model, part);
    vec3s *points = allocate(mesh->vertex_count, sizeof *points);
    mat4s joints[MAX_JOINTS];
    joints[0] = posed->nodes[posed->model->parts[part].node];
    for (int i = 0; i < mesh->joint_count; i++) {
        joints[i] = pose_joint(posed, &mesh->joints[i]);
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        const model_vertex vertex = pose_morphed(posed, part, i);
        for (int slot = 0; slot < (mesh->joint_count ? 4 : 1); slot++) {
            const vec3s moved = glms_mat4_mulv3(joints[vertex.joints[slot]], vertex.position, 1);
            points[i] = glms_vec3_muladds(moved, mesh->joint_count ? vertex.weights[slot] : 1, points[i]);
        }
        points[i] = glms_mat4_mulv3(transform, points[i], 1);
    }
    return points;
}

bounds pose_exact_bounds(const pose *posed, mat4s transform) {
    bounds whole = NO_BOUNDS;
    for (int part = 0; part < posed->model->part_count; part++) {
        vec3s *points = pose_points(posed, part, transform);
        for (int i = 0; i < model_part_mesh(posed->model, part)->vertex_count; i++) {
            whole = bounds_union(whole, (bounds){points[i], points[i]});
        }
        free(points);
    }
    return whole;
}
