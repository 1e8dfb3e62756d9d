// Private, and free to change: games include depthfx/overlap.glsl.
//
// What overlap's looks are given, and the arithmetic that they share. No bindings.
#ifndef DFX_OVERLAP_POINT_GLSL
#define DFX_OVERLAP_POINT_GLSL

#include "depthfx/constants.glsl"

// The gap where there is only sky behind the surface, or the scene is in front of it.
const highp float DFX_NO_OVERLAP = 1e30;

// A dfx_overlap with its defaults filled in. Lengths are given as their inverses.
struct dfx_overlap_settings {
    highp vec4 color;
    highp float per_reach; // dfx_overlap.distance
    highp vec3 curve;      // the factors of x, x squared and x cubed, where x is the part of the reach that is left
    int look;
    highp float time; // within DFX_PATTERN_SECONDS of 0
    highp float per_cell;
    highp vec4 shallow_color;
    highp float per_clarity;
};

// One fragment of a surface, on axes where Y is up.
struct dfx_overlap_point {
    highp vec3 cells; // its place in the pattern
    highp vec3 right; // the cells to the next pixel
    highp vec3 above;
    highp float blur;  // how many cells the pixel covers
    highp vec3 ray;    // away from the camera, of length 1
    highp vec3 normal; // towards the camera, of length 1
    highp vec2 pixel;
    highp float gap;         // in the settings' measure
    highp float thickness;   // the gap along the ray; for water, to the things that are left out too
    highp vec3 scene_normal; // night vision: of what is seen through the surface, of any length
};

// `normal` may have any length and face either way. Zero selects the triangle's.
highp vec3 dfx_overlap_towards(dfx_overlap_point point, highp vec3 normal) {
    highp vec3 chosen = dot(normal, normal) > 0.0 ? normal : cross(point.right, point.above);
    return dot(chosen, point.ray) > 0.0 ? -chosen : chosen;
}

highp vec3 dfx_overlap_unit(highp vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

// The same, of length 1.
highp vec3 dfx_overlap_facing(dfx_overlap_point point, highp vec3 normal) {
    return dfx_overlap_unit(dfx_overlap_towards(point, normal));
}

// A point with nothing behind it. `from_eye` is in cells, and `eye` is the camera's place in the pattern.
dfx_overlap_point dfx_overlap_point_at(highp vec3 eye, highp vec3 from_eye, highp vec3 ray, highp vec3 normal,
                                       highp vec2 pixel) {
    dfx_overlap_point point;
    point.cells = eye + from_eye;
    point.right = dFdx(from_eye);
    point.above = dFdy(from_eye);
    point.blur = sqrt(max(dot(point.right, point.right), dot(point.above, point.above)));
    point.ray = ray;
    point.normal = normal;
    point.pixel = pixel;
    point.gap = DFX_NO_OVERLAP;
    point.thickness = DFX_NO_OVERLAP;
    point.scene_normal = -ray;
    point.normal = dfx_overlap_facing(point, normal);
    return point;
}

// The share of the overlap colour at a gap of 0 or more.
highp float dfx_overlap_share(dfx_overlap_settings settings, highp float gap) {
    highp float left = clamp(1.0 - gap * settings.per_reach, 0.0, 1.0);
    return clamp(left * (settings.curve.x + left * (settings.curve.y + left * settings.curve.z)), 0.0, 1.0);
}

// Mixes colours with straight alpha as if premultiplied, so that a transparent one lends no hue.
highp vec4 dfx_overlap_mix(highp vec4 from, highp vec4 to, highp float share) {
    highp float alpha = from.a + (to.a - from.a) * share;
    return vec4(from.rgb + (to.rgb - from.rgb) * (to.a * share / max(alpha, 1e-20)), alpha);
}

// `top` laid over `bottom`, at `cover` times its alpha.
highp vec4 dfx_overlap_over(highp vec4 bottom, highp vec4 top, highp float cover) {
    return dfx_overlap_mix(bottom, vec4(top.rgb, 1.0), top.a * cover);
}

// A volume reaches from -1 to 1 on its own axes, and is curved along those where `curved` is 1.
bool dfx_volume_holds(highp vec3 place, highp vec3 curved) {
    highp vec3 squares = place * place;
    return max(max(squares.x, squares.y), max(squares.z, dot(squares, curved))) <= 1.0;
}

// How many times `back` leads from a place to where it last leaves the volume, or 0 if it never does.
highp float dfx_volume_exit(highp vec3 place, highp vec3 back, highp vec3 curved) {
    highp vec3 per_step = 1.0 / max(abs(back), 1e-20);
    highp vec3 middles = -place * per_step * (2.0 * step(0.0, back) - 1.0);
    highp vec3 ins = middles - per_step;
    highp vec3 outs = middles + per_step;
    highp float per_square = 1.0 / max(dot(back * back, curved), 1e-30);
    highp float nearest = -dot(place * back, curved) * per_square;
    highp vec3 passing = place + back * nearest;
    highp float room = 1.0 - dot(passing * passing, curved);
    highp float half_chord = sqrt(max(room, 0.0) * per_square);
    highp float first = max(max(ins.x, ins.y), max(ins.z, nearest - half_chord));
    highp float last = min(min(outs.x, outs.y), min(outs.z, nearest + half_chord));
    return room > 0.0 && first <= last ? max(last, 0.0) : 0.0;
}

// What shows of a thing behind this many clarities of water.
highp float dfx_water_lets_through(highp float clarities) {
    return exp2(-4.328 * min(clarities, 20.0));
}

#endif
