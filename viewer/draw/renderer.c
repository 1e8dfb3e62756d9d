#include "draw/renderer.h"

#include <stdlib.h>
#include <string.h>

/* The library's errors reach the user as the frame's problem. */
static void keep_quiet(void *user, dfx_result result, const char *message) {
    (void)user, (void)result, (void)message;
}

bool renderer_init(renderer *drawer, stage *set, dfx_gl_loader loader, problem *why) {
    *drawer = (renderer){.stage = set};
    glGetIntegerv(GL_MAX_SAMPLES, &drawer->max_samples);
    const dfx_host host = {.size = sizeof host, .log = keep_quiet};
    const dfx_gl_desc desc = {.size = sizeof desc, .loader = loader, .host = &host};
    if (dfx_gl_create(&desc, &drawer->fx) != DFX_OK) {
        return fail(why, "the library cannot start on this GPU: it needs OpenGL 3.3 or OpenGL ES 3.0.");
    }
    sunlight_init(&drawer->sunlight, set->scene);
    return painter_init(&drawer->painter, set, why) && snow_init(&drawer->snow, set, &drawer->painter, drawer->fx, why);
}

void renderer_free(renderer *drawer) {
    snow_free(&drawer->snow);
    dfx_gl_destroy(drawer->fx);
    free(drawer->marks);
    free(drawer->styles);
    targets_free(&drawer->targets);
    sunlight_free(&drawer->sunlight);
    painter_free(&drawer->painter);
    *drawer = (renderer){0};
}

static dfx_gl_frame describe_frame(const renderer *drawer) {
    const viewpoint *from = &drawer->viewpoint;
    const frame_settings *settings = &drawer->settings;
    const bool has_soft_edges = drawer->targets.samples > 1 || drawer->targets.filtered;
    dfx_gl_frame frame = {.size = sizeof frame,
                          .viewport = {0, 0, settings->width, settings->height},
                          .scene_depth = drawer->targets.depth_texture,
                          .target = drawer->targets.picture,
                          .color_space = DFX_COLOR_LINEAR,
                          .depth_mode = from->log_depth_far > 0 ? DFX_DEPTH_LOG
                                        : from->reversed        ? DFX_DEPTH_REVERSED
                                                                : DFX_DEPTH_STANDARD,
                          .clip_depth = from->zero_to_one ? DFX_CLIP_ZERO_TO_ONE : DFX_CLIP_NEGATIVE_ONE_TO_ONE,
                          .log_depth_far = from->log_depth_far,
                          .depth_bits = drawer->targets.float_depth ? 32 : 24,
                          .display_scale = settings->display_scale,
                          .dimming = 1 - drawer->stage->scene->intensity,
                          .flags = (has_soft_edges ? DFX_FRAME_OFFSET_DEPTH : 0u) |
                                   (settings->debug_view ? DFX_FRAME_DEBUG_VIEW : 0u)};
    const mat4s view = viewpoint_world_view(from);
    memcpy(frame.view, view.raw, sizeof frame.view);
    memcpy(frame.projection, from->projection.raw, sizeof frame.projection);
    memcpy(frame.pattern_textures, drawer->painter.patterns, sizeof frame.pattern_textures);
    return frame;
}

static void draw_background(renderer *drawer) {
    const scene *world = drawer->stage->scene;
    const float *background = world->background.rgba, alpha = background[3];
    glClearColor(background[0] * alpha, background[1] * alpha, background[2] * alpha, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearBufferfv(GL_DEPTH, 0, &(const float){drawer->viewpoint.reversed ? 0 : 1});
    if (world->sky.given) {
        glDisable(GL_DEPTH_TEST);
        painter_use(&drawer->painter, "sky.glsl");
        painter_cover(&drawer->painter);
    }
}

static void draw_solids(renderer *drawer, bool left_out) {
    const bool smooth = has_alpha_to_coverage(drawer);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(drawer->viewpoint.reversed ? GL_GEQUAL : GL_LEQUAL);
    painter_use(&drawer->painter, "surface.glsl");
    for (int i = 0; i < drawer->stage->actor_count; i++) {
        const actor *player = &drawer->stage->actors[i];
        if (player->object->left_out == left_out && !is_cut(drawer, player)) {
            painter_draw(&drawer->painter, player, PAINT_SOLID | (smooth ? PAINT_SMOOTH_CUTOUTS : 0u));
        }
    }
    draw_cut_solids(drawer, left_out);
}

static bool all_lit(const scene *world) {
    for (int i = 0; i < world->object_count; i++) {
        if (world->objects[i].unlit) {
            return false;
        }
    }
    return true;
}

static void draw_through(renderer *drawer, const char *shader, GLuint texture, GLuint framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, drawer->targets.width, drawer->targets.height);
    glDisable(GL_DEPTH_TEST);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D, texture);
    painter_use(&drawer->painter, shader);
    painter_cover(&drawer->painter);
    glBindTexture(GL_TEXTURE_2D, 0);
    glEnable(GL_DEPTH_TEST);
}

static bool check_frame(const renderer *drawer, problem *why) {
    const GLenum error = glGetError();
    if (drawer->painter.programs.failed) {
        return fail(why, "%s", drawer->painter.programs.why.text);
    }
    if (drawer->overlap_failed) {
        return fail(why, "%s", dfx_gl_message(drawer->fx));
    }
    return error == GL_NO_ERROR || fail(why, "OpenGL reported error 0x%04x while drawing.", error);
}

bool renderer_advance(renderer *drawer, const scene_camera *camera, const frame_settings *settings, double time,
                      problem *why) {
    drawer->snow.captures_base = settings->debug_view;
    return snow_run(&drawer->snow, camera, time, settings->effects & EFFECT_GROUND, !settings->offline, why) &&
           snow_update(&drawer->snow, camera, settings->offline, why);
}

bool renderer_draw(renderer *drawer, const scene_camera *camera, const frame_settings *settings, double time,
                   problem *why) {
    const float aspect = (float)settings->width / (float)settings->height;
    const bool zero_to_one = settings->depth == DEPTH_REVERSED && opengl_has_clip_control();
    const int samples = settings->samples < drawer->max_samples ? settings->samples : drawer->max_samples;
    const bool filtered = samples == 1 && all_lit(drawer->stage->scene);
    if (!targets_resize(&drawer->targets, settings->width, settings->height, samples, zero_to_one, filtered, why) ||
        !renderer_advance(drawer, camera, settings, time, why)) {
        return false;
    }
    drawer->settings = *settings;
    drawer->overlap_failed = false;
    drawer->viewpoint = viewpoint_of_camera(camera, aspect, settings->depth, zero_to_one);
    drawer->frame = describe_frame(drawer);
    stage_pose(drawer->stage, time);
    sunlight_prepare(&drawer->sunlight, &drawer->painter, camera, aspect);

    glBindFramebuffer(GL_FRAMEBUFFER, drawer->targets.scene);
    glViewport(0, 0, settings->width, settings->height);
    glDisable(GL_DITHER);
    opengl_encode_srgb(true);
    opengl_clip_zero_to_one(zero_to_one);
    painter_look_from(&drawer->painter, &drawer->viewpoint);
    const bool cut = update_cutouts(drawer, why);
    draw_background(drawer);
    draw_solids(drawer, false);
    snow_draw(&drawer->snow, settings->effects & EFFECT_GROUND, drawer->targets.samples > 1);
    snapshot_for_overlap(drawer, false);
    draw_solids(drawer, true);
    snapshot_for_overlap(drawer, true);
    targets_resolve_depth(&drawer->targets);
    if (settings->effects & EFFECT_GROUND) {
        snow_draw_spray(&drawer->snow, settings->height);
    }
    draw_transparent(drawer);
    targets_resolve_color(&drawer->targets);
    if (filtered) {
        draw_through(drawer, "smooth_edges.glsl", drawer->targets.rough_texture, drawer->targets.picture);
    }
    const bool highlighted = draw_highlights(drawer, why);
    if (settings->debug_view) {
        snow_draw_debug(&drawer->snow, &drawer->frame);
    }
    opengl_clip_zero_to_one(false);
    opengl_encode_srgb(false);
    return cut && highlighted && check_frame(drawer, why);
}

void renderer_present(renderer *drawer) {
    draw_through(drawer, "present.glsl", drawer->targets.color_texture, 0);
    glDisable(GL_DEPTH_TEST);
}
