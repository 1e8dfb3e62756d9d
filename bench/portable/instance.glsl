// A rigid mesh with a matrix for each instance.
#include "constants.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_color;
layout(location = 4) in mat4 a_to_clip;

OUTPUT vec3 v_color;

void place_vertex() {
    v_color = a_color * 0.5;
    gl_Position = a_to_clip * vec4(a_position, 1.0);
}
