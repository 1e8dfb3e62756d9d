/* The calls of depthfx/vulkan_overlap.h. */
#include "core/arguments.h"
#include "overlap/surface.h"
#include "vulkan/instance.h"

#include <depthfx/vulkan_overlap.h>
#include <string.h>

/* The locations of shaders/overlap/surface.vert.glsl. */
enum { POSITION, NORMAL, UV, COLOR };

dfx_result dfx_vk_snapshot_depth(dfx_vk *fx, VkCommandBuffer commands, const dfx_vk_frame *frame) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    DFX_TRY(dfx_vk_record_into(fx, commands, &fx->snapshotted));
    dfx_result described =
        dfx_vk_view_read(&fx->services, &fx->snapshotted, &fx->snapshot.view, frame, DFX_VK_NEEDS_DEPTH);
    fx->snapshot_frame = fx->runner.device.frame;
    return dfx_snapshot_take(&fx->runner.backend, &fx->snapshot, described);
}

dfx_result dfx_vk_snapshot_left_out(dfx_vk *fx, VkCommandBuffer commands) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    DFX_TRY(dfx_vk_record_into(fx, commands, &fx->snapshotted));
    /* The game may have destroyed the depth image of an earlier frame. */
    if (fx->snapshot_frame != fx->runner.device.frame) {
        return DFX_FAIL(&fx->services, DFX_ERROR_ORDER,
                        "this frame has no snapshot of scene depth. Call dfx_vk_snapshot_depth first.");
    }
    return dfx_snapshot_take_left_out(&fx->runner.backend, &fx->snapshot);
}

dfx_result dfx_vk_bind_overlap(dfx_vk *fx, VkCommandBuffer commands, VkPipelineLayout layout, uint32_t set,
                               const dfx_overlap *overlap) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    dfx_bindings bindings;
    dfx_result checked = dfx_snapshot_bindings(&fx->runner.backend, &fx->snapshot, overlap, &bindings);
    DFX_TRY(dfx_vk_bind_for_game(fx, commands, layout, set, &bindings));
    return checked;
}

dfx_result dfx_vk_get_overlap_inputs(dfx_vk *fx, const dfx_overlap *overlap, dfx_vk_shader_inputs *inputs) {
    DFX_TRY(dfx_vk_enter(fx, __func__));
    dfx_bindings bindings;
    dfx_result checked = dfx_snapshot_bindings(&fx->runner.backend, &fx->snapshot, overlap, &bindings);
    DFX_TRY(dfx_vk_describe_for_game(fx, &bindings, inputs));
    return checked;
}

static dfx_result add_attribute(dfx_services *services, dfx_vk_recipe *recipe, const dfx_vk_attribute *attribute) {
    uint32_t place = 0;
    while (place < recipe->binding_count && recipe->bindings[place].binding != attribute->binding) {
        place++;
    }
    if (attribute->stride == 0 ||
        (place < recipe->binding_count && recipe->bindings[place].stride != attribute->stride)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "an attribute in binding %u has a stride of %u. Give each the stride of its vertex buffer.",
                        (unsigned)attribute->binding, (unsigned)attribute->stride);
    }
    recipe->binding_count += place == recipe->binding_count;
    recipe->bindings[place] =
        (VkVertexInputBindingDescription){.binding = attribute->binding, .stride = attribute->stride};
    uint32_t location = recipe->attribute_count++;
    recipe->attributes[location] =
        (VkVertexInputAttributeDescription){location, attribute->binding, attribute->format, attribute->offset};
    return DFX_OK;
}

static dfx_result describe_mesh(dfx_services *services, dfx_vk_recipe *recipe, const dfx_vk_surface *mesh) {
    if (mesh->position.format == VK_FORMAT_UNDEFINED) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "surface.position has no format. Describe the mesh's positions.");
    }
    if (mesh->texture.imageView && mesh->uv.format == VK_FORMAT_UNDEFINED) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "surface has a texture but no uv. Describe its texture coordinates.");
    }
    if (mesh->topology && mesh->topology != VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST &&
        mesh->topology != VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "surface.topology is %d. Pass a list or a strip of triangles.",
                        (int)mesh->topology);
    }
    DFX_TRY(
        dfx_check_enum(services, "surface.cull_mode", mesh->cull_mode, VK_CULL_MODE_FRONT_AND_BACK, "VkCullModeFlags"));
    DFX_TRY(dfx_check_enum(services, "surface.front_face", (uint32_t)mesh->front_face, VK_FRONT_FACE_CLOCKWISE,
                           "VkFrontFace"));
    recipe->topology = mesh->topology ? mesh->topology : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    recipe->primitive_restart = mesh->primitive_restart && recipe->topology == VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    recipe->cull_mode = mesh->cull_mode;
    recipe->front_face = mesh->front_face;
    /* The shader declares all four, so positions stand in for one that it will not read. */
    const dfx_vk_attribute *attributes[] = {
        [POSITION] = &mesh->position, [NORMAL] = &mesh->normal, [UV] = &mesh->uv, [COLOR] = &mesh->color};
    for (int i = 0; i < DFX_VK_ATTRIBUTES; i++) {
        DFX_TRY(add_attribute(services, recipe, attributes[i]->format ? attributes[i] : &mesh->position));
    }
    return DFX_OK;
}

static dfx_result bind_surface(dfx_vk *fx, const dfx_vk_pass *pass, const dfx_overlap *overlap,
                               const dfx_vk_surface *given) {
    dfx_services *services = &fx->services;
    const dfx_view *view = &fx->snapshot.view;
    dfx_vk_surface mesh;
    dfx_vk_recipe recipe = {.blend = DFX_BLEND_OVER, .keeps_depth = true};
    DFX_TRY(DFX_READ_STRUCT(services, &mesh, given, dfx_vk_surface, light));
    DFX_TRY(dfx_vk_pass_read(services, &recipe.pass, pass));
    DFX_TRY(describe_mesh(services, &recipe, &mesh));
    dfx_vk_wrapped texture;
    dfx_surface_desc desc = {.normal_attribute = mesh.normal.format ? NORMAL : 0,
                             .uv_attribute = mesh.uv.format ? UV : 0,
                             .color_attribute = mesh.color.format ? COLOR : 0,
                             .light = mesh.light};
    memcpy(desc.model, mesh.model, sizeof desc.model);
    DFX_TRY(dfx_vk_sampled_read(services, &texture, &mesh.texture, &desc.texture));
    dfx_surface surface;
    DFX_TRY(dfx_surface_describe(&fx->runner.backend, &fx->snapshot, overlap, desc, &surface));
    recipe.options = surface.shader.options;
    recipe.depth_test = view->camera.reversed ? DFX_DEPTH_TEST_GREATER_OR_EQUAL : DFX_DEPTH_TEST_LESS_OR_EQUAL;
    recipe.stencil_mask = (uint16_t)view->clipping.stencil_mask;
    dfx_vk_runner_follow(&fx->runner, view);
    const dfx_draw draw = {
        .shader = surface.shader, .bindings = surface.bindings, .viewport = view->viewport, .follows_game = true};
    return dfx_vk_runner_bind(&fx->runner, &draw, &recipe);
}

bool dfx_vk_bind_surface(dfx_vk *fx, VkCommandBuffer commands, const dfx_vk_pass *pass, const dfx_overlap *overlap,
                         const dfx_vk_surface *surface) {
    /* A surface writes no depth, so it has no part in a subject or an actor. */
    return dfx_vk_enter(fx, __func__) == DFX_OK && !fx->runner.backend.is_capturing && !fx->runner.backend.is_running &&
           dfx_vk_record_into(fx, commands, NULL) == DFX_OK && bind_surface(fx, pass, overlap, surface) == DFX_OK;
}
