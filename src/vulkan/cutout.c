/* The calls of depthfx/vulkan_cutout.h. */
#include "vulkan/instance.h"

#include <depthfx/vulkan_cutout.h>

dfx_result dfx_vk_update_cutouts(dfx_vk *fx, VkCommandBuffer commands, const dfx_vk_frame *frame,
                                 const dfx_cutouts *cutouts) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    dfx_view view;
    DFX_TRY(dfx_vk_record_into(fx, commands, NULL));
    DFX_TRY(dfx_vk_view_read(&fx->services, &fx->objects, &view, frame, 0));
    return dfx_cutter_update(&fx->runner.backend, &fx->cutter, &view, fx->highlighter.frame.tallies.measurements,
                             cutouts);
}

dfx_result dfx_vk_bind_cutouts(dfx_vk *fx, VkCommandBuffer commands, VkPipelineLayout layout, uint32_t set,
                               uint32_t view) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    dfx_bindings bindings;
    dfx_result checked = dfx_cutter_bindings(&fx->services, &fx->cutter, view, &bindings);
    DFX_TRY(dfx_vk_bind_for_game(fx, commands, layout, set, &bindings));
    return checked;
}

dfx_result dfx_vk_get_cutout_inputs(dfx_vk *fx, uint32_t view, dfx_vk_shader_inputs *inputs) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    dfx_bindings bindings;
    dfx_result checked = dfx_cutter_bindings(&fx->services, &fx->cutter, view, &bindings);
    DFX_TRY(dfx_vk_describe_for_game(fx, &bindings, inputs));
    return checked;
}

uint32_t dfx_vk_count_holes(const dfx_vk *fx, uint32_t view) {
    return (uint32_t)dfx_cutter_inputs(fx ? &fx->cutter : NULL, view)->count;
}

bool dfx_vk_is_cut(const dfx_vk *fx, uint32_t view, const float point[3]) {
    return point && dfx_holes_contain(dfx_cutter_inputs(fx ? &fx->cutter : NULL, view), point);
}
