// Compares each pixel of a slot with the scene.
#include "highlight/slot.glsl"

#include "highlight/occlusion.glsl"

out uint o_class;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - SHIFT;
    float nearness = dfx_nearness(texelFetch(u_atlas, ivec2(gl_FragCoord.xy), 0).r, ENCODING);
    o_class = 0u;
    if (nearness > 0.0) {
        int verdict = dfx_classify(UNPROJECT, ENCODING, pixel, nearness, MIN_GAP, OFFSET_DEPTH);
        o_class = CLASS_COVERED | (verdict == DFX_HIDDEN ? CLASS_HIDDEN : 0u) |
                  (verdict == DFX_BURIED ? 0u : CLASS_SILHOUETTE);
        if (is_blocked(pixel, nearness, verdict == DFX_HIDDEN)) {
            o_class = CLASS_COVERED | CLASS_HIDDEN;
        }
    }
}
