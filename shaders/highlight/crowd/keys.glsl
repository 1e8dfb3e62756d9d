// The images of the shared passes, which have four rows to a texel, a channel each, and hold only the pass's region.
//
// A key is a pixel's subject and class: rank (14 bits), slot (14), class (3). Zero is empty.
//
// A seed is a pixel of a silhouette: rank (14), inset (4), SEED_FADES_FILL, SEED_TAKES_LINE, radius (12). The radius is
// how far its line reaches, in 4096ths of 2^OFFSET_BITS pixels, and 0 with no line.
//
// An entry is the best seed along a row: rank (14), the distance (OFFSET_BITS), its sign, the radius (the rest). Seeds
// that do not reach, and so can only glow, have GLOW_ORDER for a rank. The least entry is the best.
#include "highlight/slot.glsl"

const uint SEED_FADES_FILL = 0x2000u;
const uint SEED_TAKES_LINE = 0x1000u;
const uint GLOW_ORDER = 0x3FFFu;
const uint NO_ENTRY = 0xFFFFFFFFu;

// A pass's setting is the reach, the step between its taps, and the bits that hold any offset.
#define SHARED_REACH (SETTING & 0x3FF)
#define TAP_STEP (SETTING >> 10 & 0xF)
#define OFFSET_BITS (SETTING >> 14)
#define RADIUS_BITS (17 - OFFSET_BITS)

uint row_of(uvec4 texel, int row) {
    uvec2 pair = (row & 2) == 0 ? texel.xy : texel.zw;
    return (row & 1) == 0 ? pair.x : pair.y;
}

uint value_at(usampler2D image, ivec2 pixel) {
    ivec2 at = pixel + SHIFT;
    return row_of(texelFetch(image, ivec2(at.x, at.y >> 2), 0), at.y);
}

int key_slot(uint key) {
    return int(key >> 3 & 0x3FFFu);
}

uint key_rank(uint key) {
    return key >> 17;
}

// Which keys are empty, or of a subject behind that of `own`?
bvec4 lie_behind(uvec4 keys, uvec4 own) {
    return greaterThan((keys - 1u) >> 17, own >> 17);
}

ivec4 entry_offsets(uvec4 entries) {
    ivec4 signed_distance = ivec4((entries & 0x3FFFFu) >> RADIUS_BITS);
    return (signed_distance >> 1) * (1 - 2 * (signed_distance & 1));
}
