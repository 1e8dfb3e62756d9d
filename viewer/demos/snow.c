/* A walker, a ball and a sledge leave tracks that fill in: in a snowy clearing, and among dunes. */
#include "base/memory.h"
#include "demos/demos.h"
#include "demos/props.h"
#include "demos/staging.h"
#include "demos/winter.h"
#include "model/sculpt.h"

enum { BALL_SIDES = 48, LOOP_KEYS = 96 };

#define LEVEL_RADIUS 7.0f

static float swell(float x, float z) {
    const float ridges = sinf(0.23f * x + 1.4f * sinf(0.13f * z + 1)) + 0.6f * sinf(0.19f * z - 0.11f * x);
    const float distance = hypotf(x, z);
    return glm_smoothstep(LEVEL_RADIUS, 24, distance) * 0.75f * (ridges + 0.8f) +
           glm_smoothstep(30, 120, distance) * (7 + 5 * sinf(0.05f * x + 2) * sinf(0.04f * z));
}

static void add_land_vertex(sculptor *tool, float x, float z) {
    sculpt_vertex(tool, VEC3(x, swell(x, z), z), VEC3(0, 1, 0));
}

static void build_land(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    tool.dye = 1;
    sculpt_land(&tool, (disc){.rings = 56, .spokes = 96, .scale = 5, .growth = 0.06f}, add_land_vertex);
}

static void build_ball(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    const uint32_t colors[] = {0xe8402c, 0xf8f4ec, 0xf8b820, 0xf8f4ec, 0x2078d8, 0xf8f4ec};
    for (int gore = 0; gore < 6; gore++) {
        tool.color = rgb(colors[gore]);
        for (int row = 0; row <= BALL_SIDES / 2; row++) {
            for (int column = 0; column <= BALL_SIDES / 6; column++) {
                const float up = GLM_PIf * (2 * (float)row / BALL_SIDES - 0.5f);
                const float round = 2 * GLM_PIf * ((float)gore / 6 + (float)column / BALL_SIDES);
                const vec3s normal = VEC3(cosf(up) * sinf(round), sinf(up), cosf(up) * cosf(round));
                sculpt_vertex(&tool, glms_vec3_scale(normal, 0.5f), normal);
            }
        }
        sculpt_grid(&tool, BALL_SIDES / 2 + 1, BALL_SIDES / 6 + 1);
    }
}

static void build_cactus(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    tool.color = rgb(0x64904c);
    sculpt_ball(&tool, placement(VEC3(0, 0.9f, 0), VEC3(0, 0, 0), VEC3(0.34f, 0.34f, 0.34f)), 12, 6);
    for (int side = -1; side <= 1; side += 2) {
        const vec3s thickness = VEC3(0.22f, 0.22f, 0.22f);
        const float x = (float)side, elbow = 1 + 0.15f * x;
        sculpt_ball(&tool, placement(VEC3(0.22f * x, elbow, 0), VEC3(0, 0, 90), thickness), 12, 2);
        sculpt_ball(&tool, placement(VEC3(0.44f * x, elbow + 0.275f, 0), VEC3(0, 0, 0), thickness), 12, 2.5f);
    }
}

/* Sets scattered scenery down on the land. */
static void plant(scene *world, scene_object object, int count, float nearest, float farthest, uint32_t seed) {
    demo_scatter(world, object, count, nearest, farthest, seed);
    scene_object *added = &world->objects[world->object_count - 1];
    scene_instance *copies = scene_keep(world, added->instances, count, sizeof *copies);
    for (int i = 0; i < count; i++) {
        copies[i].offset.y = swell(copies[i].offset.x, copies[i].offset.z);
    }
    added->instances = copies;
}

/* A figure of eight, `lap` seconds round, starting `phase` of the way. */
static path figure_of_eight(scene *world, vec3s center, float reach_x, float reach_z, float lap, float phase) {
    path_key keys[LOOP_KEYS + 1] = {{0}};
    for (int i = 0; i <= LOOP_KEYS; i++) {
        const float angle = 2 * GLM_PIf * (phase + (float)(i % LOOP_KEYS) / LOOP_KEYS);
        keys[i].position = glms_vec3_add(center, VEC3(reach_x * sinf(angle), 0, reach_z * sinf(2 * angle)));
        keys[i].time = lap * (float)i / LOOP_KEYS;
    }
    return scene_keep_path(world, keys, LOOP_KEYS + 1, true);
}

static void add_cast(scene *world, scene_snow layer, uint32_t beneath) {
    layer.settings.size = sizeof layer.settings;
    layer.sprays = true;
    world->camera.position = VEC3(0.6f, 2.7f, 5.6f);
    world->camera.target = VEC3(0, 0.55f, 0);
    world->camera.fov = 46;
    world->head_start = 8;
    scene_add(world, (scene_object){.shape = SHAPE_PROP,
                                    .build_prop = build_land,
                                    .color = rgb(beneath),
                                    .snow = scene_keep(world, &layer, 1, sizeof layer)});
    scene_add(world, (scene_object){.name = "player",
                                    .shape = SHAPE_FIGURE,
                                    .path = demo_round_walk(world, VEC3(-0.2f, 0, 0.3f), 2.5f, 2.1f, 0.2f),
                                    .faces_path = true,
                                    .presses = true});
    scene_add(world, (scene_object){.shape = SHAPE_PROP,
                                    .build_prop = build_ball,
                                    .size = VEC3(0.6f, 0.6f, 0.6f),
                                    .path = figure_of_eight(world, VEC3(-0.2f, 0.31f, 0.2f), 1.5f, 0.75f, 11, 0.62f),
                                    .faces_path = true,
                                    .rolls = true,
                                    .presses = true});
    plant(world, (scene_object){.shape = SHAPE_PROP, .build_prop = build_rock}, 12, 6.5f, 16, 6);
}

void demo_snow(scene *world) {
    world->background = rgb(0xdfe6f0);
    world->sky = rgb(0x6a9fe0);
    world->haze = 70;
    world->light = (scene_light){VEC3(-0.85f, 0.4f, -0.12f), .sun = rgb(0xffecc4), .ambient = rgb(0xa0bce4)};
    add_cast(world, (scene_snow){.settings = {.preset = DFX_FIELD_SNOW, .depth = 0.11f, .refill = 0.007f}}, 0x68645c);
    scene_add(world, (scene_object){.shape = SHAPE_PROP,
                                    .build_prop = build_sledge,
                                    .path = demo_round_walk(world, VEC3(-0.2f, 0.06f, -0.6f), -4.3f, 3.9f, 0.56f),
                                    .faces_path = true,
                                    .presses = true});
    plant(world, (scene_object){.shape = SHAPE_PROP, .build_prop = build_snowy_pine}, 120, 12, 42, 9);
}

void demo_sand(scene *world) {
    world->background = rgb(0xf0dcc4);
    world->sky = rgb(0x64a0dc);
    world->haze = 110;
    world->light = (scene_light){VEC3(-0.85f, 0.4f, -0.12f), .sun = rgb(0xffe8c8), .ambient = rgb(0xa0a8c4)};
    add_cast(world, (scene_snow){.settings = {.preset = DFX_FIELD_SAND, .depth = 0.06f, .refill = 0.003f}}, 0xb08c60);
    plant(world, (scene_object){.shape = SHAPE_PROP, .build_prop = build_cactus}, 22, 7, 30, 5);
}
