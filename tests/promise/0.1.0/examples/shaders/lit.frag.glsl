// The game's ordinary material.
#include "light.glsl"

in vec3 v_normal;
in vec3 v_color;
out vec4 o_color;

void main() {
    o_color = vec4(to_display(light(v_color, normalize(v_normal))), 1.0);
}
