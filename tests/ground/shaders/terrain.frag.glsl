// A game's own ground. It shows one number as 16 bits in red and green, or with LIT a matte light of its own.
#include "depthfx/ground.glsl"

uniform mat4 u_view;
uniform mat4 u_projection;
uniform mat4 u_axes;
uniform float u_level;
uniform int u_shown;
in vec4 v_raised;
in vec3 v_normal;
out vec4 o_color;

void main() {
    vec3 in_view = u_projection[3][3] > 0.0 ? vec3(0.0, 0.0, 1.0) : -(u_view * vec4(v_raised.xyz, 1.0)).xyz;
    vec3 to_eye = normalize(in_view * mat3(u_view));
    vec3 to_sun = mat3(u_axes) * vec3(-0.8, 0.48, 0.36);
#ifdef RIMS
    dfx_ground_point point = dfx_ground_trace_rims(v_raised, normalize(v_normal), to_eye);
#else
    dfx_ground_point point = dfx_ground_trace(v_raised, normalize(v_normal), to_eye);
#endif
    gl_FragDepth = dfx_ground_depth(point, u_projection * u_view);
#ifdef LIT
    dfx_ground_material surface = dfx_ground_material_at(point, vec3(0.9, 0.92, 0.95), to_eye, to_sun);
    vec3 sunlight =
        surface.albedo * max(dot(surface.normal, to_sun), 0.0) * surface.shadow + surface.glow + surface.glitter;
    vec3 light = vec3(1.05, 0.92, 0.72) * sunlight + vec3(0.33, 0.42, 0.58) * surface.albedo * surface.occlusion;
    o_color = vec4(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 1.0);
#else
    vec3 lookup = dfx_ground_shadow_position(point, to_sun);
    float shown[6] = float[](dot(point.position, u_axes[1].xyz) - u_level, point.cover, point.sand, point.mud,
                             dot(lookup, u_axes[1].xyz), length(cross(lookup - point.position, to_sun)));
    int value = int(clamp(shown[u_shown], 0.0, 1.0) * 65535.0 + 0.5);
    o_color = vec4(vec2(value >> 8, value & 255) / 255.0, 0.0, 1.0);
#endif
}
