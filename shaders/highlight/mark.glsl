// Finds what a subject has at a pixel: its body, its outline, or nothing.
#include "highlight/search.glsl"

#include "highlight/occlusion.glsl"
#include "highlight/paint.glsl"

uniform usampler2D u_guide;

const int WIDEST_ACROSS = 48; // pixels

int nearest_key(ivec2 pixel) {
    ivec2 rows = pixel.y + ivec2(-REACH, REACH);
    if ((FLAGS & SLOT_GUIDED) != 0) {
        int row = pixel.y - v_search.y;
        ivec2 at = ivec2(pixel.x + SHIFT.x, v_search.z + row / GUIDE_SPACING);
        ivec2 keys = ivec2(texelFetch(u_guide, at, 0).r, texelFetch(u_guide, at + ivec2(0, 1), 0).r);
        ivec2 to_guides = ivec2(0, GUIDE_SPACING) - (row & (GUIDE_SPACING - 1));
        ivec2 too_far = REACH + 1 + abs(to_guides);
        if (any(greaterThanEqual(keys >> 11, too_far * too_far))) {
            return NO_KEY;
        }
        ivec2 found = pixel.y + to_guides + ivec2(key_rows_away(keys.x), key_rows_away(keys.y));
        rows = ivec2(max(rows.x, found.x), min(rows.y, found.y));
    }
    return search_rows(pixel, rows.x, rows.y);
}

// Does the silhouette begin again beyond this buried pixel? Then what buries it lies across the body, as a weapon or
// a blade of grass does, and is no edge to draw a line along.
bool lies_across_body(ivec2 pixel, ivec2 seed) {
    vec2 way = normalize(vec2(pixel - seed));
    uint bits = CLASS_COVERED;
    for (int pixels = 1; bits == CLASS_COVERED && pixels <= WIDEST_ACROSS; pixels++) {
        bits = class_at(pixel + ivec2(round(way * float(pixels))));
    }
    return (bits & CLASS_SILHOUETTE) != 0u;
}

// False where the subject has nothing. `seed` is the nearest pixel of its silhouette.
bool find_mark(ivec2 pixel, out mark found, out ivec2 seed) {
    uint bits = class_at(pixel);
    found = mark((bits & CLASS_HIDDEN) != 0u, 0);
    seed = pixel;
    if ((bits & CLASS_SILHOUETTE) != 0u) {
        return true;
    }
    if (REACH == 0) {
        return false;
    }
    int key = nearest_key(pixel);
    float seed_distance = sqrt(float(key_distance_squared(key)));
    if (seed_distance >= v_sizes.x + v_sizes.y + 1.0) {
        return false;
    }
    seed.y += key_rows_away(key);
    ivec2 at = seed + SHIFT;
    ivec4 offsets = texelFetch(u_rows, ivec2(at.x, at.y >> 2), 0);
    ivec2 pair = (at.y & 2) == 0 ? offsets.xy : offsets.zw;
    seed.x += (at.y & 1) == 0 ? pair.x : pair.y;
    if (bits == CLASS_COVERED && lies_across_body(pixel, seed)) {
        return false;
    }

    float nearness = dfx_nearness(texelFetch(u_atlas, seed + SHIFT, 0).r, ENCODING);
    found.hidden = (class_inside(seed) & CLASS_HIDDEN) != 0u ||
                   dfx_line_is_covered(UNPROJECT, ENCODING, pixel, seed, nearness, MIN_GAP, OFFSET_DEPTH);
    found.distance_steps = to_steps(seed_distance);
    return !is_blocked(pixel, nearness, found.hidden);
}
