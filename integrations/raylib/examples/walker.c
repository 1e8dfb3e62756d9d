#include "walker.h"

#include "figure.h"

#include <raymath.h>
#include <string.h>

#define ALLOCATE(type, count) ((type *)MemAlloc((unsigned)(count) * (unsigned)sizeof(type)))

/* raylib's default shader has no light, so some is painted on. */
static Color paint(const figure_vertex *vertex, Color coat) {
    const float light = 0.62f + 0.3f * vertex->normal[1] + 0.2f * vertex->normal[2];
    float encoded[3];
    for (int i = 0; i < 3; i++) {
        encoded[i] = powf(fminf(vertex->color[i] * light, 1), 1 / 2.2f);
    }
    const Color color = ColorFromNormalized((Vector4){encoded[0], encoded[1], encoded[2], 1});
    return vertex->coat > 0 ? ColorTint(color, coat) : color;
}

static Mesh convert(const figure_mesh *figure, Color coat) {
    const uint32_t count = figure->vertex_count;
    Mesh mesh = {.vertexCount = (int)count,
                 .triangleCount = (int)figure->index_count / 3,
                 .vertices = ALLOCATE(float, count * 3),
                 .normals = ALLOCATE(float, count * 3),
                 .colors = ALLOCATE(unsigned char, count * 4),
                 .indices = ALLOCATE(unsigned short, figure->index_count),
                 .boneCount = FIGURE_JOINTS,
                 .boneIndices = ALLOCATE(unsigned char, count * 4),
                 .boneWeights = ALLOCATE(float, count * 4),
                 .animVertices = ALLOCATE(float, count * 3),
                 .animNormals = ALLOCATE(float, count * 3)};
    for (uint32_t i = 0; i < count; i++) {
        const figure_vertex *vertex = &figure->vertices[i];
        const Color color = paint(vertex, coat);
        memcpy(mesh.vertices + i * 3, vertex->position, sizeof vertex->position);
        memcpy(mesh.animVertices + i * 3, vertex->position, sizeof vertex->position);
        memcpy(mesh.normals + i * 3, vertex->normal, sizeof vertex->normal);
        memcpy(mesh.colors + i * 4, &color, sizeof color);
        memcpy(mesh.boneIndices + i * 4, vertex->joints, sizeof vertex->joints);
        memcpy(mesh.boneWeights + i * 4, vertex->weights, sizeof vertex->weights);
    }
    for (uint32_t i = 0; i < figure->index_count; i++) {
        mesh.indices[i] = (unsigned short)figure->indices[i];
    }
    UploadMesh(&mesh, true);
    return mesh;
}

Model LoadWalker(Color coat) {
    figure_mesh figure;
    if (!figure_build(&figure)) {
        TraceLog(LOG_FATAL, "Out of memory");
    }
    Model model = LoadModelFromMesh(convert(&figure, coat));
    figure_free(&figure);
    model.skeleton =
        (ModelSkeleton){FIGURE_JOINTS, ALLOCATE(BoneInfo, FIGURE_JOINTS), ALLOCATE(Transform, FIGURE_JOINTS)};
    model.currentPose = ALLOCATE(Transform, FIGURE_JOINTS);
    model.boneMatrices = ALLOCATE(Matrix, FIGURE_JOINTS);
    for (int i = 0; i < FIGURE_JOINTS; i++) {
        model.skeleton.bones[i].parent = -1;
        model.skeleton.bindPose[i] = (Transform){.rotation = QuaternionIdentity(), .scale = Vector3One()};
        model.boneMatrices[i] = MatrixIdentity();
    }
    return model;
}

ModelAnimation *LoadWalkerAnimations(void) {
    const int frames = (int)roundf(FIGURE_STRIDE * WALKER_FRAMES_PER_METRE);
    ModelAnimation *walk = ALLOCATE(ModelAnimation, 1);
    *walk = (ModelAnimation){"walk", FIGURE_JOINTS, frames, ALLOCATE(ModelAnimPose, frames)};
    for (int frame = 0; frame < frames; frame++) {
        float joints[FIGURE_JOINTS][16];
        figure_pose((float)frame / WALKER_FRAMES_PER_METRE, 1, 0, joints);
        walk->keyframePoses[frame] = ALLOCATE(Transform, FIGURE_JOINTS);
        for (int i = 0; i < FIGURE_JOINTS; i++) {
            Matrix transposed;
            memcpy(&transposed, joints[i], sizeof transposed);
            const Matrix joint = MatrixTranspose(transposed);
            walk->keyframePoses[frame][i] =
                (Transform){{joint.m12, joint.m13, joint.m14}, QuaternionFromMatrix(joint), Vector3One()};
        }
    }
    return walk;
}
