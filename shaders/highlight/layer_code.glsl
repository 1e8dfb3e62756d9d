// A texel of the layer. All zero is empty.
//
//     x    slot + 1, and CODE_HIDDEN
//     y    the distance in steps, and CODE_ON_BODY
//     z    the offset from the seed, a byte an axis; on a body, in a frame with rich subjects, the tint
//     w    the line's share, the fill's, and CODE_IN_DOUBT
//
// A line is in doubt where nothing covers it but its seed is hidden. If only another subject hides the seed, the line
// counts as visible, so that overlapping subjects keep whole outlines. That is known only once all are in the layer.
#include "highlight/paint.glsl"

const int CODE_VALUE = 0x3FFF;
const int CODE_HIDDEN = 0x4000;
const int CODE_ON_BODY = 0x4000;
const int CODE_IN_DOUBT = 0x4000;
const int FARTHEST_DOUBT = 127;

ivec4 encode_mark(int slot, mark found, ivec2 outward) {
    int longest = max(abs(outward.x), abs(outward.y));
    outward = longest > FARTHEST_DOUBT ? outward / 4 : outward;
    int offset = RICH && found.on_body ? found.tint : outward.x * 256 + outward.y + 128;
    return ivec4((slot + 1) | (found.hidden ? CODE_HIDDEN : 0),
                 found.distance_steps | (found.on_body ? CODE_ON_BODY : 0), offset,
                 found.line_share | found.fill_share << 6);
}

int decode_slot(ivec4 code) {
    return (code.x & CODE_VALUE) - 1;
}

mark decode_mark(ivec4 code) {
    bool on_body = code.y >= CODE_ON_BODY;
    return mark(on_body, code.x >= CODE_HIDDEN, code.y & CODE_VALUE, code.w & 63, code.w >> 6 & 63,
                RICH && on_body ? code.z : 0);
}

ivec2 decode_outward(ivec4 code) {
    return RICH && code.y >= CODE_ON_BODY ? ivec2(0) : ivec2(code.z >> 8, (code.z & 0xFF) - 128);
}

bool is_visible_body_of_other(ivec4 code, int slot) {
    return code.y >= CODE_ON_BODY && code.x < CODE_HIDDEN && decode_slot(code) != slot;
}
