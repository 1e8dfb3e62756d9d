/* Vertices, triangles, skins and morph targets. */
#include "base/memory.h"
#include "import/job.h"

static vec3s vector_at(const struct aiVector3D *list, int index) {
    return list ? VEC3(list[index].x, list[index].y, list[index].z) : VEC3(0, 0, 0);
}

static void copy_vertices(const struct aiMesh *source, const imported_material *look, model_mesh *mesh) {
    const unsigned uv_set = look->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? look->uv_set : 0;
    mesh->vertex_count = (int)source->mNumVertices;
    mesh->vertices = allocate(mesh->vertex_count, sizeof *mesh->vertices);
    for (int i = 0; i < mesh->vertex_count; i++) {
        /* Assimp counts texture coordinates from the image's bottom left. */
        const vec3s from_bottom = vector_at(source->mTextureCoords[uv_set], i);
        const vec3s uv = glms_mat3_mulv(look->uv_transform, VEC3(from_bottom.x, 1 - from_bottom.y, 1));
        const struct aiColor4D tint = source->mColors[0] ? source->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
        mesh->vertices[i] = (model_vertex){.position = vector_at(source->mVertices, i),
                                           .normal = vector_at(source->mNormals, i),
                                           .uv = {uv.x, uv.y},
                                           .color = {tint.r, tint.g, tint.b, tint.a},
                                           .dye = 1};
    }
}

/* Returns whether every face was one. */
static bool copy_triangles(const struct aiMesh *source, model_mesh *mesh) {
    mesh->indices = allocate((int)source->mNumFaces, 3 * sizeof *mesh->indices);
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const unsigned *corners = source->mFaces[i].mIndices, count = source->mNumVertices;
        if (source->mFaces[i].mNumIndices == 3 && corners[0] < count && corners[1] < count && corners[2] < count) {
            for (int corner = 0; corner < 3; corner++) {
                mesh->indices[mesh->index_count++] = corners[corner];
            }
        }
    }
    return mesh->index_count == 3 * (int)source->mNumFaces;
}

/* A vertex keeps its four strongest joints. */
static void add_weight(model_vertex *vertex, int joint, float weight) {
    int weakest = 0;
    for (int slot = 1; slot < 4; slot++) {
        weakest = vertex->weights[slot] < vertex->weights[weakest] ? slot : weakest;
    }
    if (weight > vertex->weights[weakest]) {
        vertex->weights[weakest] = weight;
        vertex->joints[weakest] = (uint8_t)joint;
    }
}

static bool add_joint(import_job *job, const struct aiBone *bone, model_mesh *mesh) {
    bool used = false;
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        const struct aiVertexWeight *share = &bone->mWeights[i];
        if (share->mWeight > 0 && share->mVertexId < (unsigned)mesh->vertex_count) {
            add_weight(&mesh->vertices[share->mVertexId], mesh->joint_count, share->mWeight);
            used = true;
        }
    }
    const int node = find_node(job, bone->mName.data);
    if (used && node < 0) {
        return fail(job->why, "a skin uses the joint \"%.80s\", which is not in its scene.", bone->mName.data);
    }
    if (used) {
        APPEND(mesh->joints, mesh->joint_count,
               (model_joint){.node = node, .inverse_bind = matrix_from_assimp(&bone->mOffsetMatrix)});
    }
    return true;
}

/* `node` is where the mesh is placed: vertices that no joint moves stay with it. */
static bool copy_skin(import_job *job, const struct aiMesh *source, int node, model_mesh *mesh) {
    for (unsigned i = 0; i < source->mNumBones; i++) {
        if (!add_joint(job, source->mBones[i], mesh)) {
            return false;
        }
    }
    const int skin_joints = mesh->joint_count;
    for (int i = 0; skin_joints && i < mesh->vertex_count; i++) {
        float *weights = mesh->vertices[i].weights;
        if (glm_vec4_hadd(weights) <= 0) {
            add_weight(&mesh->vertices[i], skin_joints, 1);
            if (mesh->joint_count == skin_joints) {
                APPEND(mesh->joints, mesh->joint_count,
                       (model_joint){.node = node, .inverse_bind = glms_mat4_identity()});
            }
        }
        glm_vec4_divs(weights, glm_vec4_hadd(weights), weights);
    }
    return mesh->joint_count <= MAX_JOINTS ||
           fail(job->why, "a mesh is moved by %d joints, and the limit is %d.", mesh->joint_count, MAX_JOINTS);
}

static vec3s offset_at(const struct aiVector3D *moved, const struct aiVector3D *rest, int index) {
    return moved && rest ? glms_vec3_sub(vector_at(moved, index), vector_at(rest, index)) : VEC3(0, 0, 0);
}

static void copy_morphs(const import_job *job, const struct aiMesh *source, model_mesh *mesh) {
    mesh->morph_count = (int)source->mNumAnimMeshes;
    mesh->morphs = allocate(mesh->morph_count * mesh->vertex_count, sizeof *mesh->morphs);
    mesh->rest_weights = allocate(mesh->morph_count, sizeof *mesh->rest_weights);
    for (int target = 0; target < mesh->morph_count; target++) {
        const struct aiAnimMesh *moved = source->mAnimMeshes[target];
        /* Assimp gives an FBX file's targets a weight of 1, whatever the file says. */
        mesh->rest_weights[target] = job->asset ? moved->mWeight : 0;
        for (int i = 0; i < mesh->vertex_count && i < (int)moved->mNumVertices; i++) {
            mesh->morphs[target * mesh->vertex_count + i] = (morph_offset){
                offset_at(moved->mVertices, source->mVertices, i), offset_at(moved->mNormals, source->mNormals, i)};
        }
    }
}

static bool check_size(const import_job *job) {
    double vertices = 0, offsets = 0;
    for (unsigned i = 0; i < job->source->mNumMeshes; i++) {
        vertices += job->source->mMeshes[i]->mNumVertices;
        offsets += (double)job->source->mMeshes[i]->mNumVertices * job->source->mMeshes[i]->mNumAnimMeshes;
    }
    return vertices + offsets / 4 <= MAX_MODEL_VERTICES ||
           fail(job->why, "it has more than the limit of %d vertices.", MAX_MODEL_VERTICES);
}

/* Returns whether any is left. */
static bool drop_empty_parts(model *made) {
    int kept = 0;
    for (int i = 0; i < made->part_count; i++) {
        if (made->parts[i].mesh < made->mesh_count && made->meshes[made->parts[i].mesh].index_count > 0) {
            made->parts[kept++] = made->parts[i];
        }
    }
    made->part_count = kept;
    return kept > 0;
}

bool import_meshes(import_job *job) {
    model *made = job->made;
    if (!check_size(job)) {
        return false;
    }
    made->mesh_count = (int)job->source->mNumMeshes;
    made->meshes = allocate(made->mesh_count, sizeof *made->meshes);
    bool only_triangles = true;
    for (int i = 0; i < made->mesh_count; i++) {
        const struct aiMesh *source = job->source->mMeshes[i];
        const imported_material look = import_material(job, job->source->mMaterials[source->mMaterialIndex]);
        made->meshes[i].material = look.material;
        copy_vertices(source, &look, &made->meshes[i]);
        copy_morphs(job, source, &made->meshes[i]);
        only_triangles &= copy_triangles(source, &made->meshes[i]);
    }
    if (!drop_empty_parts(made)) {
        return fail(job->why, "it has no triangles to draw.");
    }
    if (!only_triangles) {
        tell("warning: %s: its points and lines are left out. Only triangles are drawn.", job->file);
    }
    for (int i = 0; i < made->part_count; i++) {
        const model_part *part = &made->parts[i];
        model_mesh *mesh = &made->meshes[part->mesh];
        if (!mesh->joint_count && !copy_skin(job, job->source->mMeshes[part->mesh], part->node, mesh)) {
            return false;
        }
    }
    return true;
}
