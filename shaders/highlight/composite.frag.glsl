// Paints the layer onto the target. A slot's quad paints only its own marks, so that none is blended twice.
#include "highlight/layer_code.glsl"
#include "highlight/rich_paint.glsl"

uniform isampler2D u_layer;
flat in ivec4 v_place;
out vec4 o_color;

// Nothing is cleared beyond the region, or over two pixels beyond the slots.
ivec4 code_at(ivec2 pixel) {
    return contains(REGION, pixel) ? texelFetch(u_layer, pixel, 0) : ivec4(0);
}

// With offset depth, a nearer subject hides a fringe of pixels that its slot does not cover.
bool is_fringe_of_other_subject(int slot, ivec2 pixel) {
    return OFFSET_DEPTH && (is_visible_body_of_other(code_at(pixel - ivec2(1, 0)), slot) ||
                            is_visible_body_of_other(code_at(pixel + ivec2(1, 0)), slot) ||
                            is_visible_body_of_other(code_at(pixel - ivec2(0, 1)), slot) ||
                            is_visible_body_of_other(code_at(pixel + ivec2(0, 1)), slot));
}

mark settled_mark(ivec4 code, ivec2 pixel) {
    mark found = decode_mark(code);
    if ((code.w & CODE_IN_DOUBT) != 0) {
        int slot = decode_slot(code);
        ivec2 seed = pixel - decode_outward(code);
        found.hidden = !is_visible_body_of_other(code_at(seed), slot) && !is_fringe_of_other_subject(slot, seed);
        found.fill_share = found.hidden ? found.fill_share : 0;
    }
    return found;
}

// The layer keeps one mark a pixel. What lies under a soft edge is taken from just beyond that edge.
vec4 paint_beneath(ivec4 code, ivec2 pixel) {
    int slot = decode_slot(code);
    ivec2 outward = decode_outward(code);
    ivec2 way = abs(outward.x) > abs(outward.y) ? ivec2(sign(outward.x), 0) : ivec2(0, sign(outward.y));
    ivec2 there = pixel + (decode_slot(code_at(pixel + way)) == slot ? 2 : 1) * way;
    // A fill's edge does not know its way, and is two pixels wide. The nearest place comes last.
    for (int i = 0; i < 8 && way == ivec2(0); i++) {
        int away = (2 * (i & 1) - 1) * (2 - (i >> 2));
        ivec2 next = pixel + ((i & 2) == 0 ? ivec2(away, 0) : ivec2(0, away));
        int owner = decode_slot(code_at(next));
        there = owner >= 0 && owner != slot ? next : there;
    }
    ivec4 beyond = code_at(there);
    int other = decode_slot(beyond);
    if (other < 0 || other == slot) {
        return vec4(0.0);
    }
    return paint_any(other, slot_texel(other, DFX_TEXEL_SIZES), settled_mark(beyond, there), pixel);
}

vec4 paint_code(ivec4 code, ivec2 pixel) {
    int slot = decode_slot(code);
    mark found = settled_mark(code, pixel);
    bool is_tinted = RICH && found.tint > 0 && !found.hidden;
    if (found.distance_steps == 0 && !is_tinted && is_fringe_of_other_subject(slot, pixel)) {
        return vec4(0.0);
    }
    vec4 sizes = slot_texel(slot, DFX_TEXEL_SIZES);
    vec4 color = paint_any(slot, sizes, found, pixel);
    bool has_line = found.distance_steps > 0 && line_color(slot, found.hidden).a > 0.0;
    float coverage =
        has_line ? dfx_line_coverage(sizes.x, mark_distance(found)) : float(found.fill_share) / float(SHARE_STEPS);
    coverage = has_line ? coverage : max(coverage, skirt_coverage(slot_flags(slot), sizes, found));
    if (coverage > 0.0 && coverage < 1.0) {
        color += paint_beneath(code, pixel) * min(1.0 - coverage, 1.0 - color.a);
    }
    return color;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER;
    ivec4 code = texelFetch(u_layer, pixel, 0);
    bool is_painted = !is_blank(decode_mark(code)) && (v_place.w < 0 || v_place.w == decode_slot(code));
    o_color = is_painted ? paint_code(code, pixel) : vec4(0.0);
    if (o_color.a == 0.0) {
        discard;
    }
}
