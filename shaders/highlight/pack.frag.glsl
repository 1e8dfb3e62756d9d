// Packs the silhouette into words: a bit for each of 32 columns, a channel for each of 4 rows.
#include "highlight/slot.glsl"

out uvec4 o_word;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(32, 4);
    ivec4 body = v_body + SHIFT.xyxy - corner.xyxy;
    uvec4 word = uvec4(0u);
    for (int x = 0; x < 32; x++) {
        ivec2 at = corner + ivec2(x, 0);
        uvec4 column =
            uvec4(texelFetch(u_classes, at, 0).r, texelFetchOffset(u_classes, at, 0, ivec2(0, 1)).r,
                  texelFetchOffset(u_classes, at, 0, ivec2(0, 2)).r, texelFetchOffset(u_classes, at, 0, ivec2(0, 3)).r);
        word |= (column & CLASS_SILHOUETTE) << x;
    }
    // Outside the body lie the leftovers of other frames.
    uint columns = (0xFFFFFFFFu << max(body.x, 0)) & (0xFFFFFFFFu >> max(32 - body.z, 0));
    const ivec4 rows = ivec4(0, 1, 2, 3);
    o_word = (word & columns) * uvec4(greaterThanEqual(rows, body.yyyy)) * uvec4(lessThan(rows, body.wwww));
}
