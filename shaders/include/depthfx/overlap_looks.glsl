// Private, and free to change: games include depthfx/overlap.glsl.
//
// The maths of overlap, from a gap to a colour. Nothing here is bound to a texture or a uniform, and all of it is also
// valid in Godot's shader language. It serves depthfx/overlap.glsl and the engine add-ons.
#ifndef DFX_OVERLAP_LOOKS_GLSL
#define DFX_OVERLAP_LOOKS_GLSL

#include "depthfx/overlap_noise.glsl"

// The gap where there is only sky behind the surface, or the scene is in front of it.
const highp float DFX_NO_OVERLAP = 1e30;

// The enums of depthfx/overlap.h.
const int DFX_MEASURE_RAY = 1;
const int DFX_MEASURE_VERTICAL = 2;
const int DFX_CURVE_LINEAR = 0;
const int DFX_CURVE_SMOOTH = 1;
const int DFX_CURVE_NARROW = 2;
const int DFX_CURVE_WIDE = 3;
const int DFX_LOOK_PLAIN = 0;
const int DFX_LOOK_WATER = 1;
const int DFX_LOOK_NIGHT_VISION = 2;
const int DFX_LOOK_SHIELD = 3;

// A dfx_overlap with its defaults filled in.
struct dfx_overlap_settings {
    highp vec4 color;
    highp float reach; // dfx_overlap.distance
    int measure;
    int curve;
    int look;
    highp float time;
    highp float pattern_size;
    highp vec4 shallow_color;
    highp float clarity;
};

// One fragment of a surface, in a world where Y is up.
struct dfx_overlap_point {
    highp vec3 position;
    highp vec3 ray;    // away from the camera, of length 1
    highp vec3 normal; // towards the camera, of length 1
    highp vec2 pixel;
    highp float gap;         // in the settings' measure
    highp float thickness;   // water: the gap along the ray, to the things that are left out too
    highp vec3 taps;         // water, optional: the sum of their shares, their count, and the strongest
    highp vec3 scene_normal; // night vision: of what is seen through the surface, of length 1
};

// A point with nothing behind it. `normal` may have any length and face either way.
dfx_overlap_point dfx_overlap_point_at(highp vec3 position, highp vec3 ray, highp vec3 normal, highp vec2 pixel) {
    dfx_overlap_point point;
    point.position = position;
    point.ray = ray;
    point.normal = normal * inversesqrt(max(dot(normal, normal), 1e-36)) * (dot(normal, ray) > 0.0 ? -1.0 : 1.0);
    point.pixel = pixel;
    point.gap = DFX_NO_OVERLAP;
    point.thickness = DFX_NO_OVERLAP;
    point.taps = vec3(0.0);
    point.scene_normal = -ray;
    return point;
}

// `between` leads from the surface to the scene behind it. `forward` and `up` have length 1.
highp float dfx_overlap_length(highp vec3 between, highp vec3 forward, highp vec3 up, int measure) {
    if (measure == DFX_MEASURE_RAY) {
        return length(between);
    }
    return abs(dot(between, measure == DFX_MEASURE_VERTICAL ? up : forward));
}

// The share of the overlap colour at a gap of 0 or more.
highp float dfx_overlap_share(highp float gap, highp float reach, int curve) {
    highp float left = 1.0 - min(gap, reach) / reach;
    if (curve == DFX_CURVE_LINEAR) {
        return left;
    }
    if (curve == DFX_CURVE_SMOOTH) {
        return left * left * (3.0 - 2.0 * left);
    }
    if (curve == DFX_CURVE_NARROW) {
        return left * left;
    }
    if (curve == DFX_CURVE_WIDE) {
        return left * (2.0 - left);
    }
    return gap < reach ? 1.0 : 0.0;
}

// Mixes colours with straight alpha as if premultiplied, so that a transparent one lends no hue.
highp vec4 dfx_overlap_mix(highp vec4 from, highp vec4 to, highp float share) {
    highp float alpha = mix(from.a, to.a, share);
    return vec4(mix(from.rgb, to.rgb, to.a * share / max(alpha, 1e-20)), alpha);
}

// `top` laid over `bottom`, at `cover` times its alpha.
highp vec4 dfx_overlap_over(highp vec4 bottom, highp vec4 top, highp float cover) {
    return dfx_overlap_mix(bottom, vec4(top.rgb, 1.0), top.a * cover);
}

// From the scene's positions at a pixel and its four neighbours. The nearer of each pair is on the same surface.
highp vec3 dfx_overlap_scene_normal(highp vec3 middle, highp vec3 left, highp vec3 right, highp vec3 below,
                                    highp vec3 above) {
    highp vec3 across = distance(left, middle) < distance(right, middle) ? middle - left : right - middle;
    highp vec3 along = distance(below, middle) < distance(above, middle) ? middle - below : above - middle;
    highp vec3 normal = cross(across, along);
    return normal * inversesqrt(max(dot(normal, normal), 1e-36));
}

// How many pattern cells one pixel covers.
highp float dfx_overlap_blur(highp vec3 cells) {
    return max(length(dFdx(cells)), length(dFdy(cells)));
}

// Foam floats, so it must not end at the outline of what is sunk below it. Water therefore also looks through the
// surface at this many places round each point, and gathers them with dfx_water_gather.
const int DFX_WATER_TAPS = 12;

// Takes a dfx_water_tap to pixels from this one.
highp mat2 dfx_water_tap_axes(dfx_overlap_settings settings, dfx_overlap_point point) {
    highp vec2 right = dFdx(point.position.xz);
    highp vec2 above = dFdy(point.position.xz);
    highp float area = right.x * above.y - right.y * above.x;
    highp float scale = abs(area) > 1e-30 ? 0.75 * settings.reach / area : 0.0;
    // Turning the taps from place to place bends the copies of an outline that each would otherwise leave.
    highp float angle = 1.6 * dfx_noise(point.position.xz * (2.6 / settings.pattern_size) + 0.15 * settings.time).x;
    highp vec2 turn = vec2(cos(angle), sin(angle)) * scale;
    return mat2(vec2(above.y, -right.y), vec2(-above.x, right.x)) * mat2(turn, vec2(-turn.y, turn.x));
}

// Places in the unit disc, closer together near its middle.
highp vec2 dfx_water_tap(int index) {
    highp float angle = 2.39996 * float(index);
    return vec2(cos(angle), sin(angle)) * pow(float(index + 1) / float(DFX_WATER_TAPS), 0.7);
}

// Adds one tap to a point's `taps`. `gap` is the gap there, negative where the scene is in front of the surface. Only a
// thing that all but touches the surface counts from that side, as a hull does just above its waterline.
highp vec3 dfx_water_gather(highp vec3 taps, dfx_overlap_settings settings, int index, highp float gap) {
    highp float share = dfx_overlap_share(gap < 0.0 ? -5.0 * gap : gap, settings.reach, settings.curve);
    highp float strongest = max(taps.z, share * (1.0 - 0.78 * dot(dfx_water_tap(index), dfx_water_tap(index))));
    return gap < 0.0 ? vec3(taps.x, taps.y, strongest) : vec3(taps.x + share, taps.y + 1.0, strongest);
}

// How much foam covers a point: all of it at the contact, then lace with ever larger holes, and none at a share of 0.
highp float dfx_water_foam(highp vec2 cells, highp float share, highp float time, highp float blur) {
    highp float patches = dfx_noise(cells * 0.5 + vec2(0.11, 0.07) * time).x;
    highp float wave = sin(share * 15.0 - time * 1.3 + patches * 4.0);
    highp float amount = sqrt(share) * (0.46 + 0.3 * share + 0.14 * wave + 0.25 * (patches - 0.5));
    highp vec2 swayed = cells + 0.16 * dfx_noise(cells * 1.4 - vec2(0.2, 0.13) * time).yz;
    highp float large = dfx_cells(swayed * 1.3, time * 0.6);
    highp float small = dfx_cells(swayed * 3.4 + 17.0, -time * 0.9);
    highp float soft = 0.035 + blur * 0.7;
    highp float lace = smoothstep(-soft, soft, 0.62 * large + 0.38 * small + amount * 0.72 - 0.88);
    highp float cover = mix(lace, amount * amount, smoothstep(0.2, 0.8, blur));
    return mix(cover, 1.0, 0.12 * share * share) * smoothstep(0.05, 0.6, share);
}

// The net of light that ripples throw on the bed.
highp float dfx_water_caustics(highp vec2 cells, highp float time) {
    highp vec2 sway = dfx_noise(cells * 0.8 + vec2(0.17, -0.12) * time).yz;
    highp float net = dfx_cells(cells * 0.9 + sway * 0.22, time * 0.8 + 2.0);
    return pow(min(net * 1.15, 1.0), 5.0);
}

highp vec4 dfx_water_paint(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_point point) {
    highp vec3 cells = point.position / settings.pattern_size;
    highp float blur = dfx_overlap_blur(cells);
    highp float light_left = exp(-min(point.thickness / settings.clarity, 30.0));
    highp float shallow = light_left * light_left;
    // It grows opaque sooner than it darkens: blending cannot take the red out of a bed that still shows.
    highp vec4 water = mix(color, settings.shallow_color, vec4(vec3(shallow), shallow * light_left));
    if (light_left > 0.05) {
        highp vec3 bed = cells + point.ray * (point.thickness / settings.pattern_size);
        highp float glow = (light_left - 0.05) * sqrt(light_left) * smoothstep(0.0, 0.3, 1.0 - shallow);
        highp float sharp = 1.0 - smoothstep(0.15, 0.6, blur);
        highp vec4 light = vec4(mix(settings.shallow_color.rgb, vec3(1.0), 0.6), 0.65);
        water = dfx_overlap_over(water, light, dfx_water_caustics(bed.xz, settings.time) * glow * sharp);
    }
    // On the side of a box of water, heights say nothing: a level ray has a vertical gap of 0 however far it goes.
    highp float level = smoothstep(0.3, 0.6, abs(point.normal.y));
    highp float own = dfx_overlap_share(point.gap, settings.reach, settings.curve);
    highp float mean = (own + point.taps.x) / (1.0 + point.taps.y);
    highp float share = mean + 0.7 * max(point.taps.z - mean, 0.0);
    if (share * level > 0.0) {
        highp float foam = dfx_water_foam(cells.xz, share, settings.time, blur);
        water = dfx_overlap_over(water, settings.color, max(foam, smoothstep(0.88, 0.94, own)) * level);
    }
    return water;
}

// The normal of water with small waves on it, which flatten where a pixel could not show them.
highp vec3 dfx_water_ripples(dfx_overlap_settings settings, dfx_overlap_point point) {
    highp vec3 cells = point.position / settings.pattern_size;
    highp float blur = dfx_overlap_blur(cells);
    highp vec2 turned = vec2(0.8 * cells.x + 0.6 * cells.z, 0.8 * cells.z - 0.6 * cells.x);
    highp vec2 slope =
        dfx_noise(turned * vec2(0.13, 0.22) + vec2(0.1, 0.25) * settings.time).yz * 0.07 / (1.0 + blur * 0.1);
    slope += dfx_noise(cells.xz * vec2(0.5, 0.8) - vec2(0.3, 0.45) * settings.time).yz * 0.08 / (1.0 + blur * 0.8);
    slope += dfx_noise(turned * vec2(2.1, 1.5) + vec2(0.9, -0.4) * settings.time).yz * 0.075 / (1.0 + blur * 4.0);
    slope += dfx_noise(cells.zx * vec2(6.7, 5.3) - vec2(1.7, 1.1) * settings.time).yz * 0.09 / (1.0 + blur * 8.0);
    return normalize(point.normal + vec3(slope.x, 0.0, slope.y) * point.normal.y);
}

// Lays the mirrored sky and the sun's glints over lit water.
highp vec4 dfx_water_shine(highp vec4 color, highp vec3 normal, highp vec3 ray, highp vec3 to_light, highp vec3 sun,
                           highp vec3 sky) {
    highp float grazing = clamp(1.0 + dot(normal, ray), 0.0, 1.0);
    highp float sunward = max(dot(reflect(ray, normal), to_light), 0.0);
    // Small and hard in a faint halo: a soft white glint would pass for foam.
    highp float glint = 3.0 * pow(sunward, 2500.0) + 0.04 * pow(sunward, 150.0);
    highp vec4 mirrored = dfx_overlap_over(color, vec4(sky, 0.7), 0.01 + 0.99 * pow(grazing, 4.5));
    return dfx_overlap_over(mirrored, vec4(mirrored.rgb + sun, 1.0), min(glint, 1.0));
}

highp vec4 dfx_night_vision_paint(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_point point) {
    highp float share = dfx_overlap_share(point.gap, settings.reach, settings.curve);
    highp float facing = min(abs(dot(point.scene_normal, point.ray)), 1.0);
    highp float lines = 1.0 + 0.14 * sin(point.pixel.y * 1.5708);
    highp float frame = floor(fract(settings.time) * 24.0);
    highp float grain = 0.86 + 0.28 * dfx_random(ivec2(point.pixel + vec2(61.0, 113.0) * frame)).x;
    return dfx_overlap_mix(color, settings.color, min(share * mix(0.05, 1.0, facing * facing) * lines * grain, 1.0));
}

highp vec4 dfx_shield_paint(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_point point) {
    highp float share = dfx_overlap_share(point.gap, settings.reach, settings.curve);
    highp float rim = pow(clamp(1.0 + dot(point.normal, point.ray), 0.0, 1.0), 4.0);
    highp vec3 cells = point.position / settings.pattern_size;
    highp vec2 honeycomb = dfx_honeycomb(cells);
    highp float soft = dfx_overlap_blur(cells);
    highp float lines = (1.0 - smoothstep(0.0, 0.025 + soft, honeycomb.x)) * 0.025 / (0.025 + soft);
    highp float sweep = pow(0.5 + 0.5 * sin(cells.y * 1.1 - settings.time * 2.0), 6.0);
    highp float flicker = pow(0.5 + 0.5 * sin(honeycomb.y * 40.0 + settings.time * 1.5), 12.0);
    highp float glow = 0.55 * rim + lines * (0.1 + 0.45 * sweep + 0.5 * rim + share) + 0.05 * flicker;
    highp vec4 shell = dfx_overlap_over(color, settings.color, min(glow, 1.0));
    highp float peak = max(settings.color.r, max(settings.color.g, settings.color.b));
    highp vec3 hot = mix(settings.color.rgb, vec3(peak), smoothstep(0.65, 0.95, share));
    return dfx_overlap_over(shell, vec4(hot, settings.color.a), share);
}

// The surface's colour with overlap on it. Uses derivatives, so the look must be the same for a whole draw.
highp vec4 dfx_overlap_paint(highp vec4 color, dfx_overlap_settings settings, dfx_overlap_point point) {
    if (settings.look == DFX_LOOK_WATER) {
        return dfx_water_paint(color, settings, point);
    }
    if (settings.look == DFX_LOOK_NIGHT_VISION) {
        return dfx_night_vision_paint(color, settings, point);
    }
    if (settings.look == DFX_LOOK_SHIELD) {
        return dfx_shield_paint(color, settings, point);
    }
    return dfx_overlap_mix(color, settings.color, dfx_overlap_share(point.gap, settings.reach, settings.curve));
}

#endif
