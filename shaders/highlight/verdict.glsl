// Puts the passes' questions to occlusion.glsl, which works in texels of the scene's depth.
#include "highlight/slot.glsl"

int g_slot;          // of the subject at hand
float g_front = 0.0; // the nearness of another that the scene may show in its place

float dfx_scene_at(ivec2 texel) {
    return scene_texel(texel);
}

float dfx_subject_at(ivec2 texel) {
    return subject_at(SCALED_DEPTH ? ivec2(floor((vec2(texel) + 0.5) / DEPTH_SCALE)) : texel);
}

vec3 dfx_up() {
    return vec3(0.0, slot_texel(g_slot, DFX_TEXEL_STANCE).zw);
}

vec2 dfx_subject_limits() {
    vec2 limits = slot_texel(g_slot, DFX_TEXEL_STANCE).xy;
    return vec2(limits.x, max(limits.y, g_front));
}

vec4 dfx_wading_plane() {
    return slot_texel(g_slot, DFX_TEXEL_WADING);
}

#include "highlight/occlusion.glsl"

mat4 texel_unproject() {
    return SCALED_DEPTH ? mat4(u_view[0] / DEPTH_SCALE.x, u_view[1] / DEPTH_SCALE.y, u_view[2], u_view[3]) : UNPROJECT;
}

// Of a pixel that the subject at hand covers at this nearness.
uint class_of(ivec2 pixel, float nearness) {
    float min_gap = slot_texel(g_slot, DFX_TEXEL_SIZES).w;
    int verdict = dfx_classify(texel_unproject(), ENCODING, texel_of(pixel), nearness, min_gap, OFFSET_DEPTH);
    if (is_blocked(pixel, nearness, verdict == DFX_HIDDEN)) {
        return CLASS_COVERED | CLASS_HIDDEN;
    }
    return CLASS_COVERED | (verdict == DFX_HIDDEN ? CLASS_HIDDEN : 0u) |
           (verdict == DFX_BURIED ? 0u : CLASS_SILHOUETTE);
}

bool is_line_covered(int slot, ivec2 pixel, ivec2 seed, float nearness, float min_gap) {
    g_slot = slot;
    ivec2 texel = texel_of(pixel);
    ivec2 seed_texel = texel_of(seed);
    texel += SCALED_DEPTH && texel == seed_texel ? sign(pixel - seed) : ivec2(0);
    return dfx_line_is_covered(texel_unproject(), ENCODING, texel, seed_texel, nearness, min_gap, OFFSET_DEPTH);
}
