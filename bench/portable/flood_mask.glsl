// The jump flood's view of the scene and of its mask, for the library's own occlusion test.
#include "constants.glsl"
#include "depthfx/depth.glsl"

INPUT(0) sampler2D u_scene_depth;
INPUT(1) sampler2D u_mask;

#define UNPROJECT mat4(u_view[0], u_view[1], u_view[2], u_view[3])
#define BODY u_draw[0] // the pixels that the mask has
#define SHIFT u_draw[1].xy
#define SCREEN u_draw[1].zw

// As in the library, the code for logarithmic depth is left out.
#define ENCODING vec4(u_view[4].xy, 0.0, u_view[4].w)

const float MIN_GAP = 0.1;

float dfx_scene_at(ivec2 pixel) {
    float nearness = dfx_nearness(texelFetch(u_scene_depth, pixel, 0).r, ENCODING);
    return all(lessThan(uvec2(pixel), uvec2(SCREEN))) ? nearness : -1.0;
}

float dfx_subject_at(ivec2 pixel) {
    float nearness = dfx_nearness(texelFetch(u_mask, pixel + SHIFT, 0).r, ENCODING);
    return all(greaterThanEqual(pixel, BODY.xy)) && all(lessThan(pixel, BODY.zw)) ? nearness : 0.0;
}

vec3 dfx_up() {
    return vec3(0.0, 1.0, 0.0);
}

vec2 dfx_subject_limits() {
    return vec2(1e30);
}

vec4 dfx_wading_plane() {
    return vec4(0.0, 0.0, 0.0, 1.0);
}

#include "../../shaders/highlight/occlusion.glsl"
