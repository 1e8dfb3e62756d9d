// The game's ordinary material with tracks. depthfx/ground.glsl is put before it.
#include "light.glsl"

uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec3 u_camera;
in vec3 v_position;
in vec3 v_normal;
in vec3 v_color;
out vec4 o_color;

void main() {
    dfx_ground_point point = dfx_ground_parallax(v_position, normalize(v_normal), normalize(u_camera - v_position));
    gl_FragDepth = dfx_ground_depth(point, u_projection * u_view);
    vec3 color = dfx_ground_color(point, v_color) * point.occlusion;
    float shadow = dfx_ground_shadow(point, TO_SUN);
    o_color = vec4(to_display(light(color, point.normal) * (0.6 + 0.4 * shadow)), 1.0);
}
