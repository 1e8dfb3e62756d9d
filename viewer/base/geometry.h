/* cglm's vectors and matrices, passed by value, and boxes. */
#ifndef VIEWER_GEOMETRY_H
#define VIEWER_GEOMETRY_H

#define CGLM_ALL_UNALIGNED
#include <cglm/struct.h>
#include <stdint.h>

#define VEC3(x, y, z) ((vec3s){{x, y, z}})
#define UPRIGHT VEC3(0, 0, 0) /* as a rotation */

typedef struct bounds {
    vec3s min, max;
} bounds;

#define NO_BOUNDS ((bounds){{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}})

bool bounds_empty(bounds box);
bounds bounds_around(vec3s center, vec3s reach);
bounds bounds_union(bounds a, bounds b);
bounds bounds_transformed(bounds box, mat4s transform);
vec3s bounds_size(bounds box);

/* Degrees about the world's X, then Y, then Z. */
mat4s rotation_matrix(vec3s degrees);

/* Scales, rotates as above, then moves. */
mat4s placement(vec3s position, vec3s degrees, vec3s scale);

#endif
