// Adds to the classes how far each pixel on an edge lies from it: on the silhouette's inner side, and on both sides of
// the filled part's edge. Four rows to a fragment. Upright steps are measured in bits, level ones by walking.
#include "highlight/bits.glsl"
#include "highlight/smoothed.glsl"

#include "highlight/planes.glsl"

out uint o_classes;

const int REACH_OF_STEP = 12;  // pixels each way, which is three texels
const uint BOTH = 0x00010001u; // a word's low half is about the silhouette, and its high half about the fill

// The edge at hand: the class bits that make its inside, and the side that the pixel is on.
uint g_inside_bits;
bool g_inside;

// In the atlas.
bool is_alike(ivec2 at) {
    at = clamp(at, v_body.xy + SHIFT, v_body.zw + SHIFT - 1);
    uint bits = g_inside_bits << (8 * (at.y & 3));
    return ((texelFetch(u_classes, ivec2(at.x, at.y >> 2), 0).r & bits) == bits) == g_inside;
}

#include "highlight/edge.glsl"

// What the fragment has still to do, with a bit for each row.
struct edges {
    uint of_fill; // the others are of the silhouette
    uint inside;
    uint left, right, below, above; // the sides that are open
};

#define PLANES_AT(texels) (texelFetchOffset(u_classes, at, 0, ivec2(0, texels)).r & PLANES)

// The 28 rows round this texel: in x of the silhouette, and in y of the fill.
uvec2 column_bits(ivec2 at) {
    uint low = PLANES_AT(-3) >> 4 | PLANES_AT(-2) | PLANES_AT(-1) << 4 | PLANES_AT(0) << 8;
    uint high = PLANES_AT(1) >> 4 | PLANES_AT(2) | PLANES_AT(3) << 4;
    return uvec2((low & 0xFFFFu) | high << 16, low >> 16 | (high & 0xFFFF0000u));
}

// A bit for each of the 28 rows round the fragment's that the body has.
uint rows_in_body(int first_row) {
    ivec2 beyond = ivec2(v_body.y - first_row + REACH_OF_STEP, first_row + 4 + REACH_OF_STEP - v_body.w);
    return 0xFFFFFFFu << max(beyond.x, 0) & 0xFFFFFFFu >> max(beyond.y, 0);
}

// `around` has the texels to the left and right, below and above.
edges find_edges(uint texel, uvec4 around, uint rows) {
    uint column = (around.z & PLANES) >> 4 | (texel & PLANES) | (around.w & PLANES) << 4;
    uint near_rows = (rows >> (REACH_OF_STEP - 4) & 0xFFFu) * BOTH;
    uint changes = (column ^ column >> 1) & near_rows & near_rows >> 1;
    uint own = column >> 4;
    uvec4 open = uvec4((texel ^ around.xy) >> 4, changes >> 3, changes >> 4);
    uint any_open = (open.x | open.y | open.z | open.w) & near_rows >> 4 & 15u * BOTH;
    uint blocked = (texel >> 1 & ~texel & EACH_BYTE) * 0x01020408u >> 24;
    uint of_silhouette = any_open & own & 15u;
    uint of_fill = any_open >> 16 & ~of_silhouette & ~blocked;
    uint lined = (FLAGS & DFX_SLOT_LINE) != 0 ? 15u : 0u;
    uint filled = (FLAGS & DFX_SLOT_FILL) != 0 ? 15u : 0u;
    of_silhouette &= lined | (filled & own >> 16);
    of_fill &= filled | (lined & ~own);
    open = (open & of_silhouette) | (open >> 16 & of_fill);
    return edges(of_fill, of_silhouette | own >> 16, open.x, open.y, open.z, open.w);
}

int take_row(edges found, inout uint waiting, out uint lowest) {
    lowest = waiting & (0u - waiting);
    waiting -= lowest;
    g_inside_bits = (found.of_fill & lowest) != 0u ? CLASS_SILHOUETTE | CLASS_HIDDEN : CLASS_SILHOUETTE;
    g_inside = (found.inside & lowest) != 0u;
    return min(int(lowest >> 1), 3);
}

// `next` is the class just outside. What buries or blocks that pixel may lie across the body, with no line along it.
void set_inset(edges found, int row, uint inset, uint next) {
    uint corners = (found.left | found.right) & (found.below | found.above);
    inset = (corners >> row & 1u) != 0u ? min(inset, CORNER_INSET) : inset;
    bool of_fill = g_inside_bits != CLASS_SILHOUETTE;
    uint flips = (DEEP_INSET - inset) << 4 | (of_fill ? EDGE_OF_FILL : (next & CLASS_COVERED));
    o_classes ^= flips << (8 * row);
}

// Returns the rows that it has done. One that is a whole step by itself may be the end of a level one.
uint measure_upright_steps(ivec2 at, ivec2 sides, edges found, uvec4 around, uint rows) {
    uvec2 own_column = column_bits(at);
    uvec2 left = column_bits(ivec2(sides.x, at.y));
    uvec2 right = column_bits(ivec2(sides.y, at.y));
    uint done = 0u;
    for (uint waiting = found.left | found.right; waiting != 0u;) {
        uint lowest;
        int row = take_row(found, waiting, lowest);
        bool to_left = (found.left & lowest) != 0u;
        uvec4 both = uvec4(own_column, to_left ? left : right);
        uvec2 alike = ((found.of_fill & lowest) != 0u ? both.yw : both.xz) ^ (g_inside ? 0u : ~0u);
        uint ends = ((~alike.x | alike.y) & rows) >> row;
        int up = lowest_bit(uvec4(ends >> (REACH_OF_STEP + 1) | 1u << REACH_OF_STEP)).x;
        int down = REACH_OF_STEP - exponent_of((ends << 1 & (2u << REACH_OF_STEP) - 1u) | 1u);
        if (up + down > 0 || ((found.below | found.above) & lowest) == 0u) {
            int end = row + (up <= down ? up + 1 : -down - 1);
            ivec2 outward = ivec2(to_left ? -1 : 1, 0);
            bvec2 at_end = notEqual(alike >> (REACH_OF_STEP + end & 31) & 1u, uvec2(0u));
            float level = end_level(ivec2(at.x, at.y * 4 + end), outward, at_end.x, at_end.y);
            set_inset(found, row, inset_on_step(min(up, down), max(up, down), level, REACH_OF_STEP),
                      (to_left ? around.x : around.y) >> (8 * row));
            done |= lowest;
        }
    }
    return done;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 sides = ivec2(max(at.x - 1, v_body.x + SHIFT.x), min(at.x + 1, v_body.z + SHIFT.x - 1));
    uint texel = texelFetch(u_classes, at, 0).r;
    uvec4 around =
        uvec4(texelFetch(u_classes, ivec2(sides.x, at.y), 0).r, texelFetch(u_classes, ivec2(sides.y, at.y), 0).r,
              texelFetchOffset(u_classes, at, 0, ivec2(0, -1)).r, texelFetchOffset(u_classes, at, 0, ivec2(0, 1)).r);
    o_classes = texel & ~PLANES;
    // Where nothing is hidden, a fill has no edge and a line only that of this texel's own silhouette.
    uint of_fill = (texel | around.x | around.y | around.z | around.w) & PLANES & 0xFFFF0000u;
    if (of_fill == 0u && (texel == 0u || (FLAGS & DFX_SLOT_LINE) == 0)) {
        return;
    }
    uint rows = rows_in_body(at.y * 4 - SHIFT.y);
    edges found = find_edges(texel, around, rows);
    uint waiting = found.below | found.above;
    if ((found.left | found.right) != 0u) {
        waiting &= ~measure_upright_steps(at, sides, found, around, rows);
    }
    while (waiting != 0u) {
        uint lowest;
        int row = take_row(found, waiting, lowest);
        bool upward = (found.above & lowest) != 0u;
        uint next = upward ? texel >> 8 | around.w << 24 : texel << 8 | around.z >> 24;
        uint inset = walk_for_inset(ivec2(at.x, at.y * 4 + row), ivec2(0, upward ? 1 : -1), REACH_OF_STEP);
        set_inset(found, row, inset, next >> (8 * row));
    }
}
