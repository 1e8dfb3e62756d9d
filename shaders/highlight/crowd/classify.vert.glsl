// The quad for all, or that of each subject that looks dithered.
#define main place_corner
#include "highlight/quad.vert.glsl"
#undef main

uniform usampler2D u_owners;
flat out int v_fades;

bool is_drawn(ivec2 pixel) {
    return texelFetch(u_owners, clamp(pixel, v_body.xy, v_body.zw - 1) + v_place.xy, 0).r == uint(v_place.w + 1);
}

#include "highlight/probe.glsl"

void main() {
    place_corner();
    bool for_all = v_place.w < 0;
    v_fades = int(!for_all && looks_dithered(v_body, 128));
    v_body = REGION;
    gl_Position = for_all || v_fades != 0 ? gl_Position : vec4(2.0, 2.0, 0.5, 1.0);
}
