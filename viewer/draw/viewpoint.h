/* The matrices that a pass draws with. */
#ifndef VIEWER_VIEWPOINT_H
#define VIEWER_VIEWPOINT_H

#include "scene/scene.h"

typedef enum depth_storage { DEPTH_STANDARD, DEPTH_REVERSED, DEPTH_INFINITE, DEPTH_LOG } depth_storage;

/* Positions are taken relative to `eye` before anything else, which keeps them exact far from the origin. */
typedef struct viewpoint {
    vec3s eye;
    mat4s view; /* of positions relative to the eye */
    mat4s projection;
    float log_depth_far; /* not 0: depth is logarithmic */
    bool reversed;
    bool zero_to_one; /* clip depth */
} viewpoint;

/* An orthographic camera has no infinite or logarithmic depth, and gets standard depth for them. */
viewpoint viewpoint_of_camera(const scene_camera *camera, float aspect, depth_storage depth, bool zero_to_one);

/* World to view. */
mat4s viewpoint_world_view(const viewpoint *from);

#endif
