// A mark, as the layer stores it and as it is painted.
#include "highlight/constants.glsl"
#include "highlight/look.glsl"

const float DISTANCE_STEPS = 32.0; // for each pixel

struct mark {
    bool hidden;
    int distance_steps; // from the silhouette; 0 on the body
};

float mark_distance(mark found) {
    return float(found.distance_steps) / DISTANCE_STEPS;
}

// A texel of the layer: slot + 1 (15 bits), hidden (1), the way outward (2), distance (14). Zero is empty.
uint encode_mark(int slot, mark found, ivec2 outward) {
    uint way = abs(outward.x) > abs(outward.y) ? uint(outward.x < 0) : 2u + uint(outward.y < 0);
    return uint(slot + 1) << 17 | uint(found.hidden) << 16 | way << 14 | uint(found.distance_steps);
}

int decode_slot(uint code) {
    return int(code >> 17) - 1;
}

mark decode_mark(uint code) {
    return mark((code & 0x10000u) != 0u, int(code & 0x3FFFu));
}

ivec2 decode_outward(uint code) {
    return ((code & 0x8000u) == 0u ? ivec2(1, 0) : ivec2(0, 1)) * ((code & 0x4000u) == 0u ? 1 : -1);
}

// Premultiplied, in the target's colour space.
vec4 paint(int slot, int flags, vec4 sizes, mark found, ivec2 pixel) {
    vec2 from_top = vec2(pixel.x, VIEWPORT_SIZE.y - 1 - pixel.y) + 0.5;
    bool contrast = (flags & SLOT_CONTRAST) != 0;
    vec4 color = vec4(0.0);
    if (found.distance_steps > 0) {
        color = dfx_line_color(slot_texel(slot, found.hidden ? TEXEL_HIDDEN_OUTLINE : TEXEL_OUTLINE), sizes.x, sizes.y,
                               contrast, from_top, mark_distance(found));
    } else if (found.hidden) {
        color = dfx_fill_color(slot_texel(slot, TEXEL_FILL), flags & SLOT_PATTERN, sizes.z, contrast, from_top);
    }
    return vec4(SRGB_TARGET ? dfx_linear_to_srgb(color.rgb) : color.rgb, 1.0) * color.a;
}
