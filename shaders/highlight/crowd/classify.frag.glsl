// Compares each pixel of the shared image with the scene, and makes its key. One quad does all; then the quad of each
// subject that looks dithered does again the texels where that has holes.
#include "highlight/crowd/keys.glsl"
#include "highlight/verdict.glsl"

uniform usampler2D u_owners;
out uvec4 o_keys;

bool is_drawn(ivec2 pixel) {
    return texelFetch(u_owners, pixel + SHIFT, 0).r == uint(g_slot + 1) && contains(v_body, pixel);
}

#include "highlight/classes.glsl"

// An offset sample beside a nearer subject may be of that one.
float front_round(ivec2 pixel, float nearness) {
    float front = nearness;
    for (int i = 0; i < 8; i++) {
        front = max(front, subject_at(pixel + on_ring(1, i) * int(ceil(SCALED_DEPTH ? 1.0 / DEPTH_SCALE.y : 1.0))));
    }
    return front + 0.25 * (front - nearness);
}

uint key_of(uint owner, uint bits) {
    int slot = int(owner) - 1;
    return bits == 0u ? 0u : uint(slot_flags(slot) >> DFX_SLOT_ORDER_SHIFT << 17 | slot << 3) | bits;
}

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(1, 4) - SHIFT;
    uvec4 owners;
    for (int row = 0; row < 4; row++) {
        owners[row] = texelFetch(u_owners, first + SHIFT + ivec2(0, row), 0).r;
    }
    uint covered = row_bytes(notEqual(owners, uvec4(0u)));
    o_keys = uvec4(0u);
    if (covered == 0u && v_fades == 0) {
        return;
    }
    vec4 nearness = vec4(subject_at(first), subject_at(first + ivec2(0, 1)), subject_at(first + ivec2(0, 2)),
                         subject_at(first + ivec2(0, 3)));
    float nearest = max(max(nearness.x, nearness.y), max(nearness.z, nearness.w));
    int foremost = lowest_row(covered & row_bytes(equal(nearness, vec4(nearest))));
    uint holder = v_fades != 0 ? uint(SLOT + 1) : max(row_of(owners, foremost), 1u);
    uint own = row_bytes(equal(owners, uvec4(holder)));
    g_slot = int(holder) - 1;
    uint classes = plain_classes(first, nearness, own, covered);
    int least_gap = find_least_gap(first, own);
    bool has_holes = false;
    for (uint rows = (covered & ~classes) | (least_gap > 0 ? EACH_BYTE - own : 0u); rows != 0u; rows &= rows - 1u) {
        int row = lowest_row(rows);
        ivec2 pixel = first + ivec2(0, row);
        ivec2 drawn = pixel;
        uint owner = row_of(owners, row);
        g_slot = int(holder) - 1;
        bool is_hole = least_gap > 0 && owner != holder && contains(v_body, pixel) &&
                       is_dither_hole(pixel, least_gap, drawn) && subject_at(drawn) > subject_at(pixel);
        if (is_hole || owner != 0u) {
            owner = is_hole ? holder : owner;
            g_slot = int(owner) - 1;
            float there = subject_at(is_hole ? drawn : pixel);
            g_front = OFFSET_DEPTH ? front_round(pixel, there) : 0.0;
            uint bits = class_of(is_hole ? stand_in(pixel, drawn, there) : pixel, there);
            classes = (classes & ~(0xFFu << (8 * row))) | bits << (8 * row);
            owners += (owner - owners) * uvec4(equal(ivec4(row), ivec4(0, 1, 2, 3)));
            has_holes = has_holes || is_hole;
        }
    }
    if (v_fades != 0 && !has_holes) {
        discard;
    }
    uvec4 bits = uvec4(classes) >> uvec4(0u, 8u, 16u, 24u) & 7u;
    o_keys =
        uvec4(key_of(owners.x, bits.x), key_of(owners.y, bits.y), key_of(owners.z, bits.z), key_of(owners.w, bits.w));
}
