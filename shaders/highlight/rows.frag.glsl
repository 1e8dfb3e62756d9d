// For four rows at once, the signed distance along the row to the nearest silhouette pixel.
#include "highlight/bits.glsl"
#include "highlight/search.glsl"

uniform usampler2D u_words;
out ivec4 o_offsets;

// `distances` where the word has a bit, and far more than NO_OFFSET elsewhere.
ivec4 where_found(ivec4 distances, ivec4 bit) {
    return distances + ((bit >> 31) & 4096);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 columns = v_body.xz + SHIFT.x;
    ivec4 left = ivec4(NO_OFFSET);
    ivec4 right = ivec4(NO_OFFSET);
    int last = min(at.x + REACH, columns.y - 1) >> 5;
    for (int x = max(at.x - REACH, columns.x) >> 5; x <= last; x++) {
        uvec4 word = texelFetch(u_words, ivec2(x, at.y), 0);
        if (word == uvec4(0u)) {
            continue;
        }
        int here = at.x - x * 32;
        if (here >= 0) {
            ivec4 bit = highest_bit(word & (0xFFFFFFFFu >> max(31 - here, 0)));
            left = min(left, where_found(here - bit, bit));
        }
        if (here < 32) {
            ivec4 bit = lowest_bit(word & (0xFFFFFFFFu << max(here, 0)));
            right = min(right, where_found(bit - here, bit));
        }
    }
    ivec4 nearer = min(left, right);
    ivec4 offsets = nearer * (1 - 2 * ivec4(lessThan(left, right)));
    uint seeds = 0u;
    for (int row = 0; row < 4; row++) {
        seeds |= texelFetch(u_classes, ivec2(clamp(at.x + offsets[row], columns.x, columns.y - 1), at.y), 0).r &
                 0xFFu << (8 * row);
    }
    o_offsets = row_entries(offsets, seed_insets(seeds));
}
