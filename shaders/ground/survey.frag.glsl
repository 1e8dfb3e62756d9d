// A texel for each block of a crowd's slots: in four bits each, the first and last column and the first and last row in
// which anything was drawn; then the mean of its depths, weighted unevenly so that a tilt or a shift changes it.
#include "ground/depths.glsl"

const int BLOCK = 16; // all that four bits count

flat in ivec4 v_corners;
out vec4 o_bytes;

void main() {
    ivec2 corner = v_corners.zw + (ivec2(gl_FragCoord.xy) - v_corners.xy) * BLOCK;
    ivec2 first = ivec2(BLOCK - 1);
    ivec2 last = ivec2(0);
    uvec2 sum = uvec2(0u);
    for (int y = 0; y < BLOCK; y++) {
        for (int x = 0; x < BLOCK; x++) {
            uint depth = depth_at(corner + ivec2(x, y));
            first = depth < 65535u ? min(first, ivec2(x, y)) : first;
            last = depth < 65535u ? max(last, ivec2(x, y)) : last;
            uint weight = uint(BLOCK + 2 * x + 3 * y);
            sum += uvec2(depth * weight, weight);
        }
    }
    o_bytes = as_bytes(uint(first.x | last.x << 4 | first.y << 8 | last.y << 12), sum.x / sum.y);
}
