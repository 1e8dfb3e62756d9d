// Private, and free to change: games include depthfx/overlap.glsl.
//
// The water look. No bindings.
#ifndef DFX_OVERLAP_WATER_GLSL
#define DFX_OVERLAP_WATER_GLSL

#include "depthfx/overlap_noise.glsl"
#include "depthfx/overlap_point.glsl"

// Three sizes of wave, each bent by the last. They make the ripples, and sway every other pattern.
struct dfx_water_waves {
    highp vec4 swell;
    highp vec4 chop;
    highp vec4 fine;
};

dfx_water_waves dfx_water_waves_at(highp vec2 cells, highp float time) {
    dfx_water_waves waves;
    highp vec2 drift =
        sin(dfx_phases(cells, time, vec4(0.0175, 0.0325, 0.0, 0.0), vec4(0.0275, -0.0125, 0.0, 0.0), vec4(0.0)).xy);
    waves.swell = sin(dfx_phases(cells, time, vec4(0.0125, 0.0625, -0.0775, 0.1125),
                                 vec4(0.0725, 0.0925, 0.1175, -0.0425), vec4(0.105, 0.135, 0.16, 0.125)) +
                      vec4(2.2, -2.5, 3.1, 1.9) * drift.yxxy);
    waves.chop = sin(dfx_phases(cells, time, vec4(0.1075, -0.2925, 0.4375, -0.1325),
                                vec4(0.2675, 0.2175, 0.1525, 0.5325), vec4(0.19, 0.235, -0.215, 0.29)) +
                     vec4(1.3, 1.9, 2.2, -2.5) * waves.swell.zwxy);
    waves.fine = sin(dfx_phases(cells, time, vec4(0.9725, -0.5675, 1.8325, -1.3075),
                                vec4(0.4325, 1.2175, -0.7725, -2.1425), vec4(0.405, -0.465, 0.56, 0.67)) +
                     vec4(1.9, 2.0, -2.0, 2.2) * waves.chop.yzwx);
    return waves;
}

// Foam belongs where the scene meets the surface, and floats on past the outline of what is sunk below it. So water
// looks through the surface at four rings of three places round each point. A glance at rings 0 and 2 tells
// whether to read them all. These are a ring's radius and its first place, the others being a third of a turn on.
const highp vec3 DFX_WATER_RING_0 = vec3(0.2, 0.2, 0.0);
const highp vec3 DFX_WATER_RING_1 = vec3(0.42, 0.0, 0.42);
const highp vec3 DFX_WATER_RING_2 = vec3(0.66, -0.66, 0.0);
const highp vec3 DFX_WATER_RING_3 = vec3(0.92, 0.0, -0.92);

// Takes the rings' places to pixels from this one.
highp mat2 dfx_water_ring_axes(dfx_overlap_settings settings, dfx_overlap_point point, dfx_water_waves waves) {
    highp float area = (point.right.x * point.above.z - point.right.z * point.above.x) * settings.per_reach;
    highp float scale = abs(area) > 1e-30 ? 0.75 * settings.per_cell / area : 0.0;
    // Turning the rings from place to place bends the copies of an outline that each place would otherwise leave.
    highp float lean = 0.4 * (waves.chop.z + waves.chop.w) + 0.2 * waves.fine.x;
    highp vec2 turn = vec2(1.0 - 0.62 * lean * lean, lean) * scale;
    return mat2(vec2(point.above.z, -point.right.z), vec2(-point.above.x, point.right.x)) *
           mat2(turn, vec2(-turn.y, turn.x));
}

// One coordinate of a ring's three places, given that coordinate of both axes.
highp vec3 dfx_water_ring_places(highp vec3 ring, highp float first_axis, highp float second_axis) {
    return first_axis * (ring.y * vec3(1.0, -0.5, -0.5) + ring.z * vec3(0.0, -0.866, 0.866)) +
           second_axis * (ring.z * vec3(1.0, -0.5, -0.5) + ring.y * vec3(0.0, 0.866, -0.866));
}

highp float dfx_water_most(highp vec3 values) {
    return max(values.x, max(values.y, values.z));
}

// From here on gaps are counted in reaches, and are negative where the scene is in front of the surface.
// A point can have foam only if it is awash, or some place of the rings has a gap below the limit for its own.
const highp float DFX_WATER_AWASH = 0.15;

highp float dfx_water_glance_limit(highp float own) {
    return min(0.84 * own, 1.5);
}

// Adds a ring to the sum of the places' strengths, the strongest, and the steepest rise as a share of the point's own
// gap. From above, only a thing that all but touches the surface counts, as a hull does just over its waterline.
highp vec3 dfx_water_gather(highp vec3 so_far, highp float own, highp vec3 ring, highp vec3 gaps) {
    highp vec3 left = clamp(1.0 - max(gaps, -5.0 * gaps), 0.0, 1.0);
    highp vec3 rise = min(1.0 - gaps * (1.0 / max(own, 1e-3)), 3.0 * left);
    return vec3(so_far.x + left.x + left.y + left.z,
                max(so_far.y, dfx_water_most(left) * (1.0 - 0.78 * ring.x * ring.x)),
                max(so_far.z, dfx_water_most(rise)));
}

// The share of foam at a point, from the gaps at it and at rings 0 to 3. A level bed makes none, however shallow.
highp float dfx_water_shore(dfx_overlap_settings settings, highp float own, highp vec3 first, highp vec3 second,
                            highp vec3 third, highp vec3 fourth) {
    highp float left = clamp(1.0 - own, 0.0, 1.0);
    highp vec3 sums = dfx_water_gather(vec3(left, 0.0, 0.0), own, DFX_WATER_RING_0, first);
    sums = dfx_water_gather(sums, own, DFX_WATER_RING_1, second);
    sums = dfx_water_gather(sums, own, DFX_WATER_RING_2, third);
    sums = dfx_water_gather(sums, own, DFX_WATER_RING_3, fourth);
    highp float mean = max(sums.x / 13.0, left);
    highp float near = mean + 0.7 * max(sums.y - mean, 0.0);
    highp float fall = dfx_water_most(max(first, third)) / max(own, 1e-3);
    highp float awash = clamp(0.5 * fall - 1.0, 0.0, 1.0) * clamp(20.0 * (DFX_WATER_AWASH - own), 0.0, 1.0);
    highp float shore = max(clamp(1.8 * sums.z - 0.45, 0.0, 1.0), awash);
    return dfx_overlap_share(settings, (1.0 - near * shore) / settings.per_reach);
}

// How much foam covers a point: all of it at the contact, then lace with ever larger holes, and none at a share of 0.
highp float dfx_water_foam(dfx_overlap_point point, dfx_water_waves waves, highp float share, highp float time) {
    highp float patches = 0.5 * (waves.swell.w + waves.chop.x);
    highp float surge = sin(share * 15.0 - time * (0.205 * DFX_TURN) + patches * 1.6);
    highp float amount = sqrt(share) * (0.46 + 0.3 * share + 0.14 * surge + 0.09 * patches);
    highp vec2 swayed = point.cells.xz + 0.13 * waves.chop.zw + 0.04 * waves.fine.yx;
    highp float large = sqrt(dfx_cells(swayed, 1.2, time * 0.095));
    highp float small = sqrt(dfx_cells(swayed, 3.2, time * -0.145));
    highp float soft = 0.035 + point.blur * 0.7;
    highp float lace = smoothstep(-soft, soft, 0.78 * large + 0.47 * small + amount * 0.66 - 0.9);
    highp float cover = mix(lace, amount * amount, smoothstep(0.2, 0.8, point.blur));
    return max(mix(cover, 1.0, 0.12 * share * share) * smoothstep(0.05, 0.6, share), smoothstep(0.9, 0.96, share));
}

// The net of light that ripples throw on the bed.
highp float dfx_water_caustics(dfx_overlap_settings settings, dfx_overlap_point point, dfx_water_waves waves) {
    highp vec2 bed = point.cells.xz + point.ray.xz * (point.thickness * settings.per_cell);
    // Three waves at a third of a turn from each other are lowest along the walls of a honeycomb.
    highp vec2 phases = bed.x * (DFX_TURN * vec2(0.8, -0.1925)) + bed.y * (DFX_TURN * vec2(0.2725, 0.7275)) +
                        (1.5 * waves.swell.zw + 0.9 * waves.chop.yz);
    highp float sum = cos(phases.x) + cos(phases.y) + cos(phases.x + phases.y + 0.6 * waves.chop.w);
    highp float net = clamp(0.3 - 0.42 * sum, 0.0, 1.0);
    return net * net * net * clamp(1.3 - 2.2 * point.blur, 0.0, 1.0);
}

// `shore` is from dfx_water_shore, or 0 where there can be no foam.
highp vec4 dfx_water_paint(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_point point,
                           dfx_water_waves waves, highp float shore) {
    highp float light_left = dfx_water_lets_through(point.thickness * settings.per_clarity / 3.0);
    highp float shallow = light_left * light_left;
    // It grows opaque sooner than it darkens: blending cannot take the red out of a bed that still shows.
    highp vec4 water = color + (settings.shallow_color - color) * vec4(vec3(shallow), shallow * light_left);
    if (light_left > 0.05) {
        highp float glow = (light_left - 0.05) * sqrt(light_left) * min(3.3 - 3.3 * shallow, 1.0);
        highp vec4 light = vec4(0.4 * settings.shallow_color.rgb + 0.6, 0.65);
        water = dfx_overlap_over(water, light, dfx_water_caustics(settings, point, waves) * glow);
    }
    if (shore > 0.05) {
        // On the side of a box of water, heights say nothing: a level ray has a vertical gap of 0 however far it goes.
        highp float level = smoothstep(0.3, 0.6, abs(point.normal.y));
        water = dfx_overlap_over(water, settings.color, dfx_water_foam(point, waves, shore, settings.time) * level);
    }
    return water;
}

// The normal of water with its waves on it, which flatten where a pixel could not show them. The point's own
// may have any length.
highp vec3 dfx_water_ripples(dfx_overlap_point point, dfx_water_waves waves) {
    highp vec3 shown = clamp(1.1 - point.blur * vec3(0.16, 0.8, 3.6), 0.0, 1.0) * vec3(0.028, 0.038, 0.032);
    // Each wave tilts the surface about along its own direction.
    highp vec2 swell = vec2(waves.swell.w + 0.6 * (waves.swell.y - waves.swell.z),
                            waves.swell.x + 0.8 * (waves.swell.y + waves.swell.z));
    highp vec2 slope = swell * shown.x + (waves.chop.zx + vec2(-1.0, 1.0) * waves.chop.yw) * shown.y +
                       (waves.fine.xy + vec2(1.0, -1.0) * waves.fine.zw) * shown.z;
    return dfx_overlap_unit(point.normal + vec3(slope.x, 0.0, slope.y) * point.normal.y);
}

// Lays the mirrored sky and the sun's glints over lit water, at `strength`. `normal` has the ripples on it.
highp vec4 dfx_water_shine(highp vec4 color, dfx_overlap_point point, highp vec3 normal, highp vec3 to_light,
                           highp vec3 sun, highp vec3 sky, highp float strength) {
    highp float cosine = dot(normal, point.ray);
    highp float grazing = clamp(1.0 + cosine, 0.0, 1.0);
    highp float mirror = (0.007 + 0.62 * (grazing * grazing) * (grazing * grazing)) * strength;
    // A small core with a long tail, which nears full strength and so has no edge. It spreads, and dims, by as much as
    // the ripples turn within a pixel.
    highp float off_sun = max(1.0 - dot(point.ray, to_light) + 2.0 * cosine * dot(normal, to_light), 0.0);
    highp float spread = 0.001 + min(4.0 * point.blur * point.blur, 0.0025);
    highp float core = spread / (spread + off_sun);
    highp float glint = core * core * (1.0 - 80.0 * spread) * strength;
    highp float under = color.a - color.a * mirror;
    highp float alpha = under + mirror + glint * (1.0 - under - mirror);
    return vec4((color.rgb * under + sky * mirror + sun * (1.5 * glint)) * (1.0 / max(alpha, 1e-20)), alpha);
}

#endif
