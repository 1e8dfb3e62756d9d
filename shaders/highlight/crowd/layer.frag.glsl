// Puts the marks of the shared image's subjects in the layer.
#include "highlight/crowd/mark.glsl"
#include "highlight/layer_write.glsl"

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint key = value_at(u_keys, pixel);
    int slot;
    ivec2 seed;
    mark found = line_mark(pixel, key, slot, seed);
    if (is_blank(found) || line_color(slot, found.hidden).a == 0.0) {
        found = body_mark(pixel, key);
        slot = key_slot(key);
        seed = pixel;
    }
    if (!write_mark(slot, slot_flags(slot), slot_texel(slot, DFX_TEXEL_SIZES), found, pixel, seed)) {
        discard;
    }
}
