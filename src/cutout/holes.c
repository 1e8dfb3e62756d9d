#include "cutout/holes.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const float QUARTER_TURN = 1.5707963f;

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Of what is left of `vector` beside a direction. */
static float length_across(const float vector[3], const float direction[3]) {
    const float along = dot(vector, direction);
    double across[3];
    for (int i = 0; i < 3; i++) {
        across[i] = vector[i] - along * direction[i];
    }
    return (float)dfx_length(across);
}

static void find_axis(const dfx_camera *camera, const float centre[3], float axis[3]) {
    memcpy(axis, centre, sizeof(float[3]));
    if (!camera->perspective || !dfx_normalize(axis)) {
        memcpy(axis, camera->forward, sizeof(float[3]));
    }
}

dfx_hole_limits dfx_hole_limits_of(const dfx_camera *camera, const float up[3], const dfx_cutout *subject, float feet) {
    dfx_hole_limits limits = {.sideways_rise = tanf(subject->floor_slope / 90 * QUARTER_TURN)};
    for (int i = 0; i < 3; i++) {
        limits.centre[i] = (float)(((double)subject->min[i] + subject->max[i]) / 2 - camera->position[i]);
        limits.top += fabsf(up[i]) * (subject->max[i] - subject->min[i]) / 2;
        limits.up[i] = up[i];
    }
    limits.floor = limits.top * (2 * (feet + DFX_STEP_HEIGHT) - 1);
    float axis[3];
    find_axis(camera, limits.centre, axis);
    const float drop = -dot(axis, up);
    const float run = length_across(axis, up);
    /* The floor stays under the line of sight to the feet, so that it never hides the subject. */
    const float drop_to_feet = drop + (camera->perspective ? limits.top / fmaxf(dot(limits.centre, axis), 1e-9f) : 0);
    limits.rise = fminf(limits.sideways_rise, 0.9f * fmaxf(drop_to_feet, 0) / fmaxf(run, 1e-6f));
    /* Upright, the front spares every wall behind the subject. From 45 degrees up it leans back, to take in the roof.
     */
    const float lean = fmaxf(2 * atan2f(drop, run) - QUARTER_TURN, 0);
    for (int i = 0; i < 3; i++) {
        limits.toward[i] = run > 1e-4f ? -(axis[i] + drop * up[i]) / run : 0;
        limits.front[i] = limits.toward[i] * cosf(lean) + up[i] * sinf(lean);
    }
    return limits;
}

void dfx_holes_begin(dfx_cutout_inputs *inputs, const dfx_view *view) {
    const dfx_camera *camera = &view->camera;
    const dfx_rect box = view->depth_viewport;
    const double half[2] = {(box.x1 - box.x0) / 2.0, (box.y1 - box.y0) / 2.0};
    const double scale = 1.0 / camera->encoding[0];
    const dfx_matrix clip_to_fragment = {{{half[0], 0, 0, 0},
                                          {0, half[1], 0, 0},
                                          {0, 0, scale, 0},
                                          {box.x0 + half[0], box.y0 + half[1], -camera->encoding[1] * scale, 1}}};
    dfx_matrix eye_to_world = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    *inputs = (dfx_cutout_inputs){.is_perspective = camera->perspective};
    for (int i = 0; i < 3; i++) {
        eye_to_world.m[3][i] = camera->position[i];
        inputs->eye[i] = (float)camera->position[i];
    }
    const dfx_matrix eye_to_clip = dfx_matrix_multiply(&camera->world_to_clip, &eye_to_world);
    const dfx_matrix to_fragment = dfx_matrix_multiply(&clip_to_fragment, &eye_to_clip);
    for (int i = 0; i < 16; i++) {
        inputs->to_fragment[i] = (float)to_fragment.m[i / 4][i % 4];
    }
    const double pixel_size =
        dfx_length((const double[]){camera->unproject[0], camera->unproject[1], camera->unproject[2]});
    inputs->slack = (float)(4 * FLT_EPSILON * dfx_length(camera->position) / pixel_size);
}

static void encode_color(const dfx_view *view, const float linear[4], float encoded[4]) {
    memcpy(encoded, linear, sizeof(float[4]));
    for (int i = 0; i < 3 && view->color_space == DFX_COLOR_SRGB; i++) {
        encoded[i] = linear[i] < 0.0031308f ? 12.92f * linear[i] : 1.055f * powf(linear[i], 1 / 2.4f) - 0.055f;
    }
}

/* Farther from its axis than this, a hole neither glows nor merges. */
static float reach_of(const dfx_hole_inputs *hole) {
    return hole->radius + hole->radius / DFX_MERGE_DIVISOR + hole->rim_width;
}

static void bound_on_screen(const dfx_view *view, dfx_hole_inputs *hole) {
    const dfx_camera *camera = &view->camera;
    const float reach = reach_of(hole);
    float min[3];
    float max[3];
    for (int i = 0; i < 3; i++) {
        /* The cone's section at the centre is a disc. */
        const double extent = reach * sqrt(fmax(1 - hole->axis[i] * hole->axis[i], 0));
        min[i] = (float)(camera->position[i] + hole->limits.centre[i] - extent);
        max[i] = (float)(camera->position[i] + hole->limits.centre[i] + extent);
    }
    const dfx_rect pixels = dfx_camera_project_box(camera, min, max);
    const dfx_rect box = view->depth_viewport;
    const float scale[2] = {(float)(box.x1 - box.x0) / (float)camera->width / 2,
                            (float)(box.y1 - box.y0) / (float)camera->height / 2};
    hole->middle[0] = (float)box.x0 + (float)(pixels.x0 + pixels.x1) * scale[0];
    hole->middle[1] = (float)box.y0 + (float)(pixels.y0 + pixels.y1) * scale[1];
    hole->reach[0] = (float)(pixels.x1 - pixels.x0) * scale[0];
    hole->reach[1] = (float)(pixels.y1 - pixels.y0) * scale[1];
}

void dfx_holes_add(dfx_cutout_inputs *inputs, const dfx_view *view, dfx_hole_limits limits, const dfx_cutout *subject,
                   float opening) {
    dfx_hole_inputs *hole = &inputs->holes[(int)inputs->count];
    const float eased = fmaxf(opening * opening * (3 - 2 * opening), 1e-6f);
    *hole = (dfx_hole_inputs){.limits = limits,
                              .radius = subject->radius * eased,
                              .edge = (float)subject->edge,
                              .edge_width = subject->edge_width * eased,
                              .rim_width = subject->rim_width * eased,
                              .noise_scale = 1 / subject->edge_width};
    find_axis(&view->camera, hole->limits.centre, hole->axis);
    encode_color(view, subject->rim_color, hole->rim_color);
    encode_color(view, subject->cap_color, hole->cap_color);
    bound_on_screen(view, hole);
    inputs->count++;
}

static bool may_cut(const dfx_hole_inputs *hole, bool is_perspective, const dfx_footing *footing) {
    const float *centre = hole->limits.centre;
    const float offset[3] = {footing->top[0] - centre[0], footing->top[1] - centre[1], footing->top[2] - centre[2]};
    const float bound = sqrtf(5) * footing->radius; /* from the middle of its top to the rim of its bottom */
    const float spread = is_perspective ? (dot(footing->top, hole->axis) + bound) / dot(centre, hole->axis) : 1;
    return dot(offset, hole->limits.up) > hole->limits.floor + 0.01f * hole->limits.top &&
           length_across(offset, hole->axis) - bound < reach_of(hole) * spread;
}

bool dfx_holes_keep_footing(dfx_cutout_inputs *inputs, dfx_hole_limits limits, const dfx_cutout *subject) {
    dfx_footing footing;
    float half[3];
    for (int i = 0; i < 3; i++) {
        footing.top[i] = limits.centre[i] + limits.floor * limits.up[i];
        half[i] = (subject->max[i] - subject->min[i]) / 2;
    }
    footing.radius = length_across(half, limits.up);
    for (int i = 0; i < (int)inputs->count; i++) {
        if (may_cut(&inputs->holes[i], inputs->is_perspective != 0, &footing)) {
            inputs->footings[(int)inputs->footing_count++] = footing;
            return true;
        }
    }
    return false;
}

/* The next four are those of depthfx/cutout_shape.glsl. */

static float beyond_limits(const dfx_hole_limits *limits, const float point[3]) {
    float offset[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = point[i] - limits->centre[i];
    }
    const float level = length_across(offset, limits->up);
    const float ahead = fmaxf(dot(offset, limits->toward), 0);
    const float sag = fminf(fmaxf(0.4f * ahead - 0.25f * limits->top, 0), 0.6f * limits->top);
    const float rise_ahead = fmaxf(limits->rise * ahead - sag, 0);
    const float rise = sqrtf(limits->sideways_rise * limits->sideways_rise * fmaxf(level * level - ahead * ahead, 0) +
                             rise_ahead * rise_ahead);
    return fmaxf(fminf(limits->floor + rise, limits->top) - dot(offset, limits->up), -dot(offset, limits->front));
}

static float beyond_radius(const dfx_hole_inputs *hole, bool is_perspective, const float point[3]) {
    float offset[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = point[i] - hole->limits.centre[i];
    }
    const float scale =
        is_perspective ? dot(hole->limits.centre, hole->axis) / fmaxf(dot(point, hole->axis), 1e-9f) : 1;
    return length_across(offset, hole->axis) * scale - hole->radius;
}

static float merge(float a, float b, float radius) {
    const float reach = radius / DFX_MERGE_DIVISOR;
    const float nearness = fmaxf(reach - fabsf(a - b), 0);
    return fminf(a, b) - nearness * nearness / (4 * reach);
}

static float inside_footing(const dfx_footing *footing, const float up[3], const float point[3]) {
    const float offset[3] = {point[0] - footing->top[0], point[1] - footing->top[1], point[2] - footing->top[2]};
    return footing->radius - fmaxf(length_across(offset, up), fabsf(dot(offset, up) + footing->radius));
}

bool dfx_holes_contain(const dfx_cutout_inputs *inputs, const float point[3]) {
    const float from_eye[3] = {point[0] - inputs->eye[0], point[1] - inputs->eye[1], point[2] - inputs->eye[2]};
    const dfx_hole_inputs *nearest = inputs->holes;
    float beyond = 1e30f;
    for (const dfx_hole_inputs *hole = inputs->holes; hole < inputs->holes + (int)inputs->count; hole++) {
        const float own = fmaxf(beyond_radius(hole, inputs->is_perspective != 0, from_eye),
                                DFX_LIMIT_STEEPNESS * beyond_limits(&hole->limits, from_eye));
        const float radius = fminf(hole->radius, nearest->radius);
        nearest = own < beyond ? hole : nearest;
        beyond = merge(beyond, own, radius);
    }
    for (int i = 0; i < (int)inputs->footing_count; i++) {
        beyond =
            fmaxf(beyond, DFX_LIMIT_STEEPNESS * inside_footing(&inputs->footings[i], nearest->limits.up, from_eye));
    }
    return isfinite(dot(from_eye, from_eye)) && beyond < -nearest->edge_width / 2;
}
