// For the vertex shader of a crowd: many subjects in one draw. Add one line,
//
//     dfx_set_member(gl_InstanceID);
//
// and link it with depthfx/crowd.frag.glsl. The number is a place in dfx_crowd.members; a negative one is left out.
// For Vulkan, define DFX_CROWD_LOCATION in both stages if the shader's own outputs use location 15.
#ifndef DFX_CROWD_GLSL
#define DFX_CROWD_GLSL

#include "depthfx/crowd_location.glsl"

DFX_CROWD_VARYING flat out highp int dfx_member;

void dfx_set_member(highp int member) {
    dfx_member = member;
}

#endif
