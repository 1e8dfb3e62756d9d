/* The ready ground: the library's own mesh and material for a ground. */
#include "core/arguments.h"
#include "core/light.h"
#include "ground/ground.h"
#include "ground/scenery.h"
#include "ground/space.h"

#include <math.h>
#include <string.h>

/* The uniform vectors of shaders/ground/ready_inputs.glsl. */
typedef struct ready_inputs {
    float view_projection[16];
    float corner[3], quad_stride;
    float spacing[2], uv_corner[2];
    float eye[3], is_perspective;
    float color[3], uv_scale; /* 0 with no texture */
    float to_sun[3], is_srgb;
    float sun[3], log_depth_scale;
    float sky[3], depth_scale;
    float bare_color[3], depth_offset;
} ready_inputs;

/* Its OPTIONS. */
enum { RIMS = 1, SHADOWED = 2 };

static const float preset_colors[][3] = {[DFX_FIELD_SNOW] = {0.9f, 0.92f, 0.95f},
                                         [DFX_FIELD_SAND] = {0.76f, 0.55f, 0.3f},
                                         [DFX_FIELD_MUD] = {0.17f, 0.105f, 0.06f}};

dfx_result dfx_ground_read_look(dfx_ground *ground, dfx_ground_look *look, const dfx_ground_look *given) {
    dfx_services *services = ground->backend->services;
    DFX_TRY(dfx_require_no_run(ground->backend));
    DFX_TRY(dfx_ground_bindings(ground, &(dfx_bindings){0}));
    *look = (dfx_ground_look){0};
    if (given) {
        DFX_TRY(DFX_READ_STRUCT(services, look, given, dfx_ground_look, light));
    }
    look->texture_size = look->texture_size == 0 ? 1 : look->texture_size;
    const uint32_t unknown = look->flags & ~(uint32_t)(DFX_GROUND_CHEAP | DFX_GROUND_CASTER);
    DFX_TRY(dfx_check_enum(services, "flags", unknown, 0, "dfx_ground_look_flag"));
    DFX_TRY(dfx_check_color(services, "bare_color", look->bare_color));
    DFX_TRY(dfx_scenery_check(services, look));
    DFX_TRY(dfx_check_color(services, "color", look->color));
    DFX_TRY(dfx_light_complete(services, &look->light));
    DFX_TRY(dfx_check_range(services, "texture_size", look->texture_size, 1e-6, 1e9));
    const dfx_ground_view *view = &ground->view;
    const dfx_field_info *info = &ground->cache.info;
    double world[3];
    double center[3];
    for (int axis = 0; axis < 3; axis++) {
        world[axis] = view->origin[axis] + view->center[axis];
    }
    dfx_own_point(info, world, center);
    return dfx_top_mesh_choose_area(services, look->area, (const double[]){center[0], center[2]}, info->cell_size);
}

static void describe_look(ready_inputs *inputs, const dfx_ground_look *look, bool is_textured, uint32_t preset) {
    static const float earth[3] = {0.11f, 0.085f, 0.06f};
    const float *default_color = is_textured ? (const float[]){1, 1, 1} : preset_colors[preset];
    memcpy(inputs->color, look->color[3] > 0 ? look->color : default_color, sizeof inputs->color);
    memcpy(inputs->bare_color, look->bare_color[3] > 0 ? look->bare_color : earth, sizeof inputs->bare_color);
    memcpy(inputs->sun, look->light.sun_color, sizeof inputs->sun);
    memcpy(inputs->sky, look->light.sky_color, sizeof inputs->sky);
    inputs->uv_scale = is_textured ? (float)(1 / look->texture_size) : 0;
}

/* By the world's up axis alone, so that the sun does not turn with a vehicle. */
static void find_sun(float to_sun[3], const dfx_ground_look *look, bool is_shadowed, uint32_t up) {
    static const float low_suns[3][3] = {
        [DFX_UP_Y] = {-0.8f, 0.48f, 0.36f}, [DFX_UP_Z] = {-0.8f, 0.36f, 0.48f}, [DFX_UP_X] = {0.48f, -0.8f, 0.36f}};
    memcpy(to_sun, look->light.to_sun, sizeof look->light.to_sun);
    if (dfx_normalize(to_sun)) {
        return;
    }
    const int axis = (const int[]){[DFX_UP_Y] = 1, [DFX_UP_Z] = 2, [DFX_UP_X] = 0}[up % 3];
    const float *matrix = look->cascades[0].matrix;
    const bool is_negative = up >= DFX_UP_MINUS_Y;
    const bool looks_down = (matrix[4 * axis + 2] < 0) != is_negative;
    for (int i = 0; i < 3; i++) {
        const float along = is_shadowed ? matrix[4 * i + 2] : low_suns[up % 3][i];
        to_sun[i] = (is_shadowed ? looks_down : is_negative && i == axis) ? -along : along;
    }
    dfx_normalize(to_sun);
}

/* Along the field's own axes. */
static void describe_place(ready_inputs *inputs, const dfx_ground *ground, int32_t quads, double texture_size) {
    const dfx_top_mesh *grid = &ground->grid;
    double origin[3];
    dfx_own_point(&ground->cache.info, ground->view.origin, origin);
    inputs->corner[1] = (float)(grid->level - origin[1]);
    inputs->quad_stride = (float)DFX_TOP_QUADS / (float)quads;
    for (int axis = 0; axis < 2; axis++) {
        inputs->corner[2 * axis] = (float)(grid->area[axis] - origin[2 * axis]);
        inputs->spacing[axis] = (float)((grid->area[axis + 2] - grid->area[axis]) / DFX_TOP_QUADS);
        /* Twice round, for textures that repeat mirrored. */
        inputs->uv_corner[axis] = (float)fmod(origin[2 * axis] / texture_size, 2);
    }
}

static void describe_view(ready_inputs *inputs, const dfx_view *view) {
    const dfx_matrix world_to_view = dfx_matrix_from_floats(view->view);
    const dfx_matrix projection = dfx_matrix_from_floats(view->projection);
    const dfx_matrix world_to_clip = dfx_matrix_multiply(&projection, &world_to_view);
    for (int i = 0; i < 16; i++) {
        inputs->view_projection[i] = (float)world_to_clip.m[i / 4][i % 4];
    }
    bool is_perspective = view->camera.perspective;
    for (int axis = 0; axis < 3; axis++) {
        inputs->eye[axis] = is_perspective ? (float)view->camera.position[axis] : -view->camera.forward[axis];
    }
    inputs->is_perspective = is_perspective;
    inputs->is_srgb = view->color_space == DFX_COLOR_SRGB;
    inputs->depth_scale = view->camera.depth_scale;
    inputs->depth_offset = view->camera.depth_offset;
    inputs->log_depth_scale = view->depth_mode == DFX_DEPTH_LOG ? 1 / view->camera.encoding[2] : 0;
}

dfx_result dfx_ground_prepare_ready(dfx_ground *ground, const dfx_ground_look *look) {
    dfx_backend *backend = ground->backend;
    dfx_top_mesh *grid = &ground->grid;
    dfx_ground_look checked;
    DFX_TRY(dfx_ground_read_look(ground, &checked, look));
    bool is_new = !ground->grid_image.object;
    dfx_result sampled = dfx_top_mesh_sample(backend->services, grid, ground->cache.field, checked.area);
    if (sampled != DFX_OK && !(sampled == DFX_NOT_READY && is_new)) {
        return sampled == DFX_NOT_READY ? DFX_OK : sampled;
    }
    const dfx_rect all = {0, 0, DFX_TOP_SIDE, DFX_TOP_SIDE * grid->storeys};
    const dfx_rect rows = is_new ? all : grid->changed;
    DFX_TRY(dfx_image_ensure(backend, &ground->grid_image,
                             (dfx_image_desc){DFX_FORMAT_RGBA32F, all.x1, all.y1, DFX_FILTER_NEAREST}));
    dfx_plan_add(backend, DFX_COMMAND_UPLOAD)->upload =
        (dfx_upload){&ground->grid_image, rows, grid->vertices + rows.y0 * DFX_TOP_SIDE};
    dfx_result result = dfx_plan_run(backend);
    if (result != DFX_OK) {
        dfx_image_release(backend, &ground->grid_image); /* so that the next call uploads again */
    }
    return result;
}

static const char *material_of(uint32_t flags) {
    return flags & DFX_GROUND_CASTER  ? "ground/ready_caster.frag.glsl"
           : flags & DFX_GROUND_CHEAP ? "ground/ready_cheap.frag.glsl"
                                      : "ground/ready.frag.glsl";
}

dfx_result dfx_ground_draw_ready(dfx_ground *ground, const dfx_view *view, const dfx_ground_look *look,
                                 const dfx_image *texture, const dfx_image *shadow_map) {
    const dfx_field_info *info = &ground->cache.info;
    dfx_bindings tracks;
    dfx_ground_look checked;
    DFX_TRY(dfx_ground_bindings(ground, &tracks));
    DFX_TRY(dfx_ground_read_look(ground, &checked, look));
    const int32_t quads = ground->grid.is_plane && !info->varies ? 1 : DFX_TOP_QUADS;
    const bool is_shadowed = shadow_map && !(checked.flags & DFX_GROUND_CASTER);
    ready_inputs inputs = {0};
    dfx_scenery scenery = {0};
    describe_look(&inputs, &checked, texture != NULL, info->preset);
    find_sun(inputs.to_sun, &checked, is_shadowed, info->up);
    describe_place(&inputs, ground, quads, checked.texture_size);
    describe_view(&inputs, view);
    dfx_scenery_describe_fog(&scenery, &checked.fog, view);
    if (is_shadowed) {
        DFX_TRY(dfx_scenery_describe_shadows(ground->backend->services, &scenery, &checked, view, inputs.to_sun));
    }

    dfx_draw draw = {.shader = {"ground/ready.vert.glsl", material_of(checked.flags), is_shadowed ? SHADOWED : 0},
                     .bindings = {.inputs = {{"u_grid", &ground->grid_image},
                                             {"u_image", texture},
                                             {"u_shadow_map", is_shadowed ? shadow_map : NULL}},
                                  .blocks = {{"u_ready", &inputs, sizeof inputs / sizeof(float[4])},
                                             {"u_scenery", &scenery, sizeof scenery / sizeof(float[4])},
                                             {"u_clip_planes", view->clipping.clip_planes, DFX_MAX_CLIP_PLANES}}},
                     .output.color = view->target,
                     .viewport = view->viewport,
                     .depth_test =
                         view->camera.reversed ? DFX_DEPTH_TEST_GREATER_OR_EQUAL : DFX_DEPTH_TEST_LESS_OR_EQUAL,
                     .follows_game = true,
                     .vertices = 2 * (quads + 1),
                     .instances = quads * ground->grid.storeys};
    dfx_bindings_append(&draw.bindings, &tracks);
    dfx_plan_add(ground->backend, DFX_COMMAND_DRAW)->draw = draw;
    /* A plane has no crest for a rim to stand out on. */
    if (quads > 1 && checked.flags == 0 && dfx_ground_highest_rim(ground) > 0) {
        draw.shader.options |= RIMS;
        dfx_plan_add(ground->backend, DFX_COMMAND_DRAW)->draw = draw;
    }
    return dfx_plan_run(ground->backend);
}
