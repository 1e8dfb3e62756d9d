/* The setting that the demos share, and their helpers. */
#include "base/memory.h"
#include "demos/props.h"
#include "model/sculpt.h"

enum { MEADOW_RINGS = 64, MEADOW_SPOKES = 96, WALK_KEYS = 64 };

#define FLAT_RADIUS 34.0f
#define WALKING_SPEED 1.25f

static float ripple(float x, float z) {
    return (sinf(x + 1.7f * sinf(0.6f * z)) + sinf(1.3f * z + 1.3f * sinf(0.8f * x + 2))) / 2;
}

static float hill_height(float x, float z) {
    return glm_smoothstep(FLAT_RADIUS, 110, hypotf(x, z)) * (7 + 6 * ripple(0.05f * x, 0.04f * z));
}

static void build_meadow(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    for (int ring = MEADOW_RINGS - 1; ring >= 0; ring--) {
        const float radius = 3 * (expf(0.065f * (float)ring) - 1);
        for (int spoke = 0; spoke <= MEADOW_SPOKES; spoke++) {
            const float angle = 2 * GLM_PIf * (float)(spoke % MEADOW_SPOKES) / MEADOW_SPOKES;
            const float x = radius * sinf(angle), z = radius * cosf(angle), y = hill_height(x, z);
            const float patch = 0.5f + 0.35f * ripple(0.7f * x, 0.7f * z) + 0.15f * ripple(2.1f * z, 2.3f * x);
            tool.color = color_mix(rgb(0x5c9844), rgb(0xa0bc54), patch);
            sculpt_vertex(&tool, VEC3(x, y, z), VEC3(y - hill_height(x + 1, z), 1, y - hill_height(x, z + 1)));
        }
    }
    sculpt_grid(&tool, MEADOW_RINGS, MEADOW_SPOKES + 1);
}

void demo_scatter(scene *world, scene_object object, int count, float nearest, float farthest, uint32_t seed) {
    scene_instance *copies = allocate(count, sizeof *copies);
    for (int i = 0; i < count; i++) {
        const float angle = 2 * GLM_PIf * ((float)i + random_between(&seed, 0, 1)) / (float)count;
        const float distance = random_between(&seed, nearest, farthest);
        copies[i].offset = VEC3(distance * sinf(angle), 0, distance * cosf(angle));
        copies[i].turn = random_between(&seed, 0, 360);
        copies[i].scale = random_between(&seed, 0.75f, 1.25f);
    }
    object.instances = scene_keep(world, copies, count, sizeof *copies);
    object.instance_count = count;
    scene_add(world, object);
    free(copies);
}

void demo_add_prop(scene *world, void (*build)(model *), vec3s position, float turn) {
    scene_add(world,
              (scene_object){.shape = SHAPE_PROP, .build_prop = build, .position = position, .rotation.y = turn});
}

void demo_countryside(scene *world) {
    world->background = rgb(0xd4e6ee);
    world->sky = rgb(0x5c9ce0);
    world->haze = 80;
    world->light.sun_direction = VEC3(0.5f, 0.58f, 0.66f);
    scene_add(world, (scene_object){.shape = SHAPE_PROP, .build_prop = build_meadow});
    demo_scatter(world, (scene_object){.shape = SHAPE_TREE}, 16, 15, 21, 4);
    demo_scatter(world, (scene_object){.shape = SHAPE_PROP, .build_prop = build_pine}, 90, 21, FLAT_RADIUS, 9);
    demo_scatter(world, (scene_object){.shape = SHAPE_PROP, .build_prop = build_rock}, 14, 9, 16, 6);
    demo_scatter(world, (scene_object){.shape = SHAPE_PROP, .build_prop = build_grass}, 700, 1, 14, 1);
    scene_object flowers = {.shape = SHAPE_PROP, .build_prop = build_flowers, .color = rgb(0xfff8ec)};
    demo_scatter(world, flowers, 45, 3, 12, 2);
    flowers.color = rgb(0xffd040);
    demo_scatter(world, flowers, 35, 3, 12, 3);
}

path demo_round_walk(scene *world, vec3s centre, float radius_x, float radius_z, float phase) {
    path_key keys[WALK_KEYS + 1] = {{0}};
    for (int i = 0; i <= WALK_KEYS; i++) {
        const float angle = 2 * GLM_PIf * (phase + (float)(i % WALK_KEYS) / WALK_KEYS);
        keys[i].position = glms_vec3_add(centre, VEC3(radius_x * sinf(angle), 0, radius_z * cosf(angle)));
        if (i > 0) {
            keys[i].time =
                keys[i - 1].time + glms_vec3_distance(keys[i - 1].position, keys[i].position) / WALKING_SPEED;
        }
    }
    return scene_keep_path(world, keys, COUNT_OF(keys), true);
}

const dfx_style *demo_keep_style(scene *world, dfx_style style, color fill, color outline, color hidden_outline) {
    style.size = sizeof style;
    color_copy(fill, style.fill_color);
    color_copy(outline, style.outline_color);
    color_copy(hidden_outline, style.hidden_outline_color);
    return scene_keep(world, &style, 1, sizeof style);
}
