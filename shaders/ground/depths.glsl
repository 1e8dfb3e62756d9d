// Reads a capture as 16-bit depths, in which 65535 is nothing. OPTIONS is 1 for reversed depth.
#include "options.glsl"

uniform sampler2D u_depth;

uint depth_at(ivec2 texel) {
    float stored = texelFetch(u_depth, texel, 0).r;
    return uint((OPTIONS == 0 ? stored : 1.0 - stored) * 65535.0 + 0.5);
}

// Depth cannot be read back on OpenGL ES, so two numbers become one RGBA8 texel, low bytes first.
vec4 as_bytes(uint first, uint second) {
    return vec4(uvec4(first, first >> 8, second, second >> 8) & 255u) / 255.0;
}

vec4 two_depths(ivec2 left) {
    return as_bytes(depth_at(left), depth_at(left + ivec2(1, 0)));
}
