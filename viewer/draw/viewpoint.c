#include "draw/viewpoint.h"

viewpoint viewpoint_of_camera(const scene_camera *camera, float aspect, depth_storage depth, bool zero_to_one) {
    const bool orthographic = camera->ortho_height > 0;
    viewpoint made = {.eye = camera->position,
                      .view = glms_look(VEC3(0, 0, 0), glms_vec3_sub(camera->target, camera->position), camera->up),
                      .log_depth_far = depth == DEPTH_LOG && !orthographic ? camera->far : 0,
                      .reversed = depth == DEPTH_REVERSED,
                      .zero_to_one = zero_to_one};
    const double low = zero_to_one ? 0 : -1, near = camera->near, far = camera->far;
    const double at_near = made.reversed ? 1 : low, at_far = made.reversed ? low : 1;
    mat4s *projection = &made.projection;
    projection->m11 = orthographic ? 2 / camera->ortho_height : 1 / tanf(glm_rad(camera->fov) / 2);
    projection->m00 = projection->m11 / aspect;
    if (orthographic) {
        const double slope = (at_far - at_near) / (far - near);
        projection->m22 = (float)-slope;
        projection->m32 = (float)(at_near - slope * near);
        projection->m33 = 1;
    } else {
        /* Depth is affine in 1 / distance. */
        const double inverse_far = depth == DEPTH_INFINITE ? 0 : 1 / far;
        const double slope = (at_near - at_far) / (1 / near - inverse_far);
        projection->m22 = (float)(slope * inverse_far - at_far);
        projection->m32 = (float)slope;
        projection->m23 = -1;
    }
    return made;
}

mat4s viewpoint_world_view(const viewpoint *from) {
    return glms_translate(from->view, glms_vec3_negate(from->eye));
}
