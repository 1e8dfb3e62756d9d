#include "model/model.h"

#include "base/memory.h"

mat4s node_matrix(const model_node *node) {
    mat4s matrix = glms_scale(glms_quat_mat4(glms_quat_normalize(node->rotation)), node->scale);
    matrix.col[3] = glms_vec4(node->translation, 1);
    return matrix;
}

static void measure_mesh(model_mesh *mesh) {
    mesh->reach = NO_BOUNDS;
    mesh->morph_reach = allocate(mesh->morph_count, sizeof *mesh->morph_reach);
    for (int i = 0; i < mesh->joint_count; i++) {
        mesh->joints[i].reach = NO_BOUNDS;
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        const model_vertex *vertex = &mesh->vertices[i];
        const bounds reach = bounds_around(vertex->position, glms_vec3_broadcast(vertex->sway));
        mesh->reach = bounds_union(mesh->reach, reach);
        for (int slot = 0; slot < 4 && mesh->joint_count; slot++) {
            model_joint *joint = &mesh->joints[vertex->joints[slot]];
            joint->reach = vertex->weights[slot] > 0 ? bounds_union(joint->reach, reach) : joint->reach;
        }
        for (int target = 0; target < mesh->morph_count; target++) {
            const vec3s offset = glms_vec3_abs(mesh->morphs[target * mesh->vertex_count + i].position);
            mesh->morph_reach[target] = glms_vec3_maxv(mesh->morph_reach[target], offset);
        }
    }
}

void model_measure(model *made) {
    bounds whole = NO_BOUNDS;
    for (int i = 0; i < made->mesh_count; i++) {
        measure_mesh(&made->meshes[i]);
        whole = bounds_union(whole, made->meshes[i].reach);
    }
    if (glms_vec3_max(made->size) <= 0) {
        made->size = bounds_size(whole);
    }
}

void model_free(model *made) {
    for (int i = 0; i < made->mesh_count; i++) {
        model_mesh *mesh = &made->meshes[i];
        free(mesh->vertices);
        free(mesh->indices);
        free(mesh->joints);
        free(mesh->morphs);
        free(mesh->rest_weights);
        free(mesh->morph_reach);
    }
    for (int i = 0; i < made->image_count; i++) {
        free(made->images[i].pixels);
    }
    for (int i = 0; i < made->clip_count; i++) {
        model_clip *clip = &made->clips[i];
        for (int track = 0; track < clip->track_count; track++) {
            free(clip->tracks[track].times);
            free(clip->tracks[track].values);
        }
        free(clip->tracks);
        free(clip->name);
    }
    free(made->meshes);
    free(made->images);
    free(made->nodes);
    free(made->parts);
    free(made->clips);
    *made = (model){0};
}
