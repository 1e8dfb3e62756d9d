// Writes a mark to the layer, where the greatest depth wins whatever the order. Whoever includes this first defines
// what tint.glsl needs.
#include "highlight/layer_code.glsl"
#include "highlight/slot.glsl"
#include "highlight/tint.glsl"

out ivec4 o_code;

// The depth is a float, so its exponent can hold ranks: what shows through other subjects; bodies and lines by
// nearness; lines that may turn out to draw nothing; and glows by strength, since one would otherwise cut a hole in
// another.
const float ORDINARY_RANK = 1e-12;
const float UNLIKELY_RANK = 1e-25;
const float GLOW_RANK = 1e-26;

float view_depth(ivec2 pixel, float nearness, float lean) {
    vec4 position = UNPROJECT * vec4(vec2(pixel) + 0.5, nearness, 1.0);
    return (dot(FORWARD, position.xyz) + lean) / position.w - LEAST_DEPTH;
}

// Does the scene show something well behind a visible subject? Then that is glass, and covers no other.
bool is_transparent(ivec2 pixel, float nearness, float min_gap) {
    float scene = scene_at(pixel);
    if (nearness - scene <= 3.0 * dfx_nearness_step(nearness, ENCODING)) {
        return false;
    }
    if (OFFSET_DEPTH) {
        scene = max(scene, max(scene_at(pixel - ivec2(1, 0)), scene_at(pixel + ivec2(1, 0))));
        scene = max(scene, max(scene_at(pixel - ivec2(0, 1)), scene_at(pixel + ivec2(0, 1))));
    }
    return scene <= 0.0 || view_depth(pixel, scene, 0.0) - view_depth(pixel, nearness, 0.0) > 0.25 * abs(min_gap);
}

// False: it has nothing to write. The caller discards, and does that last, since a GPU may run on after a discard.
bool write_mark(int slot, int flags, vec4 sizes, mark found, ivec2 pixel, ivec2 seed) {
    if (is_blank(found) && !found.on_body) {
        return false;
    }
    if (is_rich(flags) && found.on_body) {
        found.tint = find_tint(sizes, found, pixel);
    }
    float nearness = subject_near(seed);
    if (is_blank(found) && !found.hidden && is_transparent(pixel, nearness, sizes.w)) {
        return false;
    }
    float seed_distance = mark_distance(found);
    bool through = (found.hidden || found.fill_share > 0) && (flags & DFX_SLOT_THROUGH) != 0;
    // A line leans back a little, so that subjects side by side at one depth split the space between them.
    float depth = view_depth(seed, nearness, 0.02 * seed_distance * length(u_view[0].xyz));
    float order = 0.5 / (1.0 + clamp(depth, 0.0, 1e11)) * (through ? 1.0 : ORDINARY_RANK);
    o_code = encode_mark(slot, found, pixel - seed);
    if (seed != pixel) {
        float alpha = line_color(slot, found.hidden).a;
        alpha = found.fill_share > 0 || skirt_coverage(flags, sizes, found) > 0.0 ? 1.0 : alpha;
        if (found.hidden && !through && seed_distance < float(FARTHEST_DOUBT - 1) && scene_at(pixel) <= nearness) {
            o_code.w |= CODE_IN_DOUBT;
            order = alpha > 0.0 ? order : UNLIKELY_RANK;
            alpha = alpha > 0.0 ? alpha : 1e-3 * slot_texel(slot, DFX_TEXEL_OUTLINE).a;
        }
        if (alpha == 0.0) {
            return false;
        }
        if (seed_distance >= sizes.x + 1.0) {
            float strength = dfx_line_color(vec4(alpha), sizes.x, sizes.y, false, vec2(0.0), seed_distance).a;
            order = (strength + 1e-6) * GLOW_RANK;
        }
    }
    gl_FragDepth = intBitsToFloat((floatBitsToInt(order) & ~15) | (flags >> DFX_SLOT_ORDER_SHIFT & 15));
    return true;
}
