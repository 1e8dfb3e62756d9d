// Paints the layer onto the target. A slot's quad paints only its own marks, so that none is blended twice.
#include "highlight/paint.glsl"

uniform usampler2D u_layer;
flat in ivec4 v_place;
out vec4 o_color;

uint code_at(ivec2 pixel) {
    return texelFetch(u_layer, clamp(pixel, ivec2(0), VIEWPORT_SIZE - 1), 0).r;
}

vec4 paint_code(uint code, vec4 sizes, ivec2 pixel) {
    int slot = decode_slot(code);
    return paint(slot, int(slot_texel(slot, TEXEL_PLACE).w), sizes, decode_mark(code), pixel);
}

// The layer keeps one mark a pixel. What lies under a line's soft edge is taken from just beyond that edge.
vec4 paint_beneath(uint code, ivec2 pixel) {
    ivec2 outward = decode_outward(code);
    uint beyond = code_at(pixel + outward);
    if (decode_slot(beyond) == decode_slot(code)) {
        beyond = code_at(pixel + 2 * outward);
    }
    if (beyond == 0u || decode_slot(beyond) == decode_slot(code)) {
        return vec4(0.0);
    }
    return paint_code(beyond, slot_texel(decode_slot(beyond), TEXEL_SIZES), pixel);
}

// With offset depth, a nearer subject hides a fringe of pixels that its slot does not cover.
bool is_fringe_of_other_subject(uint code, ivec2 pixel) {
    uvec4 around = uvec4(code_at(pixel - ivec2(1, 0)), code_at(pixel + ivec2(1, 0)), code_at(pixel - ivec2(0, 1)),
                         code_at(pixel + ivec2(0, 1)));
    uvec4 visible_body = uvec4(equal(around & 0x13FFFu, uvec4(0u))) * (around >> 17);
    return any(notEqual(visible_body * (visible_body - (code >> 17)), uvec4(0u)));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER;
    uint code = texelFetch(u_layer, pixel, 0).r;
    int slot = decode_slot(code);
    mark found = decode_mark(code);
    bool body = found.distance_steps == 0;
    if ((body && !found.hidden) || (v_place.w >= 0 && v_place.w != slot)) {
        discard;
    }
    if (OFFSET_DEPTH && body && is_fringe_of_other_subject(code, pixel)) {
        discard;
    }
    vec4 sizes = slot_texel(slot, TEXEL_SIZES);
    o_color = paint_code(code, sizes, pixel);
    float coverage = dfx_line_coverage(sizes.x, mark_distance(found));
    if (coverage > 0.0 && coverage < 1.0) {
        o_color += paint_beneath(code, pixel) * min(1.0 - coverage, 1.0 - o_color.a);
    }
}
