#include "gl/material.h"

#include "core/arguments.h"
#include "core/light.h"
#include "gl/instance.h"
#include "gl/program.h"
#include "overlap/settings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LAST_ATTRIBUTE = 15, SHAPE_VECTORS = 7, LIGHT_VECTORS = 3 };

/* `shape` of shaders/overlap/surface.vert.glsl and `light` of surface.frag.glsl. */
typedef struct material_inputs {
    float to_clip[16];
    float normal_to_world[3][4];
    float to_sun[4], sun_color[4], sky_color[4];
} material_inputs;

static dfx_result check_attributes(dfx_services *services, const dfx_gl_surface *surface) {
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

static dfx_result read_surface(dfx_device *device, dfx_gl_surface *surface, const dfx_gl_surface *given) {
    dfx_services *services = device->services;
    DFX_TRY(DFX_READ_STRUCT(services, surface, given, dfx_gl_surface, light));
    DFX_TRY(dfx_check_finite(services, "surface.model", surface->model, 16));
    DFX_TRY(dfx_light_complete(services, &surface->light));
    if (surface->texture && device->restores_state && !device->gl.IsTexture(surface->texture)) {
        return DFX_REFUSE_OBJECT(device, "surface.texture (%u) is not a texture. Pass one, or 0 for none.",
                                 (unsigned)surface->texture);
    }
    dfx_identity_if_zero(surface->model);
    return check_attributes(services, surface);
}

static dfx_result build_program(dfx_device *device, const dfx_ready_material_variant *variant, uint32_t *program) {
    char defines[256];
    snprintf(defines, sizeof defines,
             "#define NORMAL_ATTRIBUTE %u\n#define UV_ATTRIBUTE %u\n#define COLOR_ATTRIBUTE %u\n"
             "#define DFX_OVERLAP_LOOK %u\n#define LIT %u\n#define SRGB %u\n#define LOG_DEPTH %u\n",
             (unsigned)variant->normal_attribute, (unsigned)variant->uv_attribute, (unsigned)variant->color_attribute,
             (unsigned)variant->look, (unsigned)variant->lit, (unsigned)variant->srgb, (unsigned)variant->log_depth);
    DFX_TRY(
        dfx_program_build(device, "overlap/surface.vert.glsl", "overlap/surface.frag.glsl", defines, NULL, 0, program));
    device->gl.Uniform1i(device->gl.GetUniformLocation(*program, "base_texture"), DFX_UNIT_SURFACE_TEXTURE);
    return DFX_OK;
}

static dfx_result find_program(dfx_device *device, dfx_ready_material *material,
                               const dfx_ready_material_variant *variant, uint32_t *program) {
    for (size_t i = 0; i < material->count; i++) {
        if (memcmp(&material->programs[i].variant, variant, sizeof *variant) == 0) {
            *program = material->programs[i].name;
            return DFX_OK;
        }
    }
    dfx_ready_material_program *programs =
        dfx_reserve(device->services, material->programs, &material->capacity, material->count + 1, sizeof *programs);
    if (!programs) {
        return DFX_ERROR_MEMORY;
    }
    material->programs = programs;
    DFX_TRY(build_program(device, variant, program));
    programs[material->count++] = (dfx_ready_material_program){*variant, *program};
    return DFX_OK;
}

static void fill_inputs(material_inputs *inputs, const dfx_gl_frame *frame, const dfx_gl_surface *surface) {
    const dfx_matrix model = dfx_matrix_from_floats(surface->model);
    const dfx_matrix view = dfx_matrix_from_floats(frame->view);
    const dfx_matrix projection = dfx_matrix_from_floats(frame->projection);
    const dfx_matrix to_view = dfx_matrix_multiply(&view, &model);
    const dfx_matrix to_clip = dfx_matrix_multiply(&projection, &to_view);
    *inputs = (material_inputs){0};
    for (int i = 0; i < 16; i++) {
        inputs->to_clip[i] = (float)fmax(-1e30, fmin(1e30, to_clip.m[i / 4][i % 4]));
    }
    /* Cofactors turn normals as the inverse transpose does, and exist for a mesh that is scaled flat. */
    for (int column = 0; column < 3; column++) {
        const float *a = &surface->model[(column + 1) % 3 * 4];
        const float *b = &surface->model[(column + 2) % 3 * 4];
        for (int row = 0; row < 3; row++) {
            inputs->normal_to_world[column][row] =
                a[(row + 1) % 3] * b[(row + 2) % 3] - a[(row + 2) % 3] * b[(row + 1) % 3];
        }
    }
    memcpy(inputs->to_sun, surface->light.to_sun, sizeof surface->light.to_sun);
    memcpy(inputs->sun_color, surface->light.sun_color, sizeof surface->light.sun_color);
    memcpy(inputs->sky_color, surface->light.sky_color, sizeof surface->light.sky_color);
}

static dfx_result use_program(dfx_gl *fx, const dfx_overlap *overlap, dfx_gl_surface *surface) {
    dfx_device *device = &fx->device;
    const dfx_gl_functions *gl = &device->gl;
    const dfx_gl_frame *frame = &fx->snapshot.view.frame;
    const dfx_ready_material_variant variant = {.normal_attribute = surface->normal_attribute,
                                                .uv_attribute = surface->texture ? surface->uv_attribute : 0,
                                                .color_attribute = surface->color_attribute,
                                                .look = overlap->look,
                                                .lit = dfx_normalize(surface->light.to_sun),
                                                .srgb = frame->color_space == DFX_COLOR_SRGB,
                                                .log_depth = frame->depth_mode == DFX_DEPTH_LOG};
    uint32_t program = 0;
    DFX_TRY(find_program(device, &fx->material, &variant, &program));
    material_inputs inputs;
    fill_inputs(&inputs, frame, surface);
    gl->UseProgram(program);
    gl->Uniform4fv(gl->GetUniformLocation(program, "shape"), SHAPE_VECTORS, inputs.to_clip);
    gl->Uniform4fv(gl->GetUniformLocation(program, "light"), LIGHT_VECTORS, inputs.to_sun);
    dfx_state_lend_texture(device, DFX_UNIT_SURFACE_TEXTURE, surface->texture);
    dfx_snapshot_apply(device, &fx->snapshot, program, overlap);
    return DFX_OK;
}

static void close_surface(dfx_device *device, dfx_ready_material *material) {
    if (device->is_blending) {
        dfx_state_end_blended(device, &material->games);
    }
}

static dfx_result open_surface(dfx_gl *fx, const dfx_overlap *given_overlap, const dfx_gl_surface *given_surface) {
    dfx_overlap overlap;
    dfx_gl_surface surface;
    if (fx->device.is_blending) {
        return DFX_FAIL(&fx->services, DFX_ERROR_ORDER,
                        "the last surface is still open. Call dfx_gl_end_surface first.");
    }
    DFX_TRY(dfx_overlap_read(&fx->services, &overlap, given_overlap));
    DFX_TRY(read_surface(&fx->device, &surface, given_surface));
    DFX_TRY(dfx_snapshot_require(&fx->device, &fx->snapshot));
    dfx_state_begin_blended(&fx->device, &fx->material.games, fx->snapshot.view.game.reversed);
    return use_program(fx, &overlap, &surface);
}

bool dfx_gl_begin_surface(dfx_gl *fx, const dfx_overlap *overlap, const dfx_gl_surface *surface) {
    /* A surface writes no depth, so it has no part in a subject or an actor. */
    if (dfx_gl_enter(fx, __func__) != DFX_OK || fx->device.is_capturing) {
        return false;
    }
    if (open_surface(fx, overlap, surface) != DFX_OK) {
        close_surface(&fx->device, &fx->material);
    }
    return fx->device.is_blending;
}

void dfx_gl_end_surface(dfx_gl *fx) {
    if (dfx_gl_enter(fx, __func__) != DFX_OK) {
        return;
    }
    if (!fx->device.is_blending) {
        dfx_report(&fx->services, DFX_ERROR_ORDER,
                   "nothing to end. Call it only after dfx_gl_begin_surface returned true.");
    }
    close_surface(&fx->device, &fx->material);
}

void dfx_ready_material_release(dfx_device *device, dfx_ready_material *material) {
    close_surface(device, material);
    for (size_t i = 0; i < material->count; i++) {
        device->gl.DeleteProgram(material->programs[i].name);
    }
    dfx_release(device->services, material->programs);
}
