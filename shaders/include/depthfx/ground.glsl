// Tracks for a ground material's fragment shader. dfx_gl_set_ground sets its inputs. It makes highp the default.
// Define DFX_GROUND_CHEAP before it for phones.
//
//     dfx_ground_point point = dfx_ground_parallax(position, normal, to_eye);
//     gl_FragDepth = dfx_ground_depth(point, view_projection);
//
// For a mesh that depthfx/ground_vertex.glsl has displaced, the point is dfx_ground_displaced(position, normal).
// Then light the point your own way, from its position, normal, dent, packing, disturbed and occlusion, with
//
//     vec3 dfx_ground_color(dfx_ground_point point, vec3 color)
//     float dfx_ground_shadow(dfx_ground_point point, vec3 to_light)
//
// or leave it all to
//
//     vec3 dfx_ground_light(dfx_ground_point point, vec3 color, vec3 to_eye, vec3 to_sun, vec3 sun, vec3 sky)
//
// Positions are the world's, less the view's origin. Directions are unit vectors. Every other name here is private.
#ifndef DFX_GROUND_GLSL
#define DFX_GROUND_GLSL

#include "depthfx/ground_vertex.glsl"

#include "depthfx/ground_march.glsl"

#include "depthfx/ground_surface.glsl"

#include "depthfx/ground_material.glsl"

// For a mesh that lies on the untouched top of the layer. Like texture(), call these two outside branches.
dfx_ground_point dfx_ground_parallax(vec3 position, vec3 normal, vec3 to_eye) {
    return dfx_ground_find(position, normal, to_eye, dFdx(position), dFdy(position));
}

// For a mesh that dfx_ground_offset has displaced. `normal` is the untouched one.
dfx_ground_point dfx_ground_displaced(vec3 position, vec3 normal) {
    return dfx_ground_find(position, normal, vec3(0.0), dFdx(position), dFdy(position));
}

// For gl_FragDepth, with OpenGL's own clip range. After glClipControl(..., GL_ZERO_TO_ONE), double it and subtract 1.
float dfx_ground_depth(dfx_ground_point point, mat4 view_projection) {
    vec4 clip = view_projection * vec4(point.position, 1.0);
    return clip.w > 0.0 ? clip.z / clip.w * 0.5 + 0.5 : gl_FragCoord.z;
}

#endif
