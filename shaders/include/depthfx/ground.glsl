// Tracks for a ground material's fragment shader. dfx_gl_set_ground sets its inputs.
// Define DFX_GROUND_CHEAP before it for phones.
//
//     dfx_ground_point point = dfx_ground_trace(raised, normal, to_eye);      from dfx_ground_raise
//     gl_FragDepth = dfx_ground_depth(point, view_projection);
//     dfx_ground_material surface = dfx_ground_material_at(point, color, to_eye, to_sun);
//
// Then give the surface's albedo, normal, roughness, occlusion, shadow, glitter and glow to your lights or G-buffer,
// and look up your shadow map at dfx_ground_shadow_position(point, to_sun). There are also
//
//     dfx_ground_material dfx_ground_uncover(dfx_ground_material surface, dfx_ground_point point, vec3 beneath)
//     vec3 dfx_ground_shade(dfx_ground_material surface, vec3 to_eye, vec3 to_sun, vec3 sun, vec3 sky)
//     vec3 dfx_ground_light(dfx_ground_point point, vec3 color, vec3 to_eye, vec3 to_sun, vec3 sun, vec3 sky)
//     vec3 dfx_ground_color(dfx_ground_point point, vec3 color)
//     float dfx_ground_shadow(dfx_ground_point point, vec3 to_light)
//
// Positions are the world's, less the view's origin. Directions are unit vectors. Every name that neither this comment
// nor this file's own functions give is private.
#ifndef DFX_GROUND_GLSL
#define DFX_GROUND_GLSL

#include "depthfx/ground_vertex.glsl"

#include "depthfx/ground_march.glsl"

#include "depthfx/ground_surface.glsl"

#include "depthfx/ground_trace.glsl"

#include "depthfx/ground_material.glsl"

// For the mesh of the hard ground: `raised` comes from dfx_ground_raise, or is vec4(position, 0.0) if the vertex shader
// cannot be changed. Like texture(), call this and the next three outside branches.
dfx_ground_point dfx_ground_trace(vec4 raised, vec3 normal, vec3 to_eye) {
    vec3 top = dfx_ground_reach_top(raised, normal, to_eye);
    dfx_ground_point point = dfx_ground_find(top, normal, to_eye, dFdx(raised.xyz), dFdy(raised.xyz));
    point.drawn = raised.xyz;
    return point;
}

// For the second draw, with dfx_ground_raise_rims. It discards every pixel that shows no rim.
dfx_ground_point dfx_ground_trace_rims(vec4 raised, vec3 normal, vec3 to_eye) {
    vec3 right = dFdx(raised.xyz);
    vec3 up = dFdy(raised.xyz);
    vec3 turning = mix(dFdx(normal), dFdy(normal), float(dot(up, up) > dot(right, right)));
    dfx_ground_point point = dfx_ground_find_rim(raised, normal, to_eye, right, up, turning);
    if (point.cover < 0.0) {
        discard;
    }
    return point;
}

// For a mesh that already lies on the untouched top of the layer.
dfx_ground_point dfx_ground_parallax(vec3 position, vec3 normal, vec3 to_eye) {
    return dfx_ground_find(position, normal, to_eye, dFdx(position), dFdy(position));
}

// For a mesh that dfx_ground_offset has displaced. `normal` is the untouched one.
dfx_ground_point dfx_ground_displaced(vec3 position, vec3 normal) {
    return dfx_ground_find(position, normal, vec3(0.0), dFdx(position), dFdy(position));
}

// For gl_FragDepth. The depth that the mesh itself was given tells which clip range is in force.
float dfx_ground_depth(dfx_ground_point point, mat4 view_projection) {
    if (point.position == point.drawn) {
        return gl_FragCoord.z;
    }
    vec2 seen = (view_projection * vec4(point.position, 1.0)).zw;
    vec2 drawn = (view_projection * vec4(point.drawn, 1.0)).zw;
#ifdef VULKAN
    // A shader is not told of a partial range. One that is cut at one end shows in how it moves the mesh's depth.
    float own = drawn.x / drawn.y;
    float moved = gl_FragCoord.z - own;
    vec2 range = vec2(0.0, 1.0);
    if (abs(moved) > 1e-3 * min(own, 1.0 - own) + 4e-7 * own && own > 0.0 && own < 1.0) {
        range += moved > 0.0 ? vec2(1.0, -1.0) * (moved / (1.0 - own)) : vec2(0.0, moved / own);
    }
    const bool is_halved = false;
#else
    vec2 range = vec2(gl_DepthRange.near, gl_DepthRange.diff);
    float given = (gl_FragCoord.z - range.x) * drawn.y;
    bool is_halved = abs(range.y * 0.5 * (drawn.x + drawn.y) - given) <= abs(range.y * drawn.x - given);
#endif
    float depth = (is_halved ? 0.5 * (seen.x + seen.y) : seen.x) / seen.y;
    return seen.y > 0.0 ? range.x + range.y * depth : gl_FragCoord.z;
}

#endif
