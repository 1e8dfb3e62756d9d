#include "demos/house.h"

#include "base/memory.h"
#include "base/random.h"
#include "model/sculpt.h"

#define HALF_WIDTH 4.0f
#define HALF_DEPTH 3.0f
#define WALL 0.25f
#define EAVES 5.3f
#define PITCH 0.55f /* of the roof */

enum { PLASTER = 0xf0e2c4, TIMBER = 0x6b4630, OAK = 0xa87848, STONE = 0xa39a8e, STEPS = 15 };

/* Between two corners. */
static void add_solid(sculptor *tool, uint32_t paint, vec3s low, vec3s high) {
    tool->color = rgb(paint);
    sculpt_box(tool, placement(glms_vec3_center(low, high), UPRIGHT, glms_vec3_abs(glms_vec3_sub(high, low))), 0);
}

static void add_boards(sculptor *tool, float height, float left, float back, float right, float front) {
    static const uint32_t woods[] = {0xc8985c, 0xbc8a50, 0xd0a468};
    const int count = (int)((front - back) / 0.3f + 0.5f);
    const float width = (front - back) / (float)count;
    for (int i = 0; i < count; i++) {
        const float z = back + width * (float)i;
        add_solid(tool, woods[i * i % 5 % COUNT_OF(woods)], VEC3(left, height - 0.2f, z),
                  VEC3(right, height, z + width));
    }
}

/* Through a wall along X, so that it shows on both sides. */
static void add_window(sculptor *tool, float x, float sill, float z) {
    add_solid(tool, TIMBER, VEC3(x - 0.5f, sill, z - 0.15f), VEC3(x + 0.5f, sill + 1.1f, z + 0.15f));
    for (int pane = 0; pane < 4; pane++) {
        const vec3s low = VEC3(x + (pane & 1 ? 0.03f : -0.42f), sill + (pane & 2 ? 0.58f : 0.08f), z - 0.16f);
        add_solid(tool, 0x7fb2cf, low, glms_vec3_add(low, VEC3(0.39f, 0.44f, 0.32f)));
    }
}

static void add_gable(sculptor *tool, float x) {
    const float ridge = EAVES + PITCH * HALF_DEPTH;
    tool->color = rgb(PLASTER);
    for (int side = -1; side <= 1; side += 2) {
        const float face = x + (float)side * WALL / 2, z = (float)side * HALF_DEPTH;
        const vec3s corners[] = {{{face, EAVES, z}}, {{face, EAVES, -z}}, {{face, ridge, 0}}};
        sculpt_polygon(tool, glms_mat4_identity(), corners, COUNT_OF(corners));
    }
}

static void add_walls(sculptor *tool) {
    const float front = HALF_DEPTH - WALL, door[2] = {HOUSE_DOOR_X - 0.6f, HOUSE_DOOR_X + 0.6f};
    add_solid(tool, PLASTER, VEC3(-HALF_WIDTH, -0.1f, -HALF_DEPTH), VEC3(HALF_WIDTH, EAVES, -front));
    add_solid(tool, PLASTER, VEC3(-HALF_WIDTH, -0.1f, front), VEC3(door[0], EAVES, HALF_DEPTH));
    add_solid(tool, PLASTER, VEC3(door[1], -0.1f, front), VEC3(HALF_WIDTH, EAVES, HALF_DEPTH));
    add_solid(tool, PLASTER, VEC3(door[0], 2.25f, front), VEC3(door[1], EAVES, HALF_DEPTH));
    add_solid(tool, TIMBER, VEC3(door[0] - 0.1f, 2.2f, front - 0.03f), VEC3(door[1] + 0.1f, 2.35f, HALF_DEPTH + 0.04f));
    add_solid(tool, TIMBER, VEC3(-HALF_WIDTH, 2.58f, HALF_DEPTH - 0.05f), VEC3(HALF_WIDTH, 2.78f, HALF_DEPTH + 0.04f));
    add_solid(tool, STONE, VEC3(door[0] - 0.2f, -0.1f, front), VEC3(door[1] + 0.2f, 0.26f, HALF_DEPTH + 0.5f));
    for (int side = 0; side < 2; side++) {
        const float sign = side ? 1 : -1, x = sign * (HALF_WIDTH - WALL / 2);
        add_solid(tool, PLASTER, VEC3(x - WALL / 2, -0.1f, -front), VEC3(x + WALL / 2, EAVES, front));
        add_solid(tool, TIMBER, VEC3(x, 2.58f, -HALF_DEPTH), VEC3(x + sign * 0.16f, 2.78f, HALF_DEPTH));
        add_solid(tool, TIMBER, VEC3(door[side] - 0.06f, -0.1f, front - 0.02f),
                  VEC3(door[side] + 0.06f, 2.2f, HALF_DEPTH + 0.03f));
        add_gable(tool, x);
        for (int end = -1; end <= 1; end += 2) {
            const float z = (float)end * (HALF_DEPTH - 0.1f);
            add_solid(tool, TIMBER, VEC3(x - 0.17f, -0.1f, z - 0.15f), VEC3(x + 0.17f, EAVES, z + 0.15f));
        }
    }
    const float windows[][2] = {{-2.5f, 1}, {-0.5f, 1}, {-2.5f, 3.6f}, {-0.5f, 3.6f}, {HOUSE_DOOR_X, 3.6f}};
    for (int i = 0; i < COUNT_OF(windows); i++) {
        add_window(tool, windows[i][0], windows[i][1], HALF_DEPTH - WALL / 2);
    }
    add_window(tool, -2.5f, 1, WALL / 2 - HALF_DEPTH);
    add_window(tool, -2.5f, 3.6f, WALL / 2 - HALF_DEPTH);
}

static void add_roof(sculptor *tool) {
    uint32_t seed = 3;
    for (int side = -1; side <= 1; side += 2) {
        for (int tile = 0; tile < 8 * 15; tile++) {
            const int row = tile / 15;
            const float down = 0.2f + 0.43f * (float)row;
            const vec3s center =
                VEC3(0.58f * (float)(tile % 15 - 7), EAVES + 0.08f + PITCH * (HALF_DEPTH - down), (float)side * down);
            tool->color = color_mix(rgb(0xb0503a), rgb(0xd47850), random_between(&seed, 0, 1));
            sculpt_box(tool, placement(center, VEC3((float)side * 23, 0, 0), VEC3(0.58f, 0.08f, 0.58f)), 0.02f);
        }
    }
    const float ridge = EAVES + PITCH * HALF_DEPTH;
    add_solid(tool, 0x9c4634, VEC3(-4.4f, ridge - 0.05f, -0.14f), VEC3(4.4f, ridge + 0.14f, 0.14f));
}

static void add_floors(sculptor *tool) {
    const float side = HALF_WIDTH - WALL / 2, end = HALF_DEPTH - WALL / 2, well = STAIRS_Z + 0.55f;
    add_boards(tool, HOUSE_DOWNSTAIRS, -side, -end, side, end);
    add_boards(tool, HOUSE_UPSTAIRS, -side, well, side, end);
    add_boards(tool, HOUSE_UPSTAIRS, -side, -end, STAIRS_FOOT, well);
    add_boards(tool, HOUSE_UPSTAIRS, STAIRS_HEAD, -end, side, well);
    for (int step = 0; step < STEPS; step++) {
        const float run = (STAIRS_HEAD - STAIRS_FOOT) / STEPS, x = STAIRS_FOOT + run * (float)step;
        const float top = glm_lerp(HOUSE_DOWNSTAIRS, HOUSE_UPSTAIRS, (float)(step + 1) / STEPS);
        add_solid(tool, step & 1 ? OAK : 0x9c6c40, VEC3(x, 0, -end), VEC3(x + run, top, well - 0.01f));
    }
}

static void add_table(sculptor *tool, vec3s at, vec3s half) {
    add_solid(tool, OAK, glms_vec3_add(at, VEC3(-half.x, half.y - 0.07f, -half.z)), glms_vec3_add(at, half));
    for (int leg = 0; leg < 4; leg++) {
        const vec3s foot =
            glms_vec3_add(at, VEC3((leg & 1 ? 0.8f : -0.8f) * half.x, 0, (leg & 2 ? 0.7f : -0.7f) * half.z));
        add_solid(tool, TIMBER, glms_vec3_add(foot, VEC3(-0.04f, -0.05f, -0.04f)),
                  glms_vec3_add(foot, VEC3(0.04f, half.y - 0.05f, 0.04f)));
    }
}

static void add_furniture(sculptor *tool) {
    const float low = HOUSE_DOWNSTAIRS, high = HOUSE_UPSTAIRS;
    add_solid(tool, 0xe0c070, VEC3(-1.5f, low - 0.05f, -0.1f), VEC3(1.3f, low + 0.01f, 1.9f));
    add_solid(tool, 0xa83840, VEC3(-1.35f, low - 0.04f, 0.05f), VEC3(1.15f, low + 0.015f, 1.75f));
    add_table(tool, VEC3(-0.1f, low, -0.8f), VEC3(0.8f, 0.76f, 0.45f));
    add_table(tool, VEC3(1.2f, low, -0.8f), VEC3(0.2f, 0.45f, 0.2f));
    tool->color = rgb(0x4c88b8);
    sculpt_rod(tool, VEC3(-0.4f, low + 0.75f, -0.7f), VEC3(-0.4f, low + 1.02f, -0.7f), 0.11f, 0.06f, 12);
    tool->color = rgb(0xe0a048);
    sculpt_ball(tool, placement(VEC3(0.2f, low + 0.81f, -0.7f), UPRIGHT, VEC3(0.34f, 0.16f, 0.2f)), 12, 0);
    add_solid(tool, STONE, VEC3(-3.8f, 0, -0.6f), VEC3(-3.25f, 1.5f, 1));
    add_solid(tool, 0x40302c, VEC3(-3.4f, low, -0.3f), VEC3(-3.24f, 1, 0.7f));
    add_solid(tool, 0x3c7880, VEC3(-1.4f, high - 0.05f, 0), VEC3(1.6f, high + 0.015f, 1.8f));
    add_solid(tool, TIMBER, VEC3(-3.75f, high - 0.05f, -1.2f), VEC3(-1.75f, high + 0.35f, 0.1f));
    add_solid(tool, 0x5878c0, VEC3(-3.2f, high + 0.3f, -1.15f), VEC3(-1.8f, high + 0.52f, 0.05f));
    add_solid(tool, 0xfff8f0, VEC3(-3.7f, high + 0.3f, -1.05f), VEC3(-3.22f, high + 0.58f, -0.05f));
    add_table(tool, VEC3(0, high, -0.9f), VEC3(0.6f, 0.76f, 0.35f));
}

void build_house(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    add_walls(&tool);
    add_floors(&tool);
    add_furniture(&tool);
    add_roof(&tool);
}
