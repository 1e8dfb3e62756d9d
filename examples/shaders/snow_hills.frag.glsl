// Snow, into the G-buffer. depthfx/ground.glsl is put before it.
#include "surface_outputs.glsl"

uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec3 u_camera;
uniform vec3 u_to_sun;
in vec4 v_raised;
in vec3 v_normal;
in vec3 v_color;

void main() {
    vec3 to_eye = normalize(u_camera - v_raised.xyz);
#ifdef RIMS
    dfx_ground_point point = dfx_ground_trace_rims(v_raised, normalize(v_normal), to_eye);
#else
    dfx_ground_point point = dfx_ground_trace(v_raised, normalize(v_normal), to_eye);
#endif
    gl_FragDepth = dfx_ground_depth(point, u_projection * u_view);
    dfx_ground_material snow = dfx_ground_material_at(point, vec3(0.9, 0.92, 0.95), to_eye, u_to_sun);
    snow = dfx_ground_uncover(snow, point, v_color);
    o_albedo = vec4(snow.albedo, snow.occlusion);
    o_normal = vec4(snow.normal, snow.roughness);
    o_glow = vec4(snow.glow + snow.glitter, snow.shadow);
}
