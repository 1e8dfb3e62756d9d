// As direct.frag.glsl, for a subject with no line, which needs far less of its slot.
#include "highlight/own_mark.glsl"

out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER;
    uint bits = byte_at(pixel);
    bool is_filled = (bits & (CLASS_HIDDEN | EDGE_OF_FILL)) != 0u;
    o_color = is_filled ? paint(SLOT, FLAGS, v_sizes, own_mark(bits, false), pixel) : vec4(0.0);
    if (o_color.a == 0.0) {
        discard;
    }
}
