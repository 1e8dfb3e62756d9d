// The ground's debug view. Two panels show the capture atlases, light near the camera and hatched in magenta where
// nothing wrote depth. The third shows 512 cells of the height field: dents blue, rims orange, and tiles on the GPU
// lighter than the rest.
#include "depthfx/color.glsl"
#include "depthfx/ground_vertex.glsl"

uniform sampler2D u_below;
uniform sampler2D u_above;
uniform ivec4 u_pass[4]; // the panels' corner, their side and sRGB; each atlas's used size; reversed depth
out vec4 o_color;

vec3 capture_color(sampler2D atlas, ivec2 used, vec2 fraction) {
    ivec2 texel = ivec2(fraction * float(max(used.x, used.y)));
    if (texel.x >= used.x || texel.y >= used.y) {
        return vec3(0.04, 0.04, 0.05);
    }
    float stored = texelFetch(atlas, texel, 0).r;
    float nearness = u_pass[2].x != 0 ? stored : 1.0 - stored;
    if (nearness > 0.0) {
        return vec3(0.15 + 0.85 * nearness * nearness);
    }
    return mod(gl_FragCoord.x + gl_FragCoord.y, 8.0) < 2.0 ? vec3(0.6, 0.1, 0.6) : vec3(0.2, 0.05, 0.2);
}

vec3 field_color(vec2 fraction) {
    vec2 place = dfx_ground_constant(1).xy + (fraction - 0.5) * vec2(512.0, -512.0);
    float share = dfx_ground_height(place, 0) / dfx_ground_constant(4).w;
    vec3 untouched = vec3(dfx_ground_page_at(place, 0).slot > 0.0 ? 0.6 : 0.5);
    return mix(untouched, share < 0.0 ? vec3(0.0, 0.15, 0.9) : vec3(1.0, 0.55, 0.0), min(sqrt(abs(share)), 1.0));
}

void main() {
    vec2 across = (gl_FragCoord.xy - vec2(u_pass[0].xy)) / float(u_pass[0].z);
    vec3 color = across.x < 1.0   ? capture_color(u_below, u_pass[1].xy, fract(across))
                 : across.x < 2.0 ? capture_color(u_above, u_pass[1].zw, fract(across))
                                  : field_color(fract(across));
    o_color = vec4(u_pass[0].w != 0 ? color : dfx_srgb_to_linear(color), 1.0);
}
