// Counts the covered and the hidden pixels of each word.
#include "highlight/slot.glsl"

out uvec4 o_counts;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(32, 4) - SHIFT;
    o_counts = uvec4(0u);
    for (int i = 0; i < 128; i++) {
        uint bits = class_at(corner + ivec2(i & 31, i >> 5));
        o_counts.xy += min(uvec2(bits & CLASS_COVERED, bits & CLASS_HIDDEN), 1u);
    }
}
