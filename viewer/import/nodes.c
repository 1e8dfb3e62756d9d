/* The node tree, and the meshes placed in it. */
#include "base/file.h"
#include "base/memory.h"
#include "import/job.h"

#include <assimp/cimport.h>
#include <stdio.h>
#include <string.h>

mat4s matrix_from_assimp(const struct aiMatrix4x4 *matrix) {
    mat4s rows;
    memcpy(rows.raw, matrix, sizeof rows.raw);
    return glms_mat4_transpose(rows);
}

const void *find_metadata(const import_job *job, const char *key, aiMetadataType type) {
    const struct aiMetadata *notes = job->source->mMetaData;
    for (unsigned i = 0; notes && i < notes->mNumProperties; i++) {
        if (strcmp(notes->mKeys[i].data, key) == 0 && notes->mValues[i].mType == type) {
            return notes->mValues[i].mData;
        }
    }
    return NULL;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const named_node *)a)->name, ((const named_node *)b)->name);
}

int find_node(const import_job *job, const char *name) {
    const named_node *found =
        bsearch(&(named_node){name, 0}, job->names, (size_t)job->name_count, sizeof *found, by_name);
    return found ? found->node : -1;
}

int find_gltf_node(const import_job *job, int index) {
    char name[16];
    snprintf(name, sizeof name, "%d", index);
    return find_node(job, name);
}

static void add_node(import_job *job, const struct aiNode *source, int parent) {
    model *made = job->made;
    struct aiVector3D scale, translation;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&source->mTransformation, &scale, &rotation, &translation);
    const int node =
        APPEND(made->nodes, made->node_count,
               (model_node){parent, matrix_from_assimp(&source->mTransformation),
                            VEC3(translation.x, translation.y, translation.z), VEC3(scale.x, scale.y, scale.z),
                            glms_quat_init(rotation.x, rotation.y, rotation.z, rotation.w)});
    APPEND(job->names, job->name_count, (named_node){source->mName.data, node});
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        APPEND(made->parts, made->part_count, (model_part){(int)source->mMeshes[i], node});
    }
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        add_node(job, source->mChildren[i], node);
    }
}

/* FBX files choose their own unit, in centimetres, and their own up. */
static mat4s fbx_to_metres(const import_job *job) {
    const float *centimetres = find_metadata(job, "UnitScaleFactor", AI_FLOAT);
    const int32_t *up_axis = find_metadata(job, "UpAxis", AI_INT32);
    const vec3s turn = !up_axis || *up_axis == 1 ? VEC3(0, 0, 0) : *up_axis == 2 ? VEC3(-90, 0, 0) : VEC3(0, 0, 90);
    return placement(VEC3(0, 0, 0), turn,
                     glms_vec3_broadcast(centimetres && *centimetres > 0 ? *centimetres / 100 : 1));
}

/* Assimp keeps only a node's matrix, from which a scale that is zero or negative cannot be had back. */
static void restore_gltf_parts(import_job *job) {
    for (int i = 0; i < job->asset->nodes.count; i++) {
        const cJSON *source = job->asset->nodes.items[i];
        const int index = find_gltf_node(job, i);
        if (index >= 0 && !gltf_child(source, "matrix")) {
            model_node *node = &job->made->nodes[index];
            node->rotation = glms_quat_identity();
            gltf_floats(source, "rotation", node->rotation.raw, 4);
            gltf_floats(source, "scale", node->scale.raw, 3);
        }
    }
}

static bool check_part_count(const import_job *job, int count) {
    return count <= MAX_MODEL_PARTS ||
           fail(job->why, "it places more than the limit of %d meshes and instances.", MAX_MODEL_PARTS);
}

bool import_nodes(import_job *job) {
    add_node(job, job->source->mRootNode, -1);
    qsort(job->names, (size_t)job->name_count, sizeof *job->names, by_name);
    if (job->asset) {
        restore_gltf_parts(job);
    } else if (path_has_extension(job->file, ".fbx")) {
        job->made->nodes[0].rest = fbx_to_metres(job);
    }
    return check_part_count(job, job->made->part_count);
}

/* Gives the node a child for each instance, and returns how many, or -1. */
static int add_instance_nodes(import_job *job, const cJSON *attributes, int parent) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    gltf_numbers lists[3] = {{0}};
    int count = 0;
    bool sound = true;
    for (int i = 0; sound && i < 3; i++) {
        const cJSON *accessor = gltf_child(attributes, names[i]);
        sound = !accessor || gltf_read(job->asset, accessor, i == 1 ? 4 : 3, &lists[i]);
        count = lists[i].count > count ? lists[i].count : count;
    }
    sound = sound && check_part_count(job, count);
    for (int copy = 0; sound && copy < count; copy++) {
        model_node node = {.parent = parent, .scale = VEC3(1, 1, 1), .rotation = glms_quat_identity()};
        float *const targets[] = {node.translation.raw, node.rotation.raw, node.scale.raw};
        for (int i = 0; i < 3; i++) {
            if (copy < lists[i].count) {
                memcpy(targets[i], &lists[i].values[copy * lists[i].width], (size_t)lists[i].width * sizeof(float));
            }
        }
        node.rest = node_matrix(&node);
        APPEND(job->made->nodes, job->made->node_count, node);
    }
    for (int i = 0; i < 3; i++) {
        free(lists[i].values);
    }
    return sound ? count : -1;
}

bool import_gltf_instances(import_job *job) {
    model *made = job->made;
    const int plain_parts = made->part_count;
    for (int i = 0; i < job->asset->nodes.count; i++) {
        const cJSON *instancing = gltf_extension(job->asset->nodes.items[i], "EXT_mesh_gpu_instancing");
        const int parent = find_gltf_node(job, i), first = made->node_count;
        const int count = parent >= 0 ? add_instance_nodes(job, gltf_child(instancing, "attributes"), parent) : 0;
        for (int part = 0; count > 0 && part < plain_parts; part++) {
            if (made->parts[part].node != parent) {
                continue;
            }
            made->parts[part].node = first;
            for (int copy = 1; copy < count && made->part_count <= MAX_MODEL_PARTS; copy++) {
                const model_part instance = {made->parts[part].mesh, first + copy};
                APPEND(made->parts, made->part_count, instance);
            }
        }
        if (count < 0 || !check_part_count(job, made->part_count)) {
            return false;
        }
    }
    return true;
}
