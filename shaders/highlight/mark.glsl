// Finds what a subject has at a pixel: its body, its outline, or nothing.
#include "highlight/search.glsl"

#include "highlight/own_mark.glsl"
#include "highlight/verdict.glsl"

uniform usampler2D u_guide;

const int WIDEST_ACROSS = 48; // pixels

bool find_wide_seed(ivec2 pixel, out ivec2 offset) {
    int row = pixel.y - v_search.y;
    ivec2 at = ivec2(pixel.x + SHIFT.x, v_search.z + int(uint(row) / uint(DFX_GUIDE_SPACING)));
    ivec2 keys = ivec2(texelFetch(u_guide, at, 0).r, texelFetchOffset(u_guide, at, 0, ivec2(0, 1)).r);
    ivec2 to_guides = ivec2(0, DFX_GUIDE_SPACING) - (row & (DFX_GUIDE_SPACING - 1));
    ivec2 too_far = REACH + 2 + abs(to_guides);
    offset = ivec2(0);
    if (any(greaterThanEqual(keys >> 11, too_far * too_far))) {
        return false;
    }
    ivec2 rows = pixel.y + to_guides + ivec2(key_rows_away(keys.x), key_rows_away(keys.y));
    int key = search_rows(pixel, rows.x, rows.y);
    if (key_cost(key) > (REACH + 2) * (REACH + 2)) {
        return false;
    }
    at.y = pixel.y + SHIFT.y + key_rows_away(key);
    ivec4 entries = texelFetch(u_rows, ivec2(at.x, at.y >> 2), 0);
    ivec2 pair = (at.y & 2) == 0 ? entries.xy : entries.zw;
    offset = ivec2(((at.y & 1) == 0 ? pair.x : pair.y) >> 4, key_rows_away(key));
    return true;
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

float distance_from_seed(ivec2 offset, uint bits) {
    return length(vec2(offset)) + 0.5 - float(seed_insets(bits).x) / 16.0;
}

// The search finds the seed that is best at the line's outer edge. Nearer in, where a gap ends, it may lie a few rows
// too deep.
ivec2 nearest_in_column(ivec2 pixel, ivec2 offset) {
    while (offset.y != 0) {
        ivec2 nearer = offset - ivec2(0, sign(offset.y));
        uint bits = byte_at(pixel + nearer);
        if (!contains(v_body, pixel + nearer) || (bits & CLASS_SILHOUETTE) == 0u ||
            distance_from_seed(nearer, bits) >= distance_from_seed(offset, byte_at(pixel + offset))) {
            break;
        }
        offset = nearer;
    }
    return offset;
}

// Adds the line, for a pixel off the body.
void find_line(ivec2 pixel, bool is_buried, inout mark found, inout ivec2 seed) {
    ivec2 offset;
    if (!((FLAGS & DFX_SLOT_GUIDED) != 0 ? find_wide_seed(pixel, offset) : find_narrow_seed(pixel, offset))) {
        return;
    }
    if (RICH && (FLAGS & DFX_SLOT_RICH) != 0) {
        offset = nearest_in_column(pixel, offset);
    }
    ivec2 nearest = pixel + offset;
    uint bits = byte_at(nearest);
    float seed_distance = distance_from_seed(offset, bits);
    if (seed_distance >= v_sizes.x + v_sizes.y + 1.0 || (is_buried && lies_across_body(pixel, nearest))) {
        return;
    }
    float nearness = subject_near(nearest);
    bool hidden = (bits & CLASS_HIDDEN) != 0u || is_line_covered(SLOT, pixel, nearest, nearness, MIN_GAP);
    if (!is_blocked(pixel, nearness, hidden)) {
        seed = nearest;
        found.hidden = hidden;
        found.distance_steps = to_steps(seed_distance);
    }
}

uint inset_beside(ivec2 pixel) {
    uint bits = byte_at(pixel);
    return contains(v_body, pixel) && takes_line(bits) && (bits & CLASS_HIDDEN) == 0u ? inset_of(bits) : FAR_INSET;
}

// `seed` is the pixel itself, or for a line the nearest pixel of the silhouette.
mark find_mark(ivec2 pixel, out ivec2 seed) {
    uint bits = byte_at(pixel);
    bits = contains(v_body, pixel) ? bits : 0u;
    mark found = mark(false, false, 0, SHARE_STEPS, 0, 0);
    if (bits != 0u) {
        found = own_mark(bits, REACH > 0);
    }
    if (reaches_further_in(found) && REACH > 0 && bits == (CLASS_SILHOUETTE | CLASS_COVERED)) {
        add_inner_line(found, inset_from(uvec4(inset_beside(pixel - ivec2(1, 0)), inset_beside(pixel + ivec2(1, 0)),
                                               inset_beside(pixel - ivec2(0, 1)), inset_beside(pixel + ivec2(0, 1)))));
    }
    seed = pixel;
    if (!found.on_body && REACH > 0) {
        find_line(pixel, (bits & 7u) == CLASS_COVERED, found, seed);
    }
    return found;
}
