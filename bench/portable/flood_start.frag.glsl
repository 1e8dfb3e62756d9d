// Makes each silhouette pixel its own seed.
#include "flood_mask.glsl"
#include "flood_seed.glsl"

AT(0) out uint o_seed;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float nearness = dfx_subject_at(pixel);
    o_seed = NO_SEED;
    if (nearness > 0.0) {
        int verdict = dfx_classify(UNPROJECT, ENCODING, pixel, nearness, MIN_GAP, false);
        uint seed = uint(pixel.x | pixel.y << 15) | (verdict == DFX_HIDDEN ? SEED_HIDDEN : 0u);
        o_seed = verdict == DFX_BURIED ? NO_SEED : seed;
    }
}
