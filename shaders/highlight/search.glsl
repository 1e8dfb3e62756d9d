// Searches a column of row offsets for the silhouette's nearest pixel: the second half of an exact distance transform
// (Saito and Toriwaki, 1994). Each pixel of the silhouette stands for a disc that reaches to the edge. The one whose
// disc is nearest at the line's outer edge is the one of least squared distance less 2 * width * inset.
#include "highlight/smoothed.glsl"

uniform isampler2D u_rows;

// ---- Narrow lines, which look at every row within reach

// An entry is four times the cost along its row, above five bits of the offset plus 16.
const int NO_NARROW_ENTRY = 0x7FFF;

// `places` are those five bits, and 0 where the row has nothing in reach.
ivec4 narrow_entries(ivec4 places, uvec4 insets) {
    ivec4 across = places - 16;
    ivec4 costs = 4 * across * across + (ivec4(15u - insets) * int(v_sizes.x + 1.5) >> 1);
    return min(costs * 32 + places, NO_NARROW_ENTRY);
}

// From the pixel to its seed. False if none is within reach.
bool find_narrow_seed(ivec2 pixel, out ivec2 offset) {
    ivec2 at = pixel + SHIFT;
    int last = (min(pixel.y + REACH, v_body.w - 1) + SHIFT.y) >> 2;
    // A key is (entry + 128 * rows^2) * 64 + rows + 32. Its terms that are the same for a whole texel are added last.
    int best = NO_NARROW_ENTRY * 64;
    for (int texel = (max(pixel.y - REACH, v_body.y) + SHIFT.y) >> 2; texel <= last; texel++) {
        const ivec4 row = ivec4(0, 1, 2, 3);
        int along = texel * 4 - at.y;
        ivec4 keys = texelFetch(u_rows, ivec2(at.x, texel), 0) * 64 + row * (row * 8192 + 1 + along * 16384);
        best = min(best, min(min(keys.x, keys.y), min(keys.z, keys.w)) + along * (along * 8192 + 1) + 32);
    }
    offset = ivec2((best >> 6 & 31) - 16, (best & 63) - 32);
    return best < min((REACH + 1) * (REACH + 2) * 128, NO_NARROW_ENTRY) * 64;
}

// ---- Wide lines, which follow the guide rows

// Beyond any reach, and small enough that a key does not overflow.
const int NO_OFFSET = 700;
const int NO_KEY = 0x7FFFFFFF;

// A row's entry: the signed distance along it to the silhouette, above the inset of the pixel there.
ivec4 row_entries(ivec4 offsets, uvec4 insets) {
    return offsets * 16 + ivec4(insets);
}

// A key orders candidates by cost, then by row, in one comparison. The cost is no less than the squared distance.
int key_cost(int key) {
    return key >> 11;
}

int key_rows_away(int key) {
    return (key & 2047) - 1024;
}

// The best key for `pixel` among the rows from `first` to `last`, and the few that share a texel with those.
int search_rows(ivec2 pixel, int first, int last) {
    ivec2 at = pixel + SHIFT;
    int last_texel = (min(last, v_body.w - 1) + SHIFT.y) >> 2;
    int weight = 2 * int(v_sizes.x + 1.5);
    int best = NO_KEY - 1024;
    for (int texel = (max(first, v_body.y) + SHIFT.y) >> 2; texel <= last_texel; texel++) {
        ivec4 entries = texelFetch(u_rows, ivec2(at.x, texel), 0);
        ivec4 across = entries >> 4;
        // A key is (cost + (along + row)^2) * 2048 + along + row; the terms without `row` can wait for the least.
        const ivec4 row = ivec4(0, 1, 2, 3);
        int along = texel * 4 - at.y;
        ivec4 costs = across * across + ((~entries & 15) * weight >> 4);
        ivec4 keys = costs * 2048 + row * (row * 2048 + 1 + along * 4096);
        best = min(best, min(min(keys.x, keys.y), min(keys.z, keys.w)) + along * (along * 2048 + 1));
    }
    return best + 1024;
}
