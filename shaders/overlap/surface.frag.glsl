// Overlap's ready material: base colour, texture and vertex colour, then overlap, then one light.
#include "overlap/variant.glsl"

#include "depthfx/overlap.glsl"

uniform sampler2D base_texture;
uniform vec4 light[3]; // the direction towards it, its colour, and the ambient colour

in vec3 world_normal;
in vec2 texture_point;
in vec4 tint;
in vec4 clearances;
out vec4 result;

vec4 base_color() {
    vec4 color = HAS_COLOR ? tint : vec4(1.0);
    if (HAS_UV) {
        color *= texture(base_texture, texture_point);
    }
    if (IS_SRGB && (HAS_UV || HAS_COLOR)) {
        color.rgb = dfx_srgb_to_linear(color.rgb);
    }
    return color * dfx_overlap_base_color();
}

void main() {
    vec3 normal = HAS_NORMAL ? world_normal : vec3(0.0);
    vec4 color = dfx_overlap(base_color(), normal);
    if (IS_LIT) {
        vec3 side = dfx_overlap_own_point(dfx_overlap_own_sight(), normal).normal;
        // The light on water comes through it to a diver below.
        side = dfx_overlap_read_settings().look == DFX_LOOK_WATER && side.y < -0.5 ? -side : side;
        float facing = dot(side, dfx_overlap_upright(light[0].xyz));
        color.rgb *= light[2].rgb + light[1].rgb * max(facing, 0.0);
        color = dfx_overlap_shine(color, normal, light[0].xyz, light[1].rgb, light[2].rgb);
    }
    if (IS_SRGB) {
        color.rgb = dfx_linear_to_srgb(color.rgb);
    }
    result = any(lessThan(clearances, vec4(0.0))) ? vec4(0.0) : vec4(color.rgb * color.a, color.a);
#ifdef LOG_DEPTH
    gl_FragDepth = log2(1.0 + 1.0 / gl_FragCoord.w) / DFX_OVERLAP_ENCODING.z;
#endif
}
