#include "overlap/surface.h"

#include "core/arguments.h"
#include "core/light.h"
#include "overlap/settings.h"

#include <math.h>
#include <string.h>

#include "overlap/options.glsl"

enum { LAST_ATTRIBUTE = 15 };

static dfx_result check_attributes(dfx_services *services, const dfx_surface_desc *surface) {
    uint32_t normal = surface->normal_attribute;
    uint32_t uv = surface->uv_attribute;
    uint32_t color = surface->color_attribute;
    DFX_TRY(dfx_check_range(services, "surface.normal_attribute", normal, 0, LAST_ATTRIBUTE));
    DFX_TRY(dfx_check_range(services, "surface.uv_attribute", uv, 0, LAST_ATTRIBUTE));
    DFX_TRY(dfx_check_range(services, "surface.color_attribute", color, 0, LAST_ATTRIBUTE));
    if ((normal && (normal == uv || normal == color)) || (uv && uv == color)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "surface names one attribute twice. Pass each one's own location, or 0 for none.");
    }
    if (surface->texture && !uv) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "surface has a texture but no uv_attribute. Pass the location of its texture coordinates.");
    }
    return DFX_OK;
}

static void fill_shape(float (*shape)[4], const dfx_view *view, const float mesh_to_world[16]) {
    const dfx_matrix model = dfx_matrix_from_floats(mesh_to_world);
    const dfx_matrix world_to_view = dfx_matrix_from_floats(view->view);
    const dfx_matrix projection = dfx_matrix_from_floats(view->projection);
    const dfx_matrix to_view = dfx_matrix_multiply(&world_to_view, &model);
    const dfx_matrix to_clip = dfx_matrix_multiply(&projection, &to_view);
    for (int i = 0; i < 16; i++) {
        shape[i / 4][i % 4] = (float)fmax(-1e30, fmin(1e30, to_clip.m[i / 4][i % 4]));
    }
    /* Cofactors turn normals as the inverse transpose does, and exist for a mesh that is scaled flat. */
    for (int column = 0; column < 3; column++) {
        const float *a = &mesh_to_world[(column + 1) % 3 * 4];
        const float *b = &mesh_to_world[(column + 2) % 3 * 4];
        for (int row = 0; row < 3; row++) {
            shape[4 + column][row] = a[(row + 1) % 3] * b[(row + 2) % 3] - a[(row + 2) % 3] * b[(row + 1) % 3];
        }
    }
    for (int i = 0; i < 4 * DFX_MAX_CLIP_PLANES; i++) {
        const float *plane = view->clipping.clip_planes[i / 4];
        const double *column = model.m[i % 4];
        const double sum = plane[0] * column[0] + plane[1] * column[1] + plane[2] * column[2] + plane[3] * column[3];
        shape[7 + i / 4][i % 4] = (float)fmax(-1e30, fmin(1e30, sum));
    }
}

static uint32_t options_of(const dfx_view *view, const dfx_surface_desc *desc, uint32_t look, bool is_lit) {
    return desc->normal_attribute << DFX_SURFACE_NORMAL_SHIFT |
           (desc->texture ? desc->uv_attribute : 0) << DFX_SURFACE_UV_SHIFT |
           desc->color_attribute << DFX_SURFACE_COLOR_SHIFT | look << DFX_SURFACE_LOOK_SHIFT |
           (is_lit ? DFX_SURFACE_LIT : 0u) | (view->color_space == DFX_COLOR_SRGB ? DFX_SURFACE_SRGB : 0u);
}

dfx_result dfx_surface_describe(dfx_backend *backend, dfx_snapshot *snapshot, const dfx_overlap *overlap,
                                dfx_surface_desc desc, dfx_surface *surface) {
    dfx_services *services = backend->services;
    dfx_overlap checked;
    DFX_TRY(dfx_overlap_read(services, &checked, overlap));
    DFX_TRY(dfx_check_finite(services, "surface.model", desc.model, 16));
    DFX_TRY(dfx_light_complete(services, &desc.light));
    DFX_TRY(check_attributes(services, &desc));
    DFX_TRY(dfx_snapshot_require(backend, snapshot));
    dfx_identity_if_zero(desc.model);
    bool is_lit = dfx_normalize(desc.light.to_sun);
    const char *fragment =
        snapshot->view.depth_mode == DFX_DEPTH_LOG ? "overlap/surface_log.frag.glsl" : "overlap/surface.frag.glsl";
    *surface = (dfx_surface){
        .shader = {"overlap/surface.vert.glsl", fragment, options_of(&snapshot->view, &desc, checked.look, is_lit)},
        .bindings = {.inputs = {{"base_texture", desc.texture}},
                     .blocks = {{"shape", surface->shape, 7 + DFX_MAX_CLIP_PLANES}, {"light", surface->light, 3}}}};
    fill_shape(surface->shape, &snapshot->view, desc.model);
    memcpy(surface->light[0], desc.light.to_sun, sizeof desc.light.to_sun);
    memcpy(surface->light[1], desc.light.sun_color, sizeof desc.light.sun_color);
    memcpy(surface->light[2], desc.light.sky_color, sizeof desc.light.sky_color);
    dfx_bindings depth;
    DFX_TRY(dfx_snapshot_bindings(backend, snapshot, overlap, &depth));
    dfx_bindings_append(&surface->bindings, &depth);
    return DFX_OK;
}
