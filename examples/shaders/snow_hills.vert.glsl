// The hills under snow. depthfx/ground_vertex.glsl is put before it.
#include "hills.glsl"

out vec4 v_raised;

void main() {
    v_raised = dfx_ground_raise(a_position);
    place_vertex(v_raised.xyz);
}
