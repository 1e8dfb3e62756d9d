// A level grid on top of the layer, a strip for each instance.
#include "depthfx/ground_vertex.glsl"

uniform mat4 u_view;
uniform mat4 u_projection;
uniform int u_quads;
out vec3 v_position;

void main() {
    float spacing = 4.0 / float(u_quads);
    vec2 corner = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2) * spacing - 2.0;
    v_position = vec3(corner.x, 0.3, corner.y);
#ifdef DISPLACED
    v_position.y += dfx_ground_offset(v_position, spacing);
#endif
    gl_Position = u_projection * u_view * vec4(v_position, 1.0);
}
