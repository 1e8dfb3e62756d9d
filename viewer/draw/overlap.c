/* Surfaces with overlap: the snapshots that they read, and their material. */
#include "draw/renderer.h"

#include <string.h>

static bool is_on(const renderer *drawer, const dfx_overlap *overlap) {
    return overlap && !(overlap->flags & DFX_OVERLAP_OFF) && (drawer->settings.effects & EFFECT_OVERLAP);
}

static void check(renderer *drawer, dfx_result result) {
    drawer->overlap_failed = drawer->overlap_failed || result != DFX_OK;
}

void snapshot_for_overlap(renderer *drawer, bool left_out) {
    bool any_surface = false, any_water = false, any_left_out = false;
    for (int i = 0; i < drawer->stage->actor_count; i++) {
        const scene_object *object = drawer->stage->actors[i].object;
        const bool on = is_on(drawer, object->overlap);
        any_surface = any_surface || on;
        any_water = any_water || (on && object->overlap->look == DFX_LOOK_WATER);
        any_left_out = any_left_out || object->left_out;
    }
    if (!left_out && any_surface) {
        dfx_gl_frame frame = drawer->frame;
        frame.target = drawer->targets.scene;
        frame.scene_depth = 0;
        check(drawer, dfx_gl_snapshot_depth(drawer->fx, &frame));
    }
    if (left_out && any_water && any_left_out) {
        check(drawer, dfx_gl_snapshot_left_out(drawer->fx));
    }
}

static bool lies_in_the_dry(const renderer *drawer, const actor *player) {
    const vec3s middle = glms_vec3_center(player->bounds.min, player->bounds.max);
    for (uint32_t i = 0; i < drawer->volumes.dry_count; i++) {
        mat4s place;
        memcpy(place.raw, drawer->volumes.items[i].model, sizeof place.raw);
        if (glms_vec3_max(glms_vec3_abs(glms_mat4_mulv3(glms_mat4_inv(place), middle, 1))) <= 0.5f) {
            return true;
        }
    }
    return false;
}

static dfx_overlap settings_for(const renderer *drawer, const actor *player) {
    const volumes *found = &drawer->volumes;
    if (is_on(drawer, player->object->overlap)) {
        dfx_overlap overlap = *player->object->overlap;
        overlap.time = (float)fmod(drawer->stage->time, DFX_OVERLAP_PERIOD);
        overlap.volumes = found->items;
        overlap.volume_count = found->count;
        return overlap;
    }
    /* Glass and the like keep their colour at any gap, and show in a dry volume. Water dims them all the same. */
    const uint32_t waters = lies_in_the_dry(drawer, player) ? 0 : found->count - found->dry_count;
    return (dfx_overlap){.size = sizeof(dfx_overlap),
                         .distance = 1e-6f,
                         .flags = waters ? 0 : DFX_OVERLAP_OFF,
                         .volumes = found->items + found->dry_count,
                         .volume_count = waters};
}

void draw_overlap(renderer *drawer, const actor *player, int part) {
    /* A shader for each look, because software renderers pay for branches that they do not take. */
    static const char *const shaders[] = {[DFX_LOOK_PLAIN] = "overlap_plain.glsl",
                                          [DFX_LOOK_WATER] = "overlap_water.glsl",
                                          [DFX_LOOK_NIGHT_VISION] = "overlap_night_vision.glsl",
                                          [DFX_LOOK_SHIELD] = "overlap_shield.glsl"};
    const dfx_overlap overlap = settings_for(drawer, player);
    const GLuint program = painter_use(&drawer->painter, shaders[overlap.look]);
    check(drawer, dfx_gl_set_overlap(drawer->fx, program, &overlap));
    if (player->object->both_sides && !model_part_mesh(player->pose.model, part)->material.two_sided) {
        glCullFace(GL_FRONT);
        painter_draw_part(&drawer->painter, player, part, 0);
        glCullFace(GL_BACK);
    }
    painter_draw_part(&drawer->painter, player, part, 0);
}
