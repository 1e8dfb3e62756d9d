// Compares each pixel of a slot with the scene, four rows to a fragment.
#include "highlight/slot.glsl"

#include "highlight/occlusion.glsl"

out uint o_classes;

uint class_of(ivec2 pixel, float nearness) {
    int verdict = dfx_classify(UNPROJECT, ENCODING, pixel, nearness, MIN_GAP, OFFSET_DEPTH);
    if (is_blocked(pixel, nearness, verdict == DFX_HIDDEN)) {
        return CLASS_COVERED | CLASS_HIDDEN;
    }
    return CLASS_COVERED | (verdict == DFX_HIDDEN ? CLASS_HIDDEN : 0u) |
           (verdict == DFX_BURIED ? 0u : CLASS_SILHOUETTE);
}

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(1, 4);
    vec4 nearness;
    int covered = 0;
    for (int row = 0; row < 4; row++) {
        nearness[row] = dfx_nearness(texelFetch(u_atlas, first + ivec2(0, row), 0).r, ENCODING);
        covered |= int(nearness[row] > 0.0) << row;
    }
    o_classes = 0u;
    while (covered != 0) {
        int lowest = covered & -covered;
        int row = min(lowest >> 1, 3);
        vec2 pair = row < 2 ? nearness.xy : nearness.zw;
        o_classes |= class_of(first + ivec2(0, row) - SHIFT, (row & 1) == 0 ? pair.x : pair.y) << (8 * row);
        covered -= lowest;
    }
}
