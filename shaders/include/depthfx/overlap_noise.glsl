// Private, and free to change: games include depthfx/overlap.glsl.
//
// The patterns of depthfx/overlap_looks.glsl, made of sines and no textures. Every one repeats after DFX_PATTERN_CELLS
// along each axis and after DFX_PATTERN_SECONDS, so a host can keep places and times small and lose no precision. For
// that, frequencies are counted in turns, and are multiples of 0.0025 a cell and of 0.005 a second.
#ifndef DFX_OVERLAP_NOISE_GLSL
#define DFX_OVERLAP_NOISE_GLSL

#include "depthfx/constants.glsl"

const highp float DFX_PATTERN_CELLS = float(DFX_OVERLAP_PERIOD_CELLS);
const highp float DFX_PATTERN_SECONDS = float(DFX_OVERLAP_PERIOD);
const highp float DFX_TURN = 6.2831853;

// From 0 to 1 for a point with whole coordinates. Integers give the same on every GPU.
highp float dfx_random(highp ivec2 cell) {
    highp uint bits = uint(cell.x) * 1783226549u + uint(cell.y) * 907633517u;
    bits = (bits ^ (bits >> 15u)) * 1370912683u;
    // As the mantissa of a float from 1 to 2, which is cheaper than converting.
    return uintBitsToFloat((bits >> 9u) | 1065353216u) - 1.0;
}

// The phases of four plane waves, in radians.
highp vec4 dfx_phases(highp vec2 place, highp float time, highp vec4 along_x, highp vec4 along_y, highp vec4 rates) {
    return place.x * (DFX_TURN * along_x) + (place.y * (DFX_TURN * along_y) + time * (DFX_TURN * rates));
}

// The square of the distance to the nearest of some points, one to a cell, which wander as `phase` grows by turns: 0 to
// 0.64. It repeats after 32 cells, and so `scale` is a multiple of 0.4.
highp float dfx_cells(highp vec2 place, highp float scale, highp float phase) {
    // Turned, so that rows of cells do not line up with the world's axes.
    highp vec2 turned = scale * vec2(0.8 * place.x + 0.6 * place.y, 0.8 * place.y - 0.6 * place.x);
    highp vec2 corner = floor(turned);
    highp vec2 inside = turned - corner;
    highp vec4 column = vec4(0.0, 1.0, 0.0, 1.0);
    highp vec4 row = vec4(0.0, 0.0, 1.0, 1.0);
    highp vec2 first = DFX_TURN * vec2(0.40625, 0.21875);
    highp vec2 second = DFX_TURN * vec2(0.15625, -0.34375);
    highp vec2 angles = vec2(dot(corner, first), dot(corner, second)) + vec2(DFX_TURN, -DFX_TURN) * phase;
    highp vec4 x = 0.27 * sin(angles.x + (column * first.x + row * first.y)) + (column - inside.x);
    highp vec4 y = 0.27 * sin(angles.y + (column * second.x + row * second.y)) + (row - inside.y);
    highp vec4 squares = x * x + y * y;
    return min(min(min(squares.x, squares.y), min(squares.z, squares.w)), 0.64);
}

// Space filled with truncated octahedra, which any mesh cuts into hexagons and their kin with no seam. Returns the
// distance to the nearest wall, and a phase in turns for the cell.
highp vec2 dfx_honeycomb(highp vec3 place) {
    // Tilted, so that no wall lies in the plane of an upright or level surface.
    highp vec3 tilted =
        vec3(dot(place, vec3(0.8, 0.56, -0.2)), dot(place, vec3(-0.56, 0.6, -0.56)), dot(place, vec3(-0.2, 0.56, 0.8)));
    highp vec3 within = fract(tilted) - 0.5;
    highp vec3 away = abs(within);
    highp float slanted = 0.75 - away.x - away.y - away.z;
    // Past a slanted wall lies a cell round one of the cube's corners.
    within -= step(slanted, 0.0) * (step(0.0, within) - 0.5);
    away = abs(within);
    highp float wall = min(0.5 - max(away.x, max(away.y, away.z)), abs(slanted) * 0.5774);
    return vec2(wall, dot(tilted - within, vec3(0.4375, 0.1875, 0.6875)));
}

#endif
