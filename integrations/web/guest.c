/* page/glb.js has checked every count and index. Each array comes from malloc, and is taken over. */
#include "guest.h"

#include "base/memory.h"
#include "export.h"

#include <string.h>

static model draft;

static model_mesh *last_mesh(void) {
    return &draft.meshes[draft.mesh_count - 1];
}

/* Drops what is left of a model that the page could not hand over whole. */
EXPORT(void begin_model(void)) {
    model_free(&draft);
}

/* `parts` is a translation, a rotation and a scale. */
EXPORT(void add_node(int parent, float *parts)) {
    model_node node = {.parent = parent,
                       .translation = VEC3(parts[0], parts[1], parts[2]),
                       .rotation = glms_quat_init(parts[3], parts[4], parts[5], parts[6]),
                       .scale = VEC3(parts[7], parts[8], parts[9])};
    node.rest = node_matrix(&node);
    APPEND(draft.nodes, draft.node_count, node);
    free(parts);
}

EXPORT(void add_image(int width, int height, uint8_t *pixels)) {
    APPEND(draft.images, draft.image_count, (model_image){pixels, width, height});
}

/* The calls down to add_joint are about the last mesh. */
EXPORT(void add_mesh(int vertex_count, int index_count, uint32_t *indices)) {
    APPEND(draft.meshes, draft.mesh_count,
           (model_mesh){.vertices = allocate(vertex_count, sizeof(model_vertex)),
                        .vertex_count = vertex_count,
                        .indices = indices,
                        .index_count = index_count});
}

/* With 3, 3, 2, 4, 4 and 4 numbers for each vertex. */
EXPORT(void set_vertices(float *positions, float *normals, float *uvs, float *colors, float *weights,
                         uint8_t *joints)) {
    for (int i = 0; i < last_mesh()->vertex_count; i++) {
        model_vertex *vertex = &last_mesh()->vertices[i];
        memcpy(vertex->position.raw, &positions[3 * i], sizeof vertex->position);
        memcpy(vertex->normal.raw, &normals[3 * i], sizeof vertex->normal);
        memcpy(vertex->uv, &uvs[2 * i], sizeof vertex->uv);
        memcpy(vertex->color, &colors[4 * i], sizeof vertex->color);
        memcpy(vertex->weights, &weights[4 * i], sizeof vertex->weights);
        memcpy(vertex->joints, &joints[4 * i], sizeof vertex->joints);
    }
    free(positions);
    free(normals);
    free(uvs);
    free(colors);
    free(weights);
    free(joints);
}

/* `colors` is the base colour and its alpha, then the emission. */
EXPORT(void set_material(float *colors, alpha_mode alpha, float cutoff, bool two_sided, bool unlit)) {
    last_mesh()->material = (model_material){.color = {{colors[0], colors[1], colors[2], colors[3]}, true},
                                             .emission = {{colors[4], colors[5], colors[6], 1}, true},
                                             .alpha = alpha,
                                             .cutoff = cutoff,
                                             .two_sided = two_sided,
                                             .unlit = unlit};
    free(colors);
}

EXPORT(void set_texture(int image, wrap_mode across, wrap_mode down, bool pixelated)) {
    model_material *material = &last_mesh()->material;
    material->image = image + 1;
    material->wrap[0] = across;
    material->wrap[1] = down;
    material->pixelated = pixelated;
}

EXPORT(void set_morphs(int count, float *rest_weights, morph_offset *offsets)) {
    last_mesh()->morph_count = count;
    last_mesh()->rest_weights = rest_weights;
    last_mesh()->morphs = offsets;
}

EXPORT(void add_joint(int node, float *inverse_bind)) {
    model_mesh *mesh = last_mesh();
    model_joint joint = {.node = node};
    memcpy(joint.inverse_bind.raw, inverse_bind, sizeof joint.inverse_bind);
    APPEND(mesh->joints, mesh->joint_count, joint);
    free(inverse_bind);
}

EXPORT(void add_part(int mesh, int node)) {
    APPEND(draft.parts, draft.part_count, (model_part){mesh, node});
}

/* To the model's one clip. */
EXPORT(void add_track(int node, track_target target, track_curve curve, int key_count, int width, float *times,
                      float *values)) {
    if (draft.clip_count == 0) {
        APPEND(draft.clips, draft.clip_count, (model_clip){.name = format_text("clip")});
    }
    model_clip *clip = draft.clips;
    APPEND(clip->tracks, clip->track_count, (model_track){node, target, curve, key_count, width, times, values});
    clip->duration = fmaxf(clip->duration, times[key_count - 1]);
}

model guest_take(void) {
    model made = draft;
    draft = (model){0};
    model_measure(&made);
    return made;
}
