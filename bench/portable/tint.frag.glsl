// The vertices' colour, or a tint in its place.
#include "constants.glsl"

#ifdef VULKAN
#define u_tint u_view[0]
#else
uniform vec4 u_tint;
#endif

AT(0) in vec3 v_color;
AT(0) out vec4 o_color;

void main() {
    o_color = vec4(mix(v_color, u_tint.rgb, u_tint.a), 1.0);
}
