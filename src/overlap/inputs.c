#include "overlap/inputs.h"

#include <math.h>
#include <string.h>

static float bounded(double value) {
    return (float)fmax(-1e30, fmin(1e30, value));
}

static double along(const float axis[3], const double vector[3]) {
    return axis[0] * vector[0] + axis[1] * vector[1] + axis[2] * vector[2];
}

/* X is the world's, or its Z if X is too near to `up`, leant until it is level. */
static void set_axes(float axes[3][4], const float up[3]) {
    const int nearest = fabsf(up[0]) < 0.9f ? 0 : 2;
    for (int i = 0; i < 3; i++) {
        axes[0][i] = (i == nearest ? 1.0f : 0.0f) - up[i] * up[nearest];
        axes[1][i] = up[i];
    }
    dfx_normalize(axes[0]);
    for (int i = 0; i < 3; i++) {
        axes[2][i] = axes[0][(i + 1) % 3] * up[(i + 2) % 3] - axes[0][(i + 2) % 3] * up[(i + 1) % 3];
    }
}

static dfx_matrix upright_unproject(const dfx_overlap_inputs *inputs, const dfx_camera *camera, dfx_rect viewport) {
    dfx_matrix turn = {.m[3][3] = 1};
    for (int i = 0; i < 9; i++) {
        turn.m[i / 3][i % 3] = inputs->axes[i % 3][i / 3];
    }
    const dfx_matrix shift = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {-viewport.x0, -viewport.y0, 0, 1}}};
    const dfx_matrix unproject = dfx_matrix_from_floats(camera->unproject);
    const dfx_matrix shifted = dfx_matrix_multiply(&unproject, &shift);
    return dfx_matrix_multiply(&turn, &shifted);
}

/* Two points of one pixel's ray are (p + n * c) / w for two nearnesses n, where p is affine in the pixel and c is the
 * third column of unproject. They lie (p * c.w - c * p.w) * (n1 - n2) / (w1 * w2) apart, and that first factor is
 * affine in the pixel too. */
static void set_line(dfx_overlap_inputs *inputs, const dfx_matrix *unproject) {
    const double *c = unproject->m[2];
    for (int term = 0; term < 3; term++) {
        const double *p = unproject->m[term < 2 ? term : 3];
        for (int i = 0; i < 3; i++) {
            inputs->line[term][i] = bounded(p[i] * c[3] - c[i] * p[3]);
        }
    }
}

static void set_fades(dfx_overlap_inputs *inputs, const dfx_camera *camera, const dfx_matrix *project, double fade) {
    for (int plane = 0; plane < 2; plane++) {
        const double nearness = plane ? camera->farthest : camera->nearest;
        double normal[3];
        for (int i = 0; i < 3; i++) {
            normal[i] = project->m[i][2] - nearness * project->m[i][3];
        }
        /* An infinite far plane has no normal. */
        const double unit = dfx_length(normal) * fade;
        const double slope = unit > 1e-18 ? (plane ? 1 : -1) / unit : 0;
        inputs->fade_slopes[plane] = (float)slope;
        inputs->fade_offsets[plane] = slope != 0 ? bounded(-slope * nearness) : 1e18f;
    }
}

static void set_camera(dfx_overlap_inputs *inputs, const dfx_camera *camera, dfx_rect viewport, float clip_fade) {
    const dfx_matrix unproject = upright_unproject(inputs, camera, viewport);
    dfx_matrix project = {0};
    dfx_matrix_invert(&unproject, &project);
    for (int i = 0; i < 16; i++) {
        inputs->unproject[i] = bounded(unproject.m[i / 4][i % 4]);
    }
    for (int i = 0; i < 12; i++) {
        inputs->project[i / 4][i % 4] = bounded(project.m[i / 4][i % 4]);
    }
    memcpy(inputs->encoding, camera->encoding, sizeof inputs->encoding);
    inputs->nearest = camera->nearest;
    inputs->w_error = bounded(1e-6 * fabs(unproject.m[2][3]));
    set_line(inputs, &unproject);
    set_fades(inputs, camera, &project, clip_fade);
}

/* Patterns repeat, so the camera's place and the time are brought near zero, where floats are fine. */
static void set_pattern(dfx_overlap_inputs *inputs, const dfx_overlap *overlap, const dfx_camera *camera) {
    inputs->per_cell = 1 / overlap->pattern_size;
    for (int i = 0; i < 3; i++) {
        inputs->eye[i] =
            (float)remainder(along(inputs->axes[i], camera->position) * inputs->per_cell, DFX_OVERLAP_PERIOD_CELLS);
    }
    inputs->time = remainderf(overlap->time, DFX_OVERLAP_PERIOD);
}

static void set_gap(dfx_overlap_inputs *inputs, const dfx_overlap *overlap, const dfx_camera *camera) {
    static const float curves[][3] = DFX_CURVE_TERMS;
    const double forward[3] = {camera->forward[0], camera->forward[1], camera->forward[2]};
    memcpy(inputs->curve, curves[overlap->curve], sizeof inputs->curve);
    for (int i = 0; overlap->measure == DFX_MEASURE_VIEW && i < 3; i++) {
        inputs->measure[i] = (float)along(inputs->axes[i], forward);
    }
    inputs->measure[1] += overlap->measure == DFX_MEASURE_VERTICAL ? 1.0f : 0.0f;
    inputs->measure[3] = overlap->measure == DFX_MEASURE_RAY;
}

static void set_volumes(dfx_overlap_inputs *inputs, const dfx_overlap *overlap, const dfx_camera *camera) {
    dfx_matrix to_world = {.m[3] = {camera->position[0], camera->position[1], camera->position[2], 1}};
    for (int i = 0; i < 9; i++) {
        to_world.m[i / 3][i % 3] = inputs->axes[i / 3][i % 3];
    }
    const int dry = dfx_volumes_fill(inputs->volumes, overlap, DFX_VOLUME_DRY, &to_world);
    inputs->dry_count = (float)dry;
    inputs->volume_count = (float)(dry + dfx_volumes_fill(inputs->volumes + dry, overlap, DFX_VOLUME_WATER, &to_world));
}

void dfx_overlap_inputs_fill(dfx_overlap_inputs *inputs, const dfx_overlap *overlap, const dfx_camera *camera,
                             dfx_rect viewport, const int32_t snapshot_size[2], bool offset_depth) {
    *inputs = (dfx_overlap_inputs){.per_distance = overlap->flags & DFX_OVERLAP_OFF ? 0 : 1 / overlap->distance,
                                   .per_clarity = 1 / overlap->clarity,
                                   .look = (float)overlap->look,
                                   .offset_depth = offset_depth ? 1.0f : 0.0f,
                                   .first_pixel = {(float)viewport.x0 + 0.5f, (float)viewport.y0 + 0.5f},
                                   .last_pixel = {(float)viewport.x1 - 0.5f, (float)viewport.y1 - 0.5f}};
    memcpy(inputs->color, overlap->color, sizeof inputs->color);
    memcpy(inputs->shallow_color, overlap->shallow_color, sizeof inputs->shallow_color);
    memcpy(inputs->base_color, overlap->base_color, sizeof inputs->base_color);
    for (int i = 0; i < 2; i++) {
        const float size = inputs->last_pixel[i] - inputs->first_pixel[i];
        const float per_texel = 1 / (float)dfx_max(snapshot_size[i], 1);
        inputs->line[i][3] = size;
        inputs->to_viewport[i] = 1 / fmaxf(size, 1);
        inputs->to_viewport[2 + i] = -inputs->first_pixel[i] * inputs->to_viewport[i];
        inputs->to_texture[i] = size * per_texel;
        inputs->to_texture[2 + i] = inputs->first_pixel[i] * per_texel;
    }
    set_axes(inputs->axes, overlap->up);
    set_camera(inputs, camera, viewport, overlap->clip_fade);
    set_pattern(inputs, overlap, camera);
    set_gap(inputs, overlap, camera);
    set_volumes(inputs, overlap, camera);
}
