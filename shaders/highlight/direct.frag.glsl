// Paints a subject that overlaps no other straight onto the target.
#include "highlight/mark.glsl"

out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER;
    ivec2 seed;
    mark found = find_mark(pixel, seed);
    o_color = is_blank(found) ? vec4(0.0) : paint(SLOT, FLAGS, v_sizes, found, pixel);
    if (o_color.a == 0.0) {
        discard;
    }
}
