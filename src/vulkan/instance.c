#include "vulkan/instance.h"

#include "core/arguments.h"

dfx_result dfx_vk_enter(dfx_vk *fx, const char *call) {
    if (!fx) {
        dfx_services nobody = {.call = call};
        return DFX_FAIL(&nobody, DFX_ERROR_ARGUMENT, "its first argument is NULL. Check the result of creating it.");
    }
    fx->services.call = call;
    return DFX_OK;
}

static dfx_result require_commands(dfx_vk *fx, VkCommandBuffer commands) {
    if (!commands) {
        return DFX_FAIL(&fx->services, DFX_ERROR_ARGUMENT,
                        "commands is NULL. Pass a command buffer that is recording.");
    }
    return DFX_OK;
}

dfx_result dfx_vk_require_frame(dfx_vk *fx) {
    if (fx->runner.device.frame == 0) {
        return DFX_FAIL(&fx->services, DFX_ERROR_ORDER, "no frame has begun. Call dfx_vk_next_frame first.");
    }
    return DFX_OK;
}

dfx_result dfx_vk_record_into(dfx_vk *fx, VkCommandBuffer commands, dfx_vk_view_objects *objects) {
    dfx_vk_runner *runner = &fx->runner;
    DFX_TRY(dfx_require_closed(&runner->backend));
    DFX_TRY(require_commands(fx, commands));
    DFX_TRY(dfx_vk_require_frame(fx));
    runner->device.commands = commands;
    runner->games[0] = objects ? &objects->scene_depth.texture : NULL;
    runner->games[1] = objects ? &objects->target.texture : NULL;
    return DFX_OK;
}

dfx_result dfx_vk_bind_for_game(dfx_vk *fx, VkCommandBuffer commands, VkPipelineLayout layout, uint32_t set,
                                const dfx_bindings *bindings) {
    dfx_vk_runner *runner = &fx->runner;
    DFX_TRY(require_commands(fx, commands));
    DFX_TRY(dfx_vk_require_frame(fx));
    if (!layout) {
        return DFX_FAIL(
            &fx->services, DFX_ERROR_ARGUMENT,
            "layout is VK_NULL_HANDLE. Pass your pipeline's, with dfx_vk_descriptor_layout as one of its sets.");
    }
    VkDescriptorSet made = VK_NULL_HANDLE;
    DFX_TRY(dfx_vk_inputs_make_games_set(&runner->device, &runner->inputs, runner->pipelines.games_layout, bindings,
                                         &made));
    runner->device.vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, set, 1, &made, 0, NULL);
    return DFX_OK;
}

dfx_result dfx_vk_describe_for_game(dfx_vk *fx, const dfx_bindings *bindings, dfx_vk_shader_inputs *inputs) {
    dfx_vk_shader_inputs value;
    DFX_TRY(dfx_vk_require_frame(fx));
    DFX_TRY(dfx_vk_inputs_describe(&fx->runner.device, &fx->runner.inputs, bindings, &value));
    return DFX_WRITE_STRUCT(&fx->services, inputs, &value, dfx_vk_shader_inputs, images);
}

dfx_result dfx_vk_create(const dfx_vk_desc *desc, dfx_vk **fx) {
    dfx_services services;
    dfx_vk_desc checked;
    if (fx) {
        *fx = NULL;
    }
    DFX_TRY(dfx_services_init(&services, NULL, __func__));
    DFX_TRY(DFX_READ_STRUCT(&services, &checked, desc, dfx_vk_desc, frames_in_flight));
    DFX_TRY(dfx_services_init(&services, checked.host, __func__));
    if (!fx) {
        return DFX_FAIL(&services, DFX_ERROR_ARGUMENT, "fx is NULL. Pass the address of a pointer for the instance.");
    }
    dfx_vk *made = dfx_allocate(&services, 1, sizeof *made);
    if (!made) {
        return DFX_ERROR_MEMORY;
    }
    made->services = services;
    dfx_result result = dfx_vk_runner_open(&made->runner, &made->services, &checked);
    if (result != DFX_OK) {
        dfx_release(&services, made);
        return result;
    }
    dfx_highlighter_init(&made->highlighter, &made->runner.backend);
    *fx = made;
    return DFX_OK;
}

void dfx_vk_destroy(dfx_vk *fx) {
    if (!fx) {
        return;
    }
    dfx_backend *backend = &fx->runner.backend;
    dfx_highlighter_release(&fx->highlighter);
    dfx_snapshot_release(backend, &fx->snapshot);
    dfx_cutter_release(backend, &fx->cutter);
    dfx_plan_release(backend);
    dfx_vk_runner_sweep(&fx->runner, true);
    dfx_services services = fx->services;
    dfx_release(&services, fx);
}

const char *dfx_vk_message(const dfx_vk *fx) {
    return fx ? fx->services.message : "depthfx: the instance is NULL. Check the result of dfx_vk_create.";
}

dfx_result dfx_vk_get_stats(dfx_vk *fx, dfx_vk_stats *stats) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    const dfx_highlighter *last = &fx->highlighter;
    const dfx_vk_stats value = {sizeof value, last->subjects, last->passes, last->flushes, fx->runner.device.bytes};
    return DFX_WRITE_STRUCT(&fx->services, stats, &value, dfx_vk_stats, gpu_bytes);
}

dfx_result dfx_vk_next_frame(dfx_vk *fx, VkCommandBuffer commands) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    dfx_vk_runner *runner = &fx->runner;
    DFX_TRY(dfx_require_closed(&runner->backend));
    DFX_TRY(require_commands(fx, commands));
    runner->device.frame++;
    DFX_TRY(dfx_vk_record_into(fx, commands, NULL));
    dfx_vk_runner_sweep(runner, false);
    dfx_vk_inputs_start(&runner->device, &runner->inputs);
    dfx_vk_runner_rest(runner);
    return dfx_highlighter_collect(&fx->highlighter, false);
}

dfx_result dfx_vk_idle(dfx_vk *fx) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    DFX_TRY(dfx_require_closed(&fx->runner.backend));
    fx->runner.device.idles++;
    return dfx_highlighter_collect(&fx->highlighter, false);
}

dfx_result dfx_vk_forget_pass(dfx_vk *fx, VkRenderPass render_pass) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    dfx_vk_pipelines_forget(&fx->runner.device, &fx->runner.pipelines, render_pass);
    return DFX_OK;
}

dfx_result dfx_vk_fill_pipeline(dfx_vk *fx, uint32_t capture, uint32_t depth_mode,
                                VkGraphicsPipelineCreateInfo *pipeline) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    DFX_TRY(dfx_check_enum(&fx->services, "capture", capture, DFX_VK_CAPTURE_ACTOR, "dfx_vk_capture"));
    DFX_TRY(dfx_check_enum(&fx->services, "depth_mode", depth_mode, DFX_DEPTH_LOG, "dfx_depth_mode"));
    if (!pipeline) {
        return DFX_FAIL(&fx->services, DFX_ERROR_ARGUMENT, "pipeline is NULL. Pass the description of your own.");
    }
    dfx_vk_pass pass;
    DFX_TRY(dfx_vk_runner_describe_capture(&fx->runner, capture == DFX_VK_CAPTURE_CROWD, &pass));
    dfx_vk_pipeline_fill(&fx->runner.pipelines, &pass, depth_mode == DFX_DEPTH_REVERSED, pipeline);
    if (capture == DFX_VK_CAPTURE_ACTOR) {
        dfx_vk_pipeline_drop_shadow_states(pipeline);
    }
    return DFX_OK;
}

VkDescriptorSetLayout dfx_vk_descriptor_layout(const dfx_vk *fx) {
    return fx ? fx->runner.pipelines.games_layout : VK_NULL_HANDLE;
}
