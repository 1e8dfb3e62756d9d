// Adds to the classes how far each pixel on an edge lies from it: on the silhouette's inner side, and on both sides of
// the filled part's edge. Four rows to a fragment. Upright steps are measured in bits, level ones by walking.
#include "highlight/bits.glsl"
#include "highlight/smoothed.glsl"

out uint o_classes;

const int REACH_OF_STEP = 12; // pixels each way, which is three texels

// The edge at hand: the class bits that make its inside, and the side that the pixel is on.
uint g_inside_bits;
bool g_inside;

bool is_alike(ivec2 pixel) {
    return ((class_inside(clamp(pixel, v_body.xy, v_body.zw - 1)) & g_inside_bits) == g_inside_bits) == g_inside;
}

#include "highlight/edge.glsl"

// A bit for each of a texel's rows: in x the silhouette, in y its filled part.
uvec2 planes_of(uint texel) {
    uint both = (texel & EACH_BYTE) | (texel & texel >> 1 & EACH_BYTE) << 4;
    both = both * 0x01020408u >> 24;
    return uvec2(both & 15u, both >> 4);
}

// `texels` of them each way from this fragment's, in a column that is kept inside the body.
uvec2 column_bits(ivec2 at, int texels) {
    at.x = clamp(at.x, v_body.x + SHIFT.x, v_body.z + SHIFT.x - 1);
    uvec2 bits = uvec2(0u);
    for (int i = 0; i <= 2 * texels; i++) {
        bits |= planes_of(texelFetch(u_classes, ivec2(at.x, max(at.y + i - texels, 0)), 0).r) << (4 * i);
    }
    return bits;
}

// A bit for each of the rows from `first` on that the body has.
uint rows_in_body(int first) {
    return 0xFFFFFFFu << clamp(v_body.y - first, 0, 28) & 0xFFFFFFFu >> clamp(first + 28 - v_body.w, 0, 28);
}

// `own`, `left` and `right` have a bit for each row that is alike, and the pixel's is `bit`.
uint inset_at(ivec2 pixel, int bit, uint own, uint left, uint right, uint rows, out ivec2 outward) {
    outward = ivec2((left >> bit & 1u) == 0u ? -1 : 1, 0);
    uint beside = outward.x < 0 ? left : right;
    uint ends = (~own | beside) & rows;
    uint open_ends = (~own & rows) >> (bit - 1) & 5u;
    ivec2 runs = ivec2(lowest_bit(uvec4(ends >> (bit + 1) | 1u << REACH_OF_STEP)).x,
                       bit - 1 - max(highest_bit(uvec4(ends & ((1u << bit) - 1u))).x, bit - 1 - REACH_OF_STEP));
    if ((beside >> bit & 1u) != 0u || (open_ends != 0u && runs == ivec2(0))) {
        outward = ivec2(0, open_ends >= 4u ? 1 : -1);
        return walk_for_inset(pixel, outward, REACH_OF_STEP);
    }
    vec2 levels = vec2(0.0);
    for (int i = 0; i < 2; i++) {
        int away = i == 0 ? runs.x + 1 : -runs.y - 1;
        int end = max(bit + away, 0);
        float level = end_level(pixel + ivec2(0, away), outward, (own >> end & 1u) != 0u, (beside >> end & 1u) != 0u);
        levels[i] = runs[i] < REACH_OF_STEP ? level : 0.0;
    }
    return inset_on_step(runs, levels, REACH_OF_STEP);
}

// A bit for each of the fragment's rows that needs an inset: in x from the silhouette's edge, in y from the fill's.
uvec2 find_edges(ivec2 at, int first_row, uint texel) {
    uvec2 column = column_bits(at, 1);
    uint rows = rows_in_body(first_row - 4);
    uvec2 own = column >> 4;
    uvec2 changes = (column ^ column >> 1) & rows & rows >> 1;
    uvec2 edges = (own ^ column_bits(at - ivec2(1, 0), 0)) | (own ^ column_bits(at + ivec2(1, 0), 0)) | changes >> 3 |
                  changes >> 4;
    edges &= rows >> 4 & 15u;
    uint blocked = planes_of(texel >> 1 & ~texel & EACH_BYTE).x;
    uint of_silhouette = edges.x & own.x;
    uint of_fill = edges.y & ~of_silhouette & ~blocked;
    bool has_line = (FLAGS & DFX_SLOT_LINE) != 0;
    bool has_fill = (FLAGS & DFX_SLOT_FILL) != 0;
    return uvec2(of_silhouette & (has_line   ? 15u
                                  : has_fill ? own.y
                                             : 0u),
                 of_fill & (has_fill   ? 15u
                            : has_line ? ~own.x
                                       : 0u));
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 first = at * ivec2(1, 4) - SHIFT;
    o_classes = texelFetch(u_classes, at, 0).r;
    uvec2 edges = find_edges(at, first.y, o_classes);
    uint waiting = edges.x | edges.y;
    if (waiting == 0u) {
        return;
    }
    uvec2 own = column_bits(at, 3);
    uvec2 left = column_bits(at - ivec2(1, 0), 3);
    uvec2 right = column_bits(at + ivec2(1, 0), 3);
    uint rows = rows_in_body(first.y - REACH_OF_STEP);
    while (waiting != 0u) {
        uint lowest = waiting & (~waiting + 1u);
        waiting -= lowest;
        int row = min(int(lowest >> 1), 3);
        bool of_fill = (edges.y & lowest) != 0u;
        uvec3 lines = of_fill ? uvec3(own.y, left.y, right.y) : uvec3(own.x, left.x, right.x);
        g_inside_bits = of_fill ? CLASS_SILHOUETTE | CLASS_HIDDEN : CLASS_SILHOUETTE;
        g_inside = (lines.x >> (REACH_OF_STEP + row) & 1u) != 0u;
        lines = g_inside ? lines : ~lines;
        ivec2 pixel = first + ivec2(0, row);
        ivec2 outward;
        uint inset = inset_at(pixel, REACH_OF_STEP + row, lines.x, lines.y, lines.z, rows, outward);
        o_classes |= ((DEEP_INSET - inset) << 4 | (of_fill ? EDGE_OF_FILL : 0u)) << (8 * row);
        // What buries or blocks the next pixel may lie across the body, with no line along it.
        if (!of_fill && class_at(pixel + outward) != 0u) {
            o_classes &= ~(CLASS_COVERED << (8 * row));
        }
    }
}
