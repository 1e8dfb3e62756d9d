// GLSL 3.30 has no findMSB or findLSB, but a float's exponent is one. For a word of zero these give -127.

// Of a word under 2^24, which a float holds exactly.
int exponent_of(uint word) {
    return (floatBitsToInt(float(word)) >> 23) - 127;
}

ivec4 highest_bit(uvec4 word) {
    // Without the bit below it, the highest cannot round up.
    return (floatBitsToInt(vec4(word & ~(word >> 1))) >> 23) - 127;
}

ivec4 lowest_bit(uvec4 word) {
    return (floatBitsToInt(vec4(word & (0u - word))) >> 23) - 127;
}
