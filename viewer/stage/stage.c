#include "stage/stage.h"

#include "base/memory.h"
#include "model/shapes.h"
#include "stage/recast.h"

#include <ctype.h>
#include <string.h>

enum { MAX_MODELS = 4096 };

static bool has_size(const scene_object *object) {
    return glms_vec3_max(object->size) > 0;
}

static bool same_texture(const scene_object *a, const scene_object *b) {
    if (!a->texture_file || !b->texture_file) {
        return a->texture_file == b->texture_file;
    }
    return strcmp(a->texture_file, b->texture_file) == 0 && a->texture_repeat == b->texture_repeat;
}

static bool same_model(const scene_object *a, const scene_object *b) {
    return same_texture(a, b) && a->shape == b->shape && a->build_prop == b->build_prop && a->land == b->land &&
           (a->shape != SHAPE_MODEL || strcmp(a->model_file, b->model_file) == 0) &&
           (a->shape != SHAPE_CAPSULE || glms_vec3_eqv(a->size, b->size));
}

static bool make_model(model *made, const scene_object *object, model_importer import, problem *why) {
    static void (*const builders[])(model *) = {
        [SHAPE_BOX] = build_box,       [SHAPE_SPHERE] = build_sphere, [SHAPE_PLANE] = build_plane,
        [SHAPE_FIGURE] = build_figure, [SHAPE_TREE] = build_tree,     [SHAPE_PUFF] = build_puff};
    if (object->shape == SHAPE_MODEL) {
        return import ? import(made, object->model_file, why) : fail(why, "this build reads no model files.");
    }
    if (object->shape == SHAPE_CAPSULE) {
        build_capsule(made, has_size(object) ? object->size : VEC3(1, 2, 1));
    } else {
        (object->shape == SHAPE_PROP ? object->build_prop : builders[object->shape])(made);
    }
    model_measure(made);
    return true;
}

/* `owners` holds the first object that used each model. */
static bool find_model(stage *set, actor *player, int *owners, model_importer import, problem *why) {
    for (player->model = 0; player->model < set->model_count; player->model++) {
        if (same_model(player->object, &set->scene->objects[owners[player->model]])) {
            return true;
        }
    }
    if (set->model_count == MAX_MODELS) {
        return fail(why, "the limit is %d different model files, textures and sizes of capsule.", MAX_MODELS);
    }
    owners[set->model_count] = (int)(player - set->actors);
    set->models[set->model_count++] = allocate(1, sizeof(model));
    if (player->object->land) {
        player->land = land_create(player->object->land, set->models[player->model]);
        return true;
    }
    return make_model(set->models[player->model], player->object, import, why);
}

/* Blender's FBX files name a clip "Armature|Walk". */
static const char *short_clip_name(const model_clip *clip) {
    const char *bar = strrchr(clip->name, '|');
    return bar ? bar + 1 : clip->name;
}

static const model_clip *liveliest_clip(const model *made) {
    for (int i = 0; i < made->clip_count; i++) {
        for (const char *name = made->clips[i].name; *name; name++) {
            if (tolower((unsigned char)*name) == 'w' && strncmp(name + 1, "alk", 3) == 0) {
                return &made->clips[i];
            }
        }
    }
    return made->clips;
}

static bool find_clip(actor *player, const model *made, problem *why) {
    const char *wanted = player->object->animation;
    if (!wanted) {
        player->clip = player->object->fits_demo ? liveliest_clip(made) : NULL;
        return true;
    }
    for (int i = 0; i < made->clip_count; i++) {
        if (!strcmp(made->clips[i].name, wanted) ||
            (!player->clip && !strcmp(short_clip_name(&made->clips[i]), wanted))) {
            player->clip = &made->clips[i];
        }
    }
    if (player->clip) {
        return true;
    }
    fail(why, "%s has no clip \"%.80s\". It has%s", player->object->model_file, wanted, made->clips ? ":" : " none.");
    for (int i = 0; i < made->clip_count; i++) {
        fail(why, "%s %s%s", why->text, made->clips[i].name, i + 1 < made->clip_count ? "," : ".");
    }
    return false;
}

static void fit_shape(actor *player, const model *made) {
    const scene_object *object = player->object;
    vec3s scale = glms_vec3_broadcast(object->height > 0 ? object->height / made->size.y : 1);
    for (int i = 0; i < 3 && has_size(object); i++) {
        scale.raw[i] = made->size.raw[i] > 0 ? object->size.raw[i] / made->size.raw[i] : 1;
    }
    player->fit = placement(VEC3(0, 0, 0), object->rotation, scale);
    player->stride_scale = fmaxf(scale.z, 1e-4f);
}

/* In each half of a stride, where the model is shortest from back to front. */
static void find_stances(actor *player) {
    enum { TRIES = 24 };
    float lengths[TRIES];
    int first = 0;
    for (int i = 0; i < TRIES; i++) {
        pose_play(&player->pose, player->clip, (double)player->clip->duration * i / TRIES);
        lengths[i] = bounds_size(pose_bounds(&player->pose, glms_mat4_identity())).z;
        first = lengths[i] < lengths[first] ? i : first;
    }
    int second = (first + TRIES / 2) % TRIES;
    for (int i = first + TRIES / 4; i <= first + 3 * TRIES / 4; i++) {
        second = lengths[i % TRIES] < lengths[second] ? i % TRIES : second;
    }
    player->stances[0] = (float)first / TRIES;
    player->stances[1] = (float)second / TRIES;
}

/* A model from a file that stops settles into the nearer stance. */
static float share_of_stride(const actor *player) {
    const float walked = player->motion.distance / (player->object->stride * player->stride_scale);
    const float first = remainderf(player->stances[0] - walked, 1), second = remainderf(player->stances[1] - walked, 1);
    const float stillness = player->object->shape == SHAPE_MODEL ? 1 - player->motion.walking : 0;
    const float share = walked + stillness * (fabsf(first) < fabsf(second) ? first : second);
    return share - floorf(share);
}

static bool fit_model(actor *player, problem *why) {
    const scene_object *object = player->object;
    if (player->clip && object->stride > 0) {
        find_stances(player);
    }
    if (player->clip) {
        pose_play(&player->pose, player->clip, 0);
    }
    const mat4s rotation = rotation_matrix(object->rotation);
    const bounds box = pose_exact_bounds(&player->pose, rotation);
    const vec3s size = bounds_size(box), center = glms_vec3_center(box.min, box.max);
    const float tall = object->fits_demo ? fmaxf(size.y, 0.6f * glms_vec3_max(size)) : size.y;
    if (!(glms_vec3_max(size) > 0 && glms_vec3_max(size) < 1e12f)) {
        return fail(why, "%s has no size, or one that is not finite, in its first pose.", object->model_file);
    }
    if (object->height > 0 && tall <= 1e-6f * glms_vec3_max(size)) {
        return fail(why, "%s is flat, so it cannot be scaled to a \"height\".", object->model_file);
    }
    const vec3s shift = object->fits_demo ? VEC3(-center.x, -box.min.y, -center.z) : VEC3(0, -box.min.y, 0);
    const mat4s scale = glms_scale_make(glms_vec3_broadcast(object->height > 0 ? object->height / tall : 1));
    player->fit = glms_mat4_mul(glms_translate(scale, shift), rotation);
    return true;
}

static bool blame(const scene_object *object, const char *key, problem *why) {
    return object->source && fail(why, "%s.%s: %s", object->source, key, why->text);
}

static bool cast_actor(stage *set, actor *player, int *owners, model_importer import, problem *why) {
    if (!find_model(set, player, owners, import, why)) {
        return blame(player->object, "model", why);
    }
    const model *made = set->models[player->model];
    if (!find_clip(player, made, why)) {
        return blame(player->object, "animation", why);
    }
    pose_init(&player->pose, made);
    if (player->object->shape == SHAPE_MODEL) {
        return fit_model(player, why) || blame(player->object, "model", why);
    }
    fit_shape(player, made);
    return true;
}

bool stage_init(stage *set, const scene *world, model_importer import, problem *why) {
    *set = (stage){.scene = world,
                   .models = allocate(MAX_MODELS, sizeof(model *)),
                   .actors = allocate(world->object_count, sizeof *set->actors),
                   .actor_count = world->object_count};
    int owners[MAX_MODELS] = {0};
    bool sound = true;
    for (int i = 0; sound && i < set->actor_count; i++) {
        set->actors[i].object = &world->objects[i];
        sound = cast_actor(set, &set->actors[i], owners, import, why);
    }
    if (!sound || !stage_find_subjects(set, why)) {
        stage_free(set);
        return false;
    }
    stage_pose(set, 0);
    return true;
}

/* The place among the stage's models that nobody but this actor uses, emptied. */
static int own_model(stage *set, const actor *player) {
    for (int i = 0; i < set->actor_count; i++) {
        if (&set->actors[i] != player && set->actors[i].model == player->model) {
            set->models[set->model_count] = allocate(1, sizeof(model));
            return set->model_count++;
        }
    }
    model_free(set->models[player->model]);
    return player->model;
}

bool stage_recast(stage *set, actor *player, const scene_object *object, model made, problem *why) {
    actor next = {.object = object, .stride_scale = 1, .steered = player->steered, .motion = player->motion};
    pose_init(&next.pose, &made);
    if (!(set->model_count < MAX_MODELS || fail(why, "the limit is %d models.", MAX_MODELS)) ||
        !find_clip(&next, &made, why) || !fit_model(&next, why)) {
        pose_free(&next.pose);
        model_free(&made);
        return false;
    }
    pose_free(&player->pose);
    next.model = own_model(set, player);
    *set->models[next.model] = made;
    next.pose.model = set->models[next.model];
    *player = next;
    stage_pose_actor(player, set->time);
    return true;
}

void stage_free(stage *set) {
    for (int i = 0; i < set->actor_count; i++) {
        pose_free(&set->actors[i].pose);
        free(set->actors[i].land);
    }
    for (int i = 0; i < set->model_count; i++) {
        model_free(set->models[i]);
        free(set->models[i]);
    }
    for (int i = 0; i < set->subject_count; i++) {
        free(set->subjects[i].name);
        free(set->subjects[i].actors);
    }
    free(set->models);
    free(set->actors);
    free(set->subjects);
    *set = (stage){0};
}

static bounds world_bounds(const actor *player) {
    const scene_object *object = player->object;
    const bounds one = pose_bounds(&player->pose, player->transform);
    bounds all = object->instance_count ? NO_BOUNDS : one;
    for (int i = 0; i < object->instance_count; i++) {
        const scene_instance *copy = &object->instances[i];
        const mat4s place = placement(copy->offset, VEC3(0, copy->turn, 0), glms_vec3_broadcast(copy->scale));
        all = bounds_union(all, bounds_transformed(one, place));
    }
    return bounds_transformed(all, glms_translate_make(player->motion.position));
}

/* Things in different places are out of step, and no two of the three motions repeat together. */
static mat4s bobbing(const scene_object *object, double time) {
    const scene_bob *bob = &object->bob;
    const double phase = 2 * GLM_PI * time / bob->period + 1.3 * object->position.x + 0.9 * object->position.z;
    const vec3s rock = VEC3(bob->tilt * (float)sin(0.83 * phase), 0, bob->tilt * (float)sin(0.61 * phase));
    return placement(VEC3(0, bob->height * (float)sin(phase), 0), rock, VEC3(1, 1, 1));
}

void stage_pose_actor(actor *player, double time) {
    const scene_object *object = player->object;
    motion *now = &player->motion;
    if (!player->steered) {
        *now = object->path.count ? path_motion(&object->path, time) : (motion){.position = object->position};
        now->heading = object->faces_path ? now->heading : 0;
    }
    player->transform = glms_mat4_mul(glms_rotate_y(glms_mat4_identity(), now->heading), player->fit);
    if (object->bob.period > 0) {
        player->transform = glms_mat4_mul(bobbing(object, time), player->transform);
    }
    if (object->rolls) {
        const float radius = bounds_size(pose_bounds(&player->pose, player->fit)).y / 2;
        const mat4s heading = glms_rotate_y(glms_mat4_identity(), now->heading);
        player->transform = glms_mat4_mul(glms_rotate_x(heading, now->distance / fmaxf(radius, 1e-4f)), player->fit);
    }
    if (player->pose.model->is_figure) {
        pose_walk(&player->pose, now->distance / player->stride_scale, now->walking, (float)time);
    } else if (player->clip) {
        pose_play(&player->pose, player->clip,
                  object->stride > 0 ? share_of_stride(player) * player->clip->duration : time);
    }
    player->bounds = world_bounds(player);
}

void stage_pose(stage *set, double time) {
    set->time = time;
    for (int i = 0; i < set->actor_count; i++) {
        stage_pose_actor(&set->actors[i], time);
    }
}

static void stream_land(const stage *set, const actor *ground, const scene_camera *camera) {
    land_visitor *visitors = allocate(set->actor_count + 2, sizeof *visitors);
    const vec3s middle = ground->motion.position;
    int count = 0;
    visitors[count++] = (land_visitor){glms_vec3_sub(camera->position, middle), true};
    visitors[count++] = (land_visitor){glms_vec3_sub(camera->target, middle), true};
    for (int i = 0; i < set->actor_count; i++) {
        if (set->actors[i].object->presses) {
            visitors[count++] = (land_visitor){glms_vec3_sub(set->actors[i].motion.position, middle), false};
        }
    }
    land_stream(ground->land, visitors, count);
    free(visitors);
}

void stage_stream(stage *set, const scene_camera *camera) {
    for (int i = 0; i < set->actor_count; i++) {
        if (set->actors[i].land) {
            stream_land(set, &set->actors[i], camera);
        }
    }
}
