/* dfx_gl_draw_ground: the library's own mesh and material for a ground. */
#include "core/arguments.h"
#include "core/light.h"
#include "gl/ground.h"
#include "gl/program.h"

#include <math.h>
#include <string.h>

enum { UNIT_GRID, UNIT_IMAGE, UNIT_CACHE };

/* The uniform vectors of shaders/ground/ready_inputs.glsl. */
typedef struct ready_inputs {
    float view_projection[16];
    float corner[3], quad_stride;
    float spacing[2], uv_corner[2];
    float eye[3], is_perspective;
    float color[3], uv_scale; /* 0 with no texture */
    float to_sun[3], is_srgb;
    float sun[3], log_depth_scale;
    float sky[3], is_zero_to_one;
} ready_inputs;

static const float preset_colors[][3] = {[DFX_FIELD_SNOW] = {0.9f, 0.92f, 0.95f},
                                         [DFX_FIELD_SAND] = {0.76f, 0.55f, 0.3f},
                                         [DFX_FIELD_MUD] = {0.17f, 0.105f, 0.06f}};

static dfx_result read_look(dfx_gl_ground *ground, dfx_ground_look *look, const dfx_ground_look *given) {
    dfx_device *device = &ground->fx->device;
    dfx_services *services = device->services;
    *look = (dfx_ground_look){0};
    if (given) {
        DFX_TRY(DFX_READ_STRUCT(services, look, given, dfx_ground_look, light));
    }
    look->texture_size = look->texture_size == 0 ? 1 : look->texture_size;
    DFX_TRY(dfx_check_enum(services, "flags", look->flags & ~(uint32_t)DFX_GROUND_CHEAP, 0, "dfx_ground_look_flag"));
    DFX_TRY(dfx_check_color(services, "color", look->color));
    DFX_TRY(dfx_light_complete(services, &look->light));
    DFX_TRY(dfx_check_range(services, "texture_size", look->texture_size, 1e-6, 1e9));
    if (look->texture && device->restores_state && !device->gl.IsTexture(look->texture)) {
        return DFX_REFUSE_OBJECT(device, "texture (%u) is not a texture. Pass a 2D texture, or 0.",
                                 (unsigned)look->texture);
    }
    const dfx_ground_view *view = &ground->view;
    const double center[2] = {view->origin[0] + view->center[0], view->origin[2] + view->center[2]};
    return dfx_top_mesh_choose_area(services, look->area, center, ground->cache.info.cell_size);
}

static void describe_look(ready_inputs *inputs, const dfx_ground_look *look, uint32_t preset) {
    const float *default_color = look->texture ? (const float[]){1, 1, 1} : preset_colors[preset];
    memcpy(inputs->color, look->color[3] > 0 ? look->color : default_color, sizeof inputs->color);
    memcpy(inputs->sun, look->light.sun_color, sizeof inputs->sun);
    memcpy(inputs->sky, look->light.sky_color, sizeof inputs->sky);
    inputs->uv_scale = look->texture ? (float)(1 / look->texture_size) : 0;
    memcpy(inputs->to_sun, look->light.to_sun, sizeof inputs->to_sun);
    if (!dfx_normalize(inputs->to_sun)) {
        memcpy(inputs->to_sun, (const float[]){-0.8f, 0.48f, 0.36f}, sizeof inputs->to_sun);
    }
}

static void describe_place(ready_inputs *inputs, const dfx_top_mesh *grid, const double origin[3],
                           double texture_size) {
    inputs->corner[1] = (float)(grid->level - origin[1]);
    inputs->quad_stride = grid->is_plane ? DFX_TOP_QUADS : 1;
    for (int axis = 0; axis < 2; axis++) {
        inputs->corner[2 * axis] = (float)(grid->area[axis] - origin[2 * axis]);
        inputs->spacing[axis] = (float)((grid->area[axis + 2] - grid->area[axis]) / DFX_TOP_QUADS);
        /* Twice round, for textures that repeat mirrored. */
        inputs->uv_corner[axis] = (float)fmod(origin[2 * axis] / texture_size, 2);
    }
}

static void describe_view(ready_inputs *inputs, const dfx_view *view) {
    const dfx_gl_frame *frame = &view->frame;
    const dfx_matrix world_to_view = dfx_matrix_from_floats(frame->view);
    const dfx_matrix projection = dfx_matrix_from_floats(frame->projection);
    const dfx_matrix world_to_clip = dfx_matrix_multiply(&projection, &world_to_view);
    for (int i = 0; i < 16; i++) {
        inputs->view_projection[i] = (float)world_to_clip.m[i / 4][i % 4];
    }
    bool is_perspective = view->camera.perspective;
    for (int axis = 0; axis < 3; axis++) {
        inputs->eye[axis] = is_perspective ? (float)view->camera.position[axis] : -view->camera.forward[axis];
    }
    inputs->is_perspective = is_perspective;
    inputs->is_srgb = frame->color_space == DFX_COLOR_SRGB;
    inputs->is_zero_to_one = frame->clip_depth == DFX_CLIP_ZERO_TO_ONE;
    inputs->log_depth_scale = frame->depth_mode == DFX_DEPTH_LOG ? 1 / view->camera.encoding[2] : 0;
}

static dfx_result prepare(dfx_gl_ground *ground, const dfx_ground_look *look, uint32_t *program) {
    dfx_device *device = &ground->fx->device;
    dfx_ready_ground *ready = &ground->ready;
    if (!*program) {
        const char *defines = look->flags & DFX_GROUND_CHEAP ? "#define DFX_GROUND_CHEAP\n" : NULL;
        DFX_TRY(dfx_program_build(device, "ground/ready.vert.glsl", "ground/ready.frag.glsl", defines,
                                  (const char *const[]){"u_grid", "u_image"}, UNIT_CACHE, program));
    }
    DFX_TRY(dfx_texture_ensure(device, &ready->grid_texture, DFX_FORMAT_RGBA32F, DFX_TOP_SIDE, DFX_TOP_SIDE));
    dfx_result sampled = dfx_top_mesh_sample(device->services, &ready->grid, ground->cache.field, look->area);
    if (sampled == DFX_OK) {
        dfx_texture_upload(device, &ready->grid_texture, (dfx_rect){0, 0, DFX_TOP_SIDE, DFX_TOP_SIDE},
                           ready->grid.vertices);
    }
    return sampled == DFX_NOT_READY ? DFX_OK : sampled;
}

static dfx_result draw(dfx_gl_ground *ground, const dfx_view *view, const dfx_ground_look *look) {
    dfx_device *device = &ground->fx->device;
    const dfx_gl_functions *gl = &device->gl;
    const dfx_ready_ground *ready = &ground->ready;
    uint32_t *program = &ground->ready.programs[look->flags & DFX_GROUND_CHEAP ? 1 : 0];
    DFX_TRY(prepare(ground, look, program));
    ready_inputs inputs;
    describe_look(&inputs, look, ground->cache.info.preset);
    describe_place(&inputs, &ready->grid, ground->view.origin, look->texture_size);
    describe_view(&inputs, view);

    gl->UseProgram(*program);
    gl->Uniform4fv(gl->GetUniformLocation(*program, "u_ready"), sizeof inputs / sizeof(float[4]), (float *)&inputs);
    dfx_ground_set_uniforms(ground, *program, UNIT_CACHE);
    dfx_state_lend_texture(device, UNIT_GRID, ready->grid_texture.name);
    dfx_state_lend_texture(device, UNIT_IMAGE, look->texture ? look->texture : ground->atlas.name);
    dfx_view_bind_target(device, view);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(view->game.reversed ? GL_GEQUAL : GL_LEQUAL);
    int quads = ready->grid.is_plane ? 1 : DFX_TOP_QUADS;
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (quads + 1), quads);
    return DFX_OK;
}

dfx_result dfx_gl_draw_ground(dfx_gl_ground *ground, const dfx_gl_frame *frame, const dfx_ground_look *look) {
    DFX_TRY(dfx_ground_enter(ground, __func__));
    DFX_TRY(dfx_ground_require_update(ground));
    dfx_device *device = &ground->fx->device;
    dfx_view view;
    dfx_ground_look checked;
    DFX_TRY(dfx_view_read(device, &view, frame));
    DFX_TRY(dfx_view_complete_without_depth(device, &view));
    DFX_TRY(read_look(ground, &checked, look));
    dfx_state saved;
    dfx_state_enter(device, &saved);
    dfx_result result = draw(ground, &view, &checked);
    dfx_state_leave(device, &saved, &view.game);
    return result;
}
