#include "stage/layer.h"

#include "base/memory.h"

enum { CHANNELS = 4, MOST_ASIDE = 1024 /* samples of a map beyond each edge of its object */ };

static bool set_base(const layer_base *layer, const blanket *mesh, vec3s zero) {
    const dfx_ground_mesh base = {.size = sizeof base,
                                  .vertex_count = (uint32_t)mesh->vertex_count,
                                  .stride = sizeof *mesh->vertices,
                                  .position = {zero.x, zero.y, zero.z},
                                  .vertices = mesh->vertices[0].position.raw};
    return dfx_field_set_mesh(layer->field, &base) == DFX_OK;
}

static bool make_field(layer_base *layer, const scene_snow *described, uint32_t storeys, const dfx_host *host) {
    dfx_field_settings settings = described->settings;
    settings.storeys = storeys;
    dfx_field_destroy(layer->field);
    return dfx_field_create(&settings, host, &layer->field) == DFX_OK;
}

/* The most that lie over any of a few points of each triangle. */
static uint32_t count_storeys(dfx_field *field, const blanket *mesh, vec3s zero) {
    uint32_t most = 1;
    for (int i = 0; i < mesh->vertex_count / 3 * BLANKET_PROBES; i++) {
        const vec3s point = blanket_probe(&mesh->vertices[i / BLANKET_PROBES * 3], i % BLANKET_PROBES);
        dfx_field_sample sample = {.size = sizeof sample};
        dfx_field_query(field, (double)zero.x + point.x, (double)zero.z + point.z, &sample);
        most = sample.storey + 1 > most ? sample.storey + 1 : most;
    }
    return most;
}

/* Each storey costs time and memory, so the field gets only as many as the object has. */
static bool lay_on_mesh(layer_base *layer, blanket *mesh, const actor *player, const dfx_host *host, problem *why) {
    const scene_snow *described = player->object->snow;
    const vec3s zero = layer->moves ? VEC3(0, 0, 0) : player->motion.position;
    if (!blanket_gather(mesh, player, why) || !make_field(layer, described, DFX_MAX_STOREYS, host) ||
        !set_base(layer, mesh, zero) || !make_field(layer, described, count_storeys(layer->field, mesh, zero), host) ||
        !set_base(layer, mesh, zero)) {
        return false;
    }
    const bool has_walls = described->rules.edge_width < DFX_COVER_CELLS * described->settings.cell_size;
    blanket_finish(mesh, zero, layer->field, has_walls);
    return true;
}

/* Mud, sand, snow and thickness. A transparent pixel is as if there were no picture. */
static void sample_pictures(const scene_snow *described, float across, float down, uint8_t sample[CHANNELS]) {
    const scene_picture *thickness = &described->thickness_map, *materials = &described->material_map;
    const vec4s gray = thickness->pixels ? picture_sample(thickness, across, down) : glms_vec4_zero();
    const vec4s mix = materials->pixels ? picture_sample(materials, across, down) : glms_vec4_zero();
    for (int channel = 0; channel < CHANNELS; channel++) {
        const float share = channel < 3 ? mix.raw[channel] * mix.w : glm_lerp(1, picture_gray(gray), gray.w);
        sample[channel] = (uint8_t)(share * UINT8_MAX + 0.5f);
    }
}

static int steps_across(int first_pixels, int second_pixels) {
    const int most = first_pixels > second_pixels ? first_pixels : second_pixels;
    return most > 1 ? most - 1 : 1;
}

/* Stretched over the box as seen from above, with the top of the pictures towards -Z. */
static bool set_pictures(const layer_base *layer, const scene_snow *described, bounds box, vec3s zero) {
    const scene_picture *thickness = &described->thickness_map, *materials = &described->material_map;
    if (!thickness->pixels && !materials->pixels) {
        return true;
    }
    /* The map runs on past the box, or the full depth beyond it would be blended into the object's edge. */
    const vec3s size = bounds_size(box);
    const double margin = 3 * DFX_COVER_CELLS * described->settings.cell_size;
    const int steps[2] = {steps_across(thickness->width, materials->width),
                          steps_across(thickness->height, materials->height)};
    const double spacing[2] = {(double)size.x / steps[0], (double)size.z / steps[1]};
    const int aside[2] = {(int)fmin(ceil(margin / spacing[0]), MOST_ASIDE),
                          (int)fmin(ceil(margin / spacing[1]), MOST_ASIDE)};
    const int columns = steps[0] + 1 + 2 * aside[0], rows = steps[1] + 1 + 2 * aside[1];
    uint8_t *samples = allocate(columns * rows, CHANNELS);
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns - aside[0], row = i / columns - aside[1];
        sample_pictures(described, (float)column / (float)steps[0], (float)row / (float)steps[1],
                        &samples[CHANNELS * i]);
    }
    const dfx_cover_map map = {.size = sizeof map,
                               .columns = (uint32_t)columns,
                               .rows = (uint32_t)rows,
                               .pixel_bytes = CHANNELS,
                               .part = MAX_LAND_CHUNKS + 1,
                               .position = {(double)zero.x + box.min.x - aside[0] * spacing[0], 0,
                                            (double)zero.z + box.min.z - aside[1] * spacing[1]},
                               .spacing = {spacing[0], spacing[1]},
                               .thickness = samples + 3,
                               .mud = materials->pixels ? samples : NULL,
                               .sand = materials->pixels ? samples + 1 : NULL,
                               .snow = materials->pixels ? samples + 2 : NULL};
    const bool set = dfx_field_set_cover_map(layer->field, &map) == DFX_OK;
    free(samples);
    return set;
}

static bool set_rules(const layer_base *layer, dfx_cover_rules rules) {
    dfx_field_info info = {.size = sizeof info};
    dfx_field_get_info(layer->field, &info);
    rules.size = sizeof rules;
    rules.flags = info.storeys > 1 ? rules.flags : 0; /* or else it has no roofs */
    return dfx_field_set_cover(layer->field, &rules) == DFX_OK;
}

bool layer_lay(layer_base *layer, blanket *mesh, const actor *player, const dfx_host *host, problem *why) {
    const scene_object *object = player->object;
    /* Snow has fallen on a boat as it lies level, not as it happens to heel. */
    actor level = *player;
    if (object->bob.period > 0) {
        level.transform = glms_mat4_mul(glms_rotate_y(glms_mat4_identity(), player->motion.heading), player->fit);
    }
    *layer = (layer_base){.moves = object->path.count > 1 || object->bob.period > 0,
                          .at_rest = glms_mat4_inv(level.transform),
                          .turn = glms_mat4_identity()};
    *mesh = (blanket){.bounds = player->land ? player->pose.model->meshes[0].reach : NO_BOUNDS};
    const bool laid =
        player->land ? make_field(layer, object->snow, 1, host) : lay_on_mesh(layer, mesh, &level, host, why);
    return laid &&
           set_pictures(layer, object->snow, mesh->bounds, layer->moves ? VEC3(0, 0, 0) : player->motion.position) &&
           set_rules(layer, object->snow->rules) && layer_follow(layer, player);
}

bool layer_follow(layer_base *layer, const actor *player) {
    const vec3s position = player->motion.position;
    if (player->land) {
        const unsigned since = layer->laid;
        layer->laid = player->pose.model->revision;
        return since == layer->laid || land_lay(player->land, position, since, layer->field);
    }
    if (!layer->moves) {
        return true;
    }
    layer->turn = glms_mat4_mul(player->transform, layer->at_rest);
    const vec4s shift = layer->turn.col[3];
    const double zero[3] = {(double)position.x + shift.x, (double)position.y + shift.y, (double)position.z + shift.z};
    return dfx_field_set_pose(layer->field, zero, glms_mat4_quat(layer->turn).raw) == DFX_OK;
}

bool layer_tread(const layer_base *layer, const actor *walker, uint32_t id, uint32_t flags) {
    const model *shape = walker->pose.model;
    dfx_shape shapes[MAX_FEET];
    for (int i = 0; i < shape->foot_count; i++) {
        const model_foot *foot = &shape->feet[i];
        const mat4s place = glms_mat4_mul(walker->transform, walker->pose.nodes[foot->node]);
        const vec3s middle = glms_mat4_mulv3(place, VEC3(0, -foot->length / 2, 0), 1), at = walker->motion.position;
        const versors turn = glms_mat4_quat(glms_scale_uni(place, 1 / walker->stride_scale));
        shapes[i] = (dfx_shape){.size = sizeof *shapes,
                                .kind = DFX_SHAPE_CAPSULE,
                                .actor = id,
                                .part = (uint32_t)i,
                                .position = {(double)at.x + middle.x, (double)at.y + middle.y, (double)at.z + middle.z},
                                .rotation = {turn.x, turn.y, turn.z, turn.w},
                                .radius = foot->radius * walker->stride_scale,
                                .half_length = (foot->length / 2 - foot->radius) * walker->stride_scale,
                                .flags = flags};
    }
    return dfx_field_press(layer->field, shapes, (uint32_t)shape->foot_count) == DFX_OK;
}
