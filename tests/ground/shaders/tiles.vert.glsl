// A crowd of tilted squares, in rows of eight. Each rises by 0.1 along X and 0.2 along Z.
#include "depthfx/actors.glsl"

uniform mat4 u_axes;
uniform vec3 u_first;
uniform vec2 u_layout; // the pitch, and half a square's side
uniform ivec2 u_order; // the first one's place in the list, and the step to the next

void main() {
    vec2 corner = (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0) * u_layout.y;
    vec2 level = vec2(gl_InstanceID % 8, gl_InstanceID / 8) * u_layout.x + corner;
    vec3 position = u_first + vec3(level.x, dot(corner, vec2(0.1, 0.2)), level.y);
    gl_Position = dfx_actor_position(u_order.x + u_order.y * gl_InstanceID, mat3(u_axes) * position);
}
