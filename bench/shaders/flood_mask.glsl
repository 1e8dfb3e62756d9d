// The jump flood's view of the scene and of its mask, for the library's own occlusion test.
#include "depthfx/depth.glsl"

uniform sampler2D u_scene_depth;
uniform sampler2D u_mask;
uniform mat4 u_unproject;
uniform vec4 u_depth_encoding;
uniform ivec4 u_body; // the pixels that the mask has
uniform ivec2 u_shift;
uniform ivec2 u_screen;

// As in the library, the code for logarithmic depth is left out.
#define ENCODING vec4(u_depth_encoding.xy, 0.0, u_depth_encoding.w)

const float MIN_GAP = 0.1;

float dfx_scene_at(ivec2 pixel) {
    float nearness = dfx_nearness(texelFetch(u_scene_depth, pixel, 0).r, ENCODING);
    return all(lessThan(uvec2(pixel), uvec2(u_screen))) ? nearness : -1.0;
}

float dfx_subject_at(ivec2 pixel) {
    float nearness = dfx_nearness(texelFetch(u_mask, pixel + u_shift, 0).r, ENCODING);
    return all(greaterThanEqual(pixel, u_body.xy)) && all(lessThan(pixel, u_body.zw)) ? nearness : 0.0;
}

#include "../../shaders/highlight/occlusion.glsl"
