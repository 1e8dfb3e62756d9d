#include "scene/scene.h"

#include "base/memory.h"

#include <string.h>

float camera_height_seen(const scene_camera *camera) {
    const float distance = glms_vec3_distance(camera->position, camera->target);
    return camera->ortho_height > 0 ? camera->ortho_height : 2 * distance * tanf(glm_rad(camera->fov) / 2);
}

void scene_init(scene *world) {
    *world = (scene){.camera = {VEC3(0, 1.5f, 6), VEC3(0, 1, 0), VEC3(0, 1, 0), .fov = 45, .near = 0.1f, .far = 1000},
                     .light = {VEC3(-0.55f, 0.72f, 0.45f), .sun = rgb(0xfff0d8), .ambient = rgb(0xa4b8dc)},
                     .background = rgb(0x9cc0e4),
                     .intensity = 1,
                     .units_per_meter = 1};
}

void scene_free(scene *world) {
    for (int i = 0; i < world->kept_count; i++) {
        free(world->kept[i]);
    }
    free(world->kept);
    free(world->objects);
    *world = (scene){0};
}

scene_object *scene_add(scene *world, scene_object object) {
    APPEND(world->objects, world->object_count, object);
    return &world->objects[world->object_count - 1];
}

scene_object scene_with_overlap(scene *world, scene_object object, dfx_overlap_preset preset) {
    dfx_overlap overlap = {.size = sizeof overlap};
    dfx_overlap_set_preset(&overlap, preset);
    color base = {.given = true};
    memcpy(base.rgba, overlap.base_color, sizeof base.rgba);
    object.overlap = scene_keep(world, &overlap, 1, sizeof overlap);
    object.color = object.texture_file ? object.color : color_or(object.color, base);
    object.both_sides = preset == DFX_OVERLAP_SHIELD;
    object.unlit = object.unlit || preset == DFX_OVERLAP_SHIELD || preset == DFX_OVERLAP_NIGHT_VISION;
    return object;
}

void *scene_keep(scene *world, const void *items, int count, size_t each) {
    void *copy = duplicate(items, count, each);
    APPEND(world->kept, world->kept_count, copy);
    return copy;
}

const char *scene_keep_text(scene *world, const char *text) {
    return text ? scene_keep(world, text, (int)strlen(text) + 1, 1) : NULL;
}

path scene_keep_path(scene *world, const path_key *keys, int count, bool loops) {
    path_key *copy = scene_keep(world, keys, count, sizeof *keys);
    path_measure(copy, count);
    return (path){copy, count, loops};
}
