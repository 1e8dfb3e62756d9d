#include "reader/sections.h"

static bool looks_along_up(const scene_camera *camera) {
    const vec3s forward = glms_vec3_normalize(glms_vec3_sub(camera->target, camera->position));
    return glms_vec3_norm(glms_vec3_cross(forward, glms_vec3_normalize(camera->up))) < 1e-5f;
}

static void read_camera(keys *of, scene_camera *camera) {
    keys_vector(of, "position", COORDINATES, &camera->position);
    keys_vector(of, "target", COORDINATES, &camera->target);
    const bool has_up = keys_vector(of, "up", COORDINATES, &camera->up);
    keys_number(of, "fov", (range){0.01, 179}, &camera->fov);
    const bool orthographic = keys_number(of, "ortho_height", LENGTHS, &camera->ortho_height);
    keys_number(of, "near", orthographic ? COORDINATES : LENGTHS, &camera->near);
    keys_number(of, "far", (range){LENGTHS.low, 1e12}, &camera->far);
    keys_close(of);
    if (camera->far <= camera->near) {
        keys_refuse(of, "far", "far (%g) must be beyond near (%g).", camera->far, camera->near);
    }
    if (glms_vec3_distance(camera->position, camera->target) < 1e-5f) {
        keys_refuse(of, "target", "the camera's target and position are the same point. Move one.");
    }
    if (looks_along_up(camera)) {
        if (has_up) {
            keys_refuse(of, "up", "must not be zero, or lie along the line from position to target.");
        }
        camera->up = VEC3(0, 0, -1);
    }
}

static void read_light(keys *of, scene_light *light) {
    keys_vector(of, "direction", COORDINATES, &light->sun_direction);
    keys_color(of, "sun", &light->sun);
    keys_color(of, "ambient", &light->ambient);
    if (keys_close(of) && glms_vec3_norm(light->sun_direction) < 1e-5f) {
        keys_refuse(of, "direction", "must not be zero: it points at the sun.");
    }
}

static void read_top(keys *top, scene *world) {
    read_axes(top, world);
    keys section;
    if (keys_child(top, "camera", &section)) {
        read_camera(&section, &world->camera);
    }
    if (keys_child(top, "light", &section)) {
        read_light(&section, &world->light);
    }
    keys_color(top, "background", &world->background);
    keys_color(top, "sky", &world->sky);
    keys_number(top, "haze", LENGTHS, &world->haze);
    keys_number(top, "intensity", FRACTIONS, &world->intensity);
    read_probes(top, world);
    style_table styles = read_styles(top, world);
    /* Objects come last, so that a misspelt "styles" is reported rather than the styles that it fails to define. */
    keys_item(top, "objects");
    keys_close(top);
    read_objects(top, &styles, world);
    free(styles.names);
}

bool scene_read(scene *world, const char *file, const char *text, size_t bytes, problem *why) {
    scene_init(world);
    document json;
    keys top;
    if (document_open(&json, file, text, bytes, why) && keys_open(&top, &json, json.root)) {
        read_top(&top, world);
    }
    document_close(&json);
    if (json.failed) {
        scene_free(world);
    }
    return !json.failed;
}
