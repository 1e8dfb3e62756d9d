/* The player walks through a house, up its stairs, and out again behind a tree. All of both may be cut. */
#include "base/memory.h"
#include "demos/demos.h"
#include "demos/house.h"
#include "demos/props.h"
#include "demos/staging.h"

static path tour(scene *world) {
    const float low = HOUSE_DOWNSTAIRS, high = HOUSE_UPSTAIRS, tread = 0.13f;
    const vec3s start = VEC3(-0.2f, low, 0.7f), hall = VEC3(-2.1f, low, 0.3f), corner = VEC3(-2.1f, low, STAIRS_Z);
    const vec3s foot = VEC3(STAIRS_FOOT - tread, low, STAIRS_Z), head = VEC3(STAIRS_HEAD - tread, high, STAIRS_Z);
    const vec3s landing = VEC3(3.15f, high, STAIRS_Z), turn = VEC3(3, high, 0), bedside = VEC3(-1.2f, high, 0.9f);
    const vec3s inside = VEC3(HOUSE_DOOR_X, low, 1.6f), porch = VEC3(HOUSE_DOOR_X, 0.26f, 3.5f);
    const vec3s garden = VEC3(HOUSE_DOOR_X + 0.3f, 0, 4.6f), shade = VEC3(-3.2f, 0, 4.6f);
    const vec3s stops[] = {start, hall,   corner, foot,   head,  landing, turn,  bedside, turn,  landing, head,
                           foot,  corner, hall,   inside, porch, garden,  shade, garden,  porch, inside,  start};
    path_key keys[COUNT_OF(stops)] = {{.position = start}};
    for (int i = 1; i < COUNT_OF(stops); i++) {
        keys[i] = (path_key){.time = keys[i - 1].time + glms_vec3_distance(stops[i - 1], stops[i]) / 1.4f,
                             .position = stops[i]};
    }
    return scene_keep_path(world, keys, COUNT_OF(keys), true);
}

void demo_cut_out(scene *world) {
    dfx_cutout cutout = {
        .size = sizeof cutout, .radius = 2.2f, .edge = DFX_EDGE_NOISY, .edge_width = 0.35f, .rim_width = 0.12f};
    color_copy(rgb(0xffc860), cutout.rim_color);
    color_copy(rgb(0x48342c), cutout.cap_color);
    world->camera.position = VEC3(5.5f, 14.5f, 16);
    world->camera.target = VEC3(0, 2.5f, 0.9f);
    world->camera.fov = 31;
    scene_object *player = demo_add_walker(world, "player", 0x2c7cd8, tour(world));
    player->style =
        demo_keep_style(world, (dfx_style){.outline_width = 2}, rgba(0x18a8ffb0), (color){0}, rgb(0xffffff));
    player->cutout = scene_keep(world, &cutout, 1, sizeof cutout);
    scene_add(world, (scene_object){.shape = SHAPE_PROP, .build_prop = build_house, .cuttable = true});
    scene_add(world,
              (scene_object){.shape = SHAPE_TREE, .position = VEC3(-2.4f, 0, 7.2f), .height = 4.6f, .cuttable = true});
    demo_add_prop(world, build_footpath, VEC3(HOUSE_DOOR_X, 0, 3.8f), 10);
    demo_add_prop(world, build_barrel, VEC3(4.6f, 0, 2.4f), 0);
    demo_add_prop(world, build_crate, VEC3(4.8f, 0, 1.2f), 15);
    demo_add_prop(world, build_fence, VEC3(-6.6f, 0, -1), 0);
    demo_add_prop(world, build_fence, VEC3(6.6f, 0, -2), 0);
    demo_countryside(world);
    /* Shadows stay as they were, so the rooms have only the sky's light. */
    world->light = (scene_light){VEC3(-0.5f, 0.65f, 0.55f), rgb(0xb0a898), rgb(0xf0e8e0)};
}
