// For a crowd that presses the ground with a fragment shader of its own, to cut out by alpha. Call dfx_actor_clip() in
// it, so that what sticks out of one actor's box leaves no print at another's.
#ifndef DFX_ACTORS_FRAGMENT_GLSL
#define DFX_ACTORS_FRAGMENT_GLSL

#include "depthfx/crowd_location.glsl"

DFX_CROWD_VARYING in vec2 dfx_actor_place;

void dfx_actor_clip() {
    if (max(abs(dfx_actor_place.x), abs(dfx_actor_place.y)) > 1.0) {
        discard;
    }
}

#endif
