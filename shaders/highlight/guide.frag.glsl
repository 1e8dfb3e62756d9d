// The nearest silhouette pixel for every eighth row. Up a column, the nearest pixel's row never goes down, so the rows
// between two guides need only search between the guides' answers: a few rows, at any width, and still exact.
#include "highlight/search.glsl"

out uint o_key;

void main() {
    ivec2 pixel =
        ivec2(int(gl_FragCoord.x) - SHIFT.x, v_search.y + (int(gl_FragCoord.y) - v_search.z) * DFX_GUIDE_SPACING);
    // A first look close by bounds how far the rest has to go.
    int close = clamp(pixel.y, v_body.y, v_body.w - 1);
    int key = search_rows(pixel, close, close);
    int rows = min(int(sqrt(float(key_cost(key)))) + 1, REACH + DFX_GUIDE_SPACING + 1);
    o_key = uint(min(key, search_rows(pixel, pixel.y - rows, pixel.y + rows)));
}
