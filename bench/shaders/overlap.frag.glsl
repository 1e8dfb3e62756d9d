// A transparent surface of one colour, with or without overlap: the cheapest surface there is, so the hardest baseline.
// With LIT it also has the light, ripples and glints that water gets in a game.
#ifdef OVERLAP
#include "depthfx/overlap.glsl"
#endif

uniform vec4 u_color;
uniform vec3 u_light[4]; // the surface's normal, the way to the sun, its colour, and the sky's
out vec4 o_color;

void main() {
#ifdef OVERLAP
    o_color = dfx_overlap(u_color);
#else
    o_color = u_color;
#endif
#ifdef LIT
    o_color.rgb *= u_light[3] + u_light[2] * max(dot(u_light[0], u_light[1]), 0.0);
    o_color = dfx_overlap_shine(o_color, u_light[0], u_light[1], u_light[2], u_light[3]);
#endif
}
