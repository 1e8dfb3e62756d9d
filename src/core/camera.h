/* The game's camera and depth convention, reduced to what shaders/include/depthfx/depth.glsl needs. */
#ifndef DFX_CORE_CAMERA_H
#define DFX_CORE_CAMERA_H

#include "core/matrix.h"
#include "core/rect.h"
#include "core/services.h"

typedef struct dfx_camera_desc {
    const float *view;
    const float *projection;
    int32_t width, height; /* of the viewport */
    uint32_t depth_mode;
    uint32_t clip_depth;
    float log_depth_far;
    uint32_t depth_bits;
    float depth_range[2]; /* as glDepthRange takes it; both 0: 0 to 1 */
} dfx_camera_desc;

typedef struct dfx_camera {
    dfx_matrix world_to_clip;
    int32_t width, height;
    bool perspective, reversed;
    bool is_z_up;        /* a guess at the world; otherwise Y is */
    double position[3];  /* the origin of eye space, in the world */
    float forward[3];    /* view depth is the dot product of this and a position in eye space */
    float least_depth;   /* the view depth at which a centre ray starts: 0, or negative for some orthographic cameras */
    float unproject[16]; /* takes pixels counted from the viewport's corner, with centres at halves */
    float encoding[4];
    float depth_scale, depth_offset; /* from the game's clip z / w to stored depth, unless that is logarithmic */
    float nearest, farthest;         /* the nearness of the near and the far plane */
} dfx_camera;

dfx_result dfx_camera_init(dfx_services *services, dfx_camera *camera, const dfx_camera_desc *desc);

/* The pixels of the viewport that a world-space box may cover; empty when it is off screen. */
dfx_rect dfx_camera_project_box(const dfx_camera *camera, const float min[3], const float max[3]);

/* Is all of the box inside the clip volume? */
bool dfx_camera_sees_whole_box(const dfx_camera *camera, const float min[3], const float max[3]);

#endif
