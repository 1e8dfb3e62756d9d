// Paints a subject that overlaps no other straight onto the target.
#include "highlight/mark.glsl"

out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER;
    mark found;
    ivec2 seed;
    if (!find_mark(pixel, found, seed) || (found.distance_steps == 0 && !found.hidden)) {
        discard;
    }
    o_color = paint(SLOT, FLAGS, v_sizes, found, pixel);
    if (o_color.a == 0.0) {
        discard;
    }
}
