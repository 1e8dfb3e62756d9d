// Writes whose each pixel of the shared image is, as slot + 1, where the stencil has a draw's number. For a crowd,
// SETTING is its count of members, and the game's shader has written which one it drew.
#include "highlight/constants.glsl"

uniform sampler2D u_members;
flat in ivec4 v_place;
out uint o_owner;

void main() {
    int slot = v_place.w;
    if (slot < 0) {
        ivec2 bytes = ivec2(texelFetch(u_members, ivec2(gl_FragCoord.xy), 0).rg * 255.0 + 0.5);
        int member = bytes.x + 256 * bytes.y;
        slot = member < SETTING ? FIRST_SLOT + member : -1;
    }
    o_owner = uint(slot + 1);
}
