#include "base/memory.h"
#include "reader/sections.h"

static const char *const presets[] = {[DFX_OVERLAP_WATER] = "water",
                                      [DFX_OVERLAP_NIGHT_VISION] = "night-vision",
                                      [DFX_OVERLAP_SHIELD] = "shield",
                                      [DFX_OVERLAP_SOFT_PARTICLES] = "soft-particles"};

static void read_settings(keys *of, dfx_overlap *overlap) {
    static const char *const measures[] = {
        [DFX_MEASURE_VIEW] = "view", [DFX_MEASURE_RAY] = "ray", [DFX_MEASURE_VERTICAL] = "vertical"};
    static const char *const curves[] = {[DFX_CURVE_LINEAR] = "linear",
                                         [DFX_CURVE_SMOOTH] = "smooth",
                                         [DFX_CURVE_NARROW] = "narrow",
                                         [DFX_CURVE_WIDE] = "wide",
                                         [DFX_CURVE_STEP] = "step"};
    static const char *const looks[] = {[DFX_LOOK_PLAIN] = "plain",
                                        [DFX_LOOK_WATER] = "water",
                                        [DFX_LOOK_NIGHT_VISION] = "night-vision",
                                        [DFX_LOOK_SHIELD] = "shield"};
    keys_rgba(of, "color", overlap->color);
    keys_number(of, "distance", LENGTHS, &overlap->distance);
    keys_enum(of, "measure", measures, COUNT_OF(measures), &overlap->measure);
    keys_enum(of, "curve", curves, COUNT_OF(curves), &overlap->curve);
    keys_enum(of, "look", looks, COUNT_OF(looks), &overlap->look);
    keys_number(of, "pattern_size", LENGTHS, &overlap->pattern_size);
    keys_rgba(of, "shallow_color", overlap->shallow_color);
    keys_number(of, "clarity", LENGTHS, &overlap->clarity);
    keys_number(of, "clip_fade", (range){0, LENGTHS.high}, &overlap->clip_fade);
    bool enabled = true;
    keys_bool(of, "enabled", &enabled);
    overlap->flags = enabled ? 0 : DFX_OVERLAP_OFF;
}

static void read_dry(keys *of, scene_object *object) {
    static const char *const needless[] = {"overlap", "style", "group", "snow", "presses", "blocks"};
    keys_bool(of, "dry", &object->dry);
    if (object->dry && object->shape != SHAPE_BOX && object->shape != SHAPE_SPHERE && object->shape != SHAPE_CAPSULE) {
        keys_refuse(of, "dry", "is for a box, a sphere or a capsule. Fill the inside of a model with some of those.");
    }
    for (int i = 0; object->dry && i < COUNT_OF(needless); i++) {
        const cJSON *item = cJSON_GetObjectItemCaseSensitive(of->object, needless[i]);
        if (item && !cJSON_IsFalse(item) && !cJSON_IsNull(item)) {
            keys_refuse(of, "dry", "makes the object unseen, so it cannot have \"%s\" too.", needless[i]);
        }
    }
}

void read_overlap(keys *of, scene *world, scene_object *object) {
    keys section;
    if (keys_child(of, "overlap", &section)) {
        int preset = 0;
        if (keys_choice(&section, "preset", presets, COUNT_OF(presets), &preset)) {
            *object = scene_with_overlap(world, *object, (dfx_overlap_preset)preset);
        } else {
            const dfx_overlap plain = {.size = sizeof plain, .color = {1, 1, 1, 1}, .distance = 1};
            object->overlap = scene_keep(world, &plain, 1, sizeof plain);
        }
        read_settings(&section, object->overlap);
        keys_bool(&section, "both_sides", &object->both_sides);
        keys_close(&section);
        keys_bool(of, "unlit", &object->unlit);
    }
    keys_bool(of, "left_out", &object->left_out);
    read_dry(of, object);
}
