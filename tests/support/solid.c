#include "support/solid.h"

void solid_matrix(const solid *shape, mat4 matrix) {
    solid copy = *shape;
    copy.size[2] = copy.size[2] ? copy.size[2] : 1e-3f;
    glm_translate_make(matrix, copy.position);
    glm_rotate_z(matrix, glm_rad(copy.rotation[2]), matrix);
    glm_rotate_y(matrix, glm_rad(copy.rotation[1]), matrix);
    glm_rotate_x(matrix, glm_rad(copy.rotation[0]), matrix);
    glm_scale(matrix, copy.size);
}

void solid_bound(const solid *shape, dfx_subject *subject) {
    float reach = shape->bend ? 0.75f : 0.5f;
    float copies = shape->instances ? 4 : 0;
    vec3 box[2] = {{-reach, -reach, -0.5f}, {reach + copies, reach + copies, 0.5f}};
    mat4 matrix;
    solid_matrix(shape, matrix);
    glm_aabb_transform(box, matrix, box);
    if (!glm_vec3_eqv(subject->min, subject->max)) {
        glm_vec3_minv(subject->min, box[0], box[0]);
        glm_vec3_maxv(subject->max, box[1], box[1]);
    }
    glm_vec3_copy(box[0], subject->min);
    glm_vec3_copy(box[1], subject->max);
}

/* Into the space where the shape is one unit wide. The columns of its matrix are at right angles. */
static ray to_shape(const solid *shape, ray line) {
    mat4 matrix;
    solid_matrix(shape, matrix);
    ray local = {0};
    for (int axis = 0; axis < 3; axis++) {
        double squared = glm_vec3_norm2(matrix[axis]);
        for (int i = 0; i < 3; i++) {
            local.origin[axis] += (line.origin[i] - matrix[3][i]) * matrix[axis][i] / squared;
            local.direction[axis] += line.direction[i] * matrix[axis][i] / squared;
        }
    }
    return local;
}

static double meet_box(ray line) {
    double enter = 0;
    double leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        double a = (-0.5 - line.origin[i]) / line.direction[i];
        double b = (0.5 - line.origin[i]) / line.direction[i];
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return enter > leave ? INFINITY : enter > 0 ? enter : leave;
}

static double meet_ball(ray line) {
    double a = 0;
    double b = 0;
    double c = -0.25;
    for (int i = 0; i < 3; i++) {
        a += line.direction[i] * line.direction[i];
        b += line.direction[i] * line.origin[i];
        c += line.origin[i] * line.origin[i];
    }
    return b * b < a * c ? INFINITY : (-b - sqrt(b * b - a * c)) / a;
}

static double meet_flat(ray line, bool round) {
    double depth = -line.origin[2] / line.direction[2];
    double x = line.origin[0] + depth * line.direction[0];
    double y = line.origin[1] + depth * line.direction[1];
    return (round ? hypot(x, y) : fmax(fabs(x), fabs(y))) <= 0.5 ? depth : INFINITY;
}

double solid_cast(const solid *shapes, int count, ray line) {
    double nearest = INFINITY;
    for (int i = 0; i < count; i++) {
        ray local = to_shape(&shapes[i], line);
        solid_kind kind = shapes[i].kind;
        double depth = kind == SOLID_BOX     ? meet_box(local)
                       : kind == SOLID_BALL  ? meet_ball(local)
                       : kind == SOLID_TORUS ? INFINITY
                                             : meet_flat(local, kind == SOLID_DISC);
        nearest = depth > 0 ? fmin(nearest, depth) : nearest;
    }
    return nearest;
}
