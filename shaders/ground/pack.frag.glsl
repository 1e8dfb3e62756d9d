// Depth cannot be read back on OpenGL ES, so each two depths become one RGBA8 texel: 16 bits, low byte first.
// OPTIONS is 1 for reversed depth.
#include "options.glsl"

uniform sampler2D u_depth;
out vec4 o_bytes;

void main() {
    ivec2 left = ivec2(gl_FragCoord.xy) * ivec2(2, 1);
    vec2 depths = vec2(texelFetch(u_depth, left, 0).r, texelFetch(u_depth, left + ivec2(1, 0), 0).r);
    depths = OPTIONS == 0 ? depths : 1.0 - depths;
    uvec2 steps = uvec2(depths * 65535.0 + 0.5);
    o_bytes = vec4(steps.xxyy >> uvec4(0u, 8u, 0u, 8u) & 255u) / 255.0;
}
