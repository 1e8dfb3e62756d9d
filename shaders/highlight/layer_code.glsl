// A texel of the layer: slot + 1 (14 bits), IN_DOUBT, HIDDEN, the way outward (2 bits), distance (14). Zero is empty.
//
// A line is in doubt where nothing covers it but its seed is hidden. If only another subject hides the seed, the line
// counts as visible, so that overlapping subjects keep whole outlines. That is known only once all are in the layer, so
// such a code holds the offset from the seed, a byte an axis, in place of way and distance.
#include "highlight/paint.glsl"

const int CODE_SLOT_SHIFT = 18;
const uint CODE_IN_DOUBT = 0x20000u;
const uint CODE_HIDDEN = 0x10000u;
const uint CODE_DISTANCE = 0x3FFFu;
const float FARTHEST_DOUBT = 127.0;

uint encode_mark(int slot, mark found, ivec2 outward) {
    uint way = abs(outward.x) > abs(outward.y) ? uint(outward.x < 0) : 2u + uint(outward.y < 0);
    return uint(slot + 1) << CODE_SLOT_SHIFT | (found.hidden ? CODE_HIDDEN : 0u) | way << 14 |
           uint(found.distance_steps);
}

uint encode_doubt(int slot, ivec2 outward) {
    return uint(slot + 1) << CODE_SLOT_SHIFT | CODE_IN_DOUBT | CODE_HIDDEN |
           uint((outward.x + 128) << 8 | (outward.y + 128));
}

ivec2 decode_doubt(uint code) {
    return ivec2(code >> 8 & 0xFFu, code & 0xFFu) - 128;
}

int decode_slot(uint code) {
    return int(code >> CODE_SLOT_SHIFT) - 1;
}

mark decode_mark(uint code) {
    return mark((code & CODE_HIDDEN) != 0u, int(code & CODE_DISTANCE));
}

ivec2 decode_outward(uint code) {
    return ((code & 0x8000u) == 0u ? ivec2(1, 0) : ivec2(0, 1)) * ((code & 0x4000u) == 0u ? 1 : -1);
}

bool is_visible_body_of_other(uint code, int slot) {
    return code != 0u && (code & (CODE_HIDDEN | CODE_DISTANCE)) == 0u && decode_slot(code) != slot;
}
