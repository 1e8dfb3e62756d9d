// Compares each pixel of a slot with the scene, four rows to a fragment.
#include "highlight/verdict.glsl"

bool is_drawn(ivec2 pixel) {
    return subject_at(pixel) > 0.0;
}

#include "highlight/classes.glsl"
#include "highlight/planes.glsl"

out uint o_classes;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(1, 4) - SHIFT;
    vec4 nearness;
    for (int row = 0; row < 4; row++) {
        nearness[row] = dfx_nearness(texelFetch(u_atlas, first + SHIFT + ivec2(0, row), 0).r, ENCODING);
    }
    uint covered = row_bytes(greaterThan(nearness, vec4(0.0)));
    o_classes = 0u;
    if (covered == 0u && v_fades == 0) {
        return;
    }
    g_slot = SLOT;
    o_classes = plain_classes(first, nearness, covered, covered);
    int least_gap = find_least_gap(first, covered);
    for (uint rows = (least_gap > 0 ? EACH_BYTE : covered) & ~o_classes; rows != 0u; rows &= rows - 1u) {
        int row = lowest_row(rows);
        ivec2 pixel = first + ivec2(0, row);
        ivec2 drawn = pixel;
        bool is_covered = (covered >> (8 * row) & 1u) != 0u;
        if (is_covered || (contains(v_body, pixel) && is_dither_hole(pixel, least_gap, drawn))) {
            float own = subject_at(drawn);
            o_classes |= class_of(is_covered ? pixel : stand_in(pixel, drawn, own), own) << (8 * row);
        }
    }
    o_classes = with_planes(o_classes);
}
