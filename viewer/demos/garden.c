/* What lies round the cottage and the ruin. */
#include "base/random.h"
#include "demos/props.h"
#include "model/sculpt.h"

void build_footpath(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    uint32_t seed = 21;
    for (int stone = 0; stone < 44; stone++) {
        const float along = 0.25f * (float)stone, bend = -0.9f * (1 - cosf(0.55f * along)) + 0.2f * along;
        const float across = (stone & 1 ? 0.24f : -0.24f) + random_between(&seed, -0.07f, 0.07f);
        const float radius = random_between(&seed, 0.19f, 0.27f), top = random_between(&seed, 0.015f, 0.03f);
        tool.color = color_mix(rgb(0xa89c88), rgb(0xd0c0a0), random_between(&seed, 0, 1));
        sculpt_rod(&tool, VEC3(bend + across, -0.01f, along), VEC3(bend + across, top, along), radius + 0.02f, radius,
                   5 + stone % 3);
    }
}

void build_fence(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    uint32_t seed = 8;
    for (int post = 0; post < 5; post++) {
        const float x = 1.1f * (float)(post - 2), lean = random_between(&seed, -4, 4);
        tool.color = rgb(0x8a6040);
        sculpt_box(&tool, placement(VEC3(x, 0.45f, 0), VEC3(0, 0, lean), VEC3(0.13f, 1, 0.13f)), 0.02f);
        for (int rail = 0; post < 4 && rail < 2; rail++) {
            const vec3s center = VEC3(x + 0.55f, 0.38f + 0.34f * (float)rail, post & 1 ? 0.08f : 0.09f);
            tool.color = color_mix(rgb(0xa87848), rgb(0xc09460), random_between(&seed, 0, 1));
            sculpt_box(&tool, placement(center, VEC3(0, 0, random_between(&seed, -3, 3)), VEC3(1.25f, 0.12f, 0.04f)),
                       0.01f);
        }
    }
}

void build_rubble(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    tool.color = rgb(0xb8ac98);
    sculpt_box(&tool, placement(VEC3(0, 0.11f, 0), VEC3(4, 25, 5), VEC3(0.6f, 0.3f, 0.44f)), 0.035f);
    tool.color = rgb(0x9c9c80);
    sculpt_box(&tool, placement(VEC3(0.52f, 0.08f, 0.16f), VEC3(10, -30, -22), VEC3(0.32f, 0.26f, 0.34f)), 0.035f);
}
