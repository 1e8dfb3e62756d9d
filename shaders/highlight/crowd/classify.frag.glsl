// Compares each pixel of the shared image with the scene, and makes its key.
#include "highlight/crowd/keys.glsl"

#include "highlight/occlusion.glsl"

uniform usampler2D u_owners;
out uvec4 o_keys;

uint key_of(ivec2 pixel, int slot) {
    float nearness = dfx_subject_at(pixel);
    float min_gap = slot_texel(slot, DFX_TEXEL_SIZES).w;
    int verdict = dfx_classify(UNPROJECT, ENCODING, pixel, nearness, min_gap, OFFSET_DEPTH);
    uint bits = (verdict == DFX_HIDDEN ? CLASS_HIDDEN : 0u) | (verdict == DFX_BURIED ? 0u : CLASS_SILHOUETTE);
    bits = is_blocked(pixel, nearness, verdict == DFX_HIDDEN) ? CLASS_HIDDEN : bits;
    return uint(slot_flags(slot) >> DFX_SLOT_ORDER_SHIFT << 17 | slot << 3) | bits | CLASS_COVERED;
}

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(1, 4);
    uvec4 owners;
    int covered = 0;
    for (int row = 0; row < 4; row++) {
        owners[row] = texelFetch(u_owners, first + ivec2(0, row), 0).r;
        covered |= int(owners[row] != 0u) << row;
    }
    o_keys = uvec4(0u);
    while (covered != 0) {
        int lowest = covered & -covered;
        int row = min(lowest >> 1, 3);
        uint key = key_of(first + ivec2(0, row) - SHIFT, int(row_of(owners, row)) - 1);
        o_keys |= key * uvec4(equal(ivec4(row), ivec4(0, 1, 2, 3)));
        covered -= lowest;
    }
}
