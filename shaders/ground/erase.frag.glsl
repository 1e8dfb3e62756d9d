// Empties slots. OPTIONS is 1 for reversed depth.
#include "options.glsl"

flat in ivec4 v_corners;

void main() {
    gl_FragDepth = OPTIONS == 0 ? 1.0 : 0.0;
}
