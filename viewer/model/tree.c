/* Trees and bushes: clumps of cut-out leaf cards, lit as if each clump were a ball. */
#include "model/shapes.h"

#include "base/memory.h"
#include "base/random.h"
#include "model/sculpt.h"

enum { SPRIG_PIXELS = 128, SPRIG_LEAVES = 7 };

#define LEAF_SWAY 0.05f

typedef struct clump {
    vec3s center;
    float radius;
} clump;

/* How far inside a whorl of pointed leaves a point lies, and that leaf's shade. The card spans -1 to 1. */
static float inside_sprig(float x, float y, float *shade) {
    float deepest = -1;
    for (int leaf = 0; leaf < SPRIG_LEAVES; leaf++) {
        const float angle = 2 * GLM_PIf * (float)leaf / SPRIG_LEAVES + 0.2f * sinf(5.0f * (float)leaf);
        const float length = 0.86f + 0.1f * sinf(2.4f * (float)leaf);
        const float along = (x * cosf(angle) + y * sinf(angle)) / length, across = y * cosf(angle) - x * sinf(angle);
        const float inside = 0.8f * fminf(along * (1 - along) * (0.5f + along), along) - fabsf(across);
        if (inside > deepest) {
            deepest = inside;
            *shade = 0.84f + 0.1f * along + (across > 0 ? 0.05f : 0);
        }
    }
    return deepest;
}

static sculptor begin_leaves(model *made) {
    uint8_t *pixels = allocate(SPRIG_PIXELS * SPRIG_PIXELS, 4), *pixel = pixels;
    for (int y = 0; y < SPRIG_PIXELS; y++) {
        for (int x = 0; x < SPRIG_PIXELS; x++, pixel += 4) {
            float shade = 0.9f;
            const float inside =
                inside_sprig((float)(2 * x + 1) / SPRIG_PIXELS - 1, (float)(2 * y + 1) / SPRIG_PIXELS - 1, &shade);
            pixel[0] = pixel[1] = pixel[2] = (uint8_t)(255 * glm_clamp(shade, 0.8f, 1));
            pixel[3] = (uint8_t)(255 * glm_clamp_zo(0.5f + 12 * inside));
        }
    }
    APPEND(made->images, made->image_count, (model_image){pixels, SPRIG_PIXELS, SPRIG_PIXELS});
    made->dye = rgb(0x7fb043);
    sculptor leaves = sculpt_mesh(made, (model_material){.image = made->image_count,
                                                         .wrap = {WRAP_CLAMP, WRAP_CLAMP},
                                                         .alpha = ALPHA_CUTOUT,
                                                         .cutoff = 0.4f,
                                                         .two_sided = true,
                                                         .foliage = true});
    leaves.dye = 1;
    leaves.sway = LEAF_SWAY;
    return leaves;
}

static vec3s random_direction(uint32_t *seed) {
    const float y = random_between(seed, -1, 1), angle = random_between(seed, 0, 2 * GLM_PIf);
    return VEC3(sqrtf(1 - y * y) * cosf(angle), y, sqrtf(1 - y * y) * sinf(angle));
}

static void add_clump(sculptor *leaves, clump ball, vec3s crown, float card_radius, uint32_t *seed) {
    const int cards = (int)(13 * glm_pow2(ball.radius / card_radius));
    for (int card = 0; card < cards; card++) {
        const vec3s outward = random_direction(seed);
        const float depth = random_between(seed, 0.6f, 1);
        const vec3s center =
            glms_vec3_muladds(VEC3(outward.x, 0.8f * outward.y, outward.z), ball.radius * depth, ball.center);
        const vec3s facing = glms_vec3_normalize(glms_vec3_muladds(random_direction(seed), 0.7f, outward));
        const vec3s right = glms_vec3_normalize(glms_vec3_cross(facing, random_direction(seed)));
        const vec3s up = glms_vec3_cross(facing, right);
        const vec3s normal = glms_vec3_add(outward, glms_vec3_normalize(glms_vec3_sub(center, crown)));
        const float light = 0.35f * outward.y + 0.55f * depth + random_between(seed, -0.1f, 0.15f);
        leaves->color = color_mix(rgb(0x84a8b0), rgb(0xfffce0), glm_clamp_zo(light));
        for (int corner = 0; corner < 4; corner++) {
            const float u = (float)(corner & 1), v = (float)(corner >> 1);
            const vec3s offset = glms_vec3_muladds(right, 2 * u - 1, glms_vec3_scale(up, 2 * v - 1));
            sculpt_vertex(leaves, glms_vec3_muladds(offset, card_radius, center), normal);
            sculpt_last_vertex(leaves)->uv[0] = u;
            sculpt_last_vertex(leaves)->uv[1] = v;
        }
        sculpt_grid(leaves, 2, 2);
    }
}

void build_tree(model *made) {
    static const clump clumps[] = {{{{0, 3.55f, 0}}, 0.9f},         {{{0.9f, 2.8f, 0.25f}}, 0.75f},
                                   {{{-0.9f, 2.9f, -0.1f}}, 0.78f}, {{{0.05f, 2.7f, -0.9f}}, 0.75f},
                                   {{{-0.2f, 2.6f, 0.9f}}, 0.72f},  {{{0.5f, 3.4f, -0.5f}}, 0.6f}};
    const vec3s bend = VEC3(0.07f, 1, 0.03f), fork = VEC3(0, 1.75f, 0);
    uint32_t seed = 7;
    sculptor wood = sculpt_mesh(made, (model_material){0});
    wood.color = rgb(0x80593c);
    sculpt_rod(&wood, VEC3(0, 0, 0), VEC3(0, 0.3f, 0), 0.3f, 0.185f, 10);
    sculpt_rod(&wood, VEC3(0, 0.2f, 0), bend, 0.195f, 0.155f, 10);
    sculpt_rod(&wood, VEC3(0.07f, 0.96f, 0.03f), fork, 0.155f, 0.14f, 10);
    sculptor leaves = begin_leaves(made);
    for (int i = 0; i < COUNT_OF(clumps); i++) {
        sculpt_rod(&wood, VEC3(0, fork.y - 0.12f, 0), clumps[i].center, i ? 0.09f : 0.14f, 0.035f, 7);
        add_clump(&leaves, clumps[i], VEC3(0, 2.6f, 0), 0.27f, &seed);
    }
}

void build_bush(model *made) {
    static const clump clumps[] = {
        {{{0, 0.55f, 0}}, 0.6f}, {{{0.55f, 0.35f, 0.1f}}, 0.45f}, {{{-0.55f, 0.35f, 0.05f}}, 0.48f}};
    uint32_t seed = 3;
    sculptor leaves = begin_leaves(made);
    leaves.sway = LEAF_SWAY / 2;
    for (int i = 0; i < COUNT_OF(clumps); i++) {
        add_clump(&leaves, clumps[i], VEC3(0, 0, 0), 0.18f, &seed);
    }
}
