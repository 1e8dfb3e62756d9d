// Private, and free to change: games include depthfx/overlap.glsl.
//
// The patterns of depthfx/overlap_looks.glsl, made without textures.
#ifndef DFX_OVERLAP_NOISE_GLSL
#define DFX_OVERLAP_NOISE_GLSL

// Two numbers from 0 to 1 for a point with whole coordinates. Integers give the same on every GPU.
highp vec2 dfx_random(highp ivec2 cell) {
    highp uint bits = uint(cell.x) * 1783226549u + uint(cell.y) * 907633517u;
    bits = (bits ^ (bits >> 15u)) * 1370912683u;
    // As the mantissas of floats from 1 to 2, which is cheaper than converting.
    highp uvec2 mantissas = uvec2(bits >> 9u, (bits << 4u) & 8388607u);
    return uintBitsToFloat(mantissas | uvec2(1065353216u)) - 1.0;
}

// Smooth noise from 0 to 1, then its slopes along x and y.
highp vec3 dfx_noise(highp vec2 place) {
    highp vec2 corner = floor(place);
    highp ivec2 cell = ivec2(corner);
    highp vec2 inside = place - corner;
    highp vec2 weight = inside * inside * (3.0 - 2.0 * inside);
    highp vec2 left = vec2(dfx_random(cell).x, dfx_random(cell + ivec2(0, 1)).x);
    highp vec2 right = vec2(dfx_random(cell + ivec2(1, 0)).x, dfx_random(cell + ivec2(1, 1)).x);
    highp vec2 rows = mix(left, right, weight.x);
    highp vec2 slope = vec2(mix(right.x - left.x, right.y - left.y, weight.y), rows.y - rows.x);
    return vec3(mix(rows.x, rows.y, weight.y), slope * 6.0 * inside * (1.0 - inside));
}

// The distance to the nearest of some points, one to a cell, which circle as `phase` grows: 0 to about 1.
highp float dfx_cells(highp vec2 place, highp float phase) {
    // Turned, so that rows of cells do not line up with the world's axes.
    highp vec2 turned = vec2(0.85 * place.x + 0.53 * place.y, 0.85 * place.y - 0.53 * place.x);
    highp vec2 corner = floor(turned);
    highp ivec2 cell = ivec2(corner);
    highp vec2 turn = 0.72 * vec2(cos(phase), sin(phase));
    highp mat2 circling = mat2(turn, vec2(-turn.y, turn.x));
    highp float nearest = 0.64;
    for (int i = 0; i < 4; i++) {
        highp ivec2 other = ivec2(i & 1, i >> 1);
        highp vec2 away = corner - turned + vec2(other) + circling * (dfx_random(cell + other) - 0.5);
        nearest = min(nearest, dot(away, away));
    }
    return sqrt(nearest) * 1.25;
}

// Space filled with truncated octahedra, which any mesh cuts into hexagons and their kin with no seam. Returns the
// distance to the nearest wall, and a random number for the cell.
highp vec2 dfx_honeycomb(highp vec3 place) {
    // Tilted, so that no wall lies in the plane of an upright or level surface.
    highp vec3 tilted = vec3(dot(place, vec3(0.7891, 0.5774, -0.2097)), dot(place, vec3(-0.5762, 0.5774, -0.5785)),
                             dot(place, vec3(-0.2129, 0.5774, 0.7882)));
    highp vec3 centre = floor(tilted) + 0.5;
    if (dot(abs(tilted - centre), vec3(1.0)) > 0.75) {
        centre = floor(tilted + 0.5);
    }
    highp vec3 away = abs(tilted - centre);
    highp float wall = min(0.5 - max(away.x, max(away.y, away.z)), (0.75 - away.x - away.y - away.z) * 0.5774);
    return vec2(wall, dfx_random(ivec2(centre.xy * 2.0 + vec2(34.0, 58.0) * centre.z)).x);
}

#endif
