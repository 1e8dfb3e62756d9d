/* The calls of depthfx/gl_ground.h. */
#include "ground/ground.h"
#include "core/arguments.h"
#include "gl/conventions.h"
#include "gl/instance.h"

#include <depthfx/gl_ground.h>

struct dfx_gl_ground {
    dfx_gl *fx;
    dfx_ground ground;
    uint32_t clip_depth; /* as the game declared it */
};

dfx_result dfx_gl_create_ground(dfx_gl *fx, dfx_field *field, const dfx_gl_ground_desc *desc, dfx_gl_ground **ground) {
    if (ground) {
        *ground = NULL;
    }
    DFX_TRY(dfx_gl_enter(fx, __func__));
    DFX_TRY(dfx_ground_check_creation(&fx->services, field, ground));
    dfx_gl_ground_desc given = {0};
    if (desc) {
        DFX_TRY(DFX_READ_STRUCT(&fx->services, &given, desc, dfx_gl_ground_desc, left_handed));
    }
    dfx_gl_ground *made = dfx_allocate(&fx->services, 1, sizeof *made);
    if (!made) {
        return DFX_ERROR_MEMORY;
    }
    made->fx = fx;
    made->clip_depth = given.clip_depth;
    dfx_result result = dfx_ground_init(&made->ground, &fx->runner.device.backend, field,
                                        (dfx_conventions){given.depth_mode, given.clip_depth, given.left_handed});
    if (result != DFX_OK) {
        dfx_gl_destroy_ground(made);
        return result;
    }
    *ground = made;
    return DFX_OK;
}

/* A call that is told of no frame counts framebuffer 0 as the target. */
static dfx_result name_call(dfx_gl_ground *ground, const char *call) {
    DFX_TRY(dfx_gl_enter(ground ? ground->fx : NULL, call));
    ground->fx->runner.home = (dfx_destination){.reversed = dfx_captures_are_reversed(&ground->ground.captures)};
    return DFX_OK;
}

static dfx_result enter(dfx_gl_ground *ground, const char *call) {
    DFX_TRY(name_call(ground, call));
    return dfx_ground_require_closed(&ground->ground);
}

static dfx_result enter_capture(dfx_gl_ground *ground, const char *call) {
    DFX_TRY(enter(ground, call));
    const bool is_zero_to_one = dfx_clip_control_of_captures(&ground->fx->runner.device).is_zero_to_one;
    ground->ground.captures.conventions.clip_depth = is_zero_to_one ? DFX_CLIP_ZERO_TO_ONE : ground->clip_depth;
    return DFX_OK;
}

void dfx_gl_destroy_ground(dfx_gl_ground *ground) {
    if (name_call(ground, __func__) == DFX_OK) {
        dfx_ground_release(&ground->ground);
        dfx_release(&ground->fx->services, ground);
    }
}

bool dfx_gl_begin_actor(dfx_gl_ground *ground, const dfx_actor *actor, dfx_capture_camera *camera) {
    return enter_capture(ground, __func__) == DFX_OK &&
           dfx_captures_begin_actor(&ground->ground.captures, actor, camera) == DFX_OK;
}

void dfx_gl_end_actor(dfx_gl_ground *ground) {
    if (name_call(ground, __func__) == DFX_OK) {
        dfx_ground_end_capture(&ground->ground, DFX_OPEN_ACTOR);
    }
}

bool dfx_gl_begin_base(dfx_gl_ground *ground, dfx_capture_camera *camera) {
    return enter_capture(ground, __func__) == DFX_OK &&
           dfx_captures_begin_base(&ground->ground.captures, camera) == DFX_OK;
}

void dfx_gl_end_base(dfx_gl_ground *ground) {
    if (name_call(ground, __func__) == DFX_OK) {
        dfx_ground_end_capture(&ground->ground, DFX_OPEN_BASE);
    }
}

bool dfx_gl_begin_actors(dfx_gl_ground *ground, const dfx_actor *actors, uint32_t count) {
    return enter_capture(ground, __func__) == DFX_OK &&
           dfx_ground_begin_actors(&ground->ground, actors, count) == DFX_OK;
}

dfx_result dfx_gl_set_actors(dfx_gl_ground *ground, uint32_t program) {
    dfx_bindings bindings;
    DFX_TRY(name_call(ground, __func__));
    DFX_TRY(dfx_crowds_bindings(&ground->ground.crowds, &ground->ground.captures, &bindings));
    return dfx_program_feed(&ground->fx->runner.device, program, "depthfx/actors.glsl", &bindings, DFX_GL_GROUND_UNIT);
}

dfx_result dfx_gl_get_actors_inputs(dfx_gl_ground *ground, dfx_gl_shader_inputs *inputs) {
    dfx_bindings bindings;
    DFX_TRY(name_call(ground, __func__));
    DFX_TRY(dfx_crowds_bindings(&ground->ground.crowds, &ground->ground.captures, &bindings));
    return dfx_describe_inputs(&ground->fx->runner.device, &bindings, inputs);
}

void dfx_gl_end_actors(dfx_gl_ground *ground) {
    if (name_call(ground, __func__) == DFX_OK) {
        dfx_ground_end_capture(&ground->ground, DFX_OPEN_ACTORS);
    }
}

dfx_result dfx_gl_update_ground(dfx_gl_ground *ground, const dfx_ground_view *view) {
    DFX_TRY(enter(ground, __func__));
    return dfx_ground_update(&ground->ground, view);
}

dfx_result dfx_gl_set_ground(dfx_gl_ground *ground, uint32_t program) {
    dfx_bindings bindings;
    DFX_TRY(enter(ground, __func__));
    DFX_TRY(dfx_ground_bindings(&ground->ground, &bindings));
    return dfx_program_feed(&ground->fx->runner.device, program, "depthfx/ground.glsl", &bindings, DFX_GL_GROUND_UNIT);
}

dfx_result dfx_gl_get_ground_inputs(dfx_gl_ground *ground, dfx_gl_shader_inputs *inputs) {
    dfx_bindings bindings;
    DFX_TRY(enter(ground, __func__));
    DFX_TRY(dfx_ground_bindings(&ground->ground, &bindings));
    return dfx_describe_inputs(&ground->fx->runner.device, &bindings, inputs);
}

static dfx_result read_frame(dfx_gl_ground *ground, dfx_view_objects *objects, dfx_view *view,
                             const dfx_gl_frame *frame) {
    *objects = (dfx_view_objects){0};
    DFX_TRY(dfx_view_read(&ground->fx->runner.device, objects, view, frame));
    ground->fx->runner.home = objects->game;
    return DFX_OK;
}

static dfx_result check_texture(dfx_device *device, const char *field, uint32_t texture) {
    if (texture && dfx_restores_state(device) && !device->gl.IsTexture(texture)) {
        return DFX_REFUSE_OBJECT(device, "%s (%u) is not a texture. Pass a 2D texture, or 0.", field,
                                 (unsigned)texture);
    }
    return DFX_OK;
}

dfx_result dfx_gl_draw_ground(dfx_gl_ground *ground, const dfx_gl_frame *frame, const dfx_ground_look *look) {
    dfx_view_objects objects;
    dfx_view view;
    DFX_TRY(enter(ground, __func__));
    DFX_TRY(read_frame(ground, &objects, &view, frame));
    dfx_device *device = &ground->fx->runner.device;
    DFX_TRY(dfx_view_complete(device->services, &view));
    dfx_ground_look read;
    DFX_TRY(dfx_ground_read_look(&ground->ground, &read, look));
    DFX_TRY(check_texture(device, "texture", read.texture));
    DFX_TRY(check_texture(device, "shadow_map", read.shadow_map));
    DFX_TRY(dfx_ground_prepare_ready(&ground->ground, look));
    const dfx_image texture = {.desc.filter = DFX_FILTER_GAMES, .object = &(dfx_texture){.name = read.texture}};
    const dfx_image shadows = {.desc.filter = DFX_FILTER_NEAREST, .object = &(dfx_texture){.name = read.shadow_map}};
    return dfx_ground_draw_ready(&ground->ground, &view, look, read.texture ? &texture : NULL,
                                 read.shadow_map ? &shadows : NULL);
}

dfx_result dfx_gl_draw_ground_debug(dfx_gl_ground *ground, const dfx_gl_frame *frame) {
    dfx_view_objects objects;
    dfx_view view;
    DFX_TRY(enter(ground, __func__));
    DFX_TRY(read_frame(ground, &objects, &view, frame));
    return dfx_ground_draw_debug(&ground->ground, &view);
}

dfx_result dfx_gl_get_ground_stats(dfx_gl_ground *ground, dfx_gl_ground_stats *stats) {
    DFX_TRY(dfx_gl_enter(ground ? ground->fx : NULL, __func__));
    const dfx_ground *shown = &ground->ground;
    const dfx_gl_ground_stats value = {.tiles = (uint32_t)shown->cache.used,
                                       .captures = shown->captures.pressed,
                                       .passes = shown->captures.passes,
                                       .tile_uploads = shown->tile_uploads,
                                       .uploaded_bytes = shown->uploaded_bytes,
                                       .read_bytes = shown->captures.read_bytes};
    return DFX_WRITE_STRUCT(&ground->fx->services, stats, &value, dfx_gl_ground_stats, uploaded_bytes);
}
