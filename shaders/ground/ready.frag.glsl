// The ready ground's material.
#include "depthfx/color.glsl"
#include "depthfx/ground.glsl"
#include "ground/ready_inputs.glsl"

uniform sampler2D u_image;
uniform vec4 u_clip_planes[4];
in vec3 v_position;
in vec3 v_slope_and_cover;
out vec4 o_color;

float stored_depth(dfx_ground_point point) {
    if (LOG_DEPTH_SCALE > 0.0) {
        return log2(1.0 + max((VIEW_PROJECTION * vec4(point.position, 1.0)).w, 0.0)) * LOG_DEPTH_SCALE;
    }
    vec4 clip = VIEW_PROJECTION * vec4(point.position, 1.0);
    return ZERO_TO_ONE ? clip.z / max(clip.w, 1e-6) : dfx_ground_depth(point, VIEW_PROJECTION);
}

void main() {
    vec3 normal = normalize(vec3(-v_slope_and_cover.x, 1.0, -v_slope_and_cover.y));
    vec3 to_eye = normalize(EYE.xyz - v_position * EYE.w);
    vec2 uv_right = dFdx(v_position.xz) * UV_SCALE;
    vec2 uv_up = dFdy(v_position.xz) * UV_SCALE;
    dfx_ground_point point = dfx_ground_parallax(v_position, normal, to_eye);
    vec4 clearances =
        vec4(point.position, 1.0) * mat4(u_clip_planes[0], u_clip_planes[1], u_clip_planes[2], u_clip_planes[3]);
    if (v_slope_and_cover.z < 0.999 || any(lessThan(clearances, vec4(0.0)))) {
        discard;
    }
    vec3 color = COLOR;
    if (UV_SCALE > 0.0) {
        vec3 texel = textureGrad(u_image, UV_CORNER + point.position.xz * UV_SCALE, uv_right, uv_up).rgb;
        color *= SRGB_TARGET ? dfx_srgb_to_linear(texel) : texel;
    }
    vec3 light = dfx_ground_light(point, color, to_eye, TO_SUN, SUN, SKY);
    o_color = vec4(SRGB_TARGET ? dfx_linear_to_srgb(light) : light, 1.0);
    gl_FragDepth = stored_depth(point);
}
