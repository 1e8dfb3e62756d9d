#include "base/memory.h"
#include "reader/sections.h"

enum { MAX_LANDS = 16 };

static float mapped_height(const scene_land *source, float x, float z) {
    const vec3s size = source->size;
    return size.y * picture_gray(picture_sample(&source->height_map, x / size.x + 0.5f, z / size.z + 0.5f));
}

static void check_land(keys *of, const scene *world, const scene_object *object) {
    static const char *const needless[] = {"rotation", "path", "instances", "bob", "height", "presses", "overlap"};
    for (int i = 0; i < COUNT_OF(needless); i++) {
        const cJSON *item = cJSON_GetObjectItemCaseSensitive(of->object, needless[i]);
        if (item && !cJSON_IsFalse(item) && !cJSON_IsNull(item)) {
            keys_refuse(of, needless[i], "is not for a land, which has a \"size\" and stays at its \"position\".");
        }
    }
    if (!(glms_vec3_min(object->size) >= LENGTHS.low)) {
        keys_refuse(of, "size", "a land needs its three extents. Its height is that of white in the height map.");
    }
    int lands = 0;
    for (int i = 0; i < world->object_count; i++) {
        lands += world->objects[i].land != NULL;
    }
    if (lands == MAX_LANDS) {
        keys_refuse(of, "shape", "the limit is %d lands in a scene.", MAX_LANDS);
    }
}

void read_land(keys *of, scene *world, scene_object *object) {
    const scene_land land = {.size = object->size,
                             .finest = fminf(fmaxf(object->size.x, object->size.z) / 512, 1),
                             .height = mapped_height,
                             .height_map = read_picture(of, "height_map", world)};
    if (object->shape != SHAPE_LAND) {
        if (land.height_map.file) {
            keys_refuse(of, "height_map", "is for the shape \"land\".");
        }
        return;
    }
    if (!land.height_map.file && keys_close(of)) {
        keys_refuse(of, "shape", "a land needs a \"height_map\".");
    }
    check_land(of, world, object);
    object->land = scene_keep(world, &land, 1, sizeof land);
}
