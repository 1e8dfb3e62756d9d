// A fragment's slot, and the depth and classes of its pixels. Pixels count from the viewport's corner.
#include "depthfx/depth.glsl"
#include "highlight/constants.glsl"

uniform sampler2D u_scene_depth;
uniform sampler2D u_atlas;
uniform sampler2D u_blockers;
uniform usampler2D u_classes;

flat in ivec4 v_body;
flat in ivec4 v_place;
flat in ivec4 v_search;
flat in vec4 v_sizes;

#define SHIFT v_place.xy
#define FLAGS v_place.z
#define SLOT v_place.w
#define REACH v_search.x
#define MIN_GAP v_sizes.w

// Bits of a pixel's class. A buried pixel is only covered; a blocked one is covered and hidden.
const uint CLASS_SILHOUETTE = 1u;
const uint CLASS_HIDDEN = 2u;
const uint CLASS_COVERED = 4u;
const uint EACH_BYTE = 0x01010101u;

const int DITHER_MOST_REACH = 12; // pixels from a hole of a dither to the nearest that is drawn

// The texel of the scene's depth under a pixel. They are the same unless the scene was drawn at another size.
ivec2 texel_of(ivec2 pixel) {
    return SCALED_DEPTH ? ivec2(floor((vec2(pixel) + 0.5) * DEPTH_SCALE)) : pixel;
}

// Negative outside the viewport.
float scene_texel(ivec2 texel) {
    ivec4 box = SCALED_DEPTH ? ivec4(DEPTH_VIEWPORT) : ivec4(VIEWPORT_CORNER, VIEWPORT_SIZE);
    float nearness = dfx_nearness(texelFetch(u_scene_depth, texel + box.xy, 0).r, ENCODING);
    return all(lessThan(uvec2(texel), uvec2(box.zw))) ? nearness : -1.0;
}

float scene_at(ivec2 pixel) {
    return scene_texel(texel_of(pixel));
}

float subject_at(ivec2 pixel) {
    float nearness = dfx_nearness(texelFetch(u_atlas, pixel + SHIFT, 0).r, ENCODING);
    return contains(v_body, pixel) ? nearness : 0.0;
}

// The place of step `i`, from 0 to 8 * ring - 1, on a square ring round zero.
ivec2 on_ring(int ring, int i) {
    ivec2 offset = ivec2((i >> 2) - ring, -ring);
    offset = (i & 1) == 0 ? offset : -offset;
    return (i & 2) == 0 ? offset : ivec2(-offset.y, offset.x);
}

// The subject's nearness at a pixel that it may not cover: a hole of a dither, or one just beside the silhouette.
float subject_near(ivec2 pixel) {
    float nearness = subject_at(pixel);
    for (int ring = 1; nearness <= 0.0 && ring <= DITHER_MOST_REACH; ring++) {
        for (int i = 0; i < 8 * ring; i++) {
            nearness = max(nearness, subject_at(pixel + on_ring(ring, i)));
        }
    }
    return nearness;
}

// Of a pixel in the body. A texel holds four rows, a byte each.
uint class_inside(ivec2 pixel) {
    ivec2 at = pixel + SHIFT;
    return texelFetch(u_classes, ivec2(at.x, at.y >> 2), 0).r >> (8 * (at.y & 3)) & 7u;
}

uint class_at(ivec2 pixel) {
    uint bits = class_inside(pixel);
    return contains(v_body, pixel) ? bits : 0u;
}

// Does a blocker stand in front of this nearness? Where the scene does not hide the pixel, only one that is not part
// of the scene counts (fog of war), or the hill that a subject stands on would eat its outline.
bool is_blocked(ivec2 pixel, float nearness, bool hidden) {
    if (!HAS_BLOCKERS) {
        return false;
    }
    float blocker = dfx_nearness(texelFetch(u_blockers, pixel + SHARED_SHIFT, 0).r, ENCODING);
    if (!hidden) {
        nearness = max(nearness, max(scene_at(pixel - ivec2(1, 0)), scene_at(pixel + ivec2(1, 0))));
        nearness = max(nearness, max(scene_at(pixel - ivec2(0, 1)), scene_at(pixel + ivec2(0, 1))));
        nearness = max(nearness, scene_at(pixel));
    }
    return blocker - nearness > 3.0 * dfx_nearness_step(blocker, ENCODING);
}
