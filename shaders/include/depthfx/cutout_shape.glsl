// Private, and free to change: games include depthfx/cutout.glsl.
//
// The shape of a hole. No bindings. Positions are from the camera, and a distance is negative inside. The columns of
// `limits` are a dfx_hole_limits of src/cutout/holes.h, and holes.c repeats the first four functions for the CPU.
#ifndef DFX_CUTOUT_SHAPE_GLSL
#define DFX_CUTOUT_SHAPE_GLSL

#include "depthfx/constants.glsl"

highp float dfx_beyond_limits(highp mat4 limits, highp vec3 position) {
    highp vec3 offset = position - limits[0].xyz;
    highp float height = dot(offset, limits[3].xyz);
    highp vec3 level = offset - height * limits[3].xyz;
    highp float ahead = max(dot(offset, limits[2].xyz), 0.0);
    // Beyond the next few stairs it sags, so that what is left of a wall there clears the feet.
    highp float sag = clamp(0.4 * ahead - 0.25 * limits[1].w, 0.0, 0.6 * limits[1].w);
    highp float rise =
        length(vec2(limits[3].w * length(level - ahead * limits[2].xyz), max(limits[2].w * ahead - sag, 0.0)));
    return max(min(limits[0].w + rise, limits[1].w) - height, -dot(offset, limits[1].xyz));
}

// As it looks at the centre. `cone` is the axis and the radius.
highp float dfx_beyond_radius(highp vec3 centre, highp vec4 cone, bool is_perspective, highp vec3 position) {
    highp vec3 offset = position - centre;
    highp float scale = is_perspective ? dot(centre, cone.xyz) / max(dot(position, cone.xyz), 1e-9) : 1.0;
    return length(offset - dot(offset, cone.xyz) * cone.xyz) * scale - cone.w;
}

// The distance to two holes that flow together, of which the smaller has this radius.
highp float dfx_merge_holes(highp float a, highp float b, highp float radius) {
    highp float reach = radius / float(DFX_MERGE_DIVISOR);
    highp float nearness = max(reach - abs(a - b), 0.0);
    return min(a, b) - nearness * nearness / (4.0 * reach);
}

// How far inside the piece of floor that stays under a subject: an upright cylinder, as deep as it is wide. `footing`
// is the middle of its top, and its radius.
highp float dfx_inside_footing(highp vec4 footing, highp vec3 up, highp vec3 position) {
    highp vec3 offset = position - footing.xyz;
    highp float height = dot(offset, up);
    return footing.w - max(length(offset - height * up), abs(height + footing.w));
}

// From 0 to 1, with a mean of a half.
highp float dfx_edge_noise(highp vec3 cells) {
    highp vec3 warped = cells + 0.9 * sin(1.7 * cells.yzx + 0.6 * cells.zxy);
    highp float coarse = dot(sin(warped), cos(warped.zxy));
    highp float fine = dot(sin(2.9 * warped.yzx), cos(3.7 * warped));
    return clamp(0.5 + 0.26 * coarse + 0.1 * fine, 0.0, 1.0);
}

// What is left of a surface, from 0 to 1, and how strongly the rim glows on it. `edge` is the kind, the edge's width
// and the rim's, and `cells` the position in the world over the edge's width when the hole is fully open.
highp vec2 dfx_cut_edge(highp float beyond, highp vec3 edge, highp vec3 cells, highp vec2 pixel) {
    highp float left = smoothstep(0.0, 1.0, 1.0 + beyond / edge.y);
    if (int(edge.x) == DFX_EDGE_NOISY) {
        beyond += edge.y * dfx_edge_noise(2.0 * cells);
        left = step(0.0, beyond);
    } else if (int(edge.x) == DFX_EDGE_DITHERED) {
        // The R2 sequence (Roberts, 2018). It is fixed to the screen, so TAA sees the same dots in every frame.
        left = left > fract(dot(floor(pixel), vec2(0.7548777, 0.5698403))) ? 1.0 : 0.0;
    }
    highp float glow = clamp(1.0 - beyond / edge.z, 0.0, 1.0);
    return vec2(left, glow * glow);
}

// A cap shows only where the limits keep more than the radius does. Elsewhere a solid's front covers it, and a face
// with no front, such as a ceiling from above, must stay unseen. `across` is the distance to the holes without their
// limits.
highp float dfx_cap_left(highp float left, highp float across, highp vec3 edge, highp vec2 pixel) {
    highp float outside =
        int(edge.x) == DFX_EDGE_NOISY ? step(0.0, across) : dfx_cut_edge(across, edge, vec3(0.0), pixel).x;
    return left > outside + 1e-3 ? left : 0.0;
}

#endif
