// Every mesh of the scene.
#include "place.glsl"

layout(location = 3) in vec3 a_normal;
layout(location = 4) in vec4 a_color; // alpha: how much of u_color it takes

layout(location = 0) out vec3 v_normal;
layout(location = 1) out vec3 v_color;

void main() {
    v_normal = mat3(place()) * a_normal;
    v_color = a_color.rgb * mix(vec3(1.0), u_color.rgb, a_color.a);
}
