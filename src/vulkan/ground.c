/* The calls of depthfx/vulkan_ground.h. */
#include "ground/ground.h"
#include "core/arguments.h"
#include "vulkan/instance.h"

#include <depthfx/vulkan_ground.h>

struct dfx_vk_ground {
    dfx_vk *fx;
    dfx_ground ground;
    dfx_ground_look look; /* that was last prepared; its size is 0 if none is */
};

static dfx_result read_conventions(dfx_services *services, const dfx_vk_ground_desc *given,
                                   dfx_conventions *conventions) {
    dfx_vk_ground_desc desc = {0};
    if (given) {
        DFX_TRY(DFX_READ_STRUCT(services, &desc, given, dfx_vk_ground_desc, left_handed));
    }
    DFX_TRY(dfx_check_enum(services, "y_axis", desc.y_axis, DFX_VK_Y_BOTTOM_FIRST, "dfx_vk_y_axis"));
    /* A capture is always bottom first. To a game that is not, that turns triangles round as the other hand would. */
    bool is_mirrored = desc.y_axis != DFX_VK_Y_BOTTOM_FIRST;
    *conventions = (dfx_conventions){desc.depth_mode, DFX_CLIP_ZERO_TO_ONE, (desc.left_handed != 0) != is_mirrored};
    return DFX_OK;
}

dfx_result dfx_vk_create_ground(dfx_vk *fx, dfx_field *field, const dfx_vk_ground_desc *desc, dfx_vk_ground **ground) {
    if (ground) {
        *ground = NULL;
    }
    DFX_TRY(dfx_vk_enter(fx, __func__));
    dfx_conventions conventions;
    DFX_TRY(dfx_ground_check_creation(&fx->services, field, ground));
    DFX_TRY(read_conventions(&fx->services, desc, &conventions));
    dfx_vk_ground *made = dfx_allocate(&fx->services, 1, sizeof *made);
    if (!made) {
        return DFX_ERROR_MEMORY;
    }
    made->fx = fx;
    dfx_result result = dfx_ground_init(&made->ground, &fx->runner.backend, field, conventions);
    if (result != DFX_OK) {
        dfx_vk_destroy_ground(made);
        return result;
    }
    *ground = made;
    return DFX_OK;
}

static dfx_result name_call(dfx_vk_ground *ground, const char *call) {
    return dfx_vk_enter(ground ? ground->fx : NULL, call);
}

static dfx_result enter(dfx_vk_ground *ground, const char *call, VkCommandBuffer commands,
                        dfx_vk_view_objects *objects) {
    DFX_TRY(name_call(ground, call));
    DFX_TRY(dfx_ground_require_closed(&ground->ground));
    return dfx_vk_record_into(ground->fx, commands, objects);
}

void dfx_vk_destroy_ground(dfx_vk_ground *ground) {
    if (!ground) {
        return;
    }
    /* The command buffer of a capture that was never ended may be gone. */
    if (ground->ground.captures.is_open) {
        ground->ground.captures.is_open = ground->fx->runner.backend.is_capturing = false;
    }
    dfx_ground_release(&ground->ground);
    dfx_release(&ground->fx->services, ground);
}

bool dfx_vk_begin_actor(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_actor *actor,
                        dfx_capture_camera *camera) {
    return enter(ground, __func__, commands, NULL) == DFX_OK &&
           dfx_captures_begin_actor(&ground->ground.captures, actor, camera) == DFX_OK;
}

void dfx_vk_end_actor(dfx_vk_ground *ground) {
    if (name_call(ground, __func__) == DFX_OK) {
        dfx_ground_end_capture(&ground->ground, DFX_OPEN_ACTOR);
    }
}

bool dfx_vk_begin_base(dfx_vk_ground *ground, VkCommandBuffer commands, dfx_capture_camera *camera) {
    return enter(ground, __func__, commands, NULL) == DFX_OK &&
           dfx_captures_begin_base(&ground->ground.captures, camera) == DFX_OK;
}

void dfx_vk_end_base(dfx_vk_ground *ground) {
    if (name_call(ground, __func__) == DFX_OK) {
        dfx_ground_end_capture(&ground->ground, DFX_OPEN_BASE);
    }
}

bool dfx_vk_begin_actors(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_actor *actors, uint32_t count) {
    return enter(ground, __func__, commands, NULL) == DFX_OK &&
           dfx_ground_begin_actors(&ground->ground, actors, count) == DFX_OK;
}

dfx_result dfx_vk_bind_actors(dfx_vk_ground *ground, VkCommandBuffer commands, VkPipelineLayout layout, uint32_t set) {
    dfx_bindings bindings;
    DFX_TRY(name_call(ground, __func__));
    DFX_TRY(dfx_crowds_bindings(&ground->ground.crowds, &ground->ground.captures, &bindings));
    return dfx_vk_bind_for_game(ground->fx, commands, layout, set, &bindings);
}

dfx_result dfx_vk_get_actors_inputs(dfx_vk_ground *ground, dfx_vk_shader_inputs *inputs) {
    dfx_bindings bindings;
    DFX_TRY(name_call(ground, __func__));
    DFX_TRY(dfx_crowds_bindings(&ground->ground.crowds, &ground->ground.captures, &bindings));
    return dfx_vk_describe_for_game(ground->fx, &bindings, inputs);
}

void dfx_vk_end_actors(dfx_vk_ground *ground) {
    if (name_call(ground, __func__) == DFX_OK) {
        dfx_ground_end_capture(&ground->ground, DFX_OPEN_ACTORS);
    }
}

dfx_result dfx_vk_update_ground(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_ground_view *view) {
    DFX_TRY(enter(ground, __func__, commands, NULL));
    return dfx_ground_update(&ground->ground, view);
}

dfx_result dfx_vk_bind_ground(dfx_vk_ground *ground, VkCommandBuffer commands, VkPipelineLayout layout, uint32_t set) {
    dfx_bindings bindings;
    DFX_TRY(name_call(ground, __func__));
    DFX_TRY(dfx_ground_bindings(&ground->ground, &bindings));
    return dfx_vk_bind_for_game(ground->fx, commands, layout, set, &bindings);
}

dfx_result dfx_vk_get_ground_inputs(dfx_vk_ground *ground, dfx_vk_shader_inputs *inputs) {
    dfx_bindings bindings;
    DFX_TRY(name_call(ground, __func__));
    DFX_TRY(dfx_ground_bindings(&ground->ground, &bindings));
    return dfx_vk_describe_for_game(ground->fx, &bindings, inputs);
}

dfx_result dfx_vk_prepare_ground(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_ground_look *look) {
    DFX_TRY(enter(ground, __func__, commands, NULL));
    dfx_services *services = &ground->fx->services;
    dfx_ground_look kept = {0};
    ground->look.size = 0;
    if (look) {
        DFX_TRY(DFX_READ_STRUCT(services, &kept, look, dfx_ground_look, light));
    }
    if (kept.texture || kept.shadow_map) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "look.%s is for OpenGL. Leave it 0, and pass the image to dfx_vk_draw_ground.",
                        kept.texture ? "texture" : "shadow_map");
    }
    kept.size = sizeof kept;
    DFX_TRY(dfx_ground_prepare_ready(&ground->ground, &kept));
    ground->look = kept;
    return DFX_OK;
}

/* A shadow map's pass need have no colour. */
static dfx_result read_pass(dfx_services *services, dfx_vk_pass *pass, const dfx_vk_pass *given, bool is_caster) {
    dfx_vk_pass copy;
    DFX_TRY(DFX_READ_STRUCT(services, &copy, given, dfx_vk_pass, stencil_format));
    const bool is_depth_only = is_caster && copy.color_count == 0 && copy.color_formats[0] == VK_FORMAT_UNDEFINED;
    copy.color_formats[0] = is_depth_only ? VK_FORMAT_R8_UNORM : copy.color_formats[0];
    DFX_TRY(dfx_vk_pass_read(services, pass, &copy));
    pass->color_count = is_depth_only && !pass->render_pass ? 0 : pass->color_count;
    return DFX_OK;
}

dfx_result dfx_vk_draw_ground(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_vk_pass *pass,
                              const dfx_vk_frame *frame, const VkDescriptorImageInfo *texture,
                              const VkDescriptorImageInfo *shadow_map) {
    DFX_TRY(enter(ground, __func__, commands, NULL));
    dfx_services *services = &ground->fx->services;
    dfx_vk_runner *runner = &ground->fx->runner;
    if (ground->look.size == 0) {
        return DFX_FAIL(services, DFX_ERROR_ORDER,
                        "the ready ground is not prepared. Call dfx_vk_prepare_ground first, outside the render pass.");
    }
    dfx_vk_pass checked;
    dfx_view view;
    dfx_vk_wrapped wrapped[2];
    const dfx_image *image = NULL;
    const dfx_image *shadows = NULL;
    DFX_TRY(read_pass(services, &checked, pass, ground->look.flags & DFX_GROUND_CASTER));
    DFX_TRY(dfx_vk_view_read(services, NULL, &view, frame, 0));
    DFX_TRY(dfx_vk_sampled_read(services, &wrapped[0], texture, &image));
    DFX_TRY(dfx_vk_sampled_read(services, &wrapped[1], shadow_map, &shadows));
    wrapped[1].image.desc.filter = DFX_FILTER_NEAREST; /* the game's sampler may compare */
    runner->games_pass = &checked;
    dfx_vk_runner_follow(runner, &view);
    dfx_result result = dfx_ground_draw_ready(&ground->ground, &view, &ground->look, image, shadows);
    runner->games_pass = NULL;
    return result;
}

dfx_result dfx_vk_draw_ground_debug(dfx_vk_ground *ground, VkCommandBuffer commands, const dfx_vk_frame *frame) {
    DFX_TRY(name_call(ground, __func__));
    dfx_vk *fx = ground->fx;
    dfx_view view;
    DFX_TRY(enter(ground, __func__, commands, &fx->objects));
    DFX_TRY(dfx_vk_view_read(&fx->services, &fx->objects, &view, frame, DFX_VK_NEEDS_TARGET));
    fx->runner.clipping = view.clipping;
    return dfx_ground_draw_debug(&ground->ground, &view);
}

dfx_result dfx_vk_get_ground_stats(dfx_vk_ground *ground, dfx_vk_ground_stats *stats) {
    DFX_TRY(name_call(ground, __func__));
    const dfx_ground *shown = &ground->ground;
    const dfx_vk_ground_stats value = {
        sizeof value,        (uint32_t)shown->cache.used, shown->captures.pressed,   shown->captures.passes,
        shown->tile_uploads, shown->uploaded_bytes,       shown->captures.read_bytes};
    return DFX_WRITE_STRUCT(&ground->fx->services, stats, &value, dfx_vk_ground_stats, uploaded_bytes);
}
