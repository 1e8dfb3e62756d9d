/* The uniforms of overlap's shaders, as plain vectors that any back end can upload. */
#ifndef DFX_OVERLAP_INPUTS_H
#define DFX_OVERLAP_INPUTS_H

#include "core/camera.h"
#include "overlap/volumes.h"

enum { DFX_OVERLAP_PERIOD_CELLS = 400 }; /* after which every pattern repeats, along each axis */

/* Each dfx_curve as the factors of a cubic in 1 - t, from the linear one up. */
#define DFX_CURVE_TERMS                                                                                                \
    {                                                                                                                  \
        [DFX_CURVE_LINEAR] = {1, 0, 0}, [DFX_CURVE_SMOOTH] = {0, 3, -2}, [DFX_CURVE_NARROW] = {0, 1, 0},               \
        [DFX_CURVE_WIDE] = {2, -1, 0}, [DFX_CURVE_STEP] = {                                                            \
            1e9f,                                                                                                      \
            0,                                                                                                         \
            0                                                                                                          \
        }                                                                                                              \
    }

/* dfx_overlap_inputs of shaders/include/depthfx/overlap.glsl. All zero: off. Positions are from the camera, on the
 * looks' axes, where Y is up. Pixels count from the target's corner. A name with `per` is the inverse of a length. */
typedef struct dfx_overlap_inputs {
    float unproject[16];
    float encoding[4];
    float color[4];
    float per_distance, per_clarity, look, offset_depth;
    float curve[3], time;
    float measure[4];       /* it counts this much of a ray of length 1: the dot product, plus the last */
    float eye[3], per_cell; /* the camera's place in the pattern */
    float shallow_color[4];
    float base_color[4];
    float first_pixel[2], last_pixel[2]; /* their centres */
    /* A pixel's ray runs along x * line[0] + y * line[1] + line[2]. The first two end in last_pixel - first_pixel. */
    float line[3][4];
    float axes[3][4];    /* the looks', in the world */
    float project[3][4]; /* the first columns of unproject's inverse, which turn planes to normals */
    /* The distance inside each clip plane, in clip_fades, is (nearness * slope + offset) / w. */
    float fade_slopes[2], fade_offsets[2];
    float dry_count, volume_count, nearest, w_error;
    /* Scales, then offsets: from pixels to 0..1 between the first and the last, and from there to the snapshot. */
    float to_viewport[4], to_texture[4];
    dfx_volume_inputs volumes[DFX_MAX_VOLUMES]; /* the dry ones first */
} dfx_overlap_inputs;

/* `overlap` has been through dfx_overlap_read. */
void dfx_overlap_inputs_fill(dfx_overlap_inputs *inputs, const dfx_overlap *overlap, const dfx_camera *camera,
                             dfx_rect viewport, const int32_t snapshot_size[2], bool offset_depth);

#endif
