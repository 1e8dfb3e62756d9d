#include "gl/instance.h"

#include "core/arguments.h"

static dfx_result read_desc(dfx_services *services, dfx_gl_desc *desc, const dfx_gl_desc *given) {
    DFX_TRY(dfx_services_init(services, NULL, "dfx_gl_create"));
    DFX_TRY(DFX_READ_STRUCT(services, desc, given, dfx_gl_desc, host));
    DFX_TRY(dfx_services_init(services, desc->host, "dfx_gl_create"));
    if (!desc->loader) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "loader is NULL. Pass your own, such as glfwGetProcAddress.");
    }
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
    dfx_result result = dfx_device_init(&made->device, &made->services, &checked);
    if (result != DFX_OK) {
        dfx_release(&services, made);
        return result;
    }
    *fx = made;
    return DFX_OK;
}

void dfx_gl_destroy(dfx_gl *fx) {
    if (!fx) {
        return;
    }
    dfx_highlight_release(&fx->device, &fx->highlight);
    dfx_ready_material_release(&fx->device, &fx->material);
    dfx_snapshot_release(&fx->device, &fx->snapshot);
    dfx_texture_release(&fx->device, &fx->depth_copy.texture);
    dfx_device_release(&fx->device);
    dfx_services services = fx->services;
    dfx_release(&services, fx);
}

const char *dfx_gl_message(const dfx_gl *fx) {
    return fx ? fx->services.message : "depthfx: the instance is NULL. Check the result of dfx_gl_create.";
}

dfx_result dfx_gl_get_stats(dfx_gl *fx, dfx_gl_stats *stats) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    const dfx_gl_stats value = {.subjects = (uint32_t)fx->highlight.slots.count,
                                .passes = fx->highlight.passes,
                                .flushes = fx->highlight.flushes,
                                .gpu_bytes = fx->device.bytes};
    return DFX_WRITE_STRUCT(&fx->services, stats, &value, dfx_gl_stats, gpu_bytes);
}

dfx_result dfx_gl_copy_depth(dfx_gl *fx, uint32_t framebuffer, dfx_gl_frame *frame) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    dfx_view view;
    DFX_TRY(dfx_view_read(&fx->device, &view, frame));
    dfx_state saved;
    dfx_state_enter(&fx->device, &saved);
    dfx_result result = dfx_copy_framebuffer_depth(&fx->device, &fx->depth_copy, framebuffer, view.game.viewport);
    dfx_state_leave(&fx->device, &saved, &view.game);
    frame->scene_depth = 0;
    if (result == DFX_OK) {
        frame->scene_depth = fx->depth_copy.texture.name;
        frame->depth_bits = fx->depth_copy.source.bits;
        frame->flags |= fx->depth_copy.source.multisampled ? DFX_FRAME_OFFSET_DEPTH : 0;
    }
    return result;
}
