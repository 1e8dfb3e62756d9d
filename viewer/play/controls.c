#include "play/controls.h"

#include <string.h>

#define WALKING_SPEED 1.6f /* metres a second */
#define RUNNING_SPEED 3.6f
#define AGILITY 12.0f   /* how fast the walker turns, starts and stops, in 1 / seconds */
#define STEEPEST 1.55f  /* radians that the camera may look up or down */
#define ZOOM_STEP 0.89f /* of the distance */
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
}

void controls_pan(controls *hands, float right, float down) {
    scene_camera *camera = &hands->camera;
    const vec3s step = glms_vec3_muladds(camera_right(camera), -right, glms_vec3_scale(camera_up(camera), down));
    move_camera(camera, glms_vec3_scale(step, camera_height_seen(camera)));
}

void controls_zoom(controls *hands, float steps) {
    scene_camera *camera = &hands->camera;
    const float factor = powf(ZOOM_STEP, steps), distance = glms_vec3_norm(target_to_eye(camera));
    if (camera->ortho_height > 0) {
        camera->ortho_height = glm_clamp(camera->ortho_height * factor, 1e-3f, 1e6f);
        return;
    }
    const float wanted = glm_clamp(distance * factor, fminf(2 * camera->near, distance), fmaxf(camera->far, distance));
    camera->position = glms_vec3_muladds(target_to_eye(camera), wanted / distance, camera->target);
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
    vec3s step = VEC3(length * sinf(bearing), 0, length * cosf(bearing));
    step.y = stage_land_rise(hands->stage, now->position, glms_vec3_add(now->position, step));
    now->heading += easing * remainderf(heading - now->heading, 2 * GLM_PIf);
    now->position = glms_vec3_add(now->position, step);
    now->distance += length;
    move_camera(&hands->camera, step);
}
