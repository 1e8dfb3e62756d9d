// The height of the point that is seen, as 16 bits in red and green, and how far its normal leans to +X in blue.
#include "depthfx/ground.glsl"

uniform mat4 u_view;
uniform mat4 u_projection;
in vec3 v_position;
out vec4 o_color;

void main() {
#ifdef DISPLACED
    dfx_ground_point point = dfx_ground_displaced(v_position, vec3(0.0, 1.0, 0.0));
#else
    vec3 in_view = u_projection[3][3] > 0.0 ? vec3(0.0, 0.0, 1.0) : -(u_view * vec4(v_position, 1.0)).xyz;
    dfx_ground_point point = dfx_ground_parallax(v_position, vec3(0.0, 1.0, 0.0), normalize(in_view * mat3(u_view)));
    gl_FragDepth = dfx_ground_depth(point, u_projection * u_view);
#endif
    int height = int(max(point.position.y, 0.0) * 65535.0 + 0.5);
    o_color = vec4(vec2(height >> 8, height & 255) / 255.0, 0.5 + 0.5 * point.normal.x, 1.0);
}
