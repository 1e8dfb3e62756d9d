// Finds the tint of a rich body's mark. The distance to the silhouette's edge is exact: inside.frag.glsl has it along
// each row, and this searches the column. Whoever includes this first defines
//
//     vec4 row_distances(ivec2 pixel, ivec2 texel)    of that texel's four rows, for the subject at `pixel`
#include "highlight/extras.glsl"

float distance_to_edge(ivec2 pixel, float width) {
    int reach = int(ceil(width));
    int last = (min(pixel.y + reach, v_body.w - 1) + SHIFT.y) >> 2;
    float best = 1e6;
    for (int texel = (max(pixel.y - reach, v_body.y) + SHIFT.y) >> 2; texel <= last; texel++) {
        ivec4 rows = texel * 4 - SHIFT.y + ivec4(0, 1, 2, 3);
        vec4 across = row_distances(pixel, ivec2(pixel.x + SHIFT.x, texel));
        vec4 along = vec4(rows - pixel.y);
        // The viewport's edge is none of the subject's.
        vec4 squares = across * across + along * along + 1e6 * vec4(abs(rows - clamp(rows, v_body.y, v_body.w - 1)));
        best = min(best, min(min(squares.x, squares.y), min(squares.z, squares.w)));
    }
    return sqrt(best) - 0.5;
}

int find_tint(vec4 sizes, mark found, ivec2 pixel) {
    int steps = 0;
    if (inner_glow_color(sizes, found.hidden).a > 0.0) {
        float width = extra_texel(sizes, DFX_EXTRA_SIZES).y;
        steps = int(dfx_inner_glow(width, distance_to_edge(pixel, width)) * GLOW_STEPS + 0.5);
    }
    return steps > 0 || (!found.hidden && extra_texel(sizes, DFX_EXTRA_OVERLAY).a > 0.0) ? steps + 1 : 0;
}
