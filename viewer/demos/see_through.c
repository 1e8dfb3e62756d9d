/* A player, a friend and two enemies walk behind a ruin, bushes and a cottage. A lone model stands behind the
 * same ruin, in the player's style. */
#include "demos/demos.h"
#include "demos/props.h"
#include "demos/staging.h"
#include "model/shapes.h"

static void add_walker(scene *world, const char *name, uint32_t coat, const dfx_style *style, path route) {
    demo_add_walker(world, name, coat, route)->style = style;
}

static const dfx_style *player_style(scene *world) {
    return demo_keep_style(world, (dfx_style){.outline_width = 2}, rgba(0x18a8ffd8), (color){0}, rgb(0xffffff));
}

void demo_see_through(scene *world) {
    const color none = {0};
    const dfx_style *friend = demo_keep_style(world, (dfx_style){.pattern = DFX_PATTERN_CHECKER, .pattern_size = 2},
                                              rgb(0xffe23c), none, rgb(0xffe23c));
    const dfx_style *enemy =
        demo_keep_style(world, (dfx_style){.pattern = DFX_PATTERN_STRIPES}, rgba(0xff2838e8), none, rgb(0xff2838));
    world->camera.position = VEC3(0.7f, 2.9f, 10.2f);
    world->camera.target = VEC3(0.1f, 1.45f, 0);
    world->camera.fov = 34;
    add_walker(world, "player", 0x2c7cd8, player_style(world),
               demo_round_walk(world, VEC3(-1.5f, 0, 2), 2.9f, -1.2f, 0.1f));
    add_walker(world, "friend", 0xf0a828, friend, demo_round_walk(world, VEC3(2.9f, 0, 0.2f), -1.3f, 0.9f, 0.02f));
    add_walker(world, "guard", 0xc83030, enemy, demo_round_walk(world, VEC3(-2.6f, 0, -1.6f), 1.8f, 0.8f, 0.95f));
    add_walker(world, "lookout", 0xc83030, enemy, demo_round_walk(world, VEC3(3.4f, 0, -5.6f), -3.7f, -3.1f, 0.07f));
    demo_add_prop(world, build_wall, VEC3(-1.6f, 0, 2), 0);
    demo_add_prop(world, build_cottage, VEC3(3.4f, 0, -5.6f), -14);
    demo_add_prop(world, build_footpath, VEC3(2.8f, 0, -3.15f), -14);
    demo_add_prop(world, build_fence, VEC3(-1.7f, 0, -9), 8);
    demo_add_prop(world, build_fence, VEC3(9.3f, 0, -8), -20);
    demo_add_prop(world, build_rubble, VEC3(-2.9f, 0, 2.65f), 0);
    demo_add_prop(world, build_barrel, VEC3(0.55f, 0, -5.6f), 0);
    demo_add_prop(world, build_crate, VEC3(5.7f, 0, -2.1f), 20);
    scene_add(
        world,
        (scene_object){.shape = SHAPE_PROP, .build_prop = build_bush, .position = VEC3(2.9f, 0, 2.4f), .height = 1.9f});
    scene_add(world, (scene_object){
                         .shape = SHAPE_TREE, .position = VEC3(-5.6f, 0, -2), .height = 4.8f, .color = rgb(0xf0a03c)});
    scene_add(world, (scene_object){.shape = SHAPE_TREE, .position = VEC3(-1.6f, 0, -7), .height = 5});
    demo_countryside(world);
}

void demo_show_model(scene *world, const char *model_file) {
    world->camera.position = VEC3(1.7f, 2, 6);
    world->camera.target = VEC3(0, 1, 0);
    world->camera.fov = 34;
    scene_add(world, (scene_object){.name = "model",
                                    .shape = SHAPE_MODEL,
                                    .model_file = scene_keep_text(world, model_file),
                                    .height = 2,
                                    .rotation.y = 50,
                                    .fits_demo = true,
                                    .style = player_style(world)});
    demo_add_prop(world, build_wall, VEC3(-1.6f, 0, 1.9f), 0);
    demo_countryside(world);
}
