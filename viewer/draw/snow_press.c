/* Presses the layers with the drawn shapes of the scene's actors. */
#include "draw/snow.h"
#include "stage/weather.h"

#include <string.h>

enum {
    TICKS_A_SECOND = 60,
    MOST_LIVE_TICKS = 8,
    LIVE_HEAD_START_STRIDE = 5, /* ticks; someone is waiting for the first frame */
    MOST_KEYS_A_TICK = 8,
    CELLS_A_CAPTURE = 990,
    MOST_CAPTURES_ACROSS = 8
};

#define JUST_BEFORE 1e-7 /* seconds */

static bool is_rigid(const actor *player) {
    return !player->pose.model->is_figure && !player->clip;
}

static void draw_from(snow *cover, const dfx_capture_camera *camera, vec3s origin, const actor *drawn) {
    viewpoint from = {.eye = origin};
    memcpy(from.view.raw, camera->view, sizeof camera->view);
    memcpy(from.projection.raw, camera->projection, sizeof camera->projection);
    painter_look_from(cover->painter, &from);
    painter_use(cover->painter, "depth.glsl");
    painter_draw(cover->painter, drawn, PAINT_ALL | PAINT_BOTH_SIDES);
}

/* `box` is relative to the actor's position. */
static void capture(snow *cover, snow_layer *layer, const actor *player, bounds box, uint32_t flags) {
    const vec3s origin = player->motion.position;
    dfx_actor described = {.size = sizeof described,
                           .id = (uint32_t)(player - cover->stage->actors) + 1,
                           .flags = flags,
                           .origin = {origin.x, origin.y, origin.z}};
    memcpy(described.min, box.min.raw, sizeof described.min);
    memcpy(described.max, box.max.raw, sizeof described.max);
    dfx_capture_camera camera = {.size = sizeof camera};
    if (!dfx_gl_begin_actor(layer->ground, &described, &camera)) {
        return;
    }
    draw_from(cover, &camera, origin, player);
    dfx_gl_end_actor(layer->ground);
    if (cover->captures_base && dfx_gl_begin_base(layer->ground, &camera)) {
        draw_from(cover, &camera, origin, layer->actor);
        dfx_gl_end_base(layer->ground);
    }
}

/* For what is too large for one capture, and so cannot be swept. */
static bool capture_in_parts(snow *cover, snow_layer *layer, const actor *player, bounds box, float side,
                             problem *why) {
    const vec3s size = bounds_size(box);
    if (fmaxf(size.x, size.z) > side * MOST_CAPTURES_ACROSS) {
        return fail(why, "%s.presses: the object covers %.0f m of a layer, and the limit is %.0f m.",
                    player->object->source, fmaxf(size.x, size.z), side * MOST_CAPTURES_ACROSS);
    }
    const int columns = (int)ceilf(size.x / side), rows = (int)ceilf(size.z / side);
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns, row = i / columns;
        const vec3s least = glms_vec3_add(box.min, VEC3((float)column * side, 0, (float)row * side));
        const vec3s most = glms_vec3_minv(box.max, glms_vec3_add(least, VEC3(side, 4 * side, side)));
        capture(cover, layer, player, (bounds){least, most}, DFX_PRESS_TELEPORT);
    }
    return true;
}

static bool press(snow *cover, snow_layer *layer, const actor *player, problem *why) {
    dfx_field_info info = {.size = sizeof info};
    dfx_field_get_info(layer->field, &info);
    const vec3s margin = glms_vec3_broadcast((float)info.cell_size);
    const vec3s position = player->motion.position, to_layer = glms_vec3_sub(layer->actor->motion.position, position);
    const bounds box = {glms_vec3_sub(glms_vec3_sub(player->bounds.min, position), margin),
                        glms_vec3_add(glms_vec3_sub(player->bounds.max, position), margin)};
    const bounds turned = bounds_transformed(layer->bounds, layer->base.turn);
    const vec3s layer_top = glms_vec3_add(turned.max, VEC3(0, (float)info.depth, 0)); /* rims included */
    const bounds shared = {glms_vec3_maxv(box.min, glms_vec3_add(turned.min, to_layer)),
                           glms_vec3_minv(box.max, glms_vec3_add(layer_top, to_layer))};
    const bool touches = glms_vec3_min(bounds_size(shared)) > 0;
    const float side = (float)(CELLS_A_CAPTURE * info.cell_size);
    if (glms_vec3_max(bounds_size(box)) > side) {
        return !touches || capture_in_parts(cover, layer, player, shared, side, why);
    }
    /* A rigid thing that is clear of the layer may still sweep through it before the next tick. */
    const bool is_swept = is_rigid(player) && (player->object->path.count > 1 || player->steered || layer->base.moves);
    int *teleports = &layer->teleports[player - cover->stage->actors];
    const uint32_t teleport = *teleports != player->motion.teleports ? DFX_PRESS_TELEPORT : 0;
    *teleports = player->motion.teleports;
    if (player->pose.model->foot_count > 0) {
        return layer_tread(&layer->base, player, (uint32_t)(player - cover->stage->actors) + 1, teleport) ||
               fail(why, "%s", cover->said.text);
    }
    if (touches || is_swept) {
        capture(cover, layer, player, box, teleport | (is_swept ? DFX_PRESS_RIGID : 0));
    }
    return true;
}

static bool press_all_layers(snow *cover, actor *player, double time, problem *why) {
    stage_pose_actor(player, time);
    for (int i = 0; i < cover->layer_count; i++) {
        if (cover->layers[i].actor != player && !press(cover, &cover->layers[i], player, why)) {
            return false;
        }
    }
    return true;
}

/* Also at each key of its path since the last tick, so that a sweep cuts no corner and reaches both ends of a teleport.
 */
static bool press_actor(snow *cover, actor *player, double time, problem *why) {
    const path *route = &player->object->path;
    double moment = time - 1.0 / TICKS_A_SECOND;
    for (int i = 0; cover->has_run && is_rigid(player) && !player->steered && i < MOST_KEYS_A_TICK; i++) {
        moment = path_next_key_time(route, moment + JUST_BEFORE);
        if (moment > time + JUST_BEFORE) {
            break;
        }
        if (!press_all_layers(cover, player, moment - JUST_BEFORE, why) ||
            (moment < time - JUST_BEFORE && !press_all_layers(cover, player, moment + JUST_BEFORE, why))) {
            return false;
        }
    }
    return press_all_layers(cover, player, time, why);
}

static bool move_layers(snow *cover, const scene_camera *camera, double time, problem *why) {
    stage_stream(cover->stage, camera);
    for (int i = 0; i < cover->layer_count; i++) {
        stage_pose_actor(cover->layers[i].actor, time);
        if (!layer_follow(&cover->layers[i].base, cover->layers[i].actor)) {
            return fail(why, "%s", cover->said.text);
        }
    }
    return true;
}

static bool run_tick(snow *cover, const scene_camera *camera, int64_t ticks_passed, bool pressing, problem *why) {
    const double time = (double)cover->tick / TICKS_A_SECOND;
    cover->stage->time = time;
    if (!move_layers(cover, camera, time, why)) {
        return false;
    }
    for (int i = 0; i < cover->layer_count; i++) {
        snow_layer *layer = &cover->layers[i];
        const scene_object *object = layer->actor->object;
        if (dfx_field_advance(layer->field, (double)ticks_passed / TICKS_A_SECOND) != DFX_OK ||
            !weather_follow(layer->field, object->snow, time)) {
            return fail(why, "%s", cover->said.text);
        }
        if (pressing && !weather_edit(layer->field, object->snow, time, &layer->edits_done)) {
            return fail(why, "%s.snow.edits[%d]: %s", object->source, layer->edits_done, cover->said.text);
        }
    }
    for (int i = 0; pressing && i < cover->stage->actor_count; i++) {
        actor *player = &cover->stage->actors[i];
        if (player->object->presses && !press_actor(cover, player, time, why)) {
            return false;
        }
    }
    cover->has_run = true;
    return true;
}

bool snow_run(snow *cover, const scene_camera *camera, double time, bool pressing, bool live, problem *why) {
    const int64_t last = (int64_t)floor(time * TICKS_A_SECOND + 1e-6);
    int64_t passed = cover->has_run ? 1 : 0;
    if (!cover->has_run) {
        cover->tick = -(int64_t)(cover->stage->scene->head_start * TICKS_A_SECOND);
    } else if ((live || !pressing) && last - cover->tick > MOST_LIVE_TICKS) {
        passed += last - MOST_LIVE_TICKS - cover->tick;
        cover->tick = last - MOST_LIVE_TICKS;
    }
    while (cover->layer_count > 0 && cover->tick <= last) {
        if (!run_tick(cover, camera, passed, pressing, why) || (!live && !snow_update(cover, camera, true, why))) {
            return false;
        }
        passed = live && last - cover->tick > MOST_LIVE_TICKS ? LIVE_HEAD_START_STRIDE : 1;
        const int stride = cover->stage->scene->head_start_stride;
        passed = stride > passed && cover->tick + stride <= 0 ? stride : passed;
        cover->tick += passed;
    }
    const bool moved = move_layers(cover, camera, time, why);
    painter_refresh(cover->painter);
    return moved;
}
