#include "demos/coast.h"

#include "base/random.h"
#include "model/sculpt.h"

enum { RIBS = 13, STRAKES = 6 };

float island_height(float x, float z) {
    const float angle = atan2f(x, z);
    const float shore = 5.2f + 0.7f * sinf(3 * angle + 0.6f) + 0.35f * sinf(5 * angle + 2);
    const float out = hypotf(x, z) - shore;
    const float dunes = 0.05f * sinf(1.3f * x + sinf(z)) * sinf(1.1f * z + 1);
    if (out < 0) {
        return 1.3f * tanhf(-out / 4.5f) + dunes;
    }
    return -0.36f * out - 0.004f * out * out * out + dunes * (1 + fminf(out, 4));
}

static color ground_color(float x, float y, float z) {
    const color wet = rgb(0xcfb382), dry = rgb(0xf2e0b0);
    const color sand =
        color_mix(color_mix(wet, dry, glm_smoothstep(0.05f, 0.25f, y)), rgb(0x88d8c0), glm_smoothstep(0, 0.9f, -y));
    return color_mix(sand, rgb(0x78a848), glm_smoothstep(0.62f, 0.72f, y + 0.05f * sinf(3 * x) * sinf(2.6f * z)));
}

static void add_island_vertex(sculptor *tool, float x, float z) {
    const float y = island_height(x, z);
    tool->color = ground_color(x, y, z);
    sculpt_vertex(tool, VEC3(x, y, z), VEC3(y - island_height(x + 0.1f, z), 0.1f, y - island_height(x, z + 0.1f)));
}

void build_island(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    sculpt_land(&tool, (disc){.rings = 70, .spokes = 128, .scale = 12, .growth = 0.0145f}, add_island_vertex);
}

/* An arching leaf, folded along its rib, with a toothed edge. */
static void add_frond(sculptor *tool, vec3s crown, float angle, float lift) {
    enum { STEPS = 15 };
    const vec3s out = VEC3(sinf(angle), 0, cosf(angle)), across = VEC3(out.z, 0, -out.x);
    for (int step = 0; step < STEPS; step++) {
        const float along = (float)step / (STEPS - 1);
        const float width = (step & 1 ? 0.4f : 0.25f) * sqrtf(fmaxf(sinf(GLM_PIf * along), 0));
        vec3s rib = glms_vec3_muladds(out, 2.1f * along, crown);
        rib.y += along * (lift - 1.7f * along);
        tool->sway = 0.08f * along;
        for (int side = -1; side <= 1; side++) {
            vec3s place = glms_vec3_muladds(across, (float)side * width, rib);
            place.y -= side ? 0.45f * width : 0;
            tool->color = color_mix(rgb(0x2f7c3c), rgb(0x86c048), side ? along : 0.3f + 0.7f * along);
            sculpt_vertex(tool, place, glms_vec3_muladds(across, 0.5f * (float)side, VEC3(0, 1, 0)));
        }
    }
    sculpt_grid(tool, STEPS, 3);
}

void build_palm(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    vec3s top = VEC3(0, -0.3f, 0);
    for (int ring = 1; ring <= 10; ring++) {
        const float up = (float)ring / 10;
        const vec3s foot = top;
        top = VEC3(1.3f * up - 0.55f * up * up, 3.9f * up, 0);
        tool.color = rgb(ring & 1 ? 0x9a744c : 0x8a6642);
        sculpt_rod(&tool, foot, top, 0.15f - 0.05f * up, 0.19f - 0.06f * up, 10);
    }
    tool = sculpt_mesh(made, (model_material){.two_sided = true, .foliage = true});
    for (int frond = 0; frond < 13; frond++) {
        add_frond(&tool, top, 2.4f * (float)frond, 0.7f + 0.14f * (float)frond);
    }
}

void build_jetty(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    uint32_t seed = 7;
    for (int plank = 0; plank < 20; plank++) {
        const vec3s turn = VEC3(0, random_between(&seed, -2, 2), 0);
        tool.color = color_mix(rgb(0xa07a50), rgb(0xc8a272), random_between(&seed, 0, 1));
        sculpt_box(&tool, placement(VEC3(0, 0.67f, 0.15f + 0.3f * (float)plank), turn, VEC3(1.3f, 0.06f, 0.27f)),
                   0.01f);
    }
    tool.color = rgb(0x76543a);
    for (int post = 0; post < 8; post++) {
        const int pair = post / 2;
        const float x = post & 1 ? 0.66f : -0.66f, z = 0.4f + 1.8f * (float)pair;
        sculpt_rod(&tool, VEC3(x, -4, z), VEC3(x, 1, z), 0.13f, 0.11f, 12);
    }
}

/* `along` runs from -1 at the stern to 1 at the bow, and `round` from 0 at the keel to 1 at the rail. */
static vec3s hull_point(float along, float round, float side) {
    const float beam = 0.85f * sqrtf(fmaxf(1 - along * along, 0)) * (1 - 0.15f * along);
    const float rail = 0.45f + 0.25f * along * along, keel = -0.75f + 0.4f * powf(along, 4);
    return VEC3(along * (1.9f + 0.3f * round), glm_lerp(keel, rail, round * (0.4f + 0.6f * round)),
                side * beam * sinf(round * GLM_PI_2f));
}

/* The same place on the inner skin, whose floor lies under the waterline. */
static vec3s inner_point(float along, float round, float side) {
    const vec3s outer = hull_point(along, round, side);
    return VEC3(0.87f * outer.x, fmaxf(outer.y, -0.2f), 0.7f * outer.z);
}

static void add_planks(sculptor *tool, float aft, float fore, float side) {
    for (int plank = 0; plank < 2 * STRAKES; plank++) {
        const int strake = plank / 2;
        vec3s (*const point)(float, float, float) = plank & 1 ? inner_point : hull_point;
        const float low = (float)strake / STRAKES, high = (float)(strake + 1) / STRAKES;
        const vec3s corners[] = {point(aft, low, side), point(fore, low, side), point(fore, high, side),
                                 point(aft, high, side)};
        tool->color = rgb(plank & 1 ? (strake & 1 ? 0xc8a272 : 0xb48c5c) : strake == STRAKES - 1 ? 0xf4eee0 : 0xc8402c);
        sculpt_polygon(tool, glms_mat4_identity(), strake ? corners : corners + 1, strake ? 4 : 3);
    }
    const vec3s rail[] = {hull_point(aft, 1, side), hull_point(fore, 1, side), inner_point(fore, 1, side),
                          inner_point(aft, 1, side)};
    tool->color = rgb(0x8c6444);
    sculpt_polygon(tool, glms_mat4_identity(), rail, 4);
    sculpt_rod(tool, rail[0], rail[1], 0.04f, 0.04f, 6);
}

static void add_hull(sculptor *tool) {
    for (int i = 0; i < 2 * (RIBS - 1); i++) {
        const int rib = i / 2;
        add_planks(tool, -cosf(GLM_PIf * (float)rib / (RIBS - 1)), -cosf(GLM_PIf * (float)(rib + 1) / (RIBS - 1)),
                   i & 1 ? 1 : -1);
    }
    sculpt_box(tool, placement(VEC3(0.4f, 0.3f, 0), UPRIGHT, VEC3(0.34f, 0.05f, 1.2f)), 0);
    sculpt_box(tool, placement(VEC3(-0.9f, 0.3f, 0), UPRIGHT, VEC3(0.34f, 0.05f, 1.2f)), 0);
}

void build_boat(model *made) {
    const vec3s mainsail[] = {{{-1.6f, 1.05f, 0.35f}}, {{0.34f, 1, 0}}, {{0.34f, 3.9f, 0}}};
    const vec3s jib[] = {{{0.55f, 0.95f, 0.3f}}, {{2.15f, 0.8f, 0}}, {{0.46f, 3.5f, 0}}};
    sculptor tool = sculpt_mesh(made, (model_material){.two_sided = true});
    add_hull(&tool);
    tool.color = rgb(0x76543a);
    sculpt_rod(&tool, VEC3(0.4f, -0.2f, 0), VEC3(0.4f, 4.1f, 0), 0.06f, 0.04f, 8);
    sculpt_rod(&tool, mainsail[0], mainsail[1], 0.035f, 0.035f, 8);
    tool.color = rgb(0xfaf4e4);
    sculpt_polygon(&tool, glms_mat4_identity(), mainsail, 3);
    tool.color = rgb(0xf8c848);
    sculpt_polygon(&tool, glms_mat4_identity(), jib, 3);
}

void build_buoy(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    tool.color = rgb(0xe03c2c);
    sculpt_ball(&tool, placement(VEC3(0, -0.12f, 0), UPRIGHT, VEC3(0.95f, 0.9f, 0.95f)), 24, 0);
    for (int band = 0; band < 3; band++) {
        const float up = (float)band;
        tool.color = rgb(band & 1 ? 0xe03c2c : 0xf4eee0);
        sculpt_rod(&tool, VEC3(0, 0.25f + 0.25f * up, 0), VEC3(0, 0.5f + 0.25f * up, 0), 0.26f - 0.06f * up,
                   0.2f - 0.06f * up, 16);
    }
    tool.color = rgb(0xf8c848);
    sculpt_ball(&tool, placement(VEC3(0, 1.07f, 0), UPRIGHT, glms_vec3_broadcast(0.2f)), 12, 0);
}

void build_fish(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    tool.color = rgb(0xff5410);
    sculpt_ball(&tool, placement(VEC3(0, 0, 0.08f), UPRIGHT, VEC3(0.15f, 0.2f, 0.46f)), 12, 0);
    tool.color = rgb(0xffc060);
    tool.sway = 0.02f;
    sculpt_rod(&tool, VEC3(0, 0, -0.08f), VEC3(0, 0, -0.3f), 0.01f, 0.1f, 4);
}
