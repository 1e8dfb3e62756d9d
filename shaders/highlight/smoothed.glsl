// A pixel's byte after the edges pass: its class, then these, then DEEP_INSET less its inset in the high four bits.
// Inside the silhouette CLASS_COVERED now says that a line may reach into the pixel.
#include "highlight/slot.glsl"

const uint EDGE_OF_FILL = 8u; // the inset is from the edge of the filled part, which is not the silhouette's inner side

// Of a pixel in the body.
uint byte_at(ivec2 pixel) {
    ivec2 at = pixel + SHIFT;
    return texelFetch(u_classes, ivec2(at.x, at.y >> 2), 0).r >> (8 * (at.y & 3)) & 0xFFu;
}

uint inset_of(uint bits) {
    return 15u - (bits >> 4);
}

// Of each of a texel's four rows, as a seed of the line.
uvec4 seed_insets(uint texel) {
    uvec4 bits = uvec4(texel) >> uvec4(0u, 8u, 16u, 24u);
    return 15u - (bits >> 4 & 15u) * (~bits >> 3 & 1u);
}
