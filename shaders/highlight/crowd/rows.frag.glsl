// Looks along each row for seeds, as far as the widest line reaches or the next pass steps.
#include "highlight/crowd/keys.glsl"

uniform usampler2D u_seeds;
out uvec4 o_entries;

uvec4 entries_at(ivec2 at, int offset) {
    uvec4 seeds = texelFetch(u_seeds, at, 0);
    uvec4 radii = seeds & 0xFFFu;
    uint signed_distance = uint(2 * abs(offset) + int(offset < 0)) << RADIUS_BITS;
    uvec4 entries = (seeds & GLOW_ORDER << 18) | signed_distance | radii >> (12 - RADIUS_BITS);
    uvec4 falls_short = uvec4((ivec4(radii) - abs(offset) * (4096 >> OFFSET_BITS) - 1) >> 31);
    return entries | (falls_short & GLOW_ORDER << 18) | uvec4((ivec4(radii) - 1) >> 31);
}

#include "highlight/crowd/spread.glsl"

void main() {
    o_entries = spread(TAP_STEP > 1 ? TAP_STEP : SHARED_REACH, 1);
}
