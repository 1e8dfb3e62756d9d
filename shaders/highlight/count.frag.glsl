// Adds up a slot's tallies. Each of its fragments takes every eighth row of words.
#include "highlight/slot.glsl"

uniform usampler2D u_words;
out uvec4 o_counts;

void main() {
    ivec4 words = in_words(v_body + SHIFT.xyxy);
    o_counts = uvec4(0u);
    for (int y = words.y + int(gl_FragCoord.x) % COUNTS_PER_SUBJECT; y < words.w; y += COUNTS_PER_SUBJECT) {
        for (int x = words.x; x < words.z; x++) {
            o_counts += texelFetch(u_words, ivec2(x, y), 0);
        }
    }
}
