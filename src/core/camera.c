#include "core/camera.h"

#include "core/arguments.h"

#include <math.h>

/* Negative for a range that is turned round. */
static float range_width(const dfx_camera_desc *desc) {
    return desc->depth_range[0] == 0 && desc->depth_range[1] == 0 ? 1 : desc->depth_range[1] - desc->depth_range[0];
}

static dfx_result check_desc(dfx_services *services, const dfx_camera_desc *desc) {
    DFX_TRY(dfx_check_finite(services, "view", desc->view, 16));
    DFX_TRY(dfx_check_finite(services, "projection", desc->projection, 16));
    DFX_TRY(dfx_check_enum(services, "depth_mode", desc->depth_mode, DFX_DEPTH_LOG, "dfx_depth_mode"));
    DFX_TRY(dfx_check_enum(services, "clip_depth", desc->clip_depth, DFX_CLIP_ZERO_TO_ONE, "dfx_clip_depth"));
    if (desc->depth_mode == DFX_DEPTH_LOG) {
        DFX_TRY(dfx_check_range(services, "log_depth_far", desc->log_depth_far, 1e-3, 1e30));
    }
    if (desc->depth_bits != 16 && desc->depth_bits != 24 && desc->depth_bits != 32) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "depth_bits is %u. Pass 16, 24 or 32.",
                        (unsigned)desc->depth_bits);
    }
    DFX_TRY(dfx_check_range(services, "depth_range", desc->depth_range[0], 0, 1));
    DFX_TRY(dfx_check_range(services, "depth_range", desc->depth_range[1], 0, 1));
    if (fabsf(range_width(desc)) < 1e-6f) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "depth_range is empty. Pass the two ends that the scene was drawn with, or zeros.");
    }
    const float *view = desc->view;
    if (fabsf(view[3]) + fabsf(view[7]) + fabsf(view[11]) > 1e-4f) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "view's last row is not 0, 0, 0, 1. Pass column-major matrices: transpose any stored by rows.");
    }
    return DFX_OK;
}

static bool is_perspective(const dfx_matrix *projection) {
    return projection->m[0][3] != 0 || projection->m[1][3] != 0 || projection->m[2][3] != 0;
}

/* The projection, with nearness in place of its depth. */
static dfx_matrix nearness_projection(const dfx_camera_desc *desc) {
    dfx_matrix projection = dfx_matrix_from_floats(desc->projection);
    const bool grows = (desc->depth_mode == DFX_DEPTH_REVERSED) == (range_width(desc) > 0);
    for (int column = 0; column < 4; column++) {
        double z = projection.m[column][2];
        double w = projection.m[column][3];
        double stored = desc->clip_depth == DFX_CLIP_ZERO_TO_ONE ? z : (z + w) / 2;
        if (desc->depth_mode == DFX_DEPTH_LOG) {
            projection.m[column][2] = column == 3 ? 1 : 0;
        } else {
            projection.m[column][2] = grows ? stored : w - stored;
        }
    }
    return projection;
}

static void set_encoding(dfx_camera *camera, const dfx_camera_desc *desc) {
    float step = desc->depth_bits == 16 ? 0x1p-16f : 0x1p-24f;
    /* A shader that writes its own depth is not subject to the range. */
    const float width = desc->depth_mode == DFX_DEPTH_LOG ? 1 : range_width(desc);
    const float start = desc->depth_mode == DFX_DEPTH_LOG ? 0 : desc->depth_range[0];
    const float sky = camera->reversed ? fminf(start, start + width) : fmaxf(start, start + width);
    /* Floats are finer than 24 bits only near zero, and a -1..1 clip range has already rounded that away. */
    if (desc->depth_bits == 32 && sky == 0 && width > 0 && desc->clip_depth == DFX_CLIP_ZERO_TO_ONE) {
        step = 0;
    }
    camera->encoding[0] = (camera->reversed ? 1.0f : -1.0f) / fabsf(width);
    camera->encoding[1] = -camera->encoding[0] * sky;
    camera->encoding[2] = desc->depth_mode == DFX_DEPTH_LOG ? log2f(1 + desc->log_depth_far) : 0;
    camera->encoding[3] = step / fabsf(width);
    camera->depth_scale = desc->clip_depth == DFX_CLIP_ZERO_TO_ONE ? width : width / 2;
    camera->depth_offset = start + (width - camera->depth_scale);
}

static void set_clip_planes(dfx_camera *camera, const dfx_camera_desc *desc) {
    const float *p = desc->projection;
    camera->nearest = 1;
    camera->farthest = 0;
    if (desc->depth_mode == DFX_DEPTH_LOG && p[11] != 0 && p[14] != 0) {
        /* Along the view's axis, the projection's own depth is affine in 1 / w. */
        const double low = desc->clip_depth == DFX_CLIP_ZERO_TO_ONE ? 0 : -1;
        const double ends[2] = {(low - (double)p[10] / p[11]) / p[14], (1 - (double)p[10] / p[11]) / p[14]};
        camera->nearest = (float)fmin(fmax(ends[0], ends[1]), 1e18);
        camera->farthest = (float)fmin(fmax(fmin(ends[0], ends[1]), 0), 1e18);
    }
}

/* `eye_to_clip` and `clip_to_eye` have nearness for depth. */
static void set_forward(dfx_camera *camera, const dfx_matrix *eye_to_clip, const dfx_matrix *clip_to_eye) {
    double axis[3];
    for (int i = 0; i < 3; i++) {
        axis[i] = camera->perspective ? eye_to_clip->m[i][3] : -clip_to_eye->m[2][i];
    }
    double length = sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    double near_depth = 0;
    for (int i = 0; i < 3; i++) {
        camera->forward[i] = (float)(axis[i] / length);
        near_depth += axis[i] / length * (clip_to_eye->m[2][i] + clip_to_eye->m[3][i]) / clip_to_eye->m[3][3];
    }
    camera->least_depth = camera->perspective ? 0 : (float)fmin(near_depth, 0);
}

/* A game's camera seldom rolls or looks steeply up. If it would have to with Y up, and need not with Z up, Z is up. */
static bool is_z_up(const dfx_camera *camera, const float view[16]) {
    float scale = sqrtf(view[0] * view[0] + view[4] * view[4] + view[8] * view[8]);
    bool suits_z = fabsf(view[8]) < 0.05f * scale && view[9] > 0.1f * scale;
    bool suits_y = fabsf(view[4]) < 0.05f * scale && view[5] >= 0 && camera->forward[1] < 0.7f;
    return suits_z && !suits_y;
}

static dfx_result set_unproject(dfx_services *services, dfx_camera *camera, const dfx_matrix *clip_to_eye) {
    const dfx_matrix pixel_to_clip = {
        {{2.0 / camera->width, 0, 0, 0}, {0, 2.0 / camera->height, 0, 0}, {0, 0, 1, 0}, {-1, -1, 0, 1}}};
    dfx_matrix unproject = dfx_matrix_multiply(clip_to_eye, &pixel_to_clip);
    for (int i = 0; i < 16; i++) {
        double value = unproject.m[i / 4][i % 4];
        if (!(fabs(value) < 1e18)) {
            return DFX_FAIL(
                services, DFX_ERROR_ARGUMENT,
                "view and projection are nearly singular. Pass the matrices that the scene was drawn with.");
        }
        camera->unproject[i] = (float)value;
    }
    return DFX_OK;
}

dfx_result dfx_camera_init(dfx_services *services, dfx_camera *camera, const dfx_camera_desc *desc) {
    DFX_TRY(check_desc(services, desc));
    dfx_matrix view = dfx_matrix_from_floats(desc->view);
    dfx_matrix projection = nearness_projection(desc);
    if (desc->depth_mode == DFX_DEPTH_LOG && !is_perspective(&projection)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "depth_mode is DFX_DEPTH_LOG, but projection is orthographic. Use DFX_DEPTH_STANDARD.");
    }
    dfx_matrix view_to_eye;
    dfx_matrix clip_to_view;
    if (!dfx_matrix_invert(&view, &view_to_eye)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "view is singular. Pass the scene's world-to-view matrix.");
    }
    if (!dfx_matrix_invert(&projection, &clip_to_view)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "projection is singular. Pass the scene's projection, with a near plane apart from the far "
                        "plane and, in perspective, beyond 0.");
    }
    /* 1 / w is the last row of the inverse, and must grow with nearness. */
    if (is_perspective(&projection) && clip_to_view.m[2][3] < 0) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "depth_mode disagrees with projection. Set it to %s.",
                        desc->depth_mode == DFX_DEPTH_REVERSED ? "DFX_DEPTH_STANDARD" : "DFX_DEPTH_REVERSED");
    }
    *camera = (dfx_camera){.world_to_clip = dfx_matrix_multiply(&projection, &view),
                           .width = desc->width,
                           .height = desc->height,
                           .perspective = is_perspective(&projection),
                           .reversed = desc->depth_mode == DFX_DEPTH_REVERSED};
    for (int i = 0; i < 3; i++) {
        camera->position[i] = view_to_eye.m[3][i];
        view_to_eye.m[3][i] = view.m[3][i] = view.m[i][3] = 0;
    }
    dfx_matrix eye_to_clip = dfx_matrix_multiply(&projection, &view);
    dfx_matrix clip_to_eye = dfx_matrix_multiply(&view_to_eye, &clip_to_view);
    DFX_TRY(set_unproject(services, camera, &clip_to_eye));
    set_encoding(camera, desc);
    set_clip_planes(camera, desc);
    set_forward(camera, &eye_to_clip, &clip_to_eye);
    camera->is_z_up = is_z_up(camera, desc->view);
    return DFX_OK;
}

typedef struct extent {
    double low[2], high[2];
} extent;

static void include_point(extent *covered, const double clip[2], double w) {
    for (int axis = 0; axis < 2; axis++) {
        double at = clip[axis] / w;
        covered->low[axis] = at < covered->low[axis] ? at : covered->low[axis];
        covered->high[axis] = at > covered->high[axis] ? at : covered->high[axis];
    }
}

static double to_pixels(double normalised, int32_t size) {
    return ((normalised < -3 ? -3 : normalised > 3 ? 3 : normalised) + 1) / 2 * size;
}

/* Corner i is at `max` along each axis whose bit it has. A crowd has thousands of boxes, so edges are added. */
static void to_clip_corners(const dfx_camera *camera, const float min[3], const float max[3], double corners[8][4]) {
    dfx_matrix_apply(&camera->world_to_clip, (const double[]){min[0], min[1], min[2], 1}, corners[0]);
    for (int axis = 0; axis < 3; axis++) {
        const double length = (double)max[axis] - min[axis];
        for (int i = 0; i < 1 << axis; i++) {
            for (int row = 0; row < 4; row++) {
                corners[i + (1 << axis)][row] = corners[i][row] + length * camera->world_to_clip.m[axis][row];
            }
        }
    }
}

bool dfx_camera_sees_whole_box(const dfx_camera *camera, const float min[3], const float max[3]) {
    double corners[8][4];
    to_clip_corners(camera, min, max, corners);
    for (int i = 0; i < 8; i++) {
        const double *c = corners[i];
        if (!(fabs(c[0]) < c[3] && fabs(c[1]) < c[3] && c[2] < camera->nearest * c[3] &&
              c[2] > camera->farthest * c[3])) {
            return false;
        }
    }
    return true;
}

dfx_rect dfx_camera_project_box(const dfx_camera *camera, const float min[3], const float max[3]) {
    /* Edges are cut just before the camera, not at the near plane, which depth clamping would switch off. */
    const double least_w = 1e-6;
    /* Along a longer edge, such as one to FLT_MAX, rounding loses the part that is in view. */
    const double longest_edge = 1e9;
    for (int axis = 0; axis < 3; axis++) {
        if ((double)max[axis] - min[axis] > longest_edge) {
            return (dfx_rect){0, 0, camera->width, camera->height};
        }
    }
    double corners[8][4];
    to_clip_corners(camera, min, max, corners);
    extent covered = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < 8; i++) {
        const double *a = corners[i];
        if (a[3] < least_w) {
            continue;
        }
        include_point(&covered, a, a[3]);
        for (int axis = 0; axis < 3; axis++) {
            const double *b = corners[i ^ (1 << axis)];
            if (b[3] < least_w) {
                double along = (a[3] - least_w) / (a[3] - b[3]);
                const double cut[2] = {a[0] + (b[0] - a[0]) * along, a[1] + (b[1] - a[1]) * along};
                include_point(&covered, cut, least_w);
            }
        }
    }
    /* Rounding outward leaves half a pixel beyond the last centre, for jitter and the GPU's own rounding. */
    dfx_rect pixels = {(int32_t)floor(to_pixels(covered.low[0], camera->width)),
                       (int32_t)floor(to_pixels(covered.low[1], camera->height)),
                       (int32_t)ceil(to_pixels(covered.high[0], camera->width)),
                       (int32_t)ceil(to_pixels(covered.high[1], camera->height))};
    return dfx_rect_intersect(pixels, (dfx_rect){0, 0, camera->width, camera->height});
}
