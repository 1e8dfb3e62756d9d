// The hard ground: a grid 8 across, a strip for each instance. It is level, or falls away along Z as a parabola.
#include "depthfx/ground_vertex.glsl"

uniform mat4 u_view;
uniform mat4 u_projection;
uniform mat4 u_axes; // from a world in which Y is up
uniform int u_quads;
uniform float u_level;
uniform float u_bend;
uniform int u_raising; // 0 not at all, 1 to the top, 2 to the rims
out vec4 v_raised;
out vec3 v_normal;

void main() {
    vec2 corner = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2) * (8.0 / float(u_quads)) - 4.0;
    vec3 hard = mat3(u_axes) * vec3(corner.x, u_level - u_bend * corner.y * corner.y, corner.y);
    v_normal = mat3(u_axes) * normalize(vec3(0.0, 1.0, 2.0 * u_bend * corner.y));
    v_raised =
        u_raising == 0 ? vec4(hard, 0.0) : (u_raising == 1 ? dfx_ground_raise(hard) : dfx_ground_raise_rims(hard));
    gl_Position = u_projection * u_view * vec4(v_raised.xyz, 1.0);
}
