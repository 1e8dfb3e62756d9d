#include "demos/winter.h"

#include "base/memory.h"
#include "base/random.h"
#include "model/sculpt.h"

enum { BOUGH_POINTS = 14, DISTANT_SIDES = 5 };

void build_sledge(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.24f * (float)side;
        tool.color = rgb(0xb83424);
        sculpt_box(&tool, placement(VEC3(x, 0.02f, -0.08f), VEC3(0, 0, 0), VEC3(0.07f, 0.04f, 0.9f)), 0.012f);
        sculpt_box(&tool, placement(VEC3(x, 0.07f, 0.45f), VEC3(-30, 0, 0), VEC3(0.07f, 0.04f, 0.24f)), 0.012f);
        sculpt_box(&tool, placement(VEC3(x, 0.23f, 0.57f), VEC3(-80, 0, 0), VEC3(0.07f, 0.04f, 0.26f)), 0.012f);
        sculpt_rod(&tool, VEC3(x, 0.03f, -0.35f), VEC3(x, 0.3f, -0.35f), 0.02f, 0.02f, 8);
        sculpt_rod(&tool, VEC3(x, 0.03f, 0.2f), VEC3(x, 0.3f, 0.2f), 0.02f, 0.02f, 8);
    }
    tool.color = rgb(0xc8965c);
    sculpt_rod(&tool, VEC3(-0.24f, 0.33f, 0.59f), VEC3(0.24f, 0.33f, 0.59f), 0.018f, 0.018f, 8);
    for (int slat = -2; slat <= 2; slat++) {
        const vec3s center = VEC3(0.115f * (float)slat, 0.31f, -0.06f);
        sculpt_box(&tool, placement(center, VEC3(0, 0, 0), VEC3(0.1f, 0.025f, 0.86f)), 0.008f);
    }
}

/* A skirt of drooping boughs, green at the hem and under snow above it. */
static void add_boughs(sculptor *tool, float foot, float radius, uint32_t *seed) {
    static const float rises[] = {0.22f, 0, 0.2f, 0.27f, 1.3f}, reaches[] = {0, 1, 0.84f, 0.82f, 0};
    float lengths[BOUGH_POINTS];
    for (int i = 0; i < BOUGH_POINTS; i++) {
        lengths[i] = i % 2 ? random_between(seed, 0.7f, 0.85f) : random_between(seed, 0.95f, 1.15f);
    }
    for (int row = 0; row < COUNT_OF(rises); row++) {
        tool->color = rgb(row < 3 ? 0x38685a : 0xffffff);
        for (int i = 0; i <= BOUGH_POINTS; i++) {
            const float angle = 2 * GLM_PIf * (float)i / BOUGH_POINTS + foot, length = lengths[i % BOUGH_POINTS];
            const float reach = radius * reaches[row] * length, droop = 0.6f * reaches[row] * (length - 0.8f);
            sculpt_vertex(tool, VEC3(reach * sinf(angle), foot + rises[row] - droop, reach * cosf(angle)),
                          VEC3(sinf(angle), row < 3 ? 0.3f : 1.1f, cosf(angle)));
        }
    }
    sculpt_grid(tool, COUNT_OF(rises), BOUGH_POINTS + 1);
}

void build_snowy_pine(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    uint32_t seed = 3;
    tool.color = rgb(0x5c4434);
    sculpt_rod(&tool, VEC3(0, 0, 0), VEC3(0, 1, 0), 0.16f, 0.12f, 6);
    for (int tier = 0; tier < 6; tier++) {
        add_boughs(&tool, 0.7f + 0.6f * (float)tier, 1.35f - 0.18f * (float)tier, &seed);
    }
}

void build_distant_pine(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    static const float rises[] = {0, 0.22f, 0.3f, 1.5f}, reaches[] = {1, 0.84f, 0.8f, 0};
    for (int tier = 0; tier < 4; tier++) {
        const float foot = 0.5f + 0.9f * (float)tier, radius = 1.3f - 0.27f * (float)tier;
        for (int i = 0; i < COUNT_OF(rises) * (DISTANT_SIDES + 1); i++) {
            const int row = i / (DISTANT_SIDES + 1);
            const float angle = 2 * GLM_PIf * (float)(i % (DISTANT_SIDES + 1)) / DISTANT_SIDES + foot;
            const float reach = radius * reaches[row];
            tool.color = rgb(row < 2 ? 0x38685a : 0xffffff);
            sculpt_vertex(&tool, VEC3(reach * sinf(angle), foot + rises[row], reach * cosf(angle)),
                          VEC3(sinf(angle), row < 2 ? 0.3f : 1.1f, cosf(angle)));
        }
        sculpt_grid(&tool, COUNT_OF(rises), DISTANT_SIDES + 1);
    }
}
