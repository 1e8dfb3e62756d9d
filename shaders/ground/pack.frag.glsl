// An atlas of captures, two depths to a texel.
#include "ground/depths.glsl"

out vec4 o_bytes;

void main() {
    o_bytes = two_depths(ivec2(gl_FragCoord.xy) * ivec2(2, 1));
}
