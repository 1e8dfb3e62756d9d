// A strip of four vertices that covers the viewport.
#define NO_OUTPUT // only OpenGL's cases read the output
#include "constants.glsl"

OUTPUT vec2 v_uv;

void main() {
    v_uv = vec2(VERTEX & 1, VERTEX >> 1);
    gl_Position = vec4(v_uv * 2.0 - 1.0, 0.0, 1.0);
}
