// For one row of a subject's tile: its pixels, and those that something hides which the hole would cut, in 255ths; and
// how far down its box the lowest of them is. src/cutout/probe.c describes the inputs.
#include "cutout/sizes.glsl"
#include "depthfx/cutout_shape.glsl"
#include "depthfx/depth.glsl"

uniform vec4 u_probe[DFX_PROBE_VIEW_VECTORS + DFX_MAX_CUTOUTS * DFX_PROBE_SUBJECT_VECTORS];
uniform sampler2D u_depth;
out vec4 o_counts;

float nearness_at(ivec2 texel) {
    return dfx_nearness(texelFetch(u_depth, texel, 0).r, u_probe[4]);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    int first = DFX_PROBE_VIEW_VECTORS + at.x * DFX_PROBE_SUBJECT_VECTORS;
    mat4 unproject = mat4(u_probe[0], u_probe[1], u_probe[2], u_probe[3]);
    mat4 limits = mat4(u_probe[first + 1], u_probe[first + 2], u_probe[first + 3], u_probe[first + 4]);
    vec2 counts = vec2(0.0);
    float lowest = limits[1].w;
    for (int x = 0; x < DFX_PROBE_TILE; x++) {
        ivec2 texel = ivec2(at.x * DFX_PROBE_TILE + x, DFX_PROBE_SIDE + at.y);
        float own = nearness_at(texel);
        vec2 pixel = (vec2(texel) + 0.5 - u_probe[first].xy) * u_probe[first].zw;
        ivec2 other = clamp(ivec2(pixel / u_probe[5].zw + u_probe[5].xy), 0, DFX_PROBE_SIDE - 1);
        float cover = nearness_at(other);
        vec3 position = dfx_eye_position(unproject, (vec2(other) + 0.5 - u_probe[5].xy) * u_probe[5].zw, cover);
        if (own > 0.0) {
            counts += vec2(1.0, cover > own && dfx_beyond_limits(limits, position) < 0.0 ? 1.0 : 0.0);
            lowest = min(lowest, dot(dfx_eye_position(unproject, pixel, own) - limits[0].xyz, limits[3].xyz));
        }
    }
    o_counts = vec4(counts / 255.0, 0.5 - 0.5 * lowest / max(limits[1].w, 1e-20), 0.0);
}
