// Paints the layer onto the target. A slot's quad paints only its own marks, so that none is blended twice.
#include "highlight/layer_code.glsl"

uniform usampler2D u_layer;
flat in ivec4 v_place;
out vec4 o_color;

uint code_at(ivec2 pixel) {
    return texelFetch(u_layer, clamp(pixel, ivec2(0), VIEWPORT_SIZE - 1), 0).r;
}

// With offset depth, a nearer subject hides a fringe of pixels that its slot does not cover.
bool is_fringe_of_other_subject(int slot, ivec2 pixel) {
    return OFFSET_DEPTH && (is_visible_body_of_other(code_at(pixel - ivec2(1, 0)), slot) ||
                            is_visible_body_of_other(code_at(pixel + ivec2(1, 0)), slot) ||
                            is_visible_body_of_other(code_at(pixel - ivec2(0, 1)), slot) ||
                            is_visible_body_of_other(code_at(pixel + ivec2(0, 1)), slot));
}

uint settle_doubt(uint code, ivec2 pixel) {
    if ((code & CODE_IN_DOUBT) == 0u) {
        return code;
    }
    int slot = decode_slot(code);
    ivec2 outward = decode_doubt(code);
    bool visible =
        is_visible_body_of_other(code_at(pixel - outward), slot) || is_fringe_of_other_subject(slot, pixel - outward);
    return encode_mark(slot, mark(!visible, to_steps(length(vec2(outward)))), outward);
}

vec4 paint_code(uint code, vec4 sizes, ivec2 pixel) {
    int slot = decode_slot(code);
    return paint(slot, int(slot_texel(slot, TEXEL_PLACE).w), sizes, decode_mark(code), pixel);
}

// The layer keeps one mark a pixel. What lies under a line's soft edge is taken from just beyond that edge.
vec4 paint_beneath(uint code, ivec2 pixel) {
    ivec2 outward = decode_outward(code);
    ivec2 there = pixel + (decode_slot(code_at(pixel + outward)) == decode_slot(code) ? 2 : 1) * outward;
    uint beyond = code_at(there);
    if (beyond == 0u || decode_slot(beyond) == decode_slot(code)) {
        return vec4(0.0);
    }
    return paint_code(settle_doubt(beyond, there), slot_texel(decode_slot(beyond), TEXEL_SIZES), pixel);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER;
    uint code = texelFetch(u_layer, pixel, 0).r;
    int slot = decode_slot(code);
    if ((code & (CODE_HIDDEN | CODE_DISTANCE)) == 0u || (v_place.w >= 0 && v_place.w != slot)) {
        discard;
    }
    code = settle_doubt(code, pixel);
    mark found = decode_mark(code);
    if (found.distance_steps == 0 && is_fringe_of_other_subject(slot, pixel)) {
        discard;
    }
    vec4 sizes = slot_texel(slot, TEXEL_SIZES);
    o_color = paint_code(code, sizes, pixel);
    float coverage = dfx_line_coverage(sizes.x, mark_distance(found));
    if (coverage > 0.0 && coverage < 1.0) {
        o_color += paint_beneath(code, pixel) * min(1.0 - coverage, 1.0 - o_color.a);
    }
}
