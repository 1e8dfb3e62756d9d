// Copies the debug view's panels to the bottom of the picture.
#include "depthfx/color.glsl"
#include "highlight/constants.glsl"

uniform sampler2D u_debug;
out vec4 o_color;

void main() {
    ivec2 corner = VIEWPORT_CORNER + ivec2(0, TOP_FIRST ? VIEWPORT_SIZE.y - textureSize(u_debug, 0).y : 0);
    vec3 color = texelFetch(u_debug, ivec2(gl_FragCoord.xy) - corner, 0).rgb;
    o_color = vec4(SRGB_TARGET ? color : dfx_srgb_to_linear(color), 1.0);
}
