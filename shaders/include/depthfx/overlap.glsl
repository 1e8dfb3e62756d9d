// Overlap for a game's own fragment shader. dfx_gl_set_overlap sets its inputs; it needs nothing from the vertex
// shader.
//
//     vec4 dfx_overlap(vec4 color)               the colour so far in, the new one out: linear light, straight alpha
//     vec4 dfx_overlap(vec4 color, vec3 normal)  the same, with the world-space normal that a smooth shield needs
//     vec4 dfx_overlap_srgb(vec4 color)          the first, for a shader that works in sRGB values
//     float dfx_overlap_gap()                    the gap in world units, or DFX_NO_OVERLAP
//     float dfx_overlap_opacity()                what volumes and clip_fade leave of alpha; dfx_overlap applies it
//     vec4 dfx_overlap_base_color()              dfx_overlap.base_color
//
//     vec4 dfx_overlap_shine(vec4 lit, vec3 normal, vec3 to_sun, vec3 sun, vec3 sky)
//         for water, after lighting: ripples that mirror the sky and glint in the sun. `to_sun` has length 1.
//
// Call them where texture() may be called: not under a condition that changes from pixel to pixel. Defining
// DFX_OVERLAP_LOOK as the number of a dfx_look before this file compiles that look alone. On Vulkan its inputs are
// three bindings from DFX_OVERLAP_BINDING (0) in DFX_OVERLAP_SET (1); define those before it to move them. Every other
// name here is private.
#ifndef DFX_OVERLAP_GLSL
#define DFX_OVERLAP_GLSL

#include "depthfx/color.glsl"
#include "depthfx/constants.glsl"
#include "depthfx/depth.glsl"
#include "depthfx/overlap_looks.glsl"

#ifdef VULKAN
#ifndef DFX_OVERLAP_SET
#define DFX_OVERLAP_SET 1
#endif
#ifndef DFX_OVERLAP_BINDING
#define DFX_OVERLAP_BINDING 0
#endif
layout(set = DFX_OVERLAP_SET, binding = DFX_OVERLAP_BINDING, std140) uniform dfx_overlap_inputs_block {
    highp vec4 dfx_overlap_inputs[DFX_OVERLAP_VECTORS];
};
layout(set = DFX_OVERLAP_SET, binding = DFX_OVERLAP_BINDING + 1) uniform highp sampler2D dfx_overlap_depth;
layout(set = DFX_OVERLAP_SET, binding = DFX_OVERLAP_BINDING + 2) uniform highp sampler2D dfx_overlap_all_depth;
#else
uniform highp vec4 dfx_overlap_inputs[DFX_OVERLAP_VECTORS];
uniform highp sampler2D dfx_overlap_depth;
uniform highp sampler2D dfx_overlap_all_depth; // with the things that are left out
#endif

// src/overlap/inputs.h describes them. Positions are from the camera, on the looks' axes.
#define DFX_OVERLAP_ENCODING dfx_overlap_inputs[4]
#define DFX_OVERLAP_PER_REACH dfx_overlap_inputs[6].x
#define DFX_OVERLAP_OFFSET_DEPTH dfx_overlap_inputs[6].w
#define DFX_OVERLAP_MEASURE dfx_overlap_inputs[8]
#define DFX_OVERLAP_EYE dfx_overlap_inputs[9].xyz
#define DFX_OVERLAP_PIXELS dfx_overlap_inputs[12]
#define DFX_OVERLAP_SIZE vec2(dfx_overlap_inputs[13].w, dfx_overlap_inputs[14].w)
#define DFX_OVERLAP_FADES dfx_overlap_inputs[22]
#define DFX_OVERLAP_DRY_COUNT dfx_overlap_inputs[23].x
#define DFX_OVERLAP_VOLUME_COUNT dfx_overlap_inputs[23].y
#define DFX_OVERLAP_NEAREST dfx_overlap_inputs[23].z
#define DFX_OVERLAP_W_ERROR dfx_overlap_inputs[23].w
#define DFX_OVERLAP_TO_VIEWPORT dfx_overlap_inputs[24]
#define DFX_OVERLAP_TO_TEXTURE dfx_overlap_inputs[25]

highp vec4 dfx_overlap_base_color() {
    return dfx_overlap_inputs[11];
}

dfx_overlap_settings dfx_overlap_read_settings() {
    dfx_overlap_settings settings;
    settings.color = dfx_overlap_inputs[5];
    settings.per_reach = DFX_OVERLAP_PER_REACH;
    settings.per_clarity = dfx_overlap_inputs[6].y;
#ifdef DFX_OVERLAP_LOOK
    settings.look = DFX_OVERLAP_LOOK;
#else
    settings.look = int(dfx_overlap_inputs[6].z);
#endif
    settings.curve = dfx_overlap_inputs[7].xyz;
    settings.time = dfx_overlap_inputs[7].w;
    settings.per_cell = dfx_overlap_inputs[9].w;
    settings.shallow_color = dfx_overlap_inputs[10];
    return settings;
}

// From the world's axes to the looks', in which Y is up.
highp vec3 dfx_overlap_upright(highp vec3 world) {
    return world * mat3(dfx_overlap_inputs[16].xyz, dfx_overlap_inputs[17].xyz, dfx_overlap_inputs[18].xyz);
}

// This fragment, and the line through its pixel.
struct dfx_overlap_sight {
    highp float nearness;
    highp vec3 position;
    highp vec3 ray;
    highp float base_w; // a point of the line has a w of this, plus its nearness times dfx_overlap_inputs[2].w
    highp float span;   // and lies this far behind the fragment, times the difference in nearness, over its w
    highp float per_w;  // the fragment's own
};

dfx_overlap_sight dfx_overlap_own_sight() {
    dfx_overlap_sight sight;
    // A shader that writes logarithmic depth does not find it in gl_FragCoord.z.
    highp vec4 encoding = DFX_OVERLAP_ENCODING;
    sight.nearness = encoding.z > 0.0 ? gl_FragCoord.w : encoding.x * gl_FragCoord.z + encoding.y;
    highp vec4 base =
        dfx_overlap_inputs[0] * gl_FragCoord.x + (dfx_overlap_inputs[1] * gl_FragCoord.y + dfx_overlap_inputs[3]);
    highp vec4 own = base + dfx_overlap_inputs[2] * sight.nearness;
    // gl_FragCoord.w is the same number, with the digits that depth loses far from the near plane. It is another
    // where the game draws without its projection, as it may a pane over the whole screen.
    sight.per_w = 1.0 / (abs(gl_FragCoord.w - own.w) < DFX_OVERLAP_W_ERROR ? gl_FragCoord.w : own.w);
    sight.position = own.xyz * sight.per_w;
    sight.base_w = base.w;
    highp vec3 line = dfx_overlap_inputs[13].xyz * gl_FragCoord.x +
                      (dfx_overlap_inputs[14].xyz * gl_FragCoord.y + dfx_overlap_inputs[15].xyz);
    highp float per_length = inversesqrt(dot(line, line));
    sight.ray = line * per_length;
    sight.span = dot(line, line) * per_length * sight.per_w;
    return sight;
}

// How far behind the fragment a nearness lies along its ray; negative in front.
highp float dfx_overlap_behind(dfx_overlap_sight sight, highp float nearness) {
    return sight.span * (sight.nearness - nearness) / (sight.base_w + dfx_overlap_inputs[2].w * nearness);
}

// The part of a length along the ray that the settings' measure counts.
highp float dfx_overlap_measured(dfx_overlap_sight sight) {
    return abs(dot(sight.ray, DFX_OVERLAP_MEASURE.xyz) + DFX_OVERLAP_MEASURE.w);
}

highp vec3 dfx_overlap_decode(highp vec3 stored) {
    highp vec4 encoding = DFX_OVERLAP_ENCODING;
    if (encoding.z > 0.0) {
        return vec3(dfx_nearness(stored.x, encoding), dfx_nearness(stored.y, encoding),
                    dfx_nearness(stored.z, encoding));
    }
    return encoding.x * stored + encoding.y;
}

// The nearnesses at three pixels of the viewport.
highp vec3 dfx_overlap_three(highp vec3 x, highp vec3 y) {
    return dfx_overlap_decode(vec3(texelFetch(dfx_overlap_depth, ivec2(x.x, y.x), 0).r,
                                   texelFetch(dfx_overlap_depth, ivec2(x.y, y.y), 0).r,
                                   texelFetch(dfx_overlap_depth, ivec2(x.z, y.z), 0).r));
}

// The pixels before and after this one: left, below, right, above.
highp vec4 dfx_overlap_beside() {
    return vec4(max(gl_FragCoord.xy - 1.0, DFX_OVERLAP_PIXELS.xy), min(gl_FragCoord.xy + 1.0, DFX_OVERLAP_PIXELS.zw));
}

highp float dfx_overlap_nearness_at(highp vec2 pixel) {
    return dfx_nearness(texelFetch(dfx_overlap_depth, ivec2(pixel), 0).r, DFX_OVERLAP_ENCODING);
}

// For a scene that lies in front of the fragment. Returns the nearness to use instead, or 0 for none.
highp float dfx_overlap_look_past(highp float own, highp float scene) {
    highp float limit = own + 2.0 * dfx_nearness_step(own, DFX_OVERLAP_ENCODING);
    // With MSAA the snapshot holds one sample, which may be of a thing that covers part of the pixel. The surface shows
    // only in the other part, and one of the diagonal neighbours sees what lies behind that.
    if (scene > limit && DFX_OVERLAP_OFFSET_DEPTH > 0.0) {
        highp vec4 beside = dfx_overlap_beside();
        scene = min(min(dfx_overlap_nearness_at(beside.xy), dfx_overlap_nearness_at(beside.zy)),
                    min(dfx_overlap_nearness_at(beside.xw), dfx_overlap_nearness_at(beside.zw)));
    }
    return scene > limit ? 0.0 : min(scene, own);
}

// The nearness of what is seen through this fragment, from that at its pixel; 0 for the sky and for a negative gap.
highp float dfx_overlap_seen(dfx_overlap_sight sight, highp float scene) {
    if (scene > sight.nearness) {
        scene = dfx_overlap_look_past(sight.nearness, scene);
    }
    return scene;
}

highp float dfx_overlap_gap_to(dfx_overlap_sight sight, highp float seen) {
    return seen > 0.0 ? dfx_overlap_behind(sight, seen) * dfx_overlap_measured(sight) : DFX_NO_OVERLAP;
}

highp float dfx_overlap_gap_of(dfx_overlap_sight sight) {
    return dfx_overlap_gap_to(sight, dfx_overlap_seen(sight, dfx_overlap_nearness_at(gl_FragCoord.xy)));
}

highp float dfx_overlap_gap() {
    if (DFX_OVERLAP_PER_REACH == 0.0) {
        return DFX_NO_OVERLAP;
    }
    dfx_overlap_sight sight = dfx_overlap_own_sight();
    return dfx_overlap_gap_of(sight);
}

// A position (w of 1) or a direction (0), on the axes of the volume that starts at this input.
highp vec3 dfx_overlap_in_volume(int first, highp vec4 place) {
    return vec3(dot(dfx_overlap_inputs[first], place), dot(dfx_overlap_inputs[first + 1], place),
                dot(dfx_overlap_inputs[first + 2], place));
}

bool dfx_overlap_is_dry(highp vec3 position) {
    bool dry = false;
    for (int i = 0; i < int(DFX_OVERLAP_DRY_COUNT); i++) {
        int first = DFX_OVERLAP_FIRST_VOLUME + DFX_VOLUME_VECTORS * i;
        highp vec3 place = dfx_overlap_in_volume(first, vec4(position, 1.0));
        dry = dfx_volume_holds(place, dfx_overlap_inputs[first + 3].xyz) || dry;
    }
    return dry;
}

// What shows of the fragment through the waters whose surface lies between it and the lens.
highp float dfx_overlap_through_water(dfx_overlap_sight sight) {
    highp float to_lens = -dfx_overlap_behind(sight, DFX_OVERLAP_NEAREST);
    highp float clarities = 0.0;
    for (int i = int(DFX_OVERLAP_DRY_COUNT); i < int(DFX_OVERLAP_VOLUME_COUNT); i++) {
        int first = DFX_OVERLAP_FIRST_VOLUME + DFX_VOLUME_VECTORS * i;
        highp vec4 kind = dfx_overlap_inputs[first + 3];
        highp float thickness = dfx_volume_exit(dfx_overlap_in_volume(first, vec4(sight.position, 1.0)),
                                                dfx_overlap_in_volume(first, vec4(-sight.ray, 0.0)), kind.xyz);
        if (thickness > 0.0 && thickness < to_lens && !dfx_overlap_is_dry(sight.position - sight.ray * thickness)) {
            clarities += thickness * kind.w;
        }
    }
    return dfx_water_lets_through(clarities);
}

highp float dfx_overlap_opacity_of(dfx_overlap_sight sight) {
    highp vec2 room = DFX_OVERLAP_FADES.xy * sight.nearness + DFX_OVERLAP_FADES.zw;
    highp float inside = clamp(min(room.x, room.y) * sight.per_w, 0.0, 1.0);
    highp float opacity = inside * inside * (3.0 - 2.0 * inside);
    if (DFX_OVERLAP_VOLUME_COUNT > 0.0) {
        opacity = dfx_overlap_is_dry(sight.position) ? 0.0 : opacity;
        if (dfx_overlap_read_settings().look != DFX_LOOK_WATER) {
            opacity *= dfx_overlap_through_water(sight);
        }
    }
    return opacity;
}

highp float dfx_overlap_opacity() {
    return DFX_OVERLAP_PER_REACH == 0.0 ? 1.0 : dfx_overlap_opacity_of(dfx_overlap_own_sight());
}

// All that is known of the fragment without the snapshot. A normal of zero selects the triangle's.
dfx_overlap_point dfx_overlap_own_point(dfx_overlap_sight sight, highp vec3 normal) {
    return dfx_overlap_point_at(DFX_OVERLAP_EYE, sight.position * dfx_overlap_read_settings().per_cell, sight.ray,
                                dfx_overlap_upright(normal), gl_FragCoord.xy);
}

// The gaps at a ring of water's. `plane` gives the surface's nearness at a pixel, and `scale` is the fragment's span.
highp vec3 dfx_overlap_ring(dfx_overlap_sight sight, highp mat2 axes, highp vec3 plane, highp float scale,
                            highp vec3 ring) {
    highp vec4 limits = DFX_OVERLAP_PIXELS;
    highp vec3 x = floor(clamp(gl_FragCoord.x + dfx_water_ring_places(ring, axes[0].x, axes[1].x), limits.x, limits.z));
    highp vec3 y = floor(clamp(gl_FragCoord.y + dfx_water_ring_places(ring, axes[0].y, axes[1].y), limits.y, limits.w));
    highp vec3 scene = dfx_overlap_three(x, y);
    highp vec3 gaps = (plane.x * x + (plane.y * y + plane.z) - scene) * scale /
                      max(sight.base_w + dfx_overlap_inputs[2].w * scene, 1e-20);
    return mix(vec3(1e6), gaps, greaterThan(scene, vec3(0.0)));
}

// Whether the scene at the inner or the outer ring is less than `limit` under the surface. This is the cheap form of
// dfx_overlap_ring: places run from 0 to 1 across the viewport, and two pixels side by side take one ring each.
bool dfx_overlap_bed_rises(dfx_overlap_sight sight, highp mat2 axes, highp vec2 slope, highp float scale,
                           highp float limit) {
    highp vec4 to_texture = DFX_OVERLAP_TO_TEXTURE;
    highp vec2 here = gl_FragCoord.xy * DFX_OVERLAP_TO_VIEWPORT.xy + DFX_OVERLAP_TO_VIEWPORT.zw;
    highp float radius = fract(0.5 * gl_FragCoord.x) < 0.5 ? DFX_WATER_RING_0.y : DFX_WATER_RING_2.y;
    highp vec2 per_size = radius * DFX_OVERLAP_TO_VIEWPORT.xy;
    highp vec3 x =
        clamp(here.x + per_size.x * dfx_water_ring_places(vec3(1.0, 1.0, 0.0), axes[0].x, axes[1].x), 0.0, 1.0);
    highp vec3 y =
        clamp(here.y + per_size.y * dfx_water_ring_places(vec3(1.0, 1.0, 0.0), axes[0].y, axes[1].y), 0.0, 1.0);
    highp vec3 u = x * to_texture.x + to_texture.z;
    highp vec3 v = y * to_texture.y + to_texture.w;
    highp vec3 stored =
        vec3(textureLod(dfx_overlap_depth, vec2(u.x, v.x), 0.0).r, textureLod(dfx_overlap_depth, vec2(u.y, v.y), 0.0).r,
             textureLod(dfx_overlap_depth, vec2(u.z, v.z), 0.0).r);
    // The plane of nearness that lies `limit` under the surface.
    highp float per_sum = 1.0 / (scale + limit * dfx_overlap_inputs[2].w);
    highp vec2 tilt = slope * DFX_OVERLAP_SIZE * (scale * per_sum);
    highp float level = (sight.nearness * scale - limit * sight.base_w) * per_sum - dot(tilt, here);
    highp float rises = float(dfx_water_most(dfx_overlap_decode(stored) - tilt.x * x - tilt.y * y) > level);
    return rises + abs(dFdx(rises)) > 0.0;
}

highp float dfx_overlap_shore(dfx_overlap_settings settings, dfx_overlap_sight sight, dfx_overlap_point point,
                              dfx_water_waves waves) {
    highp mat2 axes = dfx_water_ring_axes(settings, point, waves);
    highp vec2 slope = vec2(dFdx(sight.nearness), dFdy(sight.nearness));
    highp float scale = sight.span * dfx_overlap_measured(sight) * settings.per_reach;
    highp float own = min(point.gap * settings.per_reach, 1e6);
    bool rises = dfx_overlap_bed_rises(sight, axes, slope, scale, dfx_water_glance_limit(own));
    if (!rises && own >= DFX_WATER_AWASH) {
        return 0.0;
    }
    highp vec3 plane = vec3(slope, sight.nearness - dot(slope, gl_FragCoord.xy - 0.5));
    return dfx_water_shore(settings, own, dfx_overlap_ring(sight, axes, plane, scale, DFX_WATER_RING_0),
                           dfx_overlap_ring(sight, axes, plane, scale, DFX_WATER_RING_1),
                           dfx_overlap_ring(sight, axes, plane, scale, DFX_WATER_RING_2),
                           dfx_overlap_ring(sight, axes, plane, scale, DFX_WATER_RING_3));
}

// What dfx_overlap found for water, which dfx_overlap_shine would otherwise work out again.
bool dfx_overlap_knows_water = false;
dfx_overlap_point dfx_overlap_water_point;
dfx_water_waves dfx_overlap_water_waves;
highp float dfx_overlap_water_opacity;

void dfx_overlap_find_water(dfx_overlap_settings settings, dfx_overlap_sight sight, highp vec3 normal) {
    dfx_overlap_knows_water = true;
    dfx_overlap_water_point = dfx_overlap_own_point(sight, normal);
    dfx_overlap_water_waves = dfx_water_waves_at(dfx_overlap_water_point.cells.xz, settings.time);
    dfx_overlap_water_opacity = dfx_overlap_opacity_of(sight);
}

highp vec4 dfx_overlap_water(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_sight sight,
                             highp vec3 normal) {
    dfx_overlap_find_water(settings, sight, normal);
    dfx_overlap_point point = dfx_overlap_water_point;
    highp ivec2 pixel = ivec2(gl_FragCoord.xy);
    highp vec2 behind = dfx_overlap_decode(vec3(texelFetch(dfx_overlap_depth, pixel, 0).r,
                                                texelFetch(dfx_overlap_all_depth, pixel, 0).rr))
                            .xy;
    highp float seen = dfx_overlap_seen(sight, behind.x);
    highp float nearest = behind.y > sight.nearness ? seen : behind.y;
    point.gap = dfx_overlap_gap_to(sight, seen);
    point.thickness = nearest > 0.0 ? dfx_overlap_behind(sight, nearest) : DFX_NO_OVERLAP;
    highp float shore = dfx_overlap_shore(settings, sight, point, dfx_overlap_water_waves);
    highp vec4 water = dfx_water_paint(color, settings, point, dfx_overlap_water_waves, shore);
    return vec4(water.rgb, water.a * dfx_overlap_water_opacity);
}

// Of two changes in nearness, the smaller stays on the same surface.
highp float dfx_overlap_gentler(highp vec3 three) {
    return abs(three.y - three.x) < abs(three.z - three.y) ? three.y - three.x : three.z - three.y;
}

highp vec4 dfx_overlap_night_vision(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_sight sight) {
    highp vec2 here = gl_FragCoord.xy;
    highp vec4 beside = dfx_overlap_beside();
    highp vec3 row = dfx_overlap_three(vec3(beside.x, here.x, beside.z), here.yyy);
    highp vec3 column = dfx_overlap_three(here.xxx, vec3(beside.y, here.y, beside.w));
    // At the viewport's edge there is one neighbour.
    highp vec2 slope = vec2(beside.z - beside.x < 2.0 ? row.z - row.x : dfx_overlap_gentler(row),
                            beside.w - beside.y < 2.0 ? column.z - column.x : dfx_overlap_gentler(column));
    highp vec4 plane = vec4(slope, -1.0, row.y - dot(slope, here));
    dfx_overlap_point point;
    point.ray = sight.ray;
    point.pixel = here;
    point.gap = dfx_overlap_gap_to(sight, dfx_overlap_seen(sight, row.y));
    point.scene_normal = plane * mat3x4(dfx_overlap_inputs[19], dfx_overlap_inputs[20], dfx_overlap_inputs[21]);
    return dfx_night_vision_paint(color, settings, point);
}

highp vec4 dfx_overlap(highp vec4 color, highp vec3 normal) {
    dfx_overlap_settings settings = dfx_overlap_read_settings();
    if (settings.per_reach == 0.0) {
        return color;
    }
    dfx_overlap_sight sight = dfx_overlap_own_sight();
    if (settings.look == DFX_LOOK_WATER) {
        return dfx_overlap_water(color, settings, sight, normal);
    }
    highp vec4 painted;
    if (settings.look == DFX_LOOK_NIGHT_VISION) {
        painted = dfx_overlap_night_vision(color, settings, sight);
    } else if (settings.look == DFX_LOOK_SHIELD) {
        dfx_overlap_point point = dfx_overlap_own_point(sight, normal);
        point.gap = dfx_overlap_gap_of(sight);
        painted = dfx_shield_paint(color, settings, point);
    } else {
        painted = dfx_plain_paint(color, settings, dfx_overlap_gap_of(sight));
    }
    return vec4(painted.rgb, painted.a * dfx_overlap_opacity_of(sight));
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
    if (settings.per_reach == 0.0 || settings.look != DFX_LOOK_WATER) {
        return lit;
    }
    if (!dfx_overlap_knows_water) {
        dfx_overlap_find_water(settings, dfx_overlap_own_sight(), normal);
    }
    dfx_overlap_point point = dfx_overlap_water_point;
    point.normal = dfx_overlap_towards(point, dfx_overlap_upright(normal));
    return dfx_water_shine(lit, point, dfx_water_ripples(point, dfx_overlap_water_waves), dfx_overlap_upright(to_sun),
                           sun, sky, dfx_overlap_water_opacity);
}

#endif
