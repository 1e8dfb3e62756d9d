#include "demos/staging.h"

#include "base/memory.h"
#include "base/random.h"

enum { WALK_KEYS = 64 };

#define WALKING_SPEED 1.25f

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

scene_object *demo_add_walker(scene *world, const char *name, uint32_t coat, path route) {
    return scene_add(
        world,
        (scene_object){.name = name, .shape = SHAPE_FIGURE, .color = rgb(coat), .path = route, .faces_path = true});
}

path demo_round_walk(scene *world, vec3s center, float radius_x, float radius_z, float phase) {
    path_key keys[WALK_KEYS + 1] = {{0}};
    for (int i = 0; i <= WALK_KEYS; i++) {
        const float angle = 2 * GLM_PIf * (phase + (float)(i % WALK_KEYS) / WALK_KEYS);
        keys[i].position = glms_vec3_add(center, VEC3(radius_x * sinf(angle), 0, radius_z * cosf(angle)));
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
