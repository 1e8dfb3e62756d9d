// Private, and free to change: games include depthfx/overlap.glsl.
//
// The maths of overlap, from a gap to a colour. No bindings: all of it is also valid in Godot's shader language.
#ifndef DFX_OVERLAP_LOOKS_GLSL
#define DFX_OVERLAP_LOOKS_GLSL

#include "depthfx/overlap_water.glsl"

highp vec4 dfx_plain_paint(highp vec4 color, dfx_overlap_settings settings, highp float gap) {
    return dfx_overlap_mix(color, settings.color, dfx_overlap_share(settings, gap));
}

highp vec4 dfx_night_vision_paint(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_point point) {
    highp float along = dot(point.scene_normal, point.ray);
    highp float facing = min(along * along / max(dot(point.scene_normal, point.scene_normal), 1e-36), 1.0);
    highp float lines = 1.0 + 0.14 * sin(point.pixel.y * 1.5708);
    highp float frame = floor(fract(settings.time) * 24.0);
    highp float grain = 0.86 + 0.28 * dfx_random(ivec2(point.pixel + vec2(61.0, 113.0) * frame));
    highp float share = dfx_overlap_share(settings, point.gap) * (0.05 + 0.95 * facing) * lines * grain;
    return dfx_overlap_mix(color, settings.color, min(share, 1.0));
}

highp vec4 dfx_shield_paint(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_point point) {
    highp float share = dfx_overlap_share(settings, point.gap);
    highp vec2 honeycomb = dfx_honeycomb(point.cells);
    highp float per_width = 1.0 / (0.025 + point.blur);
    highp float across = clamp(1.0 - honeycomb.x * per_width, 0.0, 1.0);
    highp float lines = across * across * (0.075 - 0.05 * across) * per_width;
    highp vec2 pulses = 0.5 + 0.5 * sin(vec2(point.cells.y, honeycomb.y) * (DFX_TURN * vec2(0.175, 1.0)) +
                                        settings.time * (DFX_TURN * vec2(-0.32, 0.24)));
    // Powers are multiplied out: a sine may dip below -1, and pow has no value for a negative base.
    highp vec3 squares = vec3(pulses, 1.0 + dot(point.normal, point.ray));
    squares *= squares;
    highp vec3 fourths = squares * squares;
    highp float sweep = fourths.x * squares.x;
    highp float flicker = fourths.y * fourths.y * fourths.y;
    highp float glow = 0.55 * fourths.z + lines * (0.1 + 0.45 * sweep + 0.5 * fourths.z + share) + 0.05 * flicker;
    highp vec4 shell = dfx_overlap_over(color, settings.color, min(glow, 1.0));
    if (share > 0.0) {
        highp float peak = max(settings.color.r, max(settings.color.g, settings.color.b));
        highp vec3 hot = mix(settings.color.rgb, vec3(peak), smoothstep(0.65, 0.95, share));
        shell = dfx_overlap_over(shell, vec4(hot, settings.color.a), share);
    }
    return shell;
}

#endif
