#include "demos/props.h"

#include "base/memory.h"
#include "base/random.h"
#include "model/sculpt.h"

#define COURSE 0.3f /* the height of a row of stones */
#define STONE 0.6f

static void add_block(sculptor *tool, uint32_t paint, vec3s center, vec3s size, float bevel) {
    tool->color = rgb(paint);
    sculpt_box(tool, placement(center, UPRIGHT, size), bevel);
}

/* Rows from the top. Each letter is half a stone, and a change of letter is a joint. */
static void lay_stones(model *made, const char *const *rows, int count) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    uint32_t seed = 11;
    for (int row = 0; row < count; row++) {
        const char *letters = rows[row];
        int halves = 0;
        while (letters[halves]) {
            halves++;
        }
        for (int first = 0, end = 1; first < halves; first = end++) {
            while (letters[end] == letters[first]) {
                end++;
            }
            if (letters[first] == ' ') {
                continue;
            }
            const vec3s center =
                VEC3(STONE / 4 * (float)(first + end - halves), COURSE * ((float)(count - row) - 0.5f), 0);
            const float length = STONE / 2 * (float)(end - first);
            tool.color = color_mix(rgb(0xa39a8e), rgb(0xd8c8aa), random_between(&seed, 0, 1));
            tool.color =
                color_mix(tool.color, rgb(0x7c8a5c), glm_clamp_zo(random_between(&seed, 0, 0.6f) - 0.5f * center.y));
            sculpt_box(&tool, placement(center, UPRIGHT, VEC3(length, COURSE, random_between(&seed, 0.44f, 0.5f))),
                       0.028f);
        }
    }
}

void build_wall(model *made) {
    static const char *const rows[] = {"  aabbaa      ", " aabbbbaabb   ", "aabb  aabbaa  ", "abba  abbaabb ",
                                       "aabb  aabbaab ", "abbaaaabbaabba", "aabbaabbaabbaa", "abbaabbaabbaab"};
    lay_stones(made, rows, COUNT_OF(rows));
}

void build_low_wall(model *made) {
    static const char *const rows[] = {"aabbaabbaa", "abbaabbaab", "aabbaabbaa"};
    lay_stones(made, rows, COUNT_OF(rows));
}

static void add_roof(sculptor *tool) {
    uint32_t seed = 5;
    for (int side = -1; side <= 1; side += 2) {
        for (int row = 0; row < 6; row++) {
            for (int tile = 0; tile < 10; tile++) {
                const float down = 0.17f + 0.335f * (float)row;
                const vec3s center = VEC3(0.5f * ((float)tile - 4.5f), 4.03f - 0.88f * down, (float)side * down);
                tool->color = color_mix(rgb(0xb0503a), rgb(0xd47850), random_between(&seed, 0, 1));
                sculpt_box(tool, placement(center, VEC3((float)side * 33, 0, 0), VEC3(0.5f, 0.08f, 0.56f)), 0.02f);
            }
        }
    }
    add_block(tool, 0x9c4634, VEC3(0, 4.03f, 0), VEC3(5.1f, 0.16f, 0.24f), 0.05f);
    add_block(tool, 0xa39a8e, VEC3(1.2f, 3.9f, -0.5f), VEC3(0.55f, 1.4f, 0.55f), 0.04f);
}

static void add_window_box(sculptor *tool, float x) {
    static const uint32_t petals[] = {0xf05070, 0xffd860, 0xfff0f0};
    add_block(tool, 0x94643a, VEC3(x, 0.94f, 1.82f), VEC3(0.92f, 0.18f, 0.22f), 0.02f);
    for (int plant = 0; plant < 6; plant++) {
        const vec3s leaves = VEC3(x + 0.14f * ((float)plant - 2.5f), 1.05f + 0.025f * (float)(plant & 1), 1.84f);
        tool->color = rgb(plant & 1 ? 0x5c9c40 : 0x4c8c3c);
        sculpt_ball(tool, placement(leaves, UPRIGHT, VEC3(0.2f, 0.16f, 0.2f)), 8, 0);
        tool->color = rgb(petals[plant % COUNT_OF(petals)]);
        sculpt_ball(tool, placement(glms_vec3_add(leaves, VEC3(0, 0.06f, 0.06f)), UPRIGHT, VEC3(0.08f, 0.08f, 0.08f)),
                    8, 0);
    }
}

static void add_door(sculptor *tool) {
    for (int plank = 0; plank < 4; plank++) {
        add_block(tool, plank & 1 ? 0x3f8088 : 0x397880, VEC3(0.215f * ((float)plank - 1.5f), 1.04f, 1.78f),
                  VEC3(0.215f, 1.87f, 0.08f), 0.012f);
    }
    add_block(tool, 0xf0bc48, VEC3(0.3f, 1.02f, 1.84f), VEC3(0.08f, 0.08f, 0.08f), 0.022f);
    add_block(tool, 0xb8ac98, VEC3(0, 0.05f, 1.95f), VEC3(1.3f, 0.14f, 0.5f), 0.03f);
}

void build_cottage(model *made) {
    const uint32_t timber = 0x6b4630;
    sculptor tool = sculpt_mesh(made, (model_material){0});
    add_block(&tool, 0xa39a8e, VEC3(0, 0.2f, 0), VEC3(4.55f, 0.4f, 3.55f), 0.04f);
    add_block(&tool, timber, VEC3(0, 2.4f, 0), VEC3(4.5f, 0.16f, 3.5f), 0.02f);
    add_block(&tool, 0xf0e2c4, VEC3(0, 1.25f, 0), VEC3(4.4f, 2.5f, 3.4f), 0);
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        const vec3s gable[] = {{{2.2f * x, 2.45f, 1.7f * x}}, {{2.2f * x, 2.45f, -1.7f * x}}, {{2.2f * x, 3.97f, 0}}};
        tool.color = rgb(0xf0e2c4);
        sculpt_polygon(&tool, glms_mat4_identity(), gable, COUNT_OF(gable));
        add_block(&tool, timber, VEC3(2.2f * x, 2.1f, 0), VEC3(0.1f, 3.5f, 0.16f), 0.02f);
        add_block(&tool, timber, VEC3(2.16f * x, 1.3f, 1.66f), VEC3(0.2f, 2.2f, 0.2f), 0.02f);
        add_block(&tool, timber, VEC3(2.16f * x, 1.3f, -1.66f), VEC3(0.2f, 2.2f, 0.2f), 0.02f);
        add_block(&tool, timber, VEC3(1.3f * x, 1.45f, 1.7f), VEC3(0.84f, 0.84f, 0.08f), 0.02f);
        add_window_box(&tool, 1.3f * x);
        for (int pane = 0; pane < 4; pane++) {
            const vec3s center = VEC3(1.3f * x + (pane & 1 ? 0.18f : -0.18f), pane & 2 ? 1.63f : 1.27f, 1.73f);
            add_block(&tool, 0x7fb2cf, center, VEC3(0.3f, 0.3f, 0.04f), 0);
        }
    }
    add_block(&tool, timber, VEC3(0, 1.05f, 1.74f), VEC3(1.1f, 2.1f, 0.1f), 0.02f);
    add_door(&tool);
    add_roof(&tool);
}

void build_crate(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    for (int plank = 0; plank < 4; plank++) {
        add_block(&tool, plank & 1 ? 0xc89858 : 0xbc8a4e, VEC3(0, 0.115f + 0.19f * (float)plank, 0),
                  VEC3(0.74f, 0.19f, 0.74f), 0.01f);
    }
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4;
        vec3s center = VEC3(0, 0.4f, 0), size = glms_vec3_broadcast(axis == 1 ? 0.12f : 0.11f);
        center.raw[(axis + 1) % 3] += edge & 1 ? 0.345f : -0.345f;
        center.raw[(axis + 2) % 3] += edge & 2 ? 0.345f : -0.345f;
        size.raw[axis] = axis == 1 ? 0.81f : 0.7f;
        add_block(&tool, 0x94643a, center, size, 0.012f);
    }
}

void build_barrel(model *made) {
    static const float heights[] = {0, 0.14f, 0.21f, 0.45f, 0.69f, 0.76f, 0.9f};
    static const float radii[] = {0.28f, 0.325f, 0.34f, 0.365f, 0.34f, 0.325f, 0.28f};
    sculptor tool = sculpt_mesh(made, (model_material){0});
    for (int band = 0; band + 1 < COUNT_OF(heights); band++) {
        const float hoop = band % 3 == 1 ? 0.012f : 0;
        tool.color = rgb(hoop > 0 ? 0x555a64 : 0xa87040);
        sculpt_rod(&tool, VEC3(0, heights[band], 0), VEC3(0, heights[band + 1], 0), radii[band] + hoop,
                   radii[band + 1] + hoop, 20);
    }
}

void build_chest(model *made) {
    const uint32_t gold = 0xf0bc48;
    sculptor tool = sculpt_mesh(made, (model_material){0});
    add_block(&tool, 0x8a4c2c, VEC3(0, 0.2f, 0), VEC3(0.9f, 0.4f, 0.56f), 0.02f);
    sculpt_rod(&tool, VEC3(-0.44f, 0.4f, 0), VEC3(0.44f, 0.4f, 0), 0.275f, 0.275f, 20);
    add_block(&tool, gold, VEC3(0, 0.4f, 0), VEC3(0.93f, 0.06f, 0.59f), 0.01f);
    add_block(&tool, gold, VEC3(0, 0.36f, 0.3f), VEC3(0.14f, 0.18f, 0.05f), 0.015f);
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.3f * (float)side;
        add_block(&tool, gold, VEC3(x, 0.2f, 0), VEC3(0.09f, 0.4f, 0.585f), 0.008f);
        sculpt_rod(&tool, VEC3(x - 0.045f, 0.4f, 0), VEC3(x + 0.045f, 0.4f, 0), 0.29f, 0.29f, 20);
    }
}

void build_rock(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    tool.dye = 1;
    made->dye = rgb(0x9c9a98);
    sculpt_box(&tool, placement(VEC3(0, 0.14f, 0), VEC3(14, 20, 10), VEC3(0.9f, 0.7f, 0.75f)), 0.19f);
    sculpt_box(&tool, placement(VEC3(0.42f, 0.05f, 0.25f), VEC3(-18, 50, 12), VEC3(0.5f, 0.42f, 0.45f)), 0.11f);
}

/* A skirt of boughs, whose tips reach out and droop. */
static void add_pine_tier(sculptor *tool, float bottom, float top, float radius, color shade) {
    enum { POINTS = 18 };
    vec3s hem[POINTS];
    for (int i = 0; i < POINTS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / POINTS + 3 * bottom;
        const float reach = radius * (i & 1 ? 0.72f : 1 + 0.08f * sinf(2.4f * (float)i + bottom));
        hem[i] = VEC3(reach * sinf(angle), bottom + (i & 1 ? 0.16f : -0.08f) * radius, reach * cosf(angle));
    }
    for (int i = 0; i < POINTS; i++) {
        tool->color = shade;
        sculpt_polygon(tool, glms_mat4_identity(), (const vec3s[]){hem[i], hem[(i + 1) % POINTS], {{0, top, 0}}}, 3);
        color_copy(color_mix(shade, rgb(0x507078), 0.7f * fminf(radius, 1)), sculpt_last_vertex(tool)->color);
    }
}

void build_pine(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){.two_sided = true});
    tool.color = rgb(0x6b4630);
    sculpt_rod(&tool, VEC3(0, 0, 0), VEC3(0, 1.6f, 0), 0.18f, 0.11f, 6);
    tool.dye = 1;
    made->dye = rgb(0x4c945c);
    for (int tier = 0; tier < 6; tier++) {
        const float up = (float)tier;
        tool.sway = 0.01f * up;
        add_pine_tier(&tool, 0.85f + 0.66f * up, 2.3f + 0.54f * up, 1.45f - 0.2f * up,
                      color_mix(rgb(0xd0dcd8), rgb(0xffffe8), up / 5));
    }
}

/* Lit as the ground is, so that it melts into it. */
static void add_blade(sculptor *tool, vec3s root, vec3s tip, float angle) {
    const vec3s up = VEC3(0, 1, 0), half = VEC3(0.022f * cosf(angle), 0, 0.022f * sinf(angle));
    tool->color = rgb(0x6c9c48);
    tool->sway = 0;
    const uint32_t first = sculpt_vertex(tool, glms_vec3_sub(root, half), up);
    sculpt_vertex(tool, glms_vec3_add(root, half), up);
    tool->color = rgb(0xa8cc64);
    tool->sway = 0.03f;
    sculpt_triangle(tool, first, first + 1, sculpt_vertex(tool, tip, up));
}

void build_grass(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){.two_sided = true, .foliage = true});
    uint32_t seed = 2;
    for (int blade = 0; blade < 7; blade++) {
        const float angle = 2.4f * (float)blade, spread = random_between(&seed, 0.02f, 0.07f);
        const vec3s root = VEC3(spread * sinf(angle), 0, spread * cosf(angle));
        add_blade(&tool, root, VEC3(2.2f * root.x, random_between(&seed, 0.1f, 0.2f), 2.2f * root.z), -angle);
    }
}

void build_flowers(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){.two_sided = true, .foliage = true});
    for (int flower = 0; flower < 3; flower++) {
        const float angle = 2.4f * (float)flower;
        const vec3s head = VEC3(0.12f * sinf(angle), 0.15f + 0.04f * (float)flower, 0.12f * cosf(angle));
        tool.dye = 0;
        add_blade(&tool, VEC3(0.6f * head.x, 0, 0.6f * head.z), head, angle);
        tool.color = rgb(0xffffff);
        tool.dye = 1;
        sculpt_ball(&tool, placement(head, VEC3(20, 0, 0), VEC3(0.075f, 0.04f, 0.075f)), 8, 0);
    }
}
