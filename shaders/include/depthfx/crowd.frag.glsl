// The whole fragment shader of a crowd, but for its #version line. See depthfx/crowd.glsl.
#include "depthfx/crowd_fragment.glsl"

layout(location = 0) out highp vec4 dfx_color;

void main() {
    dfx_color = dfx_member_color();
}
