// The row offsets of rows.frag.glsl for a narrow line, straight from the classes, which saves packing them.
#include "highlight/search.glsl"

out ivec4 o_offsets;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 columns = v_body.xz + SHIFT.x - at.x;
    // A byte for each row: the offset plus 128, so that 0 is out of reach, and the pixel there. The nearest is last.
    uint found = 0u;
    uint seeds = 0u;
    for (int turn = 2 * REACH + 1; turn > 0; turn--) {
        int offset = (turn & 1) == 0 ? turn >> 1 : -(turn >> 1);
        uint texel = texelFetch(u_classes, at + ivec2(offset, 0), 0).r;
        uint rows = offset >= columns.x && offset < columns.y ? (texel & CLASS_SILHOUETTE * EACH_BYTE) * 255u : 0u;
        found = (found & ~rows) | (uint(offset + 128) * EACH_BYTE & rows);
        seeds = (seeds & ~rows) | (texel & rows);
    }
    o_offsets = row_entries(ivec4(uvec4(found) >> uvec4(0u, 8u, 16u, 24u) & 0xFFu) - 128, seed_insets(seeds));
}
