// The game's water. The text of depthfx/overlap.glsl goes before it.
#include "light.glsl"

in vec3 v_normal;
in vec3 v_color;
out vec4 o_color;

void main() {
    vec4 color = vec4(v_color, 0.95);
    color = dfx_overlap(color); // the one new line
    o_color = vec4(to_display(light(color.rgb, normalize(v_normal))), color.a);
}
