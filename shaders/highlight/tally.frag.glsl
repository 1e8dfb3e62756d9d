// Counts the covered and the hidden pixels of each word.
#include "highlight/slot.glsl"

out uvec4 o_counts;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(32, 1);
    uvec2 by_row = uvec2(0u);
    for (int x = max(corner.x, v_body.x + SHIFT.x); x < min(corner.x + 32, v_body.z + SHIFT.x); x++) {
        by_row += texelFetch(u_classes, ivec2(x, corner.y), 0).r / uvec2(CLASS_COVERED, CLASS_HIDDEN) & EACH_BYTE;
    }
    o_counts = uvec4(by_row * EACH_BYTE >> 24, 0u, 0u);
}
