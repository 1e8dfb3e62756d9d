// The hills with a shell for the rims. depthfx/ground_vertex.glsl is put before it.
#include "hills.glsl"

out vec4 v_raised;

void main() {
    v_raised = dfx_ground_raise_rims(a_position);
    place_vertex(v_raised.xyz);
}
