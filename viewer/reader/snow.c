#include "base/file.h"
#include "base/memory.h"
#include "reader/sections.h"

enum { MAX_PROBES = 100000 };

scene_picture read_picture(keys *of, const char *key, scene *world) {
    const char *name = NULL;
    char *file = keys_text(of, key, &name) ? path_beside(of->document->file, name) : NULL;
    const scene_picture picture = {.file = scene_keep_text(world, file)};
    free(file);
    return picture;
}

static void read_cover(keys *of, scene *world, scene_snow *layer) {
    bool is_bare = false;
    layer->thickness_map = read_picture(of, "thickness_map", world);
    layer->material_map = read_picture(of, "material_map", world);
    keys_number(of, "steepest", (range){10, 89}, &layer->rules.steepest);
    keys_number(of, "edge_width", (range){0, 50.00001 * layer->settings.cell_size}, &layer->rules.edge_width);
    keys_bool(of, "bare_under_roofs", &is_bare);
    layer->rules.edge_width = fminf(layer->rules.edge_width, (float)(50 * layer->settings.cell_size));
    layer->rules.flags = is_bare ? DFX_COVER_BARE_UNDER_ROOFS : 0;
}

static void read_layer(keys *of, scene *world, scene_snow *layer) {
    static const char *const presets[] = {
        [DFX_FIELD_SNOW] = "snow", [DFX_FIELD_SAND] = "sand", [DFX_FIELD_MUD] = "mud"};
    dfx_field_settings *settings = &layer->settings;
    int preset = DFX_FIELD_SNOW;
    float cell_size = 0;
    keys_choice(of, "preset", presets, COUNT_OF(presets), &preset);
    settings->preset = (uint32_t)preset;
    settings->cell_size = keys_number(of, "cell_size", (range){0.002, 10}, &cell_size) ? cell_size : 0.02;
    keys_number(of, "depth", (range){settings->cell_size / 10, 500 * settings->cell_size}, &settings->depth);
    keys_number(of, "refill", (range){0, 100}, &settings->refill);
    keys_number(of, "compaction", (range){0.001, 1}, &settings->compaction);
    keys_number(of, "repose_angle", (range){10, 90}, &settings->repose_angle);
    keys_number(of, "softness", (range){0.001, 1}, &settings->softness);
    keys_number(of, "roughness", (range){0.001, 1}, &settings->roughness);
    keys_color(of, "color", &layer->color);
    keys_bool(of, "spray", &layer->sprays);
    read_cover(of, world, layer);
    read_weather(of, world, layer);
    keys_close(of);
}

void read_snow(keys *of, scene *world, scene_object *object) {
    keys section;
    if (keys_child(of, "snow", &section)) {
        scene_snow layer = {.settings = {.size = sizeof layer.settings}};
        read_layer(&section, world, &layer);
        object->snow = scene_keep(world, &layer, 1, sizeof layer);
    }
    keys_bool(of, "presses", &object->presses);
}

void read_probes(keys *top, scene *world) {
    const cJSON *list = keys_array(top, "probes", MAX_PROBES);
    scene_probe *probes = NULL;
    scene_probe probe;
    for (const cJSON *item = list ? list->child : NULL;
         item && document_numbers(top->document, item, "[x, y, z]", 3, 3, COORDINATES, probe.point);
         item = item->next) {
        APPEND(probes, world->probe_count, probe);
    }
    world->probes = probes ? scene_keep(world, probes, world->probe_count, sizeof *probes) : NULL;
    free(probes);
}
