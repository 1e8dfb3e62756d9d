#include "play/controls.h"

#include "stage/cast.h"

#include <string.h>

#define WALKING_SPEED 1.6f /* metres a second */
#define RUNNING_SPEED 3.6f
#define AGILITY 12.0f     /* how fast the walker turns, starts and stops, in 1 / seconds */
#define STEEPEST 1.55f    /* radians that the camera may look up or down */
#define ZOOM_STEP 0.89f   /* of the distance */
#define HIGHEST_STEP 0.3f /* these three are shares of the walker's height */
#define GIRTH 0.17f
#define HEADROOM 0.1f /* under the camera */
#define WORLD_UP VEC3(0, 1, 0)

static int claim_to_walk(const scene_object *object) {
    if (object->name && strcmp(object->name, "player") == 0) {
        return 3;
    }
    return object->shape == SHAPE_FIGURE ? 2 : object->style != NULL;
}

void controls_init(controls *hands, stage *set) {
    *hands = (controls){.stage = set, .camera = set->scene->camera};
    int best = 0;
    for (int i = 0; i < set->actor_count; i++) {
        if (claim_to_walk(set->actors[i].object) > best) {
            best = claim_to_walk(set->actors[i].object);
            hands->walker = &set->actors[i];
        }
    }
    if (hands->walker) {
        const bounds box = pose_exact_bounds(&hands->walker->pose, hands->walker->fit);
        hands->sole = hands->walker->pose.model->is_figure ? 0 : box.min.y;
        hands->height = box.max.y - hands->sole;
    }
}

/* The height of the first ground at most `reach` below a point; -INFINITY if there is none. */
static float ground_below(const controls *hands, vec3s point, float reach) {
    return point.y - reach * stage_cast(hands->stage, hands->walker, point, VEC3(0, -reach, 0));
}

static vec3s on_walker(const controls *hands, float share_of_height) {
    return glms_vec3_muladds(WORLD_UP, hands->sole + share_of_height * hands->height, hands->walker->motion.position);
}

static float ground_after(const controls *hands, vec3s step) {
    return ground_below(hands, glms_vec3_add(on_walker(hands, HIGHEST_STEP), step), 3 * HIGHEST_STEP * hands->height);
}

/* Beyond the ground's edge, the walker's own ground counts. */
static void keep_camera_above_ground(controls *hands) {
    const float stood_on = hands->walker ? ground_after(hands, VEC3(0, 0, 0)) : -INFINITY;
    if (!isfinite(stood_on)) {
        return;
    }
    vec3s *eye = &hands->camera.position;
    const float room = HEADROOM * hands->height, reach = 100 * hands->height;
    float ground = ground_below(hands, glms_vec3_muladds(WORLD_UP, room, *eye), reach);
    if (!isfinite(ground)) {
        ground = ground_below(hands, glms_vec3_muladds(WORLD_UP, reach, *eye), reach);
    }
    eye->y = fmaxf(eye->y, (isfinite(ground) ? ground : stood_on) + room);
}

static vec3s target_to_eye(const scene_camera *camera) {
    return glms_vec3_sub(camera->position, camera->target);
}

static vec3s camera_right(const scene_camera *camera) {
    return glms_vec3_normalize(glms_vec3_cross(camera->up, glms_vec3_normalize(target_to_eye(camera))));
}

static vec3s camera_up(const scene_camera *camera) {
    return glms_vec3_cross(glms_vec3_normalize(target_to_eye(camera)), camera_right(camera));
}

static void turn_camera(scene_camera *camera, float angle, vec3s axis) {
    camera->up = glms_vec3_rotate(camera_up(camera), angle, axis);
    camera->position = glms_vec3_add(camera->target, glms_vec3_rotate(target_to_eye(camera), angle, axis));
}

static void move_camera(scene_camera *camera, vec3s step) {
    camera->position = glms_vec3_add(camera->position, step);
    camera->target = glms_vec3_add(camera->target, step);
}

void controls_orbit(controls *hands, float right, float down) {
    scene_camera *camera = &hands->camera;
    const vec3s offset = target_to_eye(camera);
    const float elevation = atan2f(offset.y, hypotf(offset.x, offset.z));
    const float steepest = fmaxf(STEEPEST, fabsf(elevation));
    turn_camera(camera, elevation - glm_clamp(elevation + GLM_PIf * down, -steepest, steepest), camera_right(camera));
    turn_camera(camera, -GLM_PIf * right, WORLD_UP);
    keep_camera_above_ground(hands);
}

void controls_pan(controls *hands, float right, float down) {
    scene_camera *camera = &hands->camera;
    const vec3s step = glms_vec3_muladds(camera_right(camera), -right, glms_vec3_scale(camera_up(camera), down));
    move_camera(camera, glms_vec3_scale(step, camera_height_seen(camera)));
}

void controls_zoom(controls *hands, float steps) {
    scene_camera *camera = &hands->camera;
    const float distance = glms_vec3_norm(target_to_eye(camera));
    float factor = powf(ZOOM_STEP, steps);
    if (camera->ortho_height > 0) {
        const float wanted = glm_clamp(camera->ortho_height * factor, 1e-3f, 1e6f);
        factor = wanted / camera->ortho_height;
        camera->ortho_height = wanted;
    } else {
        factor = glm_clamp(factor, fminf(2 * camera->near / distance, 1), fmaxf(camera->far / distance, 1));
        camera->position = glms_vec3_muladds(target_to_eye(camera), factor, camera->target);
    }
    if (hands->walker && (hands->walker->steered || hands->walker->pose.model->is_figure)) {
        move_camera(camera, glms_vec3_scale(glms_vec3_sub(on_walker(hands, 0.5f), camera->target), 1 - factor));
    }
    keep_camera_above_ground(hands);
}

/* One that is in the air stays at its height. */
static bool can_take(const controls *hands, vec3s *step) {
    const vec3s ahead = glms_vec3_scale_as(*step, glms_vec3_norm(*step) + GIRTH * hands->height);
    if (isfinite(stage_cast(hands->stage, hands->walker, on_walker(hands, HIGHEST_STEP), ahead)) ||
        isfinite(stage_cast(hands->stage, hands->walker, on_walker(hands, 1 - HIGHEST_STEP), ahead))) {
        return false;
    }
    const float ground = ground_after(hands, *step);
    step->y = isfinite(ground) ? ground - on_walker(hands, 0).y : 0;
    return isfinite(ground) || !isfinite(ground_after(hands, VEC3(0, 0, 0)));
}

/* The level step itself, or as much of it as slides along what is in the way. */
static vec3s allowed_step(const controls *hands, vec3s wanted) {
    vec3s steps[] = {wanted, VEC3(wanted.x, 0, 0), VEC3(0, 0, wanted.z)};
    for (int i = 0; i < 3; i++) {
        if (glms_vec3_norm(steps[i]) > 0.1f * glms_vec3_norm(wanted) && can_take(hands, &steps[i])) {
            return steps[i];
        }
    }
    return VEC3(0, 0, 0);
}

void controls_walk(controls *hands, float right, float forward, bool running, float seconds) {
    actor *walker = hands->walker;
    const float effort = fminf(hypotf(right, forward), 1);
    if (!walker || (!walker->steered && effort <= 0)) {
        return;
    }
    walker->steered = true;
    motion *now = &walker->motion;
    const float easing = 1 - expf(-AGILITY * seconds);
    now->walking = glm_lerp(now->walking, effort > 0, easing);
    if (effort <= 0) {
        return;
    }
    const vec3s across = camera_right(&hands->camera);
    const float bearing = atan2f(across.x, across.z) + atan2f(forward, right);
    /* Unless it faces its path, an object's rotation is taken to be where it looks, and its model to face +Z. */
    const float heading = bearing - (walker->object->faces_path ? 0 : glm_rad(walker->object->rotation.y));
    const float length = effort * seconds * (running ? RUNNING_SPEED : WALKING_SPEED);
    const vec3s step = allowed_step(hands, VEC3(length * sinf(bearing), 0, length * cosf(bearing)));
    now->heading += easing * remainderf(heading - now->heading, 2 * GLM_PIf);
    now->position = glms_vec3_add(now->position, step);
    now->distance += length;
    move_camera(&hands->camera, step);
    keep_camera_above_ground(hands);
}
