// For four rows at once, the signed distance along the row to the nearest silhouette pixel.
#include "highlight/search.glsl"

uniform usampler2D u_words;
out ivec4 o_offsets;

// GLSL 3.30 has no findMSB, but a float's exponent is one. For a word of zero this gives -127.
ivec4 highest_bit(uvec4 word) {
    // Without the bit below it, the highest cannot round up.
    return (floatBitsToInt(vec4(word & ~(word >> 1))) >> 23) - 127;
}

ivec4 lowest_bit(uvec4 word) {
    return (floatBitsToInt(vec4(word & (~word + 1u))) >> 23) - 127;
}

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
    o_offsets = nearer * (1 - 2 * ivec4(lessThan(left, right)));
}
