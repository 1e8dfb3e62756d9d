// The drawn parts of a crowd's slots, side by side, two depths to a texel.
#include "ground/depths.glsl"

flat in ivec4 v_corners;
out vec4 o_bytes;

void main() {
    o_bytes = two_depths(v_corners.zw + (ivec2(gl_FragCoord.xy) - v_corners.xy) * ivec2(2, 1));
}
