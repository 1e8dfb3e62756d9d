// Paints the shared image's subjects straight onto the target, when the frame has no others.
#include "highlight/crowd/mark.glsl"

out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - VIEWPORT_CORNER;
    uint key = value_at(u_keys, pixel);
    int slot;
    ivec2 seed;
    mark found = line_mark(pixel, key, slot, seed);
    float uncovered = 1.0;
    o_color = vec4(0.0);
    if (!is_blank(found)) {
        vec4 sizes = slot_texel(slot, DFX_TEXEL_SIZES);
        o_color = paint(slot, slot_flags(slot), sizes, found, pixel);
        uncovered = o_color.a > 0.0 ? 1.0 - dfx_line_coverage(sizes.x, mark_distance(found)) : 1.0;
    }
    found = body_mark(pixel, key);
    if (uncovered > 0.0 && !is_blank(found)) {
        slot = key_slot(key);
        o_color += uncovered * paint(slot, slot_flags(slot), slot_texel(slot, DFX_TEXEL_SIZES), found, pixel);
    }
    if (o_color.a == 0.0) {
        discard;
    }
}
