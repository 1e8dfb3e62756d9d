#include "base/file.h"
#include "base/memory.h"
#include "reader/sections.h"

static const char *keep_made_text(scene *world, char *text) {
    const char *kept = scene_keep_text(world, text);
    free(text);
    return kept;
}

static const char *read_kept_text(keys *of, const char *key, scene *world) {
    const char *text = NULL;
    keys_text(of, key, &text);
    return scene_keep_text(world, text);
}

static path read_path(keys *of, scene *world) {
    const cJSON *list = keys_array(of, "path", MAX_PATH_KEYS);
    path_key *route = NULL;
    int count = 0;
    double key[4] = {0};
    for (const cJSON *item = list ? list->child : NULL;
         item && document_numbers(of->document, item, "[time, x, y, z]", 4, 4, COORDINATES, key); item = item->next) {
        if (count > 0 && key[0] < route[count - 1].time) {
            document_refuse(of->document, item, "its time, %g, is before the last key's. Put keys in order.", key[0]);
        }
        APPEND(route, count, (path_key){.time = key[0], .position = {{(float)key[1], (float)key[2], (float)key[3]}}});
    }
    if (list && count == 0) {
        keys_refuse(of, "path", "needs at least one [time, x, y, z] key.");
    }
    bool loops = false;
    keys_bool(of, "loop", &loops);
    const path kept = count ? scene_keep_path(world, route, count, loops) : (path){0};
    free(route);
    return kept;
}

static void read_instances(keys *of, scene *world, scene_object *object) {
    const cJSON *list = keys_array(of, "instances", MAX_INSTANCES);
    if (!list) {
        return;
    }
    scene_instance *copies = NULL;
    for (const cJSON *item = list->child; item; item = item->next) {
        double row[5] = {0, 0, 0, 0, 1};
        document_numbers(of->document, item, "[x, y, z] or [x, y, z, degrees, scale]", 3, 5, COORDINATES, row);
        if (row[4] < LENGTHS.low) {
            document_refuse(of->document, item, "its scale must be at least %g.", LENGTHS.low);
        }
        APPEND(copies, object->instance_count,
               (scene_instance){{{(float)row[0], (float)row[1], (float)row[2]}}, (float)row[3], (float)row[4]});
    }
    if (!copies) {
        keys_refuse(of, "instances", "needs at least one [x, y, z].");
    }
    object->instances = scene_keep(world, copies, object->instance_count, sizeof *copies);
    free(copies);
}

static void read_texture(keys *of, scene *world, scene_object *object) {
    const scene_shape shape = object->shape;
    if (keys_text(of, "texture", &object->texture_file)) {
        object->texture_file = keep_made_text(world, path_beside(of->document->file, object->texture_file));
        if (shape != SHAPE_BOX && shape != SHAPE_SPHERE && shape != SHAPE_PLANE && shape != SHAPE_PUFF) {
            keys_refuse(of, "texture", "is for a box, a sphere, a plane or a puff.");
        }
    }
    if (keys_number(of, "texture_repeat", (range){1, 1e4}, &object->texture_repeat) && !object->texture_file) {
        keys_refuse(of, "texture_repeat", "needs a \"texture\".");
    }
}

static void read_bob(keys *object, scene_bob *bob) {
    keys of;
    if (keys_child(object, "bob", &of)) {
        *bob = (scene_bob){.height = 0.05f, .tilt = 3, .period = 4};
        keys_number(&of, "height", (range){0, LENGTHS.high}, &bob->height);
        keys_number(&of, "tilt", (range){0, 90}, &bob->tilt);
        keys_number(&of, "period", (range){0.01, 1e6}, &bob->period);
        keys_close(&of);
    }
}

/* Refuses keys that would silently do nothing for this kind of object. */
static void check_kind(keys *of, const scene_object *object) {
    const bool has_shape = keys_item(of, "shape"), has_size = keys_item(of, "size");
    const vec3s size = object->size;
    if (has_shape == (object->model_file != NULL)) {
        keys_refuse(of, NULL, "needs either a \"shape\" or a \"model\"%s.", has_shape ? ", not both" : "");
    } else if (object->cuttable && (object->snow || object->overlap)) {
        keys_refuse(of, "cuttable", "is not for an object with \"snow\" or \"overlap\".");
    } else if (object->model_file && has_size) {
        keys_refuse(of, "size", "is for shapes. Give a model a \"height\".");
    } else if (has_shape && object->animation) {
        keys_refuse(of, "animation", "is for models. A figure walks when it has a \"path\".");
    } else if (has_size && object->height > 0) {
        keys_refuse(of, "height", "cannot be given together with \"size\".");
    } else if (object->shape == SHAPE_PLANE && object->height > 0) {
        keys_refuse(of, "height", "a plane has none. Give it a \"size\" of [x, 0, z].");
    } else if (has_size && object->shape == SHAPE_PLANE && !(size.x > 0 && size.z > 0)) {
        keys_refuse(of, "size", "a plane lies in XZ, so its size is [x, 0, z]. Stand it up with \"rotation\".");
    } else if (has_size && (size.x > 0) + (size.y > 0) + (size.z > 0) < 2) {
        keys_refuse(of, "size", "leaves nothing to draw: at least two extents must be above 0.");
    }
}

static void read_own_style(keys *of, const style_table *styles, scene_object *object) {
    int style = 0;
    float opacity = 1;
    if (keys_choice(of, "style", styles->names, styles->count, &style)) {
        object->style = &styles->styles[style];
        object->cutout = styles->cutouts[style].size ? &styles->cutouts[style] : NULL;
    }
    if (keys_number(of, "style_opacity", FRACTIONS, &opacity) && !object->style) {
        keys_refuse(of, "style_opacity", "needs a \"style\".");
    }
    object->style_dimming = 1 - opacity;
}

static void read_object(keys *of, const style_table *styles, scene *world) {
    static const char *const shapes[] = {"box", "sphere", "capsule", "plane", "figure", "tree", "puff", "land"};
    scene_object object = {.name = read_kept_text(of, "name", world)};
    object.source = keep_made_text(world, format_text("%s: objects[%d]", of->document->file, world->object_count));
    int shape = SHAPE_MODEL;
    keys_choice(of, "shape", shapes, COUNT_OF(shapes), &shape);
    object.shape = (scene_shape)shape;
    if (keys_text(of, "model", &object.model_file)) {
        object.model_file = keep_made_text(world, path_beside(of->document->file, object.model_file));
    }
    keys_vector(of, "size", (range){0, LENGTHS.high}, &object.size);
    keys_number(of, "height", LENGTHS, &object.height);
    keys_vector(of, "position", COORDINATES, &object.position);
    const bool rotated = keys_vector(of, "rotation", COORDINATES, &object.rotation);
    object.path = read_path(of, world);
    object.faces_path = object.shape == SHAPE_FIGURE && !rotated;
    keys_bool(of, "face_path", &object.faces_path);
    read_instances(of, world, &object);
    object.animation = read_kept_text(of, "animation", world);
    keys_color(of, "color", &object.color);
    read_texture(of, world, &object);
    keys_bool(of, "unlit", &object.unlit);
    if (keys_number(of, "alpha_cutoff", FRACTIONS, &object.alpha_cutoff)) {
        object.alpha_cutoff = fmaxf(object.alpha_cutoff, FLT_MIN);
    }
    keys_bool(of, "blocks", &object.blocks);
    keys_bool(of, "cuttable", &object.cuttable);
    read_own_style(of, styles, &object);
    object.group = read_kept_text(of, "group", world);
    read_overlap(of, world, &object);
    read_bob(of, &object.bob);
    read_snow(of, world, &object);
    read_land(of, world, &object);
    if (keys_close(of)) {
        check_kind(of, &object);
    }
    scene_add(world, object);
}

void read_objects(keys *top, const style_table *styles, scene *world) {
    const cJSON *list = keys_array(top, "objects", MAX_OBJECTS);
    keys of;
    for (const cJSON *item = list ? list->child : NULL; item && keys_open(&of, top->document, item);
         item = item->next) {
        read_object(&of, styles, world);
    }
}
