#include "app/session.h"

#include <sys/stat.h>

static uint64_t stamp_file(uint64_t stamp, const char *file) {
    struct stat facts = {0};
    stat(file, &facts);
    const uint64_t marks[] = {facts.st_ino, (uint64_t)facts.st_size, (uint64_t)facts.st_mtim.tv_sec,
                              (uint64_t)facts.st_mtim.tv_nsec};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        stamp = (stamp + marks[i]) * 1099511628211u;
    }
    return stamp;
}

static uint64_t stamp_models(uint64_t stamp, const stage *set) {
    for (int i = 0, models = 0; i < set->actor_count; i++) {
        const actor *player = &set->actors[i];
        if (player->model == models) {
            models++;
            stamp = player->object->model_file ? stamp_file(stamp, player->object->model_file) : stamp;
        }
    }
    return stamp;
}

bool session_open(session *now, const char *name, problem *why) {
    /* Stamped first, so that a save during the load is not missed. */
    const uint64_t stamp = stamp_file(0, name);
    now->name = name;
    now->show = show_load(name, why);
    if (now->show) {
        now->shown = now->latest = stamp_models(stamp, &now->show->stage);
        controls_init(&now->controls, &now->show->stage);
    }
    return now->show != NULL;
}

bool session_draw(session *now, problem *why) {
    return renderer_draw(&now->show->renderer, &now->controls.camera, &now->settings, now->time, why);
}

static bool same_camera(const scene_camera *a, const scene_camera *b) {
    return glms_vec3_eqv(a->position, b->position) && glms_vec3_eqv(a->target, b->target) &&
           glms_vec3_eqv(a->up, b->up) && a->fov == b->fov && a->ortho_height == b->ortho_height &&
           a->near == b->near && a->far == b->far;
}

static bool keeps_tracks(const scene *world) {
    for (int i = 0; i < world->object_count; i++) {
        if (world->objects[i].snow) {
            return true;
        }
    }
    return false;
}

/* Whoever is tuning a style wants to go on looking at the same thing. Tracks would have to be made again, tick by tick,
 * so their scenes start over. */
static void carry_on(session *next, const session *old) {
    const actor *walker = old->controls.walker;
    next->time = keeps_tracks(&next->show->scene) ? 0 : old->time;
    if (!same_camera(&old->show->scene.camera, &next->show->scene.camera)) {
        return;
    }
    next->controls.camera = old->controls.camera;
    if (walker && walker->steered && next->controls.walker) {
        next->controls.walker->steered = true;
        next->controls.walker->motion = walker->motion;
    }
}

static bool replace_show(session *now, const char *name, bool from_the_start) {
    session next = {.settings = now->settings, .loader = now->loader, .paused = now->paused};
    bool sound = session_open(&next, name, &now->trouble);
    if (sound && !from_the_start) {
        carry_on(&next, now);
    }
    sound = sound && show_start(next.show, next.loader, 1, &now->trouble) && session_draw(&next, &now->trouble);
    show_free(sound ? now->show : next.show);
    if (sound) {
        *now = next;
    } else {
        tell("%s The last good scene stays.", now->trouble.text);
    }
    return sound;
}

void session_restart(session *now, const char *name) {
    replace_show(now, name, true);
}

void session_follow_files(session *now) {
    const uint64_t stamp = stamp_models(stamp_file(0, now->name), &now->show->stage);
    const bool settled = stamp == now->latest;
    now->latest = stamp;
    if (settled && stamp != now->shown) {
        now->shown = stamp;
        if (replace_show(now, now->name, false)) {
            tell("reloaded %s.", now->name);
        }
    }
}
