/* The highlight calls of depthfx/vulkan.h. */
#include "vulkan/instance.h"

enum { BOTH_IMAGES = DFX_VK_NEEDS_DEPTH | DFX_VK_NEEDS_TARGET };

dfx_result dfx_vk_prepare(dfx_vk *fx, const dfx_vk_frame *frame) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    DFX_TRY(dfx_require_closed(&fx->runner.backend));
    dfx_view *view = &fx->highlighter.view;
    DFX_TRY(dfx_vk_view_read(&fx->services, &fx->objects, view, frame, BOTH_IMAGES | DFX_VK_NEEDS_ONLY_FORMATS));
    fx->runner.clipping = view->clipping;
    DFX_TRY(dfx_vk_runner_compile_copy(&fx->runner, view->scene_depth));
    return dfx_highlighter_prepare(&fx->highlighter);
}

dfx_result dfx_vk_highlight(dfx_vk *fx, VkCommandBuffer commands, const dfx_vk_frame *frame,
                            const dfx_highlights *highlights) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    DFX_TRY(dfx_highlighter_require_idle(&fx->highlighter));
    DFX_TRY(dfx_vk_record_into(fx, commands, &fx->objects));
    dfx_result described = dfx_vk_view_read(&fx->services, &fx->objects, &fx->highlighter.view, frame, BOTH_IMAGES);
    fx->runner.clipping = fx->highlighter.view.clipping;
    return dfx_highlighter_declare(&fx->highlighter, described, highlights);
}

dfx_result dfx_vk_get_visibility(dfx_vk *fx, uint32_t id, dfx_visibility *visibility) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    return dfx_highlighter_visibility(&fx->highlighter, id, visibility);
}

dfx_vk_image dfx_vk_masks(const dfx_vk *fx) {
    const dfx_image *masks = fx ? dfx_highlighter_masks(&fx->highlighter) : NULL;
    return masks && masks->object ? ((const dfx_vk_texture *)masks->object)->image : (dfx_vk_image){0};
}
