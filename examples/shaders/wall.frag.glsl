// The game's ordinary material, for what may be cut. The text of depthfx/cutout.glsl goes before it.
#include "light.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec3 v_color;
out vec4 o_color;

void main() {
    o_color = vec4(to_display(light(v_color, normalize(v_normal))), 1.0);
    o_color = dfx_cut_solid(o_color, v_position); // the one new line
}
