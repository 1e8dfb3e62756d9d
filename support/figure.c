/* The figure's mesh: every part is a stack of horizontal rings. */
#include "figure.h"
#include "figure_skeleton.h"

#include <cglm/cglm.h>
#include <stdlib.h>

enum { MAX_VERTICES = 4096, MAX_INDICES = 3 * 6144, BALL_RINGS = 13 };
enum paint { COAT, WOOL, SKIN, BLUSH, HAIR, INK, SCARF, TROUSERS, LEATHER, SOLE, CANVAS };

static const float paints[][4] = {
    [COAT] = {1.0f, 1.0f, 1.0f, 1},  [WOOL] = {0.88f, 0.84f, 0.75f},     [SKIN] = {0.87f, 0.52f, 0.35f},
    [BLUSH] = {0.85f, 0.33f, 0.25f}, [HAIR] = {0.13f, 0.05f, 0.02f},     [INK] = {0.012f, 0.012f, 0.018f},
    [SCARF] = {0.92f, 0.58f, 0.07f}, [TROUSERS] = {0.05f, 0.08f, 0.16f}, [LEATHER] = {0.25f, 0.10f, 0.035f},
    [SOLE] = {0.04f, 0.03f, 0.025f}, [CANVAS] = {0.16f, 0.24f, 0.12f}};

/* Two rings in one place make a crease or a change of colour. */
typedef struct ring {
    float y, radius_x, radius_z;
    enum paint paint;
    float x, z;
    float blend; /* the weight of the part's second joint */
} ring;

typedef struct part {
    int joint, second_joint;
    int sides;
    float x;      /* added to each ring's */
    float mirror; /* -1 for the right of a pair; 0 selects 1 */
    bool boxy;
} part;

static void add_triangle(figure_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[3] = {a, b, c};
    vec3 first, second, normal;
    glm_vec3_sub(mesh->vertices[b].position, mesh->vertices[a].position, first);
    glm_vec3_sub(mesh->vertices[c].position, mesh->vertices[a].position, second);
    glm_vec3_cross(first, second, normal);
    if (glm_vec3_norm2(normal) < 1e-16f) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        mesh->indices[mesh->index_count++] = corners[i];
        glm_vec3_add(mesh->vertices[corners[i]].normal, normal, mesh->vertices[corners[i]].normal);
    }
}

static float squarer(float value, bool boxy) {
    return boxy && fabsf(value) > 1e-4f ? copysignf(powf(fabsf(value), 0.6f), value) : value;
}

/* Rings go upwards. */
static void add_rings(figure_mesh *mesh, part of, const ring *rings, int count) {
    const uint32_t sides = (uint32_t)of.sides;
    for (int level = 0; level < count; level++) {
        const ring *at = &rings[level];
        const float *paint = paints[at->paint];
        const uint32_t first = mesh->vertex_count;
        const float center = (of.x + at->x) * (of.mirror < 0 ? -1.0f : 1.0f);
        for (uint32_t side = 0; side < sides; side++) {
            float angle = 2 * GLM_PIf * (float)side / (float)sides;
            mesh->vertices[mesh->vertex_count++] =
                (figure_vertex){.position = {center + at->radius_x * squarer(sinf(angle), of.boxy), at->y,
                                             at->z + at->radius_z * squarer(cosf(angle), of.boxy)},
                                .normal = {0, level ? 1e-9f : -1e-9f, 0},
                                .color = {paint[0], paint[1], paint[2]},
                                .coat = paint[3],
                                .joints = {(uint8_t)of.joint, (uint8_t)of.second_joint},
                                .weights = {1 - at->blend, at->blend}};
        }
        for (uint32_t side = 0; level > 0 && side < sides; side++) {
            uint32_t here = first + side, next = first + (side + 1) % sides;
            add_triangle(mesh, here - sides, next - sides, next);
            add_triangle(mesh, here - sides, next, here);
        }
    }
}

#define ADD_RINGS(mesh, of, rings) add_rings(mesh, of, rings, (int)(sizeof(rings) / sizeof *(rings)))

/* An ellipsoid whose equator is `middle`. */
static void add_ball(figure_mesh *mesh, part of, ring middle, float radius_y) {
    ring rings[BALL_RINGS];
    const int count = of.sides / 2 + 2;
    for (int i = 0; i < count; i++) {
        float angle = GLM_PIf * (float)i / (float)(count - 1);
        rings[i] = middle;
        rings[i].y -= radius_y * cosf(angle);
        rings[i].radius_x *= sinf(angle);
        rings[i].radius_z *= sinf(angle);
    }
    add_rings(mesh, of, rings, count);
}

/* clang-format off */
static const ring coat[] = {
    {0.68f, 0, 0, WOOL, 0, 0, 0},              {0.68f, 0.24f, 0.185f, WOOL, 0, 0, 0},
    {0.71f, 0.255f, 0.2f, WOOL, 0, 0, 0},      {0.74f, 0.24f, 0.185f, WOOL, 0, 0, 0},
    {0.74f, 0.24f, 0.185f, COAT, 0, 0, 0},     {0.86f, 0.215f, 0.172f, COAT, 0, 0, 0.4f},
    {0.86f, 0.215f, 0.172f, LEATHER, 0, 0, 0.4f}, {0.905f, 0.213f, 0.171f, LEATHER, 0, 0, 0.6f},
    {0.905f, 0.213f, 0.171f, COAT, 0, 0, 0.6f}, {1.03f, 0.215f, 0.175f, COAT, 0, 0, 1},
    {1.15f, 0.21f, 0.16f, COAT, 0, 0, 1},      {1.23f, 0.165f, 0.125f, COAT, 0, 0, 1},
    {1.27f, 0, 0, COAT, 0, 0, 1}};
static const ring scarf[] = {
    {1.2f, 0.12f, 0.12f, SCARF, 0, 0.01f, 0},  {1.225f, 0.17f, 0.165f, SCARF, 0, 0.01f, 0},
    {1.265f, 0.18f, 0.175f, SCARF, 0, 0.01f, 0}, {1.3f, 0.15f, 0.15f, SCARF, 0, 0.01f, 0}};
static const ring scarf_end[] = {
    {0.98f, 0, 0, WOOL, 0, 0.178f, 0},         {0.98f, 0.048f, 0.018f, WOOL, 0, 0.178f, 0},
    {1.02f, 0.048f, 0.018f, WOOL, 0, 0.178f, 0}, {1.02f, 0.048f, 0.018f, SCARF, 0, 0.178f, 0},
    {1.14f, 0.045f, 0.02f, SCARF, 0, 0.168f, 0}, {1.25f, 0.04f, 0.02f, SCARF, 0, 0.145f, 0}};
static const ring pack[] = {
    {0.86f, 0, 0, CANVAS, 0, -0.23f, 0},       {0.865f, 0.135f, 0.07f, CANVAS, 0, -0.23f, 0},
    {0.91f, 0.16f, 0.095f, CANVAS, 0, -0.23f, 0}, {1.09f, 0.155f, 0.095f, CANVAS, 0, -0.23f, 0},
    {1.09f, 0.165f, 0.105f, LEATHER, 0, -0.23f, 0}, {1.17f, 0.155f, 0.095f, LEATHER, 0, -0.225f, 0},
    {1.205f, 0.11f, 0.06f, LEATHER, 0, -0.215f, 0}, {1.21f, 0, 0, LEATHER, 0, -0.21f, 0}};
static const ring hat[] = {
    {1.51f, 0.18f, 0.18f, WOOL, 0, 0, 0},      {1.52f, 0.215f, 0.21f, WOOL, 0, 0, 0},
    {1.56f, 0.218f, 0.213f, WOOL, 0, -0.003f, 0}, {1.595f, 0.195f, 0.19f, WOOL, 0, -0.006f, 0},
    {1.595f, 0.195f, 0.19f, COAT, 0, -0.006f, 0}, {1.65f, 0.165f, 0.16f, COAT, 0, -0.014f, 0},
    {1.695f, 0.105f, 0.105f, COAT, 0, -0.025f, 0}, {1.72f, 0, 0, COAT, 0, -0.035f, 0}};
static const ring smile[] = {
    {1.342f, 0, 0, HAIR, 0, 0.156f, 0},        {1.349f, 0.023f, 0.01f, HAIR, 0, 0.157f, 0},
    {1.368f, 0.037f, 0.016f, HAIR, 0, 0.162f, 0}, {1.366f, 0, 0, HAIR, 0, 0.162f, 0}};
static const ring sleeve[] = {
    {0.77f, 0, 0, WOOL, 0.305f, 0, 1},         {0.775f, 0.062f, 0.062f, WOOL, 0.305f, 0, 1},
    {0.815f, 0.065f, 0.065f, WOOL, 0.302f, 0, 1}, {0.815f, 0.058f, 0.058f, COAT, 0.302f, 0, 1},
    {0.9f, 0.063f, 0.063f, COAT, 0.29f, 0, 0.9f}, {ELBOW_Y, 0.066f, 0.066f, COAT, ELBOW_X, 0, 0.5f},
    {1.0f, 0.069f, 0.069f, COAT, 0.268f, 0, 0.1f}, {1.13f, 0.075f, 0.076f, COAT, 0.23f, 0, 0},
    {1.195f, 0.06f, 0.062f, COAT, 0.2f, 0, 0}, {1.225f, 0, 0, COAT, 0.17f, 0, 0}};
static const ring leg[] = {
    {0.2f, 0.062f, 0.064f, TROUSERS, 0, 0, 1}, {0.37f, 0.075f, 0.077f, TROUSERS, 0, 0, 0.95f},
    {KNEE_Y, 0.08f, 0.083f, TROUSERS, 0, 0, 0.5f}, {0.51f, 0.085f, 0.088f, TROUSERS, 0, 0, 0.05f},
    {0.72f, 0.097f, 0.1f, TROUSERS, 0, 0, 0},  {0.8f, 0.06f, 0.06f, TROUSERS, 0, 0, 0}};
static const ring boot[] = {
    {0.035f, 0, 0, SOLE, 0, 0.06f, 0},         {0.035f, 0.075f, 0.152f, SOLE, 0, 0.06f, 0},
    {0.052f, 0.075f, 0.152f, SOLE, 0, 0.06f, 0}, {0.052f, 0.072f, 0.148f, LEATHER, 0, 0.06f, 0},
    {0.095f, 0.072f, 0.143f, LEATHER, 0, 0.058f, 0}, {0.128f, 0.068f, 0.115f, LEATHER, 0, 0.034f, 0.1f},
    {0.155f, 0.066f, 0.076f, LEATHER, 0, 0.002f, 0.6f}, {0.24f, 0.071f, 0.074f, LEATHER, 0, 0, 1},
    {0.24f, 0.078f, 0.082f, WOOL, 0, 0, 1},    {0.27f, 0.083f, 0.087f, WOOL, 0, 0, 1},
    {0.295f, 0.06f, 0.064f, WOOL, 0, 0, 1}};
/* clang-format on */

static void add_sole_block(figure_mesh *mesh, part foot, float from_z, float to_z, float radius_x) {
    const float z = (from_z + to_z) / 2, radius_z = (to_z - from_z) / 2;
    const ring rings[] = {{0, 0, 0, SOLE, 0, z, 0},
                          {0, radius_x, radius_z, SOLE, 0, z, 0},
                          {0, radius_x, radius_z, SOLE, 0, z, 0},
                          {0.036f, radius_x, radius_z, SOLE, 0, z, 0}};
    ADD_RINGS(mesh, foot, rings);
}

static void add_side(figure_mesh *mesh, int right) {
    const float mirror = right ? -1.0f : 1.0f;
    const part arm = {FIGURE_UPPER_ARM + right, FIGURE_FOREARM + right, 16, 0, mirror, false};
    const part hand = {FIGURE_FOREARM + right, 0, 12, 0, mirror, false};
    const part thigh = {FIGURE_THIGH + right, FIGURE_SHIN + right, 16, HIP_X, mirror, false};
    const part foot = {FIGURE_FOOT + right, FIGURE_SHIN + right, 16, HIP_X, mirror, true};
    const part face = {FIGURE_HEAD, 0, 8, 0, mirror, false};
    ADD_RINGS(mesh, arm, sleeve);
    add_ball(mesh, hand, (ring){0.72f, 0.052f, 0.062f, LEATHER, 0.308f, 0, 0}, 0.075f);
    add_ball(mesh, hand, (ring){0.735f, 0.024f, 0.026f, LEATHER, 0.29f, 0.055f, 0}, 0.036f);
    ADD_RINGS(mesh, thigh, leg);
    ADD_RINGS(mesh, foot, boot);
    add_sole_block(mesh, foot, HEEL_Z, 0.0f, 0.062f);
    add_sole_block(mesh, foot, 0.04f, TOE_Z, 0.073f);
    add_ball(mesh, face, (ring){1.455f, 0.019f, 0.014f, INK, 0.072f, 0.172f, 0}, 0.03f);
    add_ball(mesh, face, (ring){1.395f, 0.034f, 0.018f, BLUSH, 0.108f, 0.138f, 0}, 0.024f);
    add_ball(mesh, face, (ring){1.44f, 0.022f, 0.03f, SKIN, 0.198f, 0.01f, 0}, 0.042f);
}

bool figure_build(figure_mesh *mesh) {
    *mesh = (figure_mesh){.vertices = malloc(MAX_VERTICES * sizeof *mesh->vertices),
                          .indices = malloc(MAX_INDICES * sizeof *mesh->indices)};
    if (!mesh->vertices || !mesh->indices) {
        figure_free(mesh);
        return false;
    }
    const part head = {.joint = FIGURE_HEAD, .sides = 22};
    const part detail = {.joint = FIGURE_HEAD, .sides = 12};
    ADD_RINGS(mesh, ((part){.joint = FIGURE_PELVIS, .second_joint = FIGURE_CHEST, .sides = 28}), coat);
    ADD_RINGS(mesh, ((part){.joint = FIGURE_CHEST, .sides = 20}), scarf);
    ADD_RINGS(mesh, ((part){.joint = FIGURE_CHEST, .sides = 8, .x = 0.06f, .boxy = true}), scarf_end);
    ADD_RINGS(mesh, ((part){.joint = FIGURE_CHEST, .sides = 16, .boxy = true}), pack);
    ADD_RINGS(mesh, head, hat);
    ADD_RINGS(mesh, detail, smile);
    add_ball(mesh, head, (ring){1.445f, 0.197f, 0.185f, SKIN, 0, 0.005f, 0}, 0.185f);
    add_ball(mesh, (part){.joint = FIGURE_HEAD, .sides = 20}, (ring){1.465f, 0.2f, 0.165f, HAIR, 0, -0.04f, 0}, 0.15f);
    add_ball(mesh, detail, (ring){1.41f, 0.027f, 0.027f, BLUSH, 0, 0.19f, 0}, 0.023f);
    add_ball(mesh, detail, (ring){FIGURE_HEIGHT - 0.055f, 0.058f, 0.058f, WOOL, 0, -0.04f, 0}, 0.055f);
    add_side(mesh, 0);
    add_side(mesh, 1);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float *normal = mesh->vertices[i].normal;
        glm_vec3_divs(normal, glm_vec3_norm(normal), normal);
    }
    return true;
}

void figure_free(figure_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (figure_mesh){0};
}

figure_mesh figure_cube(figure_vertex vertices[FIGURE_CUBE_VERTICES], uint32_t indices[FIGURE_CUBE_INDICES]) {
    for (int i = 0; i < FIGURE_CUBE_VERTICES; i++) {
        int axis = i / 8;
        float side = i & 4 ? 1 : -1;
        vertices[i] = (figure_vertex){.color = {1, 1, 1}, .coat = 1, .weights = {1}};
        vertices[i].normal[axis] = side;
        vertices[i].position[axis] = side / 2;
        vertices[i].position[(axis + 1) % 3] = i & 1 ? side / 2 : -side / 2;
        vertices[i].position[(axis + 2) % 3] = i & 2 ? 0.5f : -0.5f;
    }
    for (uint32_t i = 0; i < FIGURE_CUBE_INDICES; i++) {
        indices[i] = i / 6 * 4 + (const uint32_t[]){0, 1, 2, 2, 1, 3}[i % 6];
    }
    return (figure_mesh){vertices, indices, FIGURE_CUBE_VERTICES, FIGURE_CUBE_INDICES};
}
