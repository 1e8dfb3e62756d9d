// The rows of an inner glow, in the atlas. What is buried counts as inside, so no glow runs along a held weapon.
#include "highlight/slot.glsl"

bvec4 are_outside(ivec2 own, ivec2 other) {
    uvec4 bits = uvec4(texelFetch(u_classes, other, 0).r) >> uvec4(0u, 8u, 16u, 24u);
    return equal(bits & (CLASS_SILHOUETTE | CLASS_COVERED), uvec4(0u));
}

#include "highlight/inside_rows.glsl"
