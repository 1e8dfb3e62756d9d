// A plain surface, into the G-buffer.
#include "surface_outputs.glsl"

in vec3 v_normal;
in vec3 v_color;

void main() {
    o_albedo = vec4(v_color, 1.0);
    o_normal = vec4(normalize(v_normal), 0.9);
    o_glow = vec4(0.0, 0.0, 0.0, 1.0);
}
