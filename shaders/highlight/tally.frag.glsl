// Counts the covered pixels of each word, the hidden ones, and those on the body's rim.
#include "highlight/rim.glsl"

out uvec4 o_counts;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(32, 1);
    ivec2 first = corner * ivec2(1, 4) - SHIFT;
    uint rim_rows = 0u;
    for (int row = 0; row < 4; row++) {
        rim_rows |= is_on_rim(ivec2(-2, first.y + row)) ? 1u << (8 * row) : 0u;
    }
    uvec3 by_row = uvec3(0u);
    for (int x = max(first.x, v_body.x); x < min(first.x + 32, v_body.z); x++) {
        uvec2 bits = texelFetch(u_classes, ivec2(x + SHIFT.x, corner.y), 0).r / uvec2(CLASS_COVERED, CLASS_HIDDEN);
        by_row += bits.xyx & uvec3(EACH_BYTE, EACH_BYTE, is_on_rim(ivec2(x, -2)) ? EACH_BYTE : rim_rows);
    }
    o_counts = uvec4(by_row * EACH_BYTE >> 24, 0u);
}
