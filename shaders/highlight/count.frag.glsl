// Adds up a slot's tallies. Its fragments take the rows of words in turn.
#include "highlight/slot.glsl"

uniform usampler2D u_words;
out uvec4 o_counts;

void main() {
    ivec4 words = in_words(v_body + SHIFT.xyxy);
    int parts = count_parts(v_body);
    o_counts = uvec4(0u);
    for (int y = words.y + int(gl_FragCoord.x) % parts; y < words.w; y += parts) {
        for (int x = words.x; x < words.z; x++) {
            o_counts += texelFetch(u_words, ivec2(x, y), 0);
        }
    }
}
