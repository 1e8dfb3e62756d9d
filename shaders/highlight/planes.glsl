// Spare bits of a texel of classes repeat it as two planes, with a bit for each row: from bit 4 the silhouette, and
// from bit 20 its hidden part. The edges pass can then join a column's texels by shifts alone.
const uint PLANES = 0x00F000F0u;

uint with_planes(uint texel) {
    uint both = (texel & EACH_BYTE) | (texel & texel >> 1 & EACH_BYTE) << 4;
    both = both * 0x01020408u >> 24;
    return texel | (both << 4 & 0xF0u) | (both << 16 & 0xF00000u);
}
