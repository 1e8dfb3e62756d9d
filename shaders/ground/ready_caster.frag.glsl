// The ready ground in a shadow map.
#include "ground/clip_planes.glsl"

in vec4 v_raised;
in vec3 v_slope_and_cover;
#ifndef VULKAN
out vec4 o_color; // WebGL refuses a draw that leaves a target's colour unwritten
#endif

void main() {
    if (v_slope_and_cover.z < 0.999 || is_clipped(v_raised.xyz)) {
        discard;
    }
#ifndef VULKAN
    o_color = vec4(vec3(gl_FragCoord.z), 1.0);
#endif
}
