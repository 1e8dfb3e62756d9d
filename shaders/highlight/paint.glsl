// A mark, which is what a subject has at a pixel, and its colour.
#include "highlight/constants.glsl"
#include "highlight/look.glsl"

const float DISTANCE_STEPS = 32.0; // for each pixel
const int SHARE_STEPS = 32;        // for a whole pixel
const float GLOW_STEPS = 1024.0;

struct mark {
    bool on_body;
    bool hidden;        // the body, or off it the line
    int distance_steps; // from half a pixel inside the silhouette's edge; 0 where there is no line
    int line_share;     // of the pixel, that lies outside the body
    int fill_share;
    int tint; // on a rich body with something to paint: 1, plus the inner glow's strength in GLOW_STEPS
};

const mark NO_MARK = mark(false, false, 0, 0, 0, 0);

int to_steps(float seed_distance) {
    return max(int(seed_distance * DISTANCE_STEPS + 0.5), 1);
}

float mark_distance(mark found) {
    return float(found.distance_steps) / DISTANCE_STEPS;
}

// The share of a pixel that lies across an edge, from the pixel's inset in sixteenths.
int share_beyond(uint inset) {
    return max(SHARE_STEPS / 2 - 2 * int(inset), 0);
}

// Where the scene was sampled elsewhere, the background may show up to half a pixel inside a visible silhouette. The
// line then covers that much whole, and fades over the next pixel.
bool reaches_further_in(mark found) {
    return OFFSET_DEPTH && !found.hidden;
}

// Lets the line into a pixel on the silhouette's inner side.
void add_inner_line(inout mark found, uint inset) {
    found.line_share =
        reaches_further_in(found) ? clamp(9 * (22 - int(inset)) / 4, 0, SHARE_STEPS) : share_beyond(inset);
    found.distance_steps = found.line_share > 0 ? to_steps(0.5 - float(inset) / 16.0) : 0;
}

const uint FAR_INSET = 32u;

// Of a pixel that is not on the edge, from those to its left, right, below and above: the distance to a straight edge
// that fits the least of each axis.
uint inset_from(uvec4 around) {
    vec2 least = vec2(min(around.xz, around.yw));
    float apart = min(abs(least.x - least.y), 16.0);
    return uint(min(least.x, least.y) + 0.5 * (apart + sqrt(512.0 - apart * apart)) + 0.5);
}

bool is_blank(mark found) {
    return found.distance_steps == 0 && found.fill_share == 0 && !(RICH && found.tint > 0);
}

vec4 premultiplied(vec4 color) {
    return vec4(SRGB_TARGET ? dfx_linear_to_srgb(color.rgb) : color.rgb, 1.0) * color.a;
}

vec2 from_top_left(ivec2 pixel) {
    return vec2(pixel.x, TOP_FIRST ? pixel.y : VIEWPORT_SIZE.y - 1 - pixel.y) + 0.5;
}

// In the target's colour space.
vec4 paint(int slot, int flags, vec4 sizes, mark found, ivec2 pixel) {
    vec2 from_top = from_top_left(pixel);
    bool contrast = (flags & DFX_SLOT_CONTRAST) != 0;
    vec4 color = vec4(0.0);
    if (found.distance_steps > 0) {
        vec4 line = line_color(slot, found.hidden);
        color = premultiplied(dfx_line_color(line, sizes.x, sizes.y, contrast, from_top, mark_distance(found))) *
                (float(found.line_share) / float(SHARE_STEPS));
    }
    if (found.fill_share > 0) {
        vec4 fill = slot_texel(slot, DFX_TEXEL_FILL);
        color += premultiplied(dfx_fill_color(fill, flags & DFX_SLOT_PATTERN, sizes.z, contrast, from_top)) *
                 (float(found.fill_share) / float(SHARE_STEPS));
    }
    return color;
}
