#include "import/maps.h"

#include "base/file.h"
#include "base/memory.h"

#include <stb/stb_image.h>
#include <string.h>

enum { MAX_MAP_SIDE = 4097, MAX_MAP_MEGABYTES = 256, MAX_MAP_PIXELS = 1 << 26 /* in a scene */ };

static bool decode(scene *world, scene_picture *picture, const char *content, size_t bytes, int *pixels_left,
                   problem *why) {
    int channels = 0;
    stbi_info_from_memory((const stbi_uc *)content, (int)bytes, &picture->width, &picture->height, &channels);
    if (picture->width > MAX_MAP_SIDE || picture->height > MAX_MAP_SIDE) {
        return fail(why, "%s is %dx%d, and the limit is %d pixels a side.", picture->file, picture->width,
                    picture->height, MAX_MAP_SIDE);
    }
    *pixels_left -= picture->width * abs(picture->height);
    if (*pixels_left < 0) {
        return fail(why, "with %s, the scene's maps pass the limit of %d pixels.", picture->file, MAX_MAP_PIXELS);
    }
    uint16_t *pixels =
        stbi_load_16_from_memory((const stbi_uc *)content, (int)bytes, &picture->width, &picture->height, &channels, 4);
    if (!pixels) {
        return fail(why, "%s is damaged, or is not PNG, JPEG, TGA or BMP.", picture->file);
    }
    APPEND(world->kept, world->kept_count, pixels);
    picture->pixels = pixels;
    return true;
}

static bool import_map(scene *world, const char *source, const char *key, scene_picture *picture, int *pixels_left,
                       problem *why) {
    if (!picture->file) {
        return true;
    }
    size_t bytes = 0;
    char *content = file_read(picture->file, MAX_MAP_MEGABYTES, &bytes, why);
    const bool read = content && decode(world, picture, content, bytes, pixels_left, why);
    free(content);
    return read || fail(why, "%s.%s: %s", source, key, why->text);
}

bool import_maps(scene *world, problem *why) {
    int left = MAX_MAP_PIXELS;
    for (int i = 0; i < DFX_MAX_PATTERN_TEXTURES; i++) {
        if (!import_map(world, "styles", "texture", &world->patterns[i], &left, why)) {
            return false;
        }
    }
    for (const scene_object *object = world->objects; object < world->objects + world->object_count; object++) {
        scene_snow *layer = object->snow;
        if ((object->land && !import_map(world, object->source, "height_map", &object->land->height_map, &left, why)) ||
            (layer && !import_map(world, object->source, "snow.thickness_map", &layer->thickness_map, &left, why)) ||
            (layer && !import_map(world, object->source, "snow.material_map", &layer->material_map, &left, why))) {
            return false;
        }
    }
    return true;
}
