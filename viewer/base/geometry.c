#include "base/geometry.h"

bool bounds_empty(bounds box) {
    return box.min.x > box.max.x;
}

bounds bounds_around(vec3s center, vec3s reach) {
    return (bounds){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
}

bounds bounds_union(bounds a, bounds b) {
    return (bounds){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

bounds bounds_transformed(bounds box, mat4s transform) {
    if (bounds_empty(box)) {
        return box;
    }
    vec3s corners[2] = {box.min, box.max}, moved[2];
    glms_aabb_transform(corners, transform, moved);
    return (bounds){moved[0], moved[1]};
}

vec3s bounds_size(bounds box) {
    return glms_vec3_sub(box.max, box.min);
}

mat4s rotation_matrix(vec3s degrees) {
    return glms_euler_zyx(glms_vec3_scale(degrees, GLM_PIf / 180));
}

mat4s placement(vec3s position, vec3s degrees, vec3s scale) {
    return glms_mat4_mul(glms_translate_make(position), glms_scale(rotation_matrix(degrees), scale));
}
