// For a crowd that needs a fragment shader of its own, to cut out by alpha. Write this to its first output:
//
//     color = dfx_member_color();
#ifndef DFX_CROWD_FRAGMENT_GLSL
#define DFX_CROWD_FRAGMENT_GLSL

#include "depthfx/crowd_location.glsl"

DFX_CROWD_VARYING flat in highp int dfx_member;

highp vec4 dfx_member_color() {
    if (dfx_member < 0) {
        discard;
    }
    return vec4(float(dfx_member & 255), float(min(dfx_member >> 8, 255)), 0.0, 255.0) / 255.0;
}

#endif
