// Searches a column of row offsets for the nearest silhouette pixel: the second half of an exact distance transform
// (Saito and Toriwaki, 1994).
#include "highlight/slot.glsl"

uniform isampler2D u_rows;

// Beyond any reach, and small enough that a key does not overflow.
const int NO_OFFSET = 700;
const int NO_KEY = 0x7FFFFFFF;

// A key orders candidates by squared distance, then by row, in one comparison.
int key_distance_squared(int key) {
    return key >> 11;
}

int key_rows_away(int key) {
    return (key & 2047) - 1024;
}

// The best key for `pixel` among the rows from `first` to `last`, and the few that share a texel with those.
int search_rows(ivec2 pixel, int first, int last) {
    ivec2 at = pixel + SHIFT;
    int last_texel = (min(last, v_body.w - 1) + SHIFT.y) >> 2;
    int best = NO_KEY - 1024;
    for (int texel = (max(first, v_body.y) + SHIFT.y) >> 2; texel <= last_texel; texel++) {
        ivec4 across = texelFetch(u_rows, ivec2(at.x, texel), 0);
        // A key is (across^2 + (along + row)^2) * 2048 + along + row; the terms without `row` can wait for the least.
        const ivec4 row = ivec4(0, 1, 2, 3);
        int along = texel * 4 - at.y;
        ivec4 keys = across * across * 2048 + row * (row * 2048 + 1 + along * 4096);
        best = min(best, min(min(keys.x, keys.y), min(keys.z, keys.w)) + along * (along * 2048 + 1));
    }
    return best + 1024;
}
