// Writes each subject's marks to the layer, where the greatest depth wins whatever the order.
#include "highlight/layer_code.glsl"
#include "highlight/mark.glsl"

out uint o_code;

// The depth is a float, so its exponent can hold ranks: what shows through other subjects; bodies and lines by
// nearness; lines that may turn out to draw nothing; and glows by strength, since one would otherwise cut a hole in
// another.
const float ORDINARY_RANK = 1e-12;
const float UNLIKELY_RANK = 1e-25;
const float GLOW_RANK = 1e-26;

float nearness_order(ivec2 seed, float nearness, float seed_distance) {
    vec4 position = UNPROJECT * vec4(vec2(seed) + 0.5, nearness, 1.0);
    // A line leans back a little, so that subjects side by side at one depth split the space between them.
    float lean = 0.02 * seed_distance * length(u_view[0].xyz);
    float depth = (dot(FORWARD, position.xyz) + lean) / position.w - LEAST_DEPTH;
    return 0.5 / (1.0 + clamp(depth, 0.0, 1e11));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    mark found;
    ivec2 seed;
    if (!find_mark(pixel, found, seed)) {
        discard;
    }
    float seed_distance = mark_distance(found);
    float nearness = dfx_nearness(texelFetch(u_atlas, seed + SHIFT, 0).r, ENCODING);
    bool through = found.hidden && (FLAGS & SLOT_THROUGH) != 0;
    float order = nearness_order(seed, nearness, seed_distance) * (through ? 1.0 : ORDINARY_RANK);
    o_code = encode_mark(SLOT, found, pixel - seed);
    if (found.distance_steps > 0) {
        float alpha = slot_texel(SLOT, found.hidden ? TEXEL_HIDDEN_OUTLINE : TEXEL_OUTLINE).a;
        if (found.hidden && !through && seed_distance < FARTHEST_DOUBT && dfx_scene_at(pixel) <= nearness) {
            o_code = encode_doubt(SLOT, pixel - seed);
            order = alpha > 0.0 ? order : UNLIKELY_RANK;
            alpha = alpha > 0.0 ? alpha : 1e-3 * slot_texel(SLOT, TEXEL_OUTLINE).a;
        }
        if (alpha == 0.0) {
            discard;
        }
        if (seed_distance >= v_sizes.x + 1.0) {
            float strength = dfx_line_color(vec4(alpha), v_sizes.x, v_sizes.y, false, vec2(0.0), seed_distance).a;
            order = (strength + 1e-6) * GLOW_RANK;
        }
    }
    gl_FragDepth = intBitsToFloat((floatBitsToInt(order) & ~15) | (FLAGS >> SLOT_TIE_SHIFT));
}
