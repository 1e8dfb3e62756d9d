// Packs the silhouette into words: a bit for each of 32 columns, a channel for each of 4 rows.
#include "highlight/slot.glsl"

out uvec4 o_word;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(32, 1);
    uvec4 word = uvec4(0u);
    for (int x = 0; x < 32; x += 8) {
        uint bytes = 0u;
        for (int bit = 0; bit < 8; bit++) {
            bytes |= (texelFetch(u_classes, corner + ivec2(x + bit, 0), 0).r & CLASS_SILHOUETTE * EACH_BYTE) << bit;
        }
        word |= (uvec4(bytes) >> uvec4(0u, 8u, 16u, 24u) & 0xFFu) << x;
    }
    // Beside the body lie the leftovers of other frames.
    ivec2 columns = v_body.xz + SHIFT.x - corner.x;
    o_word = word & (0xFFFFFFFFu << max(columns.x, 0)) & (0xFFFFFFFFu >> max(32 - columns.y, 0));
}
