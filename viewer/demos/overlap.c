/* One demo for each of overlap's presets. */
#include "base/memory.h"
#include "base/random.h"
#include "demos/coast.h"
#include "demos/demos.h"
#include "demos/props.h"
#include "demos/staging.h"

static scene_object prop(void (*build)(model *), vec3s position, float turn, float height) {
    return (scene_object){
        .shape = SHAPE_PROP, .build_prop = build, .position = position, .rotation.y = turn, .height = height};
}

static void add_afloat(scene *world, scene_object object, float tilt, float period) {
    object.bob = (scene_bob){.height = 0.06f, .tilt = tilt, .period = period};
    scene_add(world, object);
}

static void add_island(scene *world) {
    static const float palms[][4] = {{-1.2f, 0.2f, 200, 4.9f}, {0.6f, -0.9f, -10, 5.6f}, {-0.2f, 1.5f, -70, 3.6f}};
    static const float rocks[][4] = {
        {-6.8f, 3.6f, 30, 2.3f}, {-8.6f, 0.6f, 140, 3.3f}, {-3.3f, 1.8f, 80, 0.9f}, {6.2f, -2.5f, 10, 2.2f}};
    scene_add(world, prop(build_island, VEC3(0, 0, 0), 0, 0));
    for (int i = 0; i < COUNT_OF(palms) + COUNT_OF(rocks); i++) {
        const bool palm = i < COUNT_OF(palms);
        const float *row = palm ? palms[i] : rocks[i - COUNT_OF(palms)];
        const vec3s foot = VEC3(row[0], island_height(row[0], row[1]), row[1]);
        scene_add(world, prop(palm ? build_palm : build_rock, foot, row[2], row[3]));
    }
    scene_add(world, prop(build_chest, VEC3(0.9f, island_height(0.9f, 2.6f) - 0.05f, 2.6f), 15, 0));
    scene_add(world, prop(build_jetty, VEC3(2.6f, 0, 1.6f), 58, 0));
}

void demo_water(scene *world) {
    world->camera.position = VEC3(3, 8.8f, 23.5f);
    world->camera.target = VEC3(1, 0, 3.4f);
    world->camera.fov = 36;
    world->background = rgb(0xcfe6f2);
    world->sky = rgb(0x5c9ce0);
    world->haze = 260;
    add_island(world);
    scene_add(world, (scene_object){.name = "player",
                                    .shape = SHAPE_FIGURE,
                                    .position = VEC3(4.6f, 0.7f, 2.85f),
                                    .color = rgb(0xf0a828)});
    const scene_object boat = prop(build_boat, VEC3(7.1f, 0, 10.3f), 160, 0);
    const scene_object hold = {.shape = SHAPE_SPHERE,
                               .size = VEC3(3.96f, 3, 1.32f),
                               .position = boat.position,
                               .rotation = boat.rotation,
                               .dry = true};
    add_afloat(world, boat, 3, 4.6f);
    add_afloat(world, hold, 3, 4.6f);
    add_afloat(world, prop(build_buoy, VEC3(-4.4f, 0, 10.4f), 0, 0), 9, 3.1f);
    add_afloat(world, prop(build_crate, VEC3(2.4f, -0.5f, 11.8f), 35, 0), 8, 3.6f);
    add_afloat(world, prop(build_barrel, VEC3(-1.1f, -0.5f, 12.2f), 0, 0), 14, 2.7f);
    for (int i = 0; i < 6; i++) {
        const float spread = 0.25f * (float)(i % 3);
        scene_object fish = prop(build_fish, VEC3(0, 0, 0), 0, 0.26f);
        fish.path =
            demo_round_walk(world, VEC3(-0.8f, -0.17f, 9.9f), 1.6f + spread, 0.7f + spread, 0.9f + 0.045f * (float)i);
        fish.faces_path = fish.left_out = true;
        scene_add(world, fish);
    }
    const scene_object sea = {.name = "sea", .shape = SHAPE_PLANE, .size = VEC3(1200, 0, 1200)};
    scene_add(world, scene_with_overlap(world, sea, DFX_OVERLAP_WATER))->overlap->clarity = 6;
}

/* The countryside under another sky. */
static void set_evening(scene *world, uint32_t horizon, uint32_t sky, uint32_t sun, uint32_t ambient) {
    demo_countryside(world);
    world->background = rgb(horizon);
    world->sky = rgb(sky);
    world->light.sun = rgb(sun);
    world->light.ambient = rgb(ambient);
}

static void add_pane(scene *world, vec3s center, float width, float height) {
    const scene_object pane = {
        .name = "pane", .shape = SHAPE_PLANE, .size = VEC3(width, 0, height), .position = center, .rotation.x = 90};
    scene_add(world, scene_with_overlap(world, pane, DFX_OVERLAP_NIGHT_VISION));
    for (int i = 0; i < 4; i++) {
        const float side = i & 1 ? 0.5f : -0.5f;
        const vec3s post = VEC3(center.x + side * width, (center.y + height / 2) / 2, center.z);
        const vec3s rail = VEC3(center.x, center.y + side * height, center.z);
        scene_add(world,
                  (scene_object){.shape = SHAPE_BOX,
                                 .position = i < 2 ? post : rail,
                                 .size = i < 2 ? VEC3(0.08f, 2 * post.y, 0.08f) : VEC3(width + 0.1f, 0.08f, 0.1f),
                                 .color = rgb(0xc0c8d8),
                                 .left_out = true});
    }
}

void demo_night_vision(scene *world) {
    world->camera.position = VEC3(0.5f, 1.7f, 8.2f);
    world->camera.target = VEC3(0, 1.2f, 0);
    world->camera.fov = 34;
    add_pane(world, VEC3(0.2f, 1.3f, 4), 3.2f, 1.9f);
    demo_add_walker(world, "player", 0x505868, demo_round_walk(world, VEC3(0, 0, 0.6f), 3.6f, 1.3f, 0.93f));
    demo_add_walker(world, "guard", 0x505868, demo_round_walk(world, VEC3(0, 0, -2.2f), -4, 1.2f, 0.94f));
    demo_add_walker(world, "lookout", 0x505868, demo_round_walk(world, VEC3(0, 0, -1.5f), 5.5f, 3.2f, 0.53f));
    scene_add(world, prop(build_crate, VEC3(2.3f, 0, 0.3f), 25, 0));
    scene_add(world, prop(build_barrel, VEC3(-3.3f, 0, -1.2f), 0, 0));
    scene_add(world, prop(build_pine, VEC3(2.9f, 0, -3.6f), 0, 3.6f));
    scene_add(world, prop(build_cottage, VEC3(-6.5f, 0, -8), 25, 0));
    set_evening(world, 0x141e38, 0x050814, 0x28345c, 0x1c2444);
}

void demo_shield(scene *world) {
    world->camera.position = VEC3(1.5f, 4.6f, 11);
    world->camera.target = VEC3(0, 1, 0);
    world->camera.fov = 34;
    const scene_object dome = {.name = "shield",
                               .shape = SHAPE_SPHERE,
                               .size = glms_vec3_broadcast(6),
                               .position = VEC3(0, 0.4f, 0),
                               .bob = {.height = 0.08f, .period = 5}};
    scene_add(world, scene_with_overlap(world, dome, DFX_OVERLAP_SHIELD));
    demo_add_walker(world, "player", 0xf0a828, demo_round_walk(world, VEC3(1.6f, 0, 2), 2.2f, 1.1f, 0.02f));
    scene_add(world, prop(build_chest, VEC3(-0.2f, 0, 0), 20, 0));
    scene_add(world, prop(build_wall, VEC3(-3.1f, 0, -0.6f), 12, 0));
    scene_add(world, prop(build_rock, VEC3(2.6f, 0, -0.8f), 60, 1.9f));
    scene_add(world, prop(build_crate, VEC3(-1.7f, 0, 2.4f), 25, 0));
    set_evening(world, 0x484070, 0x141838, 0x887078, 0x404c80);
}

void demo_soft_particles(scene *world) {
    world->camera.position = VEC3(0.8f, 2.5f, 9.6f);
    world->camera.target = VEC3(0, 1, 0);
    world->camera.fov = 34;
    uint32_t seed = 12;
    for (int i = 0; i < 22; i++) {
        const float angle = 2.4f * (float)i, out = 1.15f * sqrtf((float)i + 0.5f);
        const vec3s center = VEC3(out * sinf(angle), random_between(&seed, 0.2f, 0.8f), 0.8f * out * cosf(angle) - 1);
        path drift = demo_round_walk(world, center, i & 1 ? 0.9f : -0.9f, 0.5f, random_between(&seed, 0, 1));
        path_key *keys = duplicate(drift.keys, drift.count, sizeof *keys);
        for (int key = 0; key < drift.count; key++) {
            keys[key].time *= 6;
        }
        const scene_object puff = {.shape = SHAPE_PUFF,
                                   .height = random_between(&seed, 2.6f, 3.8f),
                                   .rotation.z = random_between(&seed, 0, 360),
                                   .path = scene_keep_path(world, keys, drift.count, true),
                                   .color = rgba(0xb8c8f860),
                                   .unlit = true};
        scene_add(world, scene_with_overlap(world, puff, DFX_OVERLAP_SOFT_PARTICLES))->overlap->distance = 2.2f;
        free(keys);
    }
    demo_add_walker(world, "player", 0xd8452e, demo_round_walk(world, VEC3(0.6f, 0, 0.4f), 2, 1.3f, 0.02f));
    scene_add(world, prop(build_wall, VEC3(-2.6f, 0, -1), 35, 0));
    scene_add(world, prop(build_low_wall, VEC3(3.6f, 0, -1.2f), -50, 0));
    scene_add(world, prop(build_rock, VEC3(-2.4f, 0, 2.2f), 60, 1));
    scene_add(world, prop(build_chest, VEC3(0.5f, 0, 0.2f), -20, 0));
    set_evening(world, 0x3c4c70, 0x141c40, 0x8090b8, 0x44547c);
}
