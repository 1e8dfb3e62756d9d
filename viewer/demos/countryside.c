/* The setting that most demos share. */
#include "demos/props.h"
#include "demos/staging.h"
#include "model/sculpt.h"

#define FLAT_RADIUS 34.0f

static float ripple(float x, float z) {
    return (sinf(x + 1.7f * sinf(0.6f * z)) + sinf(1.3f * z + 1.3f * sinf(0.8f * x + 2))) / 2;
}

static float hill_height(float x, float z) {
    return glm_smoothstep(FLAT_RADIUS, 110, hypotf(x, z)) * (7 + 6 * ripple(0.05f * x, 0.04f * z));
}

static void add_meadow_vertex(sculptor *tool, float x, float z) {
    const float y = hill_height(x, z);
    const float patch = 0.5f + 0.35f * ripple(0.7f * x, 0.7f * z) + 0.15f * ripple(2.1f * z, 2.3f * x);
    tool->color = color_mix(rgb(0x5c9844), rgb(0xa0bc54), patch);
    sculpt_vertex(tool, VEC3(x, y, z), VEC3(y - hill_height(x + 1, z), 1, y - hill_height(x, z + 1)));
}

static void build_meadow(model *made) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    sculpt_land(&tool, (disc){.rings = 64, .spokes = 96, .scale = 3, .growth = 0.065f}, add_meadow_vertex);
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
