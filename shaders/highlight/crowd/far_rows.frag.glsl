// For wide lines: carries the entries of rows.frag.glsl further along, in long steps.
#include "highlight/crowd/keys.glsl"

uniform usampler2D u_entries;
out uvec4 o_entries;

uvec4 entries_at(ivec2 at, int offset) {
    uvec4 entries = texelFetch(u_entries, at, 0);
    uvec4 radii = entries & ((1u << RADIUS_BITS) - 1u);
    ivec4 offsets = entry_offsets(entries) + offset;
    ivec4 distances = abs(offsets);
    uvec4 falls_short = uvec4((ivec4(radii << OFFSET_BITS) - (distances << RADIUS_BITS) - 1) >> 31);
    uvec4 moved = ((entries | falls_short) & GLOW_ORDER << 18) | uvec4(2 * distances - (offsets >> 31)) << RADIUS_BITS;
    return moved | radii | uvec4(equal(entries, uvec4(NO_ENTRY))) * NO_ENTRY;
}

#include "highlight/crowd/spread.glsl"

void main() {
    o_entries = spread(SHARED_REACH / TAP_STEP * TAP_STEP, TAP_STEP);
}
