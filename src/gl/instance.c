#include "gl/instance.h"

#include "core/arguments.h"

static dfx_result read_desc(dfx_services *services, dfx_gl_desc *desc, const dfx_gl_desc *given) {
    DFX_TRY(dfx_services_init(services, NULL, "dfx_gl_create"));
    DFX_TRY(DFX_READ_STRUCT(services, desc, given, dfx_gl_desc, host));
    DFX_TRY(dfx_services_init(services, desc->host, "dfx_gl_create"));
    return dfx_check_enum(services, "state_mode", desc->state_mode, DFX_GL_STATE_LEAVE, "dfx_gl_state_mode");
}

dfx_result dfx_gl_create(const dfx_gl_desc *desc, dfx_gl **fx) {
    dfx_services services;
    dfx_gl_desc checked;
    if (fx) {
        *fx = NULL;
    }
    DFX_TRY(read_desc(&services, &checked, desc));
    if (!fx) {
        return DFX_FAIL(&services, DFX_ERROR_ARGUMENT, "fx is NULL. Pass the address of a pointer for the instance.");
    }
    dfx_gl *made = dfx_allocate(&services, 1, sizeof *made);
    if (!made) {
        return DFX_ERROR_MEMORY;
    }
    made->services = services;
    dfx_result result = dfx_device_init(&made->runner.device, &made->services, &checked);
    if (result != DFX_OK) {
        dfx_release(&services, made);
        return result;
    }
    made->runner.device.backend.calls = &dfx_gl_calls;
    dfx_highlighter_init(&made->highlighter, &made->runner.device.backend);
    *fx = made;
    return DFX_OK;
}

void dfx_gl_destroy(dfx_gl *fx) {
    if (!fx) {
        return;
    }
    dfx_device *device = &fx->runner.device;
    if (device->backend.is_blending) {
        dfx_gl_close_surface(fx);
    }
    fx->runner.home = fx->highlighted.game;
    dfx_highlighter_release(&fx->highlighter);
    dfx_snapshot_release(&device->backend, &fx->snapshot);
    dfx_cutter_release(&device->backend, &fx->cutter);
    dfx_image_release(&device->backend, &fx->depth_copy);
    dfx_plan_release(&device->backend);
    dfx_programs_release(device, &fx->runner.programs);
    dfx_device_release(device);
    dfx_services services = fx->services;
    dfx_release(&services, fx);
}

const char *dfx_gl_message(const dfx_gl *fx) {
    return fx ? fx->services.message : "depthfx: the instance is NULL. Check the result of dfx_gl_create.";
}

dfx_result dfx_gl_get_stats(dfx_gl *fx, dfx_gl_stats *stats) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    const dfx_gl_stats value = {.subjects = fx->highlighter.subjects,
                                .passes = fx->highlighter.passes,
                                .flushes = fx->highlighter.flushes,
                                .gpu_bytes = fx->runner.device.backend.bytes};
    return DFX_WRITE_STRUCT(&fx->services, stats, &value, dfx_gl_stats, gpu_bytes);
}

static dfx_result copy_depth(dfx_gl *fx, uint32_t framebuffer, dfx_view *view) {
    dfx_device *device = &fx->runner.device;
    fx->runner.home = fx->copied.game;
    fx->copied.depth = (dfx_texture){.framebuffer = framebuffer};
    DFX_TRY(dfx_require_no_run(&device->backend));
    DFX_TRY(dfx_view_inspect_depth(device, &fx->copied, view, true));
    DFX_TRY(dfx_view_plan_depth_copy(&device->backend, view, &fx->depth_copy));
    return dfx_plan_run(&device->backend);
}

dfx_result dfx_gl_copy_depth(dfx_gl *fx, uint32_t framebuffer, dfx_gl_frame *frame) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_view view;
    DFX_TRY(dfx_view_read(&fx->runner.device, &fx->copied, &view, frame));
    frame->scene_depth = 0;
    DFX_TRY(copy_depth(fx, framebuffer, &view));
    frame->scene_depth = dfx_texture_name(&fx->depth_copy);
    frame->depth_bits = fx->copied.layout.bits;
    frame->flags = view.flags;
    return DFX_OK;
}
