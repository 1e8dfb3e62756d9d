// A mark, which is what a subject has at a pixel, and its colour.
#include "highlight/constants.glsl"
#include "highlight/look.glsl"

const float DISTANCE_STEPS = 32.0; // for each pixel

struct mark {
    bool hidden;
    int distance_steps; // from the silhouette; 0 on the body
};

int to_steps(float seed_distance) {
    return int(seed_distance * DISTANCE_STEPS + 0.5);
}

float mark_distance(mark found) {
    return float(found.distance_steps) / DISTANCE_STEPS;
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
