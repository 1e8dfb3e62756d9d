// Copies the debug view's panels to the target.
#include "depthfx/color.glsl"
#include "highlight/constants.glsl"

uniform sampler2D u_debug;
out vec4 o_color;

void main() {
    vec3 color = texelFetch(u_debug, ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER, 0).rgb;
    o_color = vec4(SRGB_TARGET ? color : dfx_srgb_to_linear(color), 1.0);
}
