// A level grid 20 m across on top of the snow. A vertex's index holds its column and row.
#include "depthfx/ground_vertex.glsl"

uniform mat4 u_to_clip;
uniform float u_spacing;
out vec3 v_position;

void main() {
    vec2 corner = vec2(gl_VertexID & 0xFFFF, gl_VertexID >> 16) * u_spacing - 10.0;
    v_position = vec3(corner.x, 0.12, corner.y);
#ifdef DISPLACED
    v_position.y += dfx_ground_offset(v_position, u_spacing);
#endif
    gl_Position = u_to_clip * vec4(v_position, 1.0);
}
