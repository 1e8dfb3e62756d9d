/* A layer's "weather" and "edits". */
#include "base/memory.h"
#include "reader/sections.h"

enum { MAX_EVENTS = 10000 };

/* It starts as that of the entry before. */
static void read_time(keys *of, float *time) {
    const float earliest = *time;
    keys_number(of, "time", (range){0, 1e6}, time);
    if (*time < earliest) {
        keys_refuse(of, "time", "%g is before the last one's time. Put them in order.", *time);
    }
}

static void read_depths(keys *of, scene *world, scene_snow *layer) {
    /* The field's steps of height are finer in a thin layer, and it has only so many. */
    const double cell = layer->settings.cell_size, set = layer->settings.depth > 0 ? layer->settings.depth : 15 * cell;
    const range depths = {0, fmax(set, fmin(30 * set, 300 * cell))};
    const cJSON *list = keys_array(of, "weather", MAX_EVENTS);
    scene_weather *changes = NULL, change = {0};
    keys entry;
    for (const cJSON *item = list ? list->child : NULL; item && keys_open(&entry, of->document, item);
         item = item->next) {
        read_time(&entry, &change.time);
        const bool has_depth = keys_number(&entry, "depth", depths, &change.depth);
        if (keys_close(&entry) && !has_depth) {
            keys_refuse(&entry, NULL, "needs a depth.");
        }
        APPEND(changes, layer->weather_count, change);
    }
    layer->weather = changes ? scene_keep(world, changes, layer->weather_count, sizeof *changes) : NULL;
    free(changes);
}

static void read_brush(keys *of, dfx_brush *brush) {
    vec3s position = {0}, size = {0}, direction = {0};
    keys_vector(of, "position", COORDINATES, &position);
    keys_vector(of, "direction", COORDINATES, &direction);
    const bool has_size = keys_vector(of, "size", (range){0, LENGTHS.high}, &size);
    *brush = (dfx_brush){.size = sizeof *brush,
                         .position = {position.x, position.y, position.z},
                         .direction = {direction.x, direction.y, direction.z},
                         .radius = has_size ? 0 : 0.5f,
                         .half_size = {size.x / 2, size.z / 2}};
    keys_number(of, "radius", LENGTHS, &brush->radius);
}

static scene_edit read_edit(keys *of, float earliest) {
    static const char *const tools[] = {
        [TOOL_DIG] = "dig", [TOOL_HEAP] = "heap", [TOOL_SMOOTH] = "smooth", [TOOL_CLEAR] = "clear"};
    scene_edit edit = {.time = earliest, .depth = INFINITY};
    int tool = TOOL_DIG;
    read_time(of, &edit.time);
    keys_choice(of, "tool", tools, COUNT_OF(tools), &tool);
    edit.tool = (scene_tool)tool;
    if (tool != TOOL_CLEAR) {
        read_brush(of, &edit.brush);
    }
    if (tool == TOOL_DIG) {
        keys_number(of, "depth", LENGTHS, &edit.depth);
    }
    const bool lacks_volume = tool == TOOL_HEAP && !keys_number(of, "volume", (range){0, 1e6}, &edit.volume);
    if (keys_close(of) && lacks_volume) {
        keys_refuse(of, NULL, "a heap needs a volume.");
    }
    return edit;
}

void read_weather(keys *of, scene *world, scene_snow *layer) {
    read_depths(of, world, layer);
    const cJSON *list = keys_array(of, "edits", MAX_EVENTS);
    scene_edit *edits = NULL, edit = {0};
    keys entry;
    for (const cJSON *item = list ? list->child : NULL; item && keys_open(&entry, of->document, item);
         item = item->next) {
        edit = read_edit(&entry, edit.time);
        APPEND(edits, layer->edit_count, edit);
    }
    layer->edits = edits ? scene_keep(world, edits, layer->edit_count, sizeof *edits) : NULL;
    free(edits);
}
