// The patterns of depthfx/overlap_looks.glsl, made without textures. Private to it.
#ifndef DFX_OVERLAP_NOISE_GLSL
#define DFX_OVERLAP_NOISE_GLSL

// Two numbers from 0 to 1 for a point with whole coordinates. Integers give the same on every GPU.
highp vec2 dfx_random(highp vec2 cell) {
    highp uvec2 whole = uvec2(mod(cell, 65536.0));
    highp uint bits = (whole.x + (whole.y << 16u)) * 1783226549u;
    bits = (bits ^ (bits >> 15u)) * 1370912683u;
    bits = (bits ^ (bits >> 14u)) * 907633517u;
    return vec2(float(bits >> 16u), float((bits >> 4u) & 4095u) * 16.0) / 65536.0;
}

// Smooth noise from 0 to 1, then its slopes along x and y.
highp vec3 dfx_noise(highp vec2 place) {
    highp vec2 cell = floor(place);
    highp vec2 inside = place - cell;
    highp vec2 weight = inside * inside * (3.0 - 2.0 * inside);
    highp vec2 left = vec2(dfx_random(cell).x, dfx_random(cell + vec2(0.0, 1.0)).x);
    highp vec2 right = vec2(dfx_random(cell + vec2(1.0, 0.0)).x, dfx_random(cell + vec2(1.0, 1.0)).x);
    highp vec2 rows = mix(left, right, weight.x);
    highp vec2 slope = vec2(mix(right.x - left.x, right.y - left.y, weight.y), rows.y - rows.x);
    return vec3(mix(rows.x, rows.y, weight.y), slope * 6.0 * inside * (1.0 - inside));
}

// The distance to the nearest of some points, one to a cell, which circle as `phase` grows: 0 to about 1.
highp float dfx_cells(highp vec2 place, highp float phase) {
    highp vec2 corner = floor(place + 0.5);
    highp float nearest = 1.0;
    for (int i = 0; i < 4; i++) {
        highp vec2 cell = corner - vec2(float(i % 2), float(i / 2));
        highp vec2 seed = cell + 0.5 + 0.3 * sin(dfx_random(cell) * 6.2832 + phase);
        nearest = min(nearest, distance(place, seed));
    }
    return nearest * 1.25;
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
    return vec2(wall, dfx_random(centre.xy * 2.0 + vec2(34.0, 58.0) * centre.z).x);
}

#endif
