/* Outlines of several kinds: two-coloured, visible only, a group, and a glow. */
#include "base/memory.h"
#include "demos/demos.h"
#include "demos/props.h"
#include "demos/staging.h"

static const dfx_style *line(scene *world, float width, float glow, color visible, color hidden) {
    return demo_keep_style(world, (dfx_style){.outline_width = width, .glow_width = glow}, (color){0}, visible, hidden);
}

static void add_figures(scene *world) {
    scene_object *player =
        demo_add_walker(world, "player", 0x2c7cd8, demo_round_walk(world, VEC3(-1.9f, 0, 1.6f), 2.3f, -1, 0.1f));
    player->style = line(world, 4, 0, rgb(0xffffff), rgb(0x28d8ff));
    scene_object *guard =
        demo_add_walker(world, "guard", 0xc83030, demo_round_walk(world, VEC3(-2.2f, 0, -1.6f), -1.7f, 1.1f, 0.04f));
    guard->style = line(world, 3, 0, rgb(0xff2838), (color){0});
}

static void add_stores(scene *world) {
    const dfx_style *selected = line(world, 3, 0, rgb(0x70ff70), rgba(0x70ff7070));
    const scene_object stores[] = {{.build_prop = build_crate, .position = {{2.5f, 0, -0.9f}}, .rotation.y = 12},
                                   {.build_prop = build_crate, .position = {{3.4f, 0, -0.9f}}, .rotation.y = -8},
                                   {.build_prop = build_crate, .position = {{2.95f, 0.8f, -0.9f}}, .rotation.y = 30},
                                   {.build_prop = build_barrel, .position = {{3.5f, 0, 0}}}};
    for (int i = 0; i < COUNT_OF(stores); i++) {
        scene_object *added = scene_add(world, stores[i]);
        added->shape = SHAPE_PROP;
        added->group = "stores";
        added->style = selected;
    }
}

void demo_outline(scene *world) {
    world->camera.position = VEC3(0.3f, 2.5f, 9);
    world->camera.target = VEC3(0, 1.4f, 0);
    world->camera.fov = 33;
    add_figures(world);
    add_stores(world);
    scene_add(world, (scene_object){.name = "treasure",
                                    .shape = SHAPE_PROP,
                                    .build_prop = build_chest,
                                    .position = VEC3(1.6f, 0, 2),
                                    .rotation.y = -25,
                                    .style = line(world, 3, 22, rgb(0xffd040), rgb(0xffd040))});
    demo_add_prop(world, build_low_wall, VEC3(-1.9f, 0, 1.6f), 0);
    demo_add_prop(world, build_rubble, VEC3(-3.1f, 0, 2.1f), 0);
    demo_add_prop(world, build_cottage, VEC3(2.2f, 0, -7.5f), -8);
    demo_add_prop(world, build_footpath, VEC3(1.85f, 0, -5.05f), -12);
    demo_add_prop(world, build_fence, VEC3(-2.4f, 0, -7.5f), 4);
    demo_add_prop(world, build_fence, VEC3(7, 0, -6.5f), -15);
    scene_add(world, (scene_object){.shape = SHAPE_TREE, .position = VEC3(-4.6f, 0, -4), .color = rgb(0xf0a03c)});
    demo_countryside(world);
    world->background = rgb(0xe4b0b0);
    world->sky = rgb(0x6468b4);
    world->light = (scene_light){VEC3(-0.78f, 0.4f, 0.5f), rgb(0xffcc98), rgb(0x8c9cd8)};
}
