// The whole fragment shader of a crowd that presses the ground, but for its #version line. See depthfx/actors.glsl.
#include "depthfx/actors_fragment.glsl"

void main() {
    dfx_actor_clip();
}
