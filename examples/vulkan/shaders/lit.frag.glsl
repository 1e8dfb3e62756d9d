// The game's ordinary material.
#include "light.glsl"

layout(location = 0) in vec3 v_normal;
layout(location = 1) in vec3 v_color;
layout(location = 0) out vec4 o_color;

void main() {
    o_color = vec4(light(v_color, normalize(v_normal)), 1.0);
}
