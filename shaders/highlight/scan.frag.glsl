// The row offsets of rows.frag.glsl for a narrow line, straight from the classes, which saves packing them.
#include "highlight/search.glsl"

out ivec4 o_offsets;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 columns = v_body.xz + SHIFT.x - at.x;
    // A byte for each row: the offset plus 128, so that 0 is out of reach. The nearest is found last.
    uint found = 0u;
    for (int turn = 2 * REACH + 1; turn > 0; turn--) {
        int offset = (turn & 1) == 0 ? turn >> 1 : -(turn >> 1);
        uint rows = texelFetch(u_classes, at + ivec2(offset, 0), 0).r & CLASS_SILHOUETTE * EACH_BYTE;
        rows = offset >= columns.x && offset < columns.y ? rows : 0u;
        found = (found & ~(rows * 255u)) | rows * uint(offset + 128);
    }
    o_offsets = ivec4(uvec4(found) >> uvec4(0u, 8u, 16u, 24u) & 0xFFu) - 128;
}
