// Overlap's ready material: base colour, texture and vertex colour, then overlap, then one light.
#include "depthfx/overlap.glsl"
#include "overlap/variant.glsl"

uniform sampler2D base_texture;
uniform vec4 light[3]; // the direction towards it, its colour, and the ambient colour

#if NORMAL_ATTRIBUTE
in vec3 world_normal;
#endif
#if UV_ATTRIBUTE
in vec2 texture_point;
#endif
#if COLOR_ATTRIBUTE
in vec4 tint;
#endif
out vec4 result;

vec4 base_color() {
    vec4 color = vec4(1.0);
#if UV_ATTRIBUTE
    color *= texture(base_texture, texture_point);
#endif
#if COLOR_ATTRIBUTE
    color *= tint;
#endif
#if SRGB && (UV_ATTRIBUTE || COLOR_ATTRIBUTE)
    color.rgb = dfx_srgb_to_linear(color.rgb);
#endif
    return color * dfx_overlap_base_color();
}

void main() {
    vec3 normal = vec3(0.0);
#if NORMAL_ATTRIBUTE
    normal = world_normal;
#endif
    vec4 color = dfx_overlap(base_color(), normal);
#if LIT
    vec3 side = dfx_overlap_own_point(dfx_overlap_own_sight(), normal).normal;
    // The light on water comes through it to a diver below.
    side = dfx_overlap_read_settings().look == DFX_LOOK_WATER && side.y < -0.5 ? -side : side;
    float facing = dot(side, dfx_overlap_upright(light[0].xyz));
    color.rgb *= light[2].rgb + light[1].rgb * max(facing, 0.0);
    color = dfx_overlap_shine(color, normal, light[0].xyz, light[1].rgb, light[2].rgb);
#endif
#if SRGB
    color.rgb = dfx_linear_to_srgb(color.rgb);
#endif
    result = vec4(color.rgb * color.a, color.a);
#if LOG_DEPTH
    gl_FragDepth = log2(1.0 + 1.0 / gl_FragCoord.w) / DFX_OVERLAP_ENCODING.z;
#endif
}
