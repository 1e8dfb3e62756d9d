// The ready ground's grid: a strip of quads for each instance.
#include "ground/ready_inputs.glsl"

uniform sampler2D u_grid;
out vec3 v_position;
out vec3 v_slope_and_cover;

void main() {
    ivec2 index = ivec2(gl_VertexID / 2, gl_InstanceID + (gl_VertexID & 1)) * QUAD_STRIDE;
    vec4 vertex = texelFetch(u_grid, index, 0);
    v_position = CORNER + vec3(vec2(index) * SPACING, vertex.x).xzy;
    v_slope_and_cover = vertex.yzw;
    gl_Position = VIEW_PROJECTION * vec4(v_position, 1.0);
}
