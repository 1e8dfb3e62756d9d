// The ready ground's material. With RIMS it shows only the rims that stand out over a crest.
#include "depthfx/color.glsl"
#include "depthfx/ground.glsl"
#include "ground/clip_planes.glsl"
#include "ground/ready_inputs.glsl"
#include "ground/scenery.glsl"

uniform sampler2D u_image;
in vec4 v_raised;
in vec3 v_slope_and_cover;
out vec4 o_color;

float stored_depth(dfx_ground_point point) {
    if (LOG_DEPTH_SCALE > 0.0) {
        return log2(1.0 + max((VIEW_PROJECTION * vec4(point.position, 1.0)).w, 0.0)) * LOG_DEPTH_SCALE;
    }
    vec4 clip = VIEW_PROJECTION * vec4(point.position, 1.0);
    return clip.w > 0.0 ? DEPTH_SCALE * (clip.z / clip.w) + DEPTH_OFFSET : gl_FragCoord.z;
}

void main() {
    vec3 normal = dfx_ground_to_world(normalize(vec3(-v_slope_and_cover.x, 1.0, -v_slope_and_cover.y)));
    vec3 to_eye = normalize(EYE.xyz - v_raised.xyz * EYE.w);
    vec2 uv_right = dfx_ground_to_field(dFdx(v_raised.xyz)).xz * UV_SCALE;
    vec2 uv_up = dfx_ground_to_field(dFdy(v_raised.xyz)).xz * UV_SCALE;
    dfx_ground_point point;
    if (RIMS) {
        point = dfx_ground_trace_rims(v_raised, normal, to_eye);
    } else {
        point = dfx_ground_trace(v_raised, normal, to_eye);
    }
    if (v_slope_and_cover.z < 0.999 || is_clipped(point.position)) {
        discard;
    }
    vec3 color = COLOR;
    if (UV_SCALE > 0.0) {
        vec2 uv = UV_CORNER + dfx_ground_to_field(point.position).xz * UV_SCALE;
        vec3 texel = textureGrad(u_image, uv, uv_right, uv_up).rgb;
        color *= SRGB_TARGET ? dfx_srgb_to_linear(texel) : texel;
    }
    dfx_ground_material surface = dfx_ground_material_at(point, color, to_eye, TO_SUN);
    float lit = SHADOWED ? sunlit(dfx_ground_shadow_position(point, TO_SUN), normal, TO_SUN) : 1.0;
    vec3 light = dfx_ground_shade(dfx_ground_uncover(surface, point, BARE_COLOR), to_eye, TO_SUN, SUN * lit, SKY);
    light = add_fog(light, point.position);
    o_color = vec4(SRGB_TARGET ? dfx_linear_to_srgb(light) : light, 1.0);
    gl_FragDepth = stored_depth(point);
}
