// Overlap for a game's own fragment shader. dfx_gl_set_overlap sets its inputs; it needs nothing from the vertex
// shader.
//
//     vec4 dfx_overlap(vec4 color)               the colour so far in, the new one out: linear light, straight alpha
//     vec4 dfx_overlap(vec4 color, vec3 normal)  the same, with the world-space normal that a smooth shield needs
//     vec4 dfx_overlap_srgb(vec4 color)          the first, for a shader that works in sRGB values
//     float dfx_overlap_gap()                    the gap in world units, or DFX_NO_OVERLAP
//     vec4 dfx_overlap_base_color()              dfx_overlap.base_color
//
//     vec4 dfx_overlap_shine(vec4 lit, vec3 normal, vec3 to_sun, vec3 sun, vec3 sky)
//         for water, after lighting: ripples that mirror the sky and glint in the sun. `to_sun` has length 1.
//
// Call them where texture() may be called: not under a condition that changes from pixel to pixel. Defining
// DFX_OVERLAP_LOOK as the number of a dfx_look before this file compiles that look alone. Every other name here is
// private.
#ifndef DFX_OVERLAP_GLSL
#define DFX_OVERLAP_GLSL

#include "depthfx/color.glsl"
#include "depthfx/depth.glsl"
#include "depthfx/overlap_looks.glsl"

uniform highp vec4 dfx_overlap_inputs[17];
uniform highp sampler2D dfx_overlap_depth;
uniform highp sampler2D dfx_overlap_all_depth; // with the things that are left out

#define DFX_OVERLAP_ENCODING dfx_overlap_inputs[4]
#define DFX_OVERLAP_OFFSET_DEPTH dfx_overlap_inputs[7].x
#define DFX_OVERLAP_UP dfx_overlap_inputs[8].xyz
#define DFX_OVERLAP_SIDE dfx_overlap_inputs[9].xyz
#define DFX_OVERLAP_CAMERA dfx_overlap_inputs[10].xyz
#define DFX_OVERLAP_PIXELS dfx_overlap_inputs[13]

highp vec4 dfx_overlap_base_color() {
    return dfx_overlap_inputs[12];
}

dfx_overlap_settings dfx_overlap_read_settings() {
    dfx_overlap_settings settings;
    settings.color = dfx_overlap_inputs[5];
    settings.reach = dfx_overlap_inputs[6].x;
    settings.measure = int(dfx_overlap_inputs[6].y);
    settings.curve = int(dfx_overlap_inputs[6].z);
#ifdef DFX_OVERLAP_LOOK
    settings.look = DFX_OVERLAP_LOOK;
#else
    settings.look = int(dfx_overlap_inputs[6].w);
#endif
    settings.time = dfx_overlap_inputs[8].w;
    settings.pattern_size = dfx_overlap_inputs[9].w;
    settings.clarity = dfx_overlap_inputs[10].w;
    settings.shallow_color = dfx_overlap_inputs[11];
    return settings;
}

// In eye space, on the ray `shift` pixels from this fragment's.
highp vec3 dfx_overlap_position(highp vec2 shift, highp float nearness) {
    highp mat4 unproject =
        mat4(dfx_overlap_inputs[0], dfx_overlap_inputs[1], dfx_overlap_inputs[2], dfx_overlap_inputs[3]);
    return dfx_eye_position(unproject, gl_FragCoord.xy + shift, nearness);
}

highp float dfx_overlap_own_nearness() {
    // A shader that writes logarithmic depth does not find it in gl_FragCoord.z.
    highp vec4 encoding = DFX_OVERLAP_ENCODING;
    return encoding.z > 0.0 ? gl_FragCoord.w : encoding.x * gl_FragCoord.z + encoding.y;
}

highp vec2 dfx_overlap_pixel_beside(highp vec2 shift) {
    return clamp(gl_FragCoord.xy + shift, DFX_OVERLAP_PIXELS.xy, DFX_OVERLAP_PIXELS.zw);
}

highp float dfx_overlap_nearness_beside(highp sampler2D depth, highp vec2 shift) {
    return dfx_nearness(texelFetch(depth, ivec2(dfx_overlap_pixel_beside(shift)), 0).r, DFX_OVERLAP_ENCODING);
}

// For a scene that lies in front of the fragment. Returns the nearness to use instead, or 0 for none.
highp float dfx_overlap_look_past(highp sampler2D depth, highp float own, highp float scene) {
    highp float limit = own + 2.0 * dfx_nearness_step(own, DFX_OVERLAP_ENCODING);
    // With MSAA the snapshot holds one sample, which may be of a thing that covers part of the pixel. The surface shows
    // only in the other part, and one of the diagonal neighbours sees what lies behind that.
    if (scene > limit && DFX_OVERLAP_OFFSET_DEPTH > 0.0) {
        scene = min(min(dfx_overlap_nearness_beside(depth, vec2(-1.0, -1.0)),
                        dfx_overlap_nearness_beside(depth, vec2(1.0, -1.0))),
                    min(dfx_overlap_nearness_beside(depth, vec2(-1.0, 1.0)),
                        dfx_overlap_nearness_beside(depth, vec2(1.0, 1.0))));
    }
    return scene > limit ? 0.0 : min(scene, own);
}

// The nearness of what is seen through this fragment; 0 for the sky and for a negative gap.
highp float dfx_overlap_scene_nearness(highp sampler2D depth, highp float own) {
    highp float scene = dfx_nearness(texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r, DFX_OVERLAP_ENCODING);
    if (scene > own) {
        scene = dfx_overlap_look_past(depth, own, scene);
    }
    return scene;
}

// The gap between two nearnesses on the ray `shift` pixels from this fragment's, in the settings' measure. It is
// dfx_overlap_length of the two positions, with all that is the same for a whole draw worked out beforehand.
highp float dfx_overlap_between(highp vec2 shift, highp float surface, highp float scene) {
    highp vec2 pixel = gl_FragCoord.xy + shift;
    highp vec3 span =
        pixel.x * dfx_overlap_inputs[14].xyz + pixel.y * dfx_overlap_inputs[15].xyz + dfx_overlap_inputs[16].xyz;
    highp vec2 w = pixel.x * dfx_overlap_inputs[0].w + pixel.y * dfx_overlap_inputs[1].w + dfx_overlap_inputs[3].w +
                   vec2(surface, scene) * dfx_overlap_inputs[2].w;
    return scene > 0.0 ? length(span) * abs((surface - scene) / (w.x * w.y)) : DFX_NO_OVERLAP;
}

highp float dfx_overlap_gap() {
    if (dfx_overlap_read_settings().reach == 0.0) {
        return DFX_NO_OVERLAP;
    }
    highp float own = dfx_overlap_own_nearness();
    return dfx_overlap_between(vec2(0.0), own, dfx_overlap_scene_nearness(dfx_overlap_depth, own));
}

highp float dfx_overlap_thickness() {
    highp float own = dfx_overlap_own_nearness();
    highp float scene = dfx_overlap_scene_nearness(dfx_overlap_all_depth, own);
    return scene > 0.0 ? distance(dfx_overlap_position(vec2(0.0), own), dfx_overlap_position(vec2(0.0), scene))
                       : DFX_NO_OVERLAP;
}

// From the world's axes to the looks', in which Y is up.
highp vec3 dfx_overlap_upright(highp vec3 world) {
    return world * mat3(DFX_OVERLAP_SIDE, DFX_OVERLAP_UP, cross(DFX_OVERLAP_SIDE, DFX_OVERLAP_UP));
}

// All that is known of the fragment without the snapshot. A normal of zero selects the triangle's.
dfx_overlap_point dfx_overlap_own_point(highp vec3 normal) {
    highp float own = dfx_overlap_own_nearness();
    highp vec3 eye = dfx_overlap_position(vec2(0.0), own);
    highp vec3 ray = normalize(eye - dfx_overlap_position(vec2(0.0), 2.0 * own + 1.0));
    highp vec3 face = cross(dFdx(eye), dFdy(eye));
    return dfx_overlap_point_at(dfx_overlap_upright(DFX_OVERLAP_CAMERA + eye), dfx_overlap_upright(ray),
                                dfx_overlap_upright(dot(normal, normal) > 0.0 ? normal : face), gl_FragCoord.xy);
}

highp vec3 dfx_overlap_taps(dfx_overlap_settings settings, dfx_overlap_point point) {
    highp float own = dfx_overlap_own_nearness();
    highp vec2 slope = vec2(dFdx(own), dFdy(own));
    highp mat2 axes = dfx_water_tap_axes(settings, point);
    highp vec3 taps = vec3(0.0);
    for (int i = 0; i < DFX_WATER_TAPS; i++) {
        highp vec2 shift = dfx_overlap_pixel_beside(axes * dfx_water_tap(i)) - gl_FragCoord.xy;
        highp float surface = own + dot(slope, shift);
        highp float scene = dfx_overlap_nearness_beside(dfx_overlap_depth, shift);
        highp float gap = dfx_overlap_between(shift, surface, scene);
        taps = dfx_water_gather(taps, settings, i, scene > surface ? -gap : gap);
    }
    return taps;
}

highp vec3 dfx_overlap_scene_beside(highp vec2 shift) {
    return dfx_overlap_position(shift, max(dfx_overlap_nearness_beside(dfx_overlap_depth, shift), 1e-9));
}

highp vec4 dfx_overlap(highp vec4 color, highp vec3 normal) {
    dfx_overlap_settings settings = dfx_overlap_read_settings();
    if (settings.reach == 0.0) {
        return color;
    }
    highp float gap = dfx_overlap_gap();
    if (settings.look == DFX_LOOK_PLAIN) {
        return dfx_overlap_mix(color, settings.color, dfx_overlap_share(gap, settings.reach, settings.curve));
    }
    dfx_overlap_point point = dfx_overlap_own_point(normal);
    point.gap = gap;
    if (settings.look == DFX_LOOK_WATER) {
        point.thickness = dfx_overlap_thickness();
        point.taps = dfx_overlap_taps(settings, point);
    }
    if (settings.look == DFX_LOOK_NIGHT_VISION) {
        point.scene_normal = dfx_overlap_upright(dfx_overlap_scene_normal(
            dfx_overlap_scene_beside(vec2(0.0)), dfx_overlap_scene_beside(vec2(-1.0, 0.0)),
            dfx_overlap_scene_beside(vec2(1.0, 0.0)), dfx_overlap_scene_beside(vec2(0.0, -1.0)),
            dfx_overlap_scene_beside(vec2(0.0, 1.0))));
    }
    return dfx_overlap_paint(color, settings, point);
}

highp vec4 dfx_overlap(highp vec4 color) {
    return dfx_overlap(color, vec3(0.0));
}

highp vec4 dfx_overlap_srgb(highp vec4 color) {
    highp vec4 light = dfx_overlap(vec4(dfx_srgb_to_linear(color.rgb), color.a));
    return vec4(dfx_linear_to_srgb(light.rgb), light.a);
}

highp vec4 dfx_overlap_shine(highp vec4 lit, highp vec3 normal, highp vec3 to_sun, highp vec3 sun, highp vec3 sky) {
    dfx_overlap_settings settings = dfx_overlap_read_settings();
    if (settings.reach == 0.0 || settings.look != DFX_LOOK_WATER) {
        return lit;
    }
    dfx_overlap_point point = dfx_overlap_own_point(normal);
    return dfx_water_shine(lit, dfx_water_ripples(settings, point), point.ray, dfx_overlap_upright(to_sun), sun, sky);
}

#endif
