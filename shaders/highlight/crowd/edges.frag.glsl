// Makes the seeds: each silhouette pixel's inset, where it borders on nothing or on a subject behind it.
#include "highlight/crowd/keys.glsl"

uniform usampler2D u_keys;
out uvec4 o_seeds;

// Crowds are small on screen, and edges are a large part of them.
const int REACH_OF_STEP = 6;

// The edge at hand: the key of its inside, and the bits of a key that count.
uint g_key;
uint g_mask;

bool is_alike(ivec2 pixel) {
    return ((value_at(u_keys, clamp(pixel, v_body.xy, v_body.zw - 1)) ^ g_key) & g_mask) == 0u;
}

#include "highlight/edge.glsl"

uvec4 keys_beside(ivec2 at, int columns) {
    return texelFetch(u_keys, ivec2(clamp(at.x + columns, v_body.x + SHIFT.x, v_body.z + SHIFT.x - 1), at.y), 0);
}

// `around` is left, right, below and above.
uint seed_of(ivec2 pixel, uint key, uvec4 around) {
    vec4 sizes = slot_texel(key_slot(key), DFX_TEXEL_SIZES);
    g_key = key;
    g_mask = ~(CLASS_HIDDEN | CLASS_COVERED);
    uvec4 is_outside = ~around & CLASS_SILHOUETTE;
    uvec4 open = is_outside | uvec4(greaterThan(around >> 17, uvec4(key_rank(key))));
    bool of_silhouette = open != uvec4(0u);
    if (!of_silhouette && (key & CLASS_HIDDEN) != 0u) {
        open = uvec4(equal(around, uvec4(key ^ CLASS_HIDDEN)));
        g_mask = ~0u;
    }
    uint seed = key_rank(key) << 18;
    uint inset = DEEP_INSET;
    if (open != uvec4(0u)) {
        ivec2 outward = ivec2(open.x != 0u ? -1 : int(open.y), open.z != 0u ? -1 : int(open.w));
        uint most = outward.x != 0 && outward.y != 0 ? CORNER_INSET : DEEP_INSET;
        // At a stair's corner, the longer step counts.
        bool upright = outward.y == 0 || (outward.x != 0 && is_alike(pixel - ivec2(0, outward.y)) &&
                                          !is_alike(pixel + ivec2(outward.x, -outward.y)));
        outward *= upright ? ivec2(1, 0) : ivec2(0, 1);
        inset = min(walk_for_inset(pixel, outward, REACH_OF_STEP), most);
        uint next = upright ? (outward.x < 0 ? around.x : around.y) : (outward.y < 0 ? around.z : around.w);
        bool meets_subject = of_silhouette && (next & CLASS_SILHOUETTE) != 0u;
        seed |= meets_subject ? 0u : SEED_FADES_FILL;
        bool has_line = of_silhouette && line_color(key_slot(key), (key & CLASS_HIDDEN) != 0u).a > 0.0;
        seed |= has_line && (meets_subject || next == 0u) ? SEED_TAKES_LINE : 0u;
    }
    float radius = sizes.x + 0.5 + float(of_silhouette ? inset : DEEP_INSET) / INSET_STEPS;
    return seed | inset << 14 | (sizes.x > 0.0 ? uint(radius * float(4096 >> OFFSET_BITS) + 0.5) : 0u);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    uvec4 keys = texelFetch(u_keys, at, 0);
    o_seeds = uvec4(0u);
    int waiting = int((keys.x & 1u) | (keys.y & 1u) << 1 | (keys.z & 1u) << 2 | (keys.w & 1u) << 3);
    if (waiting == 0) {
        return;
    }
    ivec2 first = at * ivec2(1, 4) - SHIFT;
    uvec4 left = keys_beside(at, -1);
    uvec4 right = keys_beside(at, 1);
    uvec4 below = uvec4(texelFetch(u_keys, ivec2(at.x, max(at.y - 1, 0)), 0).w, keys.xyz);
    uvec4 above = uvec4(keys.yzw, texelFetch(u_keys, at + ivec2(0, 1), 0).x);
    while (waiting != 0) {
        int lowest = waiting & -waiting;
        int row = min(lowest >> 1, 3);
        ivec2 pixel = first + ivec2(0, row);
        uint key = row_of(keys, row);
        uvec4 around = uvec4(row_of(left, row), row_of(right, row), pixel.y > v_body.y ? row_of(below, row) : key,
                             pixel.y + 1 < v_body.w ? row_of(above, row) : key);
        o_seeds |= seed_of(pixel, key, around) * uvec4(equal(ivec4(row), ivec4(0, 1, 2, 3)));
        waiting -= lowest;
    }
}
