/* A file's "up" and "units_per_meter". Its numbers are turned into Y-up metres before anything reads them, so defaults
 * and limits stay what they are in metres. */
#include "base/memory.h"
#include "reader/sections.h"

#include <string.h>

enum { MOST_DEPTH = 5 /* of objects, arrays aside, in which a key has a meaning */ };

typedef struct file_axes {
    bool is_z_up;
    double units_per_meter;
} file_axes;

/* Three numbers in a row, from `first`; false if they are not there, which the key's reader will report. */
static bool find_three(cJSON *array, int first, cJSON *numbers[3]) {
    for (int i = 0; i < 3; i++) {
        numbers[i] = cJSON_IsArray(array) ? cJSON_GetArrayItem(array, first + i) : NULL;
        if (!numbers[i] || !cJSON_IsNumber(numbers[i])) {
            return false;
        }
    }
    return true;
}

/* Both are right-handed, so the file's +Y becomes -Z. `sign` is 1 for extents. */
static void convert_vector(file_axes axes, cJSON *array, int first, double sign) {
    cJSON *numbers[3];
    if (find_three(array, first, numbers)) {
        const double y = numbers[1]->valuedouble, z = numbers[2]->valuedouble;
        numbers[0]->valuedouble /= axes.units_per_meter;
        numbers[1]->valuedouble = (axes.is_z_up ? z : y) / axes.units_per_meter;
        numbers[2]->valuedouble = (axes.is_z_up ? sign * y : z) / axes.units_per_meter;
    }
}

/* Turns about the file's X, Y and Z are turns about X, -Z and Y, which are taken apart again in the order X, Y, Z. */
static void convert_rotation(cJSON *array) {
    cJSON *numbers[3];
    if (!find_three(array, 0, numbers)) {
        return;
    }
    const double degree = GLM_PI / 180, tilt = -numbers[1]->valuedouble * degree,
                 turn = numbers[2]->valuedouble * degree;
    const bool is_locked = hypot(cos(turn) * cos(tilt), sin(tilt)) < 1e-9;
    numbers[0]->valuedouble += is_locked ? 0 : atan2(sin(turn) * sin(tilt), cos(turn)) / degree;
    numbers[1]->valuedouble = is_locked ? turn / degree : asin(sin(turn) * cos(tilt)) / degree;
    numbers[2]->valuedouble = is_locked ? 0 : atan2(sin(tilt), cos(turn) * cos(tilt)) / degree;
    if (is_locked && cos(tilt) < 0) {
        numbers[0]->valuedouble += 180;
        numbers[1]->valuedouble += 180;
    }
}

static bool is_among(const char *key, const char *const *names) {
    while (*names && strcmp(key, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

static void convert_key(file_axes axes, cJSON *item) {
    static const char *const lengths[] = {"height",    "near",        "far",          "ortho_height",  "haze",
                                          "min_gap",   "distance",    "clarity",      "pattern_size",  "clip_fade",
                                          "depth",     "refill",      "cell_size",    "edge_width",    "radius",
                                          "rim_width", "world_width", "max_distance", "fade_distance", NULL};
    const char *key = item->string;
    if (cJSON_IsNumber(item) && is_among(key, lengths)) {
        item->valuedouble /= axes.units_per_meter;
    } else if (cJSON_IsNumber(item) && strcmp(key, "volume") == 0) {
        item->valuedouble /= pow(axes.units_per_meter, 3);
    } else if (is_among(key, (const char *const[]){"position", "target", "size", NULL})) {
        convert_vector(axes, item, 0, strcmp(key, "size") == 0 ? 1 : -1);
    } else if (is_among(key, (const char *const[]){"up", "direction", NULL})) {
        convert_vector((file_axes){axes.is_z_up, 1}, item, 0, -1);
    } else if (axes.is_z_up && strcmp(key, "rotation") == 0) {
        convert_rotation(item);
    } else if (is_among(key, (const char *const[]){"path", "instances", "probes", NULL})) {
        for (cJSON *row = item->child; row; row = row->next) {
            convert_vector(axes, row, strcmp(key, "path") == 0, -1);
        }
    }
}

static void convert_all(file_axes axes, cJSON *root) {
    cJSON *next[MOST_DEPTH + 1] = {root->child};
    for (int depth = 0; depth >= 0;) {
        cJSON *item = next[depth];
        if (!item) {
            depth--;
            continue;
        }
        next[depth] = item->next;
        if (item->string) {
            convert_key(axes, item);
        }
        if (depth < MOST_DEPTH) {
            next[++depth] = item->child;
        }
    }
}

void read_axes(keys *top, scene *world) {
    static const char *const ups[] = {"y", "z"};
    int up = 0;
    keys_choice(top, "up", ups, COUNT_OF(ups), &up);
    keys_number(top, "units_per_meter", (range){1e-3, 1e6}, &world->units_per_meter);
    if (up != 0 || world->units_per_meter != 1) {
        convert_all((file_axes){up != 0, world->units_per_meter}, top->document->root);
    }
}
