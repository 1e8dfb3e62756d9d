// The game's water, with foam.
#define DFX_OVERLAP_SET 1
#include "depthfx/overlap.glsl"
#include "light.glsl"

layout(location = 0) in vec3 v_normal;
layout(location = 1) in vec3 v_color;
layout(location = 0) out vec4 o_color;

void main() {
    vec3 normal = normalize(v_normal);
    vec4 color = dfx_overlap(vec4(v_color, 0.95));
    o_color = dfx_overlap_shine(vec4(light(color.rgb, normal), color.a), normal, TO_SUN, SUN, SKY);
}
