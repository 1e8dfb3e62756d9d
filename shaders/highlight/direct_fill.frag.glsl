// As direct.frag.glsl, for a subject with no line, which needs far less of its slot.
#include "highlight/own_mark.glsl"

out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER;
    uint bits = byte_at(pixel);
    if ((bits & (CLASS_HIDDEN | EDGE_OF_FILL)) == 0u) {
        discard;
    }
    o_color = paint(SLOT, FLAGS, v_sizes, own_mark(bits, false), pixel);
    if (o_color.a == 0.0) {
        discard;
    }
}
