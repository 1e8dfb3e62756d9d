// Finds what a subject has at a pixel: its body, its outline, or nothing.
#include "highlight/search.glsl"

#include "highlight/paint.glsl"
#include "highlight/verdict.glsl"

uniform usampler2D u_guide;

const int WIDEST_ACROSS = 48; // pixels

int nearest_key(ivec2 pixel) {
    ivec2 rows = pixel.y + ivec2(-REACH, REACH);
    if ((FLAGS & DFX_SLOT_GUIDED) != 0) {
        int row = pixel.y - v_search.y;
        ivec2 at = ivec2(pixel.x + SHIFT.x, v_search.z + row / DFX_GUIDE_SPACING);
        ivec2 keys = ivec2(texelFetch(u_guide, at, 0).r, texelFetch(u_guide, at + ivec2(0, 1), 0).r);
        ivec2 to_guides = ivec2(0, DFX_GUIDE_SPACING) - (row & (DFX_GUIDE_SPACING - 1));
        ivec2 too_far = REACH + 2 + abs(to_guides);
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

// All that the pixel's own byte tells: the body, the fill, and the line's inner edge.
mark own_mark(uint bits) {
    bool on_body = (bits & CLASS_SILHOUETTE) != 0u;
    mark found = mark(on_body, on_body && (bits & CLASS_HIDDEN) != 0u, 0, SHARE_STEPS, 0);
    int beyond = share_beyond(inset_of(bits));
    bool of_fill = (bits & EDGE_OF_FILL) != 0u;
    found.fill_share = found.hidden ? SHARE_STEPS - beyond : of_fill ? beyond : 0;
    found.line_share -= found.fill_share;
    if (on_body && !of_fill && (bits & CLASS_COVERED) != 0u && REACH > 0) {
        add_inner_line(found, inset_of(bits));
    }
    found.fill_share = (FLAGS & DFX_SLOT_FILL) != 0 ? found.fill_share : 0;
    return found;
}

// Adds the line, for a pixel off the body.
void find_line(ivec2 pixel, bool is_buried, inout mark found, inout ivec2 seed) {
    int key = nearest_key(pixel);
    if (key_cost(key) > (REACH + 2) * (REACH + 2)) {
        return;
    }
    ivec2 at = pixel + SHIFT + ivec2(0, key_rows_away(key));
    ivec4 entries = texelFetch(u_rows, ivec2(at.x, at.y >> 2), 0);
    ivec2 pair = (at.y & 2) == 0 ? entries.xy : entries.zw;
    int entry = (at.y & 1) == 0 ? pair.x : pair.y;
    ivec2 nearest = at - SHIFT + ivec2(entry >> 4, 0);
    float seed_distance = length(vec2(nearest - pixel)) + 0.5 - float(entry & 15) / 16.0;
    if (seed_distance >= v_sizes.x + v_sizes.y + 1.0 || (is_buried && lies_across_body(pixel, nearest))) {
        return;
    }
    float nearness = subject_near(nearest);
    bool hidden =
        (class_inside(nearest) & CLASS_HIDDEN) != 0u || is_line_covered(SLOT, pixel, nearest, nearness, MIN_GAP);
    if (!is_blocked(pixel, nearness, hidden)) {
        seed = nearest;
        found.hidden = hidden;
        found.distance_steps = to_steps(seed_distance);
    }
}

// `seed` is the pixel itself, or for a line the nearest pixel of the silhouette.
mark find_mark(ivec2 pixel, out ivec2 seed) {
    ivec2 at = pixel + SHIFT;
    uint bits = texelFetch(u_classes, ivec2(at.x, at.y >> 2), 0).r >> (8 * (at.y & 3)) & 0xFFu;
    bits = contains(v_body, pixel) ? bits : 0u;
    mark found = bits == 0u ? mark(false, false, 0, SHARE_STEPS, 0) : own_mark(bits);
    seed = pixel;
    if (!found.on_body && REACH > 0) {
        find_line(pixel, (bits & 7u) == CLASS_COVERED, found, seed);
    }
    return found;
}
