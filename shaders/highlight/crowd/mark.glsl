// Finds what the subjects of the shared image have at a pixel: the body there, and the line of the nearest subject that
// reaches it.
#include "highlight/crowd/keys.glsl"

#include "highlight/paint.glsl"
#include "highlight/verdict.glsl"

uniform usampler2D u_keys;
uniform usampler2D u_seeds;
uniform usampler2D u_entries;

const int WIDEST_ACROSS = 16; // pixels

uint inset_beside(ivec2 pixel, uint key) {
    uint seed = value_at(u_seeds, clamp(pixel, v_body.xy, v_body.zw - 1));
    return (seed & SEED_TAKES_LINE) != 0u && seed >> 18 == key_rank(key) ? seed >> 14 & 15u : FAR_INSET;
}

// The fill fades on the inner side of its edge alone, twice as steeply.
mark body_mark(ivec2 pixel, uint key) {
    if ((key & CLASS_SILHOUETTE) == 0u) {
        return NO_MARK;
    }
    uint seed = value_at(u_seeds, pixel);
    uint inset = seed >> 14 & 15u;
    mark found = mark(true, (key & CLASS_HIDDEN) != 0u, 0, 0, 0, 0);
    int beyond = (seed & SEED_FADES_FILL) != 0u ? 2 * share_beyond(inset) : 0;
    if ((seed & SEED_TAKES_LINE) != 0u) {
        add_inner_line(found, inset);
        beyond = found.line_share;
    } else if (reaches_further_in(found) && inset == 15u && SHARED_REACH > 0) {
        add_inner_line(
            found, inset_from(uvec4(inset_beside(pixel - ivec2(1, 0), key), inset_beside(pixel + ivec2(1, 0), key),
                                    inset_beside(pixel - ivec2(0, 1), key), inset_beside(pixel + ivec2(0, 1), key))));
    }
    found.fill_share = found.hidden ? SHARE_STEPS - beyond : 0;
    return found;
}

// The best seed up the column, of a rank before `order`. False if there is none.
bool find_seed(ivec2 pixel, uint order, out ivec2 seed) {
    ivec2 at = pixel + SHIFT;
    int last = (min(pixel.y + SHARED_REACH, v_body.w - 1) + SHIFT.y) >> 2;
    float unit = float(1 << OFFSET_BITS) / float(1 << RADIUS_BITS);
    // Rank, then the distance beyond the line's edge in 32nds from -512, then the row of the texel.
    uint best = order << 17;
    int best_texel = -1;
    for (int texel = (max(pixel.y - SHARED_REACH, v_body.y) + SHIFT.y) >> 2; texel <= last; texel++) {
        uvec4 entries = texelFetch(u_entries, ivec2(at.x, texel), 0);
        uint least = min(min(entries.x, entries.y), min(entries.z, entries.w));
        if (least == NO_ENTRY || least >> 18 << 17 >= best) {
            continue;
        }
        vec4 across = vec4((entries & 0x3FFFFu) >> (RADIUS_BITS + 1));
        vec4 along = float(texel * 4 - at.y) + vec4(0.0, 1.0, 2.0, 3.0);
        vec4 beyond = sqrt(across * across + along * along) - unit * vec4(entries & ((1u << RADIUS_BITS) - 1u));
        uvec4 orders = entries >> 18 | uvec4(~floatBitsToInt(beyond) >> 31) & GLOW_ORDER;
        uvec4 keys = orders << 17 | uvec4(min(beyond * 32.0 + 16384.0, 32767.0)) << 2 | uvec4(0u, 1u, 2u, 3u);
        keys |= uvec4(equal(entries, uvec4(NO_ENTRY))) * NO_ENTRY;
        least = min(min(keys.x, keys.y), min(keys.z, keys.w));
        best_texel = least < best ? texel : best_texel;
        best = min(best, least);
    }
    int row = int(best & 3u);
    uint entry = row_of(texelFetch(u_entries, ivec2(at.x, max(best_texel, 0)), 0), row);
    seed = ivec2(pixel.x + entry_offsets(uvec4(entry)).x, best_texel * 4 + row - SHIFT.y);
    return best_texel >= 0;
}

// Does the silhouette begin again beyond this buried pixel? Then what buries it is no edge to draw a line along.
bool lies_across_body(ivec2 pixel, ivec2 seed, uint buried) {
    vec2 way = normalize(vec2(pixel - seed));
    uint key = buried;
    for (int pixels = 1; key == buried && pixels <= WIDEST_ACROSS; pixels++) {
        key = value_at(u_keys, clamp(pixel + ivec2(round(way * float(pixels))), v_body.xy, v_body.zw - 1));
    }
    return key >> 3 == buried >> 3 && (key & CLASS_SILHOUETTE) != 0u;
}

// `own` is the pixel's key. `slot` and `seed` are the line's.
mark line_mark(ivec2 pixel, uint own, out int slot, out ivec2 seed) {
    slot = 0;
    seed = pixel;
    if (SHARED_REACH == 0 ||
        !find_seed(pixel, (own & CLASS_SILHOUETTE) != 0u ? key_rank(own) : GLOW_ORDER + 1u, seed)) {
        return NO_MARK;
    }
    uint key = value_at(u_keys, seed);
    slot = key_slot(key);
    vec4 sizes = slot_texel(slot, DFX_TEXEL_SIZES);
    float radius = float(value_at(u_seeds, seed) & 0xFFFu) / float(4096 >> OFFSET_BITS);
    float seed_distance = length(vec2(seed - pixel)) - radius + sizes.x + 1.0;
    if (seed_distance >= sizes.x + sizes.y + 1.0 || (own == (key & ~3u) && lies_across_body(pixel, seed, own))) {
        return NO_MARK;
    }
    float nearness = subject_near(seed);
    bool hidden = (key & CLASS_HIDDEN) != 0u || is_line_covered(slot, pixel, seed, nearness, sizes.w);
    if (is_blocked(pixel, nearness, hidden)) {
        return NO_MARK;
    }
    return mark(false, hidden, to_steps(seed_distance), SHARE_STEPS, 0, 0);
}
