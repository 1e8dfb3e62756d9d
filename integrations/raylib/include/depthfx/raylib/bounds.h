/* Part of depthfx/raylib.h: boxes round posed models. raylib's own are of the bind pose. */
#ifndef DEPTHFX_RAYLIB_BOUNDS_H
#define DEPTHFX_RAYLIB_BOUNDS_H

#include <float.h>
#include <raymath.h>
#include <rlgl.h>
#include <string.h>

enum { DFX_RL_MAX_BONES = 256, DFX_RL_BONES_PER_VERTEX = 4 };

static const BoundingBox dfx_rl_unknown_box = {{0, 0, 0}, {0, 0, 0}};
static const BoundingBox dfx_rl_empty_box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static void dfx_rl_enclose(BoundingBox *box, const float point[3]) {
    box->min.x = point[0] < box->min.x ? point[0] : box->min.x;
    box->min.y = point[1] < box->min.y ? point[1] : box->min.y;
    box->min.z = point[2] < box->min.z ? point[2] : box->min.z;
    box->max.x = point[0] > box->max.x ? point[0] : box->max.x;
    box->max.y = point[1] > box->max.y ? point[1] : box->max.y;
    box->max.z = point[2] > box->max.z ? point[2] : box->max.z;
}

static void dfx_rl_enclose_box(BoundingBox *box, BoundingBox part, Matrix transform) {
    for (int i = 0; i < 8 && part.min.x <= part.max.x; i++) {
        const Vector3 corner = {i & 1 ? part.max.x : part.min.x, i & 2 ? part.max.y : part.min.y,
                                i & 4 ? part.max.z : part.min.z};
        const float3 moved = Vector3ToFloatV(Vector3Transform(corner, transform));
        dfx_rl_enclose(box, moved.v);
    }
}

/* An unknown box stays unknown, and one that is inside out is left for the library to refuse. */
static BoundingBox dfx_rl_transform_box(BoundingBox box, Matrix transform) {
    const Vector3 extent = Vector3Subtract(box.max, box.min);
    if (!(extent.x >= 0 && extent.y >= 0 && extent.z >= 0) || extent.x + extent.y + extent.z == 0) {
        return box;
    }
    BoundingBox moved = dfx_rl_empty_box;
    dfx_rl_enclose_box(&moved, box, transform);
    return moved;
}

/* For skinning in a shader. A skinned vertex lies between the places where each of its bones would put it, so one
 * box a bone holds them all, and no vertex has to be transformed. */
static void dfx_rl_enclose_bones(BoundingBox *box, const Model *model, const Mesh *mesh) {
    BoundingBox bones[DFX_RL_MAX_BONES];
    for (int bone = 0; bone < DFX_RL_MAX_BONES; bone++) {
        bones[bone] = dfx_rl_empty_box;
    }
    for (int i = 0; i < mesh->vertexCount * DFX_RL_BONES_PER_VERTEX; i++) {
        if (mesh->boneWeights[i] > 0) {
            dfx_rl_enclose(&bones[mesh->boneIndices[i]], mesh->vertices + i / DFX_RL_BONES_PER_VERTEX * 3);
        }
    }
    for (int bone = 0; bone < model->skeleton.boneCount && bone < DFX_RL_MAX_BONES; bone++) {
        dfx_rl_enclose_box(box, bones[bone], MatrixMultiply(model->boneMatrices[bone], model->transform));
    }
}

static void dfx_rl_enclose_vertices(BoundingBox *box, const Mesh *mesh, Matrix transform) {
    const float *vertices = mesh->animVertices ? mesh->animVertices : mesh->vertices;
    BoundingBox part = dfx_rl_empty_box;
    for (int i = 0; i < mesh->vertexCount; i++) {
        dfx_rl_enclose(&part, vertices + i * 3);
    }
    dfx_rl_enclose_box(box, part, transform);
}

static void dfx_rl_enclose_mesh(BoundingBox *box, const Model *model, const Mesh *mesh) {
    const int *locations = model->materials[model->meshMaterial[mesh - model->meshes]].shader.locs;
    if (model->boneMatrices && mesh->boneIndices && mesh->boneWeights && locations &&
        locations[SHADER_LOC_MATRIX_BONETRANSFORMS] != -1) {
        dfx_rl_enclose_bones(box, model, mesh);
        return;
    }
    dfx_rl_enclose_vertices(box, mesh, model->transform);
}

BoundingBox DfxGetPoseBoundingBox(Model model) {
    BoundingBox box = dfx_rl_empty_box;
    for (int i = 0; i < model.meshCount; i++) {
        if (!model.meshes[i].vertices) {
            return dfx_rl_unknown_box;
        }
        dfx_rl_enclose_mesh(&box, &model, &model.meshes[i]);
    }
    return box.min.x <= box.max.x ? box : dfx_rl_unknown_box;
}

/* The model with DrawModelEx's placing folded into its transform. */
static Model dfx_rl_place(Model model, Vector3 position, Vector3 axis, float degrees, Vector3 scale) {
    const Matrix turned = MatrixMultiply(MatrixScale(scale.x, scale.y, scale.z), MatrixRotate(axis, degrees * DEG2RAD));
    const Matrix placed = MatrixMultiply(turned, MatrixTranslate(position.x, position.y, position.z));
    model.transform = MatrixMultiply(model.transform, placed);
    return model;
}

static Model dfx_rl_place_upright(Model model, Vector3 position, float scale) {
    const Vector3 up = {0, 1, 0};
    return dfx_rl_place(model, position, up, 0, Vector3Scale(Vector3One(), scale));
}

/* Takes a box through rlPushMatrix's transform, as raylib does with what is drawn. */
static void dfx_rl_world_box(BoundingBox box, float min[3], float max[3]) {
    const BoundingBox world = dfx_rl_transform_box(box, rlGetMatrixTransform());
    memcpy(min, &world.min, sizeof world.min);
    memcpy(max, &world.max, sizeof world.max);
}

#endif
