// Counts a subject's pixels in the shared image: all, the hidden ones, and those on its body's rim. Its fragments
// take the rows of texels in turn.
#include "highlight/crowd/keys.glsl"
#include "highlight/rim.glsl"

uniform usampler2D u_keys;
out uvec4 o_counts;

void main() {
    ivec4 words = in_words(v_body + SHIFT.xyxy);
    int parts = count_parts(v_body);
    o_counts = uvec4(0u);
    for (int y = words.y + int(gl_FragCoord.x) % parts; y < words.w && v_body.x < v_body.z; y += parts) {
        ivec4 rows = y * 4 - SHIFT.y + ivec4(0, 1, 2, 3);
        uvec4 rim_rows = uvec4(is_on_rim(ivec2(-2, rows.x)), is_on_rim(ivec2(-2, rows.y)), is_on_rim(ivec2(-2, rows.z)),
                               is_on_rim(ivec2(-2, rows.w)));
        for (int x = v_body.x; x < v_body.z; x++) {
            uvec4 keys = texelFetch(u_keys, ivec2(x + SHIFT.x, y), 0);
            uvec4 own = uvec4(equal(keys & 0x1FFFCu, uvec4(uint(SLOT << 3) | CLASS_COVERED)));
            uvec4 hidden = own & keys >> 1;
            uvec4 on_rim = own & (rim_rows | uint(is_on_rim(ivec2(x, -2))));
            o_counts.xyz += uvec3(own.x, hidden.x, on_rim.x) + uvec3(own.y, hidden.y, on_rim.y) +
                            uvec3(own.z, hidden.z, on_rim.z) + uvec3(own.w, hidden.w, on_rim.w);
        }
    }
}
