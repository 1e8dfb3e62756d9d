// The ready ground's grid: a strip of quads for each instance, storey after storey.
#include "depthfx/ground_vertex.glsl"
#include "ground/ready_inputs.glsl"

uniform sampler2D u_grid;
out vec4 v_raised;
out vec3 v_slope_and_cover;

void main() {
    int side = textureSize(u_grid, 0).x;
    int storey = gl_InstanceID / (side - 1);
    ivec2 index = ivec2(gl_VertexID / 2, gl_InstanceID % (side - 1) + (gl_VertexID & 1)) * QUAD_STRIDE;
    vec4 vertex = texelFetch(u_grid, index + ivec2(0, storey * side), 0);
    vec3 hard = dfx_ground_to_world(CORNER + vec3(vec2(index) * SPACING, vertex.x).xzy);
    v_raised = RIMS ? dfx_ground_raise_rims(hard) : dfx_ground_raise(hard);
    v_slope_and_cover = vertex.yzw;
    gl_Position = VIEW_PROJECTION * vec4(v_raised.xyz, 1.0);
}
