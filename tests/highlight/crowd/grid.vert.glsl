// A square of four pixels in each cell of a grid of 40 by 25, as a game's instanced shader with its one added line.
#include "depthfx/crowd.glsl"

uniform mat4 u_world_to_clip;

void main() {
    vec2 cell = vec2(gl_InstanceID % 40, gl_InstanceID / 40);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = u_world_to_clip * vec4(8.0 * cell + 2.0 + 4.0 * corner - vec2(160.0, 100.0), 0.0, 1.0);
    dfx_set_member(gl_InstanceID);
}
