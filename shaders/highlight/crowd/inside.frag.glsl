// The rows of an inner glow, in the shared image.
#include "highlight/crowd/keys.glsl"

uniform usampler2D u_keys;

bvec4 are_outside(ivec2 own, ivec2 other) {
    return lie_behind(texelFetch(u_keys, other, 0), texelFetch(u_keys, own, 0));
}

#include "highlight/inside_rows.glsl"
