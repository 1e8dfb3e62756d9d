// A transparent surface of one colour, with or without overlap: the cheapest surface there is, so the hardest baseline.
#ifdef OVERLAP
#include "depthfx/overlap.glsl"
#endif

uniform vec4 u_color;
out vec4 o_color;

void main() {
#ifdef OVERLAP
    o_color = dfx_overlap(u_color);
#else
    o_color = u_color;
#endif
}
