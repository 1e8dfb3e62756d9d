// Writes each subject's marks to the layer, where the greatest depth wins whatever the order.
#include "highlight/mark.glsl"

out uint o_code;

// The depth is a float, so its exponent can hold three ranks: what shows through other subjects, then bodies and lines
// by nearness, then glows by strength, since one glow would otherwise cut a hole in another.
const float ORDINARY_RANK = 1e-12;
const float GLOW_RANK = 1e-26;

float nearness_order(ivec2 seed, float seed_distance) {
    vec4 position =
        UNPROJECT * vec4(vec2(seed) + 0.5, dfx_nearness(texelFetch(u_atlas, seed + SHIFT, 0).r, ENCODING), 1.0);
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
    bool through = found.hidden && (FLAGS & SLOT_THROUGH) != 0;
    float order = nearness_order(seed, seed_distance) * (through ? 1.0 : ORDINARY_RANK);
    if (found.distance_steps > 0) {
        float alpha = slot_texel(SLOT, found.hidden ? TEXEL_HIDDEN_OUTLINE : TEXEL_OUTLINE).a;
        if (alpha == 0.0) {
            discard;
        }
        if (seed_distance >= v_sizes.x + 1.0) {
            float strength = dfx_line_color(vec4(alpha), v_sizes.x, v_sizes.y, false, vec2(0.0), seed_distance).a;
            order = (strength + 1e-6) * GLOW_RANK;
        }
    }
    o_code = encode_mark(SLOT, found, pixel - seed);
    gl_FragDepth = intBitsToFloat((floatBitsToInt(order) & ~15) | (FLAGS >> SLOT_TIE_SHIFT));
}
