// For a narrow line: the nearest silhouette pixel along each of four rows, straight from the classes.
#include "highlight/search.glsl"

out ivec4 o_entries;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 columns = v_body.xz + SHIFT.x - at.x;
    // A byte for each row: the offset plus 16, so that 0 is out of reach, and the pixel there. The nearest is last.
    uint found = 0u;
    uint seeds = 0u;
    for (int away = REACH; away >= 0; away--) {
        for (int side = -1; side <= 1; side += 2) {
            int offset = side * away;
            uint texel = texelFetch(u_classes, at + ivec2(offset, 0), 0).r;
            uint rows =
                (texel & CLASS_SILHOUETTE * EACH_BYTE) * (offset >= columns.x && offset < columns.y ? 255u : 0u);
            found = (found & ~rows) | (uint(offset + 16) * EACH_BYTE & rows);
            seeds = (seeds & ~rows) | (texel & rows);
        }
    }
    o_entries = ivec4(NO_NARROW_ENTRY);
    if (found != 0u) {
        o_entries = narrow_entries(ivec4(uvec4(found) >> uvec4(0u, 8u, 16u, 24u) & 0xFFu), seed_insets(seeds));
    }
}
