// Puts the marks of the shared image's subjects in the layer.
#include "highlight/crowd/mark.glsl"

uniform sampler2D u_inside;

// A row whose pixel is a nearer subject's says nothing of this one's edge.
vec4 row_distances(ivec2 pixel, ivec2 texel) {
    uvec4 own = uvec4(value_at(u_keys, pixel));
    uvec4 keys = texelFetch(u_keys, texel, 0);
    vec4 distances = 255.0 * mix(vec4(1.0), texelFetch(u_inside, texel, 0), equal(keys >> 3, own >> 3));
    return mix(distances, vec4(0.0), lie_behind(keys, own));
}

#include "highlight/layer_write.glsl"

bool paints_nothing(int slot, mark line) {
    int flags = slot_flags(slot);
    vec4 sizes = slot_texel(slot, DFX_TEXEL_SIZES);
    return lies_in_gap(flags, sizes, line) ||
           (line_color(slot, line.hidden).a == 0.0 && skirt_coverage(flags, sizes, line) == 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint key = value_at(u_keys, pixel);
    int slot;
    ivec2 seed;
    mark found = line_mark(pixel, key, slot, seed);
    if (is_blank(found) || paints_nothing(slot, found)) {
        found = body_mark(pixel, key);
        slot = key_slot(key);
        seed = pixel;
    }
    if (!write_mark(slot, slot_flags(slot), slot_texel(slot, DFX_TEXEL_SIZES), found, pixel, seed)) {
        discard;
    }
}
