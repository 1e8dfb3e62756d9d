/* The page's calls into the viewer. page/engine.js is the other side. Functions that can fail return a message, which
 * is empty for success. */
#include "demos/demos.h"
#include "export.h"
#include "guest.h"
#include "pattern.h"
#include "play/controls.h"
#include "stage/recast.h"
#include "tracks.h"
#include "tuning.h"

#include <emscripten/html5.h>
#include <string.h>

#define FRAMED_ASPECT 1.5f /* the narrowest picture that holds all of a demo */
#define GUEST_HEIGHT 1.8f
#define GUEST_PACE 1.4f /* metres a second that a clip of walking is taken to cover */

static scene world;
static stage set;
static renderer drawer;
static controls hands;
static tuning tuned;
static kept_tracks tracks;
static bool relay; /* the ground's settings have changed */
static problem why;
static double clock_seconds;
static bool has_changed; /* since the last frame */
static GLsync presses;   /* after the last frame that captured or measured, until a frame has taken in the results */

static dfx_gl_function load_function(const char *name) {
    return __extension__(dfx_gl_function) emscripten_webgl_get_proc_address(name);
}

EXPORT(bool open_context(const char *canvas)) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = attributes.enableExtensionsByDefault = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(canvas, &attributes);
    return context > 0 && emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

/* Dents and measurements come back from the GPU late, so a paused demo needs one more frame, once it is no longer
 * waiting. */
EXPORT(bool is_pressing(void)) {
    return presses != NULL;
}

EXPORT(bool is_waiting(void)) {
    GLint status = GL_SIGNALED;
    if (presses) {
        glGetSynciv(presses, GL_SYNC_STATUS, 1, NULL, &status);
    }
    return status == GL_UNSIGNALED;
}

static void forget_presses(void) {
    glDeleteSync(presses);
    presses = NULL;
}

/* Lets go of all that is on the GPU, as after a lost context. The next frame makes it again. */
EXPORT(void release_gpu(void)) {
    forget_presses();
    if (drawer.stage) {
        tracks_keep(&tracks, &drawer.snow);
        renderer_free(&drawer);
    }
}

/* ---- Demos */

EXPORT(int count_demos(void)) {
    return demo_count;
}

EXPORT(const char *demo_name(int index)) {
    return demos[index].name;
}

EXPORT(const char *demo_summary(int index)) {
    return demos[index].summary;
}

/* So that a style that is given a hole opens one in any demo. */
static void let_scenery_be_cut(void) {
    bool has_chosen = false;
    for (int i = 0; i < world.object_count; i++) {
        has_chosen = has_chosen || world.objects[i].cuttable;
    }
    for (int i = 0; !has_chosen && i < world.object_count; i++) {
        scene_object *object = &world.objects[i];
        const bool stands = object->shape == SHAPE_BOX || object->shape == SHAPE_TREE || object->shape == SHAPE_PROP;
        object->cuttable = stands && object->path.count == 0 && !object->style && !object->group && !object->snow &&
                           !object->overlap && !object->blocks;
    }
}

/* The view's settings carry over from the last demo. */
EXPORT(const char *open_demo(int index)) {
    const view_settings view =
        tuned.items ? tuned.items[0].view : (view_settings){.intensity = 1, .effects = ALL_EFFECTS, .multisampled = 1};
    release_gpu();
    tracks_free(&tracks);
    tuning_free(&tuned);
    stage_free(&set);
    scene_free(&world);
    scene_init(&world);
    demos[index].build(&world);
    let_scenery_be_cut();
    const bool staged = stage_init(&set, &world, NULL, &why);
    tuning_init(&tuned, &set, view);
    controls_init(&hands, &set);
    clock_seconds = 0;
    return staged ? "" : why.text;
}

/* Puts the model that guest.c was handed in the walker's place. A clip that is a gait keeps time with the ground. */
EXPORT(const char *cast_guest(bool has_gait)) {
    const model made = guest_take();
    scene_object *object = &world.objects[hands.walker - set.actors];
    const scene_object before = *object;
    release_gpu();
    object->shape = SHAPE_MODEL;
    object->model_file = "it";
    object->height = GUEST_HEIGHT;
    object->fits_demo = true;
    object->stride = has_gait && made.clips ? GUEST_PACE * made.clips->duration : 0;
    if (!stage_recast(&set, hands.walker, object, made, &why)) {
        *object = before;
        return why.text;
    }
    const scene_camera camera = hands.camera;
    controls_init(&hands, &set);
    hands.camera = camera;
    return "";
}

/* ---- Settings */

EXPORT(int count_tunables(void)) {
    return tuned.count;
}

EXPORT(const char *tunable_name(int item)) {
    return tuned.items[item].name;
}

EXPORT(const char *tunable_kind_name(int item)) {
    static const char *const names[] = {
        [TUNE_VIEW] = "view", [TUNE_STYLE] = "style", [TUNE_OVERLAP] = "overlap", [TUNE_GROUND] = "ground"};
    return names[tuned.items[item].kind];
}

EXPORT(double get_field(int item, const char *field, int index)) {
    return tunable_get(&tuned.items[item], field, index);
}

EXPORT(void set_field(int item, const char *field, int index, double value)) {
    tunable_set(&tuned.items[item], field, index, value);
    has_changed = true;
    relay =
        relay || (tuned.items[item].kind == TUNE_GROUND && strcmp(field, "color") != 0 && strcmp(field, "refill") != 0);
}

/* Takes over `bytes`, which come from malloc. */
EXPORT(void set_pattern(int width, int height, uint8_t *bytes)) {
    pattern_replace(width, height, bytes);
    free(bytes);
    release_gpu();
    has_changed = true;
}

/* ---- Playing */

EXPORT(void orbit(float right, float down)) {
    controls_orbit(&hands, right, down);
    has_changed = true;
}

/* The controls keep only a figure or a steered walker in view, and a visitor's model may be neither. */
EXPORT(void zoom(float steps)) {
    const bool steered = hands.walker->steered;
    hands.walker->steered = true;
    controls_zoom(&hands, steps);
    hands.walker->steered = steered;
    has_changed = true;
}

EXPORT(void advance(float seconds, float right, float forward, bool running)) {
    controls_walk(&hands, right, forward, running, seconds);
    clock_seconds += seconds;
    has_changed = true;
}

/* A narrow picture sees more above and below, instead of less at the sides. */
static scene_camera fit_camera(scene_camera camera, float aspect) {
    const float widening = fmaxf(1, FRAMED_ASPECT / aspect);
    camera.fov = 2 * glm_deg(atanf(tanf(glm_rad(camera.fov) / 2) * widening));
    camera.ortho_height *= widening;
    return camera;
}

/* The layer's mesh follows its depth, so all of it is made again. The new field resamples the old one's tracks. */
static bool lay_ground_again(void) {
    tracks_keep(&tracks, &drawer.snow);
    snow_free(&drawer.snow);
    relay = !snow_init(&drawer.snow, &set, &drawer.painter, drawer.fx, &why);
    return !relay;
}

static bool prepare_renderer(void) {
    tuning_apply(&tuned, &world, &set);
    world.patterns[0] = pattern_picture();
    if (!drawer.stage && !renderer_init(&drawer, &set, load_function, &why)) {
        renderer_free(&drawer);
        return false;
    }
    if ((relay && !lay_ground_again()) || !tracks_restore(&tracks, &drawer.snow, &why)) {
        return false;
    }
    for (int i = 0; i < drawer.snow.layer_count; i++) {
        const snow_layer *layer = &drawer.snow.layers[i];
        dfx_field_set_refill(layer->field, layer->actor->object->snow->settings.refill);
    }
    return true;
}

EXPORT(const char *draw(int width, int height, float display_scale)) {
    const view_settings *view = &tuned.items[0].view;
    const frame_settings settings = {.width = width,
                                     .height = height,
                                     .samples = view->multisampled ? 4 : 1,
                                     .depth = (depth_storage)view->depth,
                                     .effects = view->effects,
                                     .display_scale = display_scale,
                                     .debug_view = view->debug_view,
                                     .measure = set.subject_count > 0};
    const scene_camera camera = fit_camera(hands.camera, (float)width / (float)height);
    if (!prepare_renderer()) {
        return why.text;
    }
    /* Distant tracks are brought up to date over several frames, which a paused demo does not have. */
    const bool catches_up = presses && !has_changed && !is_waiting();
    if (catches_up) {
        forget_presses();
        snow_update(&drawer.snow, &camera, true, &why);
    }
    has_changed = false;
    const uint32_t holes = dfx_gl_count_holes(drawer.fx, 0);
    if (!renderer_draw(&drawer, &camera, &settings, clock_seconds, &why)) {
        return why.text;
    }
    /* A hole that has only now opened or closed changes how much is hidden. */
    if (((drawer.snow.layer_count > 0 || settings.measure) && !catches_up) ||
        holes != dfx_gl_count_holes(drawer.fx, 0)) {
        forget_presses();
        presses = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }
    renderer_present(&drawer);
    return "";
}

/* Of a style's first subject, 0 to 1. Negative: not known, or off screen. */
EXPORT(float hidden_share(int item)) {
    dfx_visibility seen = {.size = sizeof seen};
    const tunable *style = &tuned.items[item];
    if (style->kind == TUNE_STYLE) {
        dfx_gl_get_visibility(drawer.fx, (uint32_t)style->members[0] + 1, &seen);
    }
    return seen.pixels > 0 ? seen.hidden : -1;
}
