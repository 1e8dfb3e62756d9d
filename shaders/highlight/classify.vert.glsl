// The quad of each slot, which says whether its subject looks dithered.
#include "depthfx/depth.glsl"

#define main place_corner
#include "highlight/quad.vert.glsl"
#undef main

uniform sampler2D u_atlas;
flat out int v_fades;

bool is_drawn(ivec2 pixel) {
    ivec2 inside = clamp(pixel, v_body.xy, v_body.zw - 1);
    return dfx_nearness(texelFetch(u_atlas, inside + v_place.xy, 0).r, ENCODING) > 0.0;
}

#include "highlight/probe.glsl"

void main() {
    place_corner();
    v_fades = int(looks_dithered(v_body, 1536));
}
